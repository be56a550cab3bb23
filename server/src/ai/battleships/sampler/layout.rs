//! One answer to a puzzle, as it is built up.

use super::bits::Bits;
use super::puzzle::{Berth, MOST_SHIPS, Puzzle};

/// Some or all of the ships, in berths that keep clear of each other.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    /// For each slot, a position in [`Puzzle::berths`].
    berths: [Option<u16>; MOST_SHIPS],
    /// The cells denied to any further ship.
    pub taken: Bits,
}

impl Layout {
    pub fn is_placed(&self, slot: usize) -> bool {
        self.berths[slot].is_some()
    }

    pub fn admits(&self, berth: &Berth) -> bool {
        !self.is_placed(berth.slot) && !berth.body.meets(self.taken)
    }

    pub fn place(&mut self, puzzle: &Puzzle, index: usize) {
        let berth = &puzzle.berths[index];
        self.berths[berth.slot] = Some(index as u16);
        self.taken = self.taken | berth.zone;
    }

    /// Positions in [`Puzzle::berths`].
    pub fn berths(&self) -> impl Iterator<Item = usize> {
        self.berths.iter().flatten().map(|&index| usize::from(index))
    }
}
