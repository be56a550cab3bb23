use wardroom_protocol::{Code, Refusal};

use super::cell::letter;
use super::{Cell, Class, Heading, Rules, Ruleset, Ship};

/// A square board, with rules whose fleet it suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoardConfig {
    ruleset: Ruleset,
    size: u8,
}

impl BoardConfig {
    /// A board of `size` by `size` cells, for a preset or for house rules.
    ///
    /// # Errors
    /// If the size does not suit the fleet.
    pub fn new(rules: impl Into<Ruleset>, size: u8) -> Result<Self, Refusal> {
        let ruleset = rules.into();
        let sizes = ruleset.sizes();
        if sizes.contains(&size) {
            return Ok(Self { ruleset, size });
        }
        let fleet = match ruleset.preset().name() {
            _ if ruleset.has_house_rules() => "that".to_owned(),
            name => format!("the {name}"),
        };
        let (least, most) = sizes.into_inner();
        let text = format!("Size {size} does not suit {fleet} fleet: use {least} to {most}.");
        Err(Code::BadOption.refuse(text))
    }

    /// The preset that the rules start from. [`ruleset`](Self::ruleset) has the rules in force.
    pub fn rules(self) -> Rules {
        self.ruleset.preset()
    }

    /// The rules in force.
    pub fn ruleset(self) -> Ruleset {
        self.ruleset
    }

    /// Cells along one side.
    pub fn size(self) -> u8 {
        self.size
    }

    /// The letter of the rightmost column.
    pub fn last_column(self) -> char {
        letter(self.size - 1)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let size = self.size;
        (0..size).flat_map(move |row| (0..size).filter_map(move |column| Cell::new(column, row)))
    }

    /// A cell's position in [`cells`](Self::cells), if it is on the board.
    pub fn index(self, cell: Cell) -> Option<usize> {
        (cell.column() < self.size && cell.row() < self.size)
            .then(|| usize::from(cell.row()) * usize::from(self.size) + usize::from(cell.column()))
    }

    /// The cell in a column and a row that a player named, both counted from 0.
    ///
    /// # Errors
    /// If either is off the board.
    pub fn cell(self, column: u8, row: i64) -> Result<Cell, Refusal> {
        let cell = u8::try_from(row).ok().and_then(|row| Cell::new(column, row));
        cell.filter(|&cell| self.index(cell).is_some()).ok_or_else(|| {
            let columns = format!("columns are A–{}", self.last_column());
            let rows = format!("rows are 1–{}", self.size);
            let range = match (column < self.size, (0..i64::from(self.size)).contains(&row)) {
                (false, false) => format!("{columns} and {rows}"),
                (false, true) => columns,
                (true, _) => rows,
            };
            let name = format!("{}{}", letter(column), row.saturating_add(1));
            Code::OffBoard.refuse(format!("{name} is off the board: {range}."))
        })
    }

    /// Every place on the empty board where a ship of this class fits.
    pub fn berths(self, class: Class) -> impl Iterator<Item = Ship> + Clone {
        let headings: &[Heading] = match class.length() {
            1 => &[Heading::Horizontal],
            _ => &[Heading::Horizontal, Heading::Vertical],
        };
        self.cells()
            .flat_map(move |at| headings.iter().map(move |&heading| Ship { class, at, heading }))
            .filter(move |ship| ship.cells().all(|cell| self.index(cell).is_some()))
    }
}
