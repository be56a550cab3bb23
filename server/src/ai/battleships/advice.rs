//! What the expert makes of a person's chart.

use rand::{SeedableRng, rngs::ChaCha8Rng};
use wardroom_protocol::battleships::{Cell, Chart};

use super::sampler::{Effort, Puzzle};
use super::{exact, volley};

/// Fixed, so that the same chart always gets the same advice.
const SEED: u64 = 0;
const EFFORT: Effort = Effort { effective: 5_000, draws: 15_000 };

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// For every cell, row by row, the chance from 0 to 1 that a ship is on it. A hit has 1.
    pub odds: Vec<f64>,
    /// The expert's shots, which need not be the likeliest cells. Empty once all ships are sunk.
    pub best: Vec<Cell>,
}

/// The odds, and the expert's choice of `shots` cells. `None` if no fleet explains the chart.
pub fn advise(chart: &Chart, shots: usize) -> Option<Advice> {
    let shots = if chart.afloat().is_empty() { 0 } else { shots };
    let exact = exact::posterior(chart);
    if exact.as_ref().is_some_and(|posterior| posterior.layouts == 0) {
        return None;
    }
    if shots == 1
        && let Some(cell) = exact::aim(chart, 0)
    {
        return Some(Advice { odds: exact?.odds, best: vec![cell] });
    }
    let forecast =
        Puzzle::uniform(chart)?.forecast(EFFORT, &mut ChaCha8Rng::seed_from_u64(SEED))?;
    let odds = exact.map_or_else(|| forecast.odds(chart), |posterior| posterior.odds);
    Some(Advice { odds, best: volley::choose(chart, &forecast, shots, 0) })
}
