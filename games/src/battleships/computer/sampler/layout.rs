//! One answer to a puzzle, as it is built up.

use super::puzzle::{MOST_SHIPS, Placement, Puzzle};
use super::sets::CellSet;

/// Some or all of the ships, in placements that keep clear of each other.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    /// For each slot, a position in [`Puzzle::placements`].
    placements: [Option<u16>; MOST_SHIPS],
    /// The cells denied to any further ship.
    pub taken: CellSet,
}

impl Layout {
    pub fn is_placed(&self, slot: usize) -> bool {
        self.placements[slot].is_some()
    }

    pub fn admits(&self, placement: &Placement) -> bool {
        !self.is_placed(placement.slot) && !placement.body.meets(self.taken)
    }

    pub fn place(&mut self, puzzle: &Puzzle, index: usize) {
        let placement = &puzzle.placements[index];
        self.placements[placement.slot] = Some(index as u16);
        self.taken = self.taken | placement.zone;
    }

    /// Positions in [`Puzzle::placements`].
    pub fn placements(&self) -> impl Iterator<Item = usize> {
        self.placements.iter().flatten().map(|&index| usize::from(index))
    }
}
