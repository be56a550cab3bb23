//! The expert's odds and choice of shots for a person's grid, which the coach shows them.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::exact::{self, Posterior};
use super::expectation::Expectation;
use super::sampler::{Puzzle, SampleBudget};
use super::symmetry::Symmetry;
use super::volley;
use crate::battleships::{Cell, ShotGrid};

/// Fixed, so that the same grid always gets the same advice.
const SEED: u64 = 0;
const BUDGET: SampleBudget = SampleBudget { effective: 5_000, draws: 15_000 };

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// For every cell, row by row, the chance from 0 to 1 that a ship is on it. A hit has 1.
    pub odds: Vec<f64>,
    /// The expert's shots, which need not be the likeliest cells. Empty once all ships are sunk.
    pub best: Vec<Cell>,
}

/// The odds, and the expert's choice of `shots` cells. `None` if no fleet explains the grid.
pub fn advise(grid: &ShotGrid, shots: usize, expectation: Expectation) -> Option<Advice> {
    let shots = if grid.afloat().is_empty() { 0 } else { shots };
    let prior = expectation.on(grid.board());
    let exact_odds = match exact::posterior(grid, &prior) {
        Some(Posterior { layouts: 0, .. }) => return None,
        Some(Posterior { odds, best: Some(cell), .. }) if shots == 1 => {
            return Some(Advice { odds, best: vec![cell] });
        }
        counted => counted.map(|posterior| posterior.odds),
    };
    let mut rng = ChaCha8Rng::seed_from_u64(SEED);
    let forecast = Puzzle::uniform(grid)?.forecast(BUDGET, &mut rng)?.corrected(&prior);
    let odds = exact_odds.unwrap_or_else(|| forecast.odds(grid));
    Some(Advice { odds, best: volley::choose(grid, &forecast, shots, Symmetry::default()) })
}
