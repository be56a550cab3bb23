//! What the expert makes of a person's chart.

use rand::{SeedableRng, rngs::ChaCha8Rng};
use wardroom_protocol::battleships::{Cell, Chart};

use super::sampler::{Effort, Forecast, Puzzle};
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
    if shots == 1
        && let Some(cell) = exact::aim(chart, 0)
    {
        return Some(Advice { odds: odds(chart)?, best: vec![cell] });
    }
    let exact = exact::posterior(chart);
    if exact.as_ref().is_some_and(|posterior| posterior.layouts == 0) {
        return None;
    }
    let forecast = forecast(chart)?;
    let odds = exact.map_or_else(|| forecast.odds(chart), |posterior| posterior.odds);
    Some(Advice { odds, best: volley::choose(chart, &forecast, shots, 0) })
}

/// [`Advice::odds`] alone: exact where [`exact::posterior`] applies, and otherwise sampled.
fn odds(chart: &Chart) -> Option<Vec<f64>> {
    match exact::posterior(chart) {
        Some(posterior) => (posterior.layouts > 0).then_some(posterior.odds),
        None => Some(forecast(chart)?.odds(chart)),
    }
}

fn forecast(chart: &Chart) -> Option<Forecast> {
    Puzzle::uniform(chart)?.forecast(EFFORT, &mut ChaCha8Rng::seed_from_u64(SEED))
}
