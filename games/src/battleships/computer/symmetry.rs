//! The eight ways to turn or mirror a square board.
//!
//! Ties between shots always break the same way. Each game turns the board by one of these,
//! which varies the play while keeping the choice in each position cacheable.

use crate::battleships::{BoardConfig, Cell};

#[derive(Clone, Copy, Debug, Default)]
pub struct Symmetry {
    mirrors_columns: bool,
    mirrors_rows: bool,
    swaps: bool,
}

impl Symmetry {
    pub const COUNT: u8 = 8;

    /// Numbers wrap at [`COUNT`](Self::COUNT), and 0 changes nothing.
    pub fn numbered(number: u8) -> Self {
        Self {
            mirrors_columns: number & 1 != 0,
            mirrors_rows: number & 2 != 0,
            swaps: number & 4 != 0,
        }
    }

    /// The column and the row at which a cell of `board` is seen.
    pub fn turn(self, board: BoardConfig, cell: Cell) -> (u8, u8) {
        let mirror = |line: u8, mirrors: bool| if mirrors { board.size() - 1 - line } else { line };
        let column = mirror(cell.column(), self.mirrors_columns);
        let row = mirror(cell.row(), self.mirrors_rows);
        if self.swaps { (row, column) } else { (column, row) }
    }
}
