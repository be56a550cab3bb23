//! Converts between a grid's cells and bit indexes, on a board turned by a symmetry.

use super::board::SIDE;
use super::position::Position;
use crate::battleships::computer::symmetry::Symmetry;
use crate::battleships::{BoardConfig, Cell, ShotGrid};

pub struct Orientation {
    pub board: BoardConfig,
    pub symmetry: Symmetry,
}

impl Orientation {
    pub fn index(&self, cell: Cell) -> usize {
        let (column, row) = self.symmetry.turn(self.board, cell);
        usize::from(row) * SIDE + usize::from(column)
    }

    pub fn cell(&self, index: usize) -> Option<Cell> {
        self.board.cells().find(|&cell| self.index(cell) == index)
    }

    /// `None` if the grid sinks a ship that is not afloat.
    pub fn position(&self, grid: &ShotGrid) -> Option<Position> {
        let empty = Position::new(self.board.size().into());
        (grid.shots().iter())
            .try_fold(empty, |position, shot| position.after(self.index(shot.at), shot.answer))
    }
}
