//! Converts between a chart's cells and bit indexes, on a board turned by a symmetry.

use super::board::SIDE;
use super::position::Position;
use crate::battleships::computer::symmetry::Symmetry;
use crate::battleships::{Cell, Chart, Sea};

pub struct Orientation {
    pub sea: Sea,
    pub symmetry: Symmetry,
}

impl Orientation {
    pub fn index(&self, cell: Cell) -> usize {
        let (column, row) = self.symmetry.turn(self.sea, cell);
        usize::from(row) * SIDE + usize::from(column)
    }

    pub fn cell(&self, index: usize) -> Option<Cell> {
        self.sea.cells().find(|&cell| self.index(cell) == index)
    }

    /// `None` if the chart sinks a ship that is not afloat.
    pub fn position(&self, chart: &Chart) -> Option<Position> {
        let empty = Position::new(self.sea.size().into());
        (chart.shots().iter())
            .try_fold(empty, |position, shot| position.after(self.index(shot.at), shot.answer))
    }
}
