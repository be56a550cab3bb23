//! Counts overlaps between sets of placements without visiting pairs.
//!
//! Call the gap between two neighbouring cells of a ship a joint. What straight ships have in
//! common is nothing or one run of cells, and a run has one more cell than it has joints. So
//!
//! ```text
//! shared cells − shared joints = 1 if the ships have a cell in common, and otherwise 0
//! ```
//!
//! and a sum over the placements that overlap `a` becomes a sum over the cells and joints of `a`.
//!
//! Arithmetic wraps in 16 bits, which compiles to the vector instructions that every processor
//! has. The results are exact because none exceeds 180 × 160, the pairs of two ships' placements.

use std::num::Wrapping;

use super::board::{CELLS, PlacementSet, SIDE};

pub type Count = Wrapping<u16>;

/// The cells, rounded up to whole vectors.
pub const LANES: usize = CELLS.next_multiple_of(8);
/// From the first cell of the longest ship to its last. Padding by this saves bounds checks.
const REACH: usize = 4 * SIDE;
const ZERO: Count = Wrapping(0);

/// A number for every placement of one ship, by heading and first cell.
pub type ByPlacement<T = Count> = [[T; LANES]; 2];

/// A byte's bits, one to a lane.
const UNPACKED: [[Count; 8]; 256] = {
    let mut table = [[ZERO; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        table[index / 8][index % 8] = Wrapping(((index / 8) >> (index % 8)) as u16 & 1);
        index += 1;
    }
    table
};

/// 1 for each of these placements, and 0 for any other.
pub fn indicator(placements: PlacementSet) -> ByPlacement {
    let mut ones = [[ZERO; LANES]; 2];
    for (lanes, starts) in ones.iter_mut().zip(placements.starts) {
        for (eight, byte) in lanes.as_chunks_mut().0.iter_mut().zip(starts.to_le_bytes()) {
            *eight = UNPACKED[usize::from(byte)];
        }
    }
    ones
}

/// Replaces each number by `change(heading, first cell, number)`.
#[inline(always)]
pub fn update<T: Copy>(numbers: &mut ByPlacement<T>, change: impl Fn(usize, usize, T) -> T) {
    for (heading, lanes) in numbers.iter_mut().enumerate() {
        for (first, number) in lanes.iter_mut().enumerate() {
            *number = change(heading, first, *number);
        }
    }
}

/// A number for every cell, every joint across and every joint down, in that order.
pub struct Field([[Count; LANES + REACH]; 3]);

impl Field {
    pub const EMPTY: Self = Self([[ZERO; LANES + REACH]; 3]);

    /// At each cell and joint, the product of two fields.
    pub fn product(&self, other: &Self) -> Self {
        let mut product = Self::EMPTY;
        for (part, lanes) in product.0.iter_mut().enumerate() {
            for (at, number) in lanes[..LANES].iter_mut().enumerate() {
                *number = self.0[part][at] * other.0[part][at];
            }
        }
        product
    }

    /// Adds each placement's weight to its cells and joints.
    pub fn spread(&mut self, weights: &ByPlacement, length: usize) {
        match length {
            2 => self.spread_for::<2>(weights),
            3 => self.spread_for::<3>(weights),
            4 => self.spread_for::<4>(weights),
            _ => self.spread_for::<5>(weights),
        }
    }

    /// For each placement, the sum over its cells less the sum over its joints. After a
    /// [`spread`](Self::spread), that is the total weight of the placements that overlap it.
    pub fn gather(&self, length: usize) -> ByPlacement {
        match length {
            2 => self.gather_for::<2>(),
            3 => self.gather_for::<3>(),
            4 => self.gather_for::<4>(),
            _ => self.gather_for::<5>(),
        }
    }

    fn spread_for<const LENGTH: usize>(&mut self, weights: &ByPlacement) {
        let mut padded = [[ZERO; REACH + LANES]; 2];
        padded[0][REACH..].copy_from_slice(&weights[0]);
        padded[1][REACH..].copy_from_slice(&weights[1]);
        let [across, down] = &padded;
        for at in 0..LANES {
            let (mut joint_across, mut joint_down) = (ZERO, ZERO);
            for back in 0..LENGTH - 1 {
                joint_across += across[REACH + at - back];
                joint_down += down[REACH + at - back * SIDE];
            }
            let sterns = across[REACH + at - (LENGTH - 1)] + down[REACH + at - (LENGTH - 1) * SIDE];
            self.0[0][at] += joint_across + joint_down + sterns;
            self.0[1][at] += joint_across;
            self.0[2][at] += joint_down;
        }
    }

    fn gather_for<const LENGTH: usize>(&self) -> ByPlacement {
        let [cells, across, down] = &self.0;
        let mut sums = [[ZERO; LANES]; 2];
        for first in 0..LANES {
            let (mut sum_across, mut sum_down) = (cells[first], cells[first]);
            for along in 0..LENGTH - 1 {
                sum_across += cells[first + along + 1] - across[first + along];
                sum_down += cells[first + (along + 1) * SIDE] - down[first + along * SIDE];
            }
            sums[0][first] = sum_across;
            sums[1][first] = sum_down;
        }
        sums
    }
}
