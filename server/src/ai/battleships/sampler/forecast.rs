//! What sampling finds.

use wardroom_protocol::battleships::{Chart, Mark, Ship};

use super::bits::{Bits, CELLS, bit};
use super::puzzle::{Berth, Puzzle};

/// A place where a ship afloat may be.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub ship: Ship,
    pub body: Bits,
    pub chance: f64,
}

/// Where the ships afloat may be. The chances of one ship add up to 1.
#[derive(Clone, Debug, Default)]
pub struct Forecast {
    pub sightings: Vec<Sighting>,
}

impl Forecast {
    pub(super) fn of<'a>(puzzle: &Puzzle, chances: impl Iterator<Item = (&'a Berth, f64)>) -> Self {
        let afloat = chances.filter(|(berth, _)| !puzzle.slots[berth.slot].sunk);
        let sightings = afloat.map(|(b, chance)| Sighting { ship: b.ship, body: b.body, chance });
        Self { sightings: sightings.collect() }
    }

    /// For every cell, row by row, the chance that a ship is on it.
    pub fn odds(&self, chart: &Chart) -> Vec<f64> {
        let mut odds = [0.0_f64; CELLS];
        for sighting in &self.sightings {
            sighting.body.iter().for_each(|bit| odds[bit] += sighting.chance);
        }
        let of = |cell| if chart.mark(cell) == Mark::Hit { 1.0 } else { odds[bit(cell)].min(1.0) };
        chart.sea().cells().map(of).collect()
    }
}
