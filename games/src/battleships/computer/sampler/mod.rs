//! A sampler over the layouts that agree with a grid, for every rules and size.
//!
//! A placement is one position for one ship, and a layout is a placement for every ship. [`Puzzle`]
//! turns the grid into placements, `draw` builds one layout from them, and `tally` adds many up
//! into a [`Forecast`]. Where draws find nothing, `search` settles whether anything fits.

mod draw;
mod forecast;
mod layout;
mod puzzle;
mod search;
mod sets;
mod tally;
#[cfg(test)]
mod tests;

use rand::rngs::ChaCha8Rng;

pub use forecast::{Forecast, PlacementOdds};
pub use puzzle::{Gap, Puzzle};
use search::SearchResult;
pub use sets::{CELLS, CellSet, bit};
use tally::Tally;

/// When to stop drawing: whichever count is reached first.
#[derive(Clone, Copy, Debug)]
pub struct SampleBudget {
    /// The effective sample size that is enough.
    pub effective: u32,
    pub draws: u32,
}

impl SampleBudget {
    /// Enough to choose a shot. Without a wounded ship the estimate is less noisy (see `tally`), so
    /// fewer draws do.
    pub fn to_aim(puzzle: &Puzzle) -> Self {
        Self { effective: if puzzle.has_wounded() { 500 } else { 200 }, draws: 5_000 }
    }
}

impl Puzzle {
    /// A forecast, and an estimate of the total weight of the layouts. `None` if no draw succeeds.
    pub fn sample(&self, budget: SampleBudget, rng: &mut ChaCha8Rng) -> Option<(Forecast, f64)> {
        let mut tally = Tally::new(self);
        let mut draws = 0;
        while draws < budget.draws && tally.effective() < budget.effective.into() {
            draws += 1;
            if let Some((layout, importance)) = draw::draw(self, rng) {
                tally.add(&layout, importance);
            }
        }
        let weight = tally.total / f64::from(draws);
        (weight > 0.0).then(|| (Forecast::of(tally.chances()), weight))
    }

    /// Estimates the total weight of the layouts, without making a forecast.
    pub fn weigh(&self, draws: u32, rng: &mut ChaCha8Rng) -> f64 {
        let importances = (0..draws).filter_map(|_| draw::draw(self, rng)).map(|drawn| drawn.1);
        importances.sum::<f64>() / f64::from(draws)
    }

    /// The ships of one draw, each placed by its weight among the placements left to it.
    #[cfg(test)]
    pub fn draw_ships(&self, rng: &mut ChaCha8Rng) -> Option<Vec<crate::battleships::Ship>> {
        let (layout, _) = draw::draw(self, rng)?;
        Some(layout.placements().map(|index| self.placements[index].ship).collect())
    }

    /// A forecast by sampling, or failing that by search. `None` only if no layout can fit.
    pub fn forecast(&self, budget: SampleBudget, rng: &mut ChaCha8Rng) -> Option<Forecast> {
        if let Some((forecast, _)) = self.sample(budget, rng) {
            return Some(forecast);
        }
        match search::search(self) {
            SearchResult::Found(layouts) => {
                let mut tally = Tally::new(self);
                layouts.iter().for_each(|layout| tally.add(layout, 1.0));
                Some(Forecast::of(tally.chances()))
            }
            SearchResult::Impossible => None,
            SearchResult::Undecided => Some(self.each_ship_alone()),
        }
    }

    fn each_ship_alone(&self) -> Forecast {
        let mut room = vec![0.0; self.slots.len()];
        self.placements.iter().for_each(|placement| room[placement.slot] += placement.weight);
        Forecast::of(
            self.placements
                .iter()
                .map(|placement| (placement, placement.weight / room[placement.slot])),
        )
    }
}
