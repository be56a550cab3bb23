//! The result of sampling: the chance of each placement.

use super::puzzle::Placement;
use super::sets::{CELLS, CellSet, bit};
use crate::battleships::computer::expectation::Prior;
use crate::battleships::{Mark, Ship, ShotGrid};

/// A placement, and the chance that the ship is there.
#[derive(Clone, Debug)]
pub struct PlacementOdds {
    pub ship: Ship,
    pub body: CellSet,
    pub chance: f64,
}

/// Where the ships may be, afloat or sunk. The chances of one ship add up to 1.
#[derive(Clone, Debug, Default)]
pub struct Forecast {
    pub placements: Vec<PlacementOdds>,
}

impl Forecast {
    pub(super) fn of<'a>(chances: impl Iterator<Item = (&'a Placement, f64)>) -> Self {
        let odds = |(&Placement { ship, body, .. }, chance)| PlacementOdds { ship, body, chance };
        Self { placements: chances.map(odds).collect() }
    }

    /// What a forecast for uniform fleets becomes under `prior`.
    pub fn corrected(&self, prior: &Prior) -> Self {
        let correction =
            prior.correction(self.placements.iter().map(|it| (it.ship, it.chance)), 1.0);
        let corrected =
            |it: &PlacementOdds| PlacementOdds { chance: it.chance * correction(it.ship), ..*it };
        Self { placements: self.placements.iter().map(corrected).collect() }
    }

    /// For every cell, row by row, the chance that a ship is on it.
    pub fn odds(&self, grid: &ShotGrid) -> Vec<f64> {
        let mut odds = [0.0_f64; CELLS];
        for placement in &self.placements {
            placement.body.iter().for_each(|bit| odds[bit] += placement.chance);
        }
        let of = |cell| if grid.mark(cell) == Mark::Hit { 1.0 } else { odds[bit(cell)].min(1.0) };
        grid.board().cells().map(of).collect()
    }
}
