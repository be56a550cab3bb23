use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use wardroom_protocol::{Code, Refusal};

/// A square, written as its column's letter and its row's number. Whether it is on the board
/// is for a [`BoardConfig`](super::BoardConfig) to say.
///
/// ```
/// use wardroom_games::battleships::Cell;
///
/// let cell: Cell = "B5".parse()?;
/// assert_eq!((cell.column(), cell.row()), (1, 4));
/// # Ok::<(), wardroom_protocol::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(try_from = "(u8, u8)")]
pub struct Cell {
    column: u8,
    row: u8,
}

impl Cell {
    const LETTERS: u8 = 26;

    /// The cell in this column and row, both counted from 0 and below 26.
    pub fn new(column: u8, row: u8) -> Option<Self> {
        (column < Self::LETTERS && row < Self::LETTERS).then_some(Self { column, row })
    }

    /// Its column, from 0.
    pub fn column(self) -> u8 {
        self.column
    }

    /// Its row, from 0.
    pub fn row(self) -> u8 {
        self.row
    }

    /// The cell this far to the right and down.
    pub fn offset(self, right: i8, down: i8) -> Option<Self> {
        Self::new(self.column.checked_add_signed(right)?, self.row.checked_add_signed(down)?)
    }

    /// Whether the two are the same, side by side or corner to corner.
    pub fn touches(self, other: Self) -> bool {
        self.column.abs_diff(other.column) <= 1 && self.row.abs_diff(other.row) <= 1
    }
}

/// A column's letter. Any column beyond the alphabet is Z.
pub(super) fn letter(column: u8) -> char {
    char::from(b'A' + column.min(Cell::LETTERS - 1))
}

fn not_a_cell() -> Refusal {
    Code::BadCell.refuse("A cell is a letter and a number, like B5.")
}

impl TryFrom<(u8, u8)> for Cell {
    type Error = Refusal;

    fn try_from((column, row): (u8, u8)) -> Result<Self, Refusal> {
        Self::new(column, row).ok_or_else(not_a_cell)
    }
}

impl FromStr for Cell {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let parse = || {
            let column = text.bytes().next()?.checked_sub(b'A')?;
            Self::new(column, text.get(1..)?.parse::<u8>().ok()?.checked_sub(1)?)
        };
        parse().ok_or_else(not_a_cell)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", letter(self.column), self.row + 1)
    }
}
