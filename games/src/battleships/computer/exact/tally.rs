//! Sums over every layout that agrees with a position.

use super::board::{CELLS, CellSet, LENGTHS, Placement, PlacementSet, SHIPS, members};
use super::hidden::PlacementCounts;
use super::position::Position;
use crate::battleships::computer::expectation::Prior;

pub struct Tally {
    pub layouts: u64,
    /// The open cells that a ship which has been hit covers in every layout.
    pub sure: CellSet,
    counts: PlacementCounts,
}

/// For each open cell, a number of layouts, each counted by how likely it is.
pub struct Coverage {
    /// Those in which it belongs to a ship that has been hit.
    pub wounded: [f64; CELLS],
    /// Those in which a shot there sinks a ship.
    pub sinking: [f64; CELLS],
    /// For each ship, those in which it covers the cell and has not been hit.
    pub hiding: [[f64; CELLS]; SHIPS],
}

impl Tally {
    pub fn of(position: &Position) -> Self {
        Self::counted_by(position, PlacementCounts::add)
    }

    /// With another way to count the hidden ships: tuning trades exactness for speed.
    pub fn counted_by(
        position: &Position,
        add_hidden: impl Fn(&mut PlacementCounts, &[usize], CellSet) -> u64,
    ) -> Self {
        let mut tally = Self { layouts: 0, sure: position.open, counts: PlacementCounts::NONE };
        let mut ships = Vec::with_capacity(SHIPS);
        position.explain(&mut |explanation| {
            ships.clear();
            ships.extend(explanation.hidden());
            let ways = add_hidden(&mut tally.counts, &ships, position.open & !explanation.taken);
            tally.layouts += ways;
            if ways > 0 {
                tally.sure &= explanation.taken;
            }
            for (counts, placement) in tally.counts.0.iter_mut().zip(explanation.placements) {
                if let Some(placement) = placement {
                    counts[placement.heading()][placement.first()] += ways as u32;
                }
            }
        });
        tally
    }

    /// With `strength` of the prior's correction, from 0 to 1.
    pub fn coverage(&self, position: &Position, prior: &Prior, strength: f64) -> Coverage {
        let used = self.placements(position);
        let correction = prior.correction(
            used.iter().filter_map(|&(ship, placement, ways)| Some((placement.of(ship)?, ways))),
            strength,
        );
        let mut coverage = Coverage { wounded: [0.0; _], sinking: [0.0; _], hiding: [[0.0; _]; _] };
        for &(ship, placement, ways) in &used {
            let ways = ways * placement.of(ship).map_or(1.0, &correction);
            let left = placement.bits() & position.open;
            for cell in members(left) {
                if left == placement.bits() {
                    coverage.hiding[ship][cell] += ways;
                } else {
                    coverage.wounded[cell] += ways;
                    coverage.sinking[cell] += if left.is_power_of_two() { ways } else { 0.0 };
                }
            }
        }
        coverage
    }

    /// Each ship's placements, with the number of layouts that use them.
    fn placements(&self, position: &Position) -> Vec<(usize, Placement, f64)> {
        let of_ship = |ship: usize| {
            let placements = PlacementSet::within(position.open | position.hits, LENGTHS[ship]);
            placements.iter().map(move |placement| {
                let ways = self.counts.0[ship][placement.heading()][placement.first()];
                (ship, placement, f64::from(ways))
            })
        };
        (0..SHIPS).flat_map(of_ship).filter(|&(.., ways)| ways > 0.0).collect()
    }
}
