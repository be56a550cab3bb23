//! A sampler over the layouts that agree with a chart, for every rules and size.
//!
//! [`Puzzle`] turns the chart into berths, `draw` builds one layout from them, and `tally` adds
//! many up into a [`Forecast`]. Where draws find nothing, `search` settles whether anything fits.

mod bits;
mod draw;
mod forecast;
mod layout;
mod puzzle;
mod search;
mod tally;
#[cfg(test)]
mod tests;

use rand::rngs::ChaCha8Rng;
use wardroom_protocol::battleships::Ship;

pub use bits::{Bits, CELLS, bit};
pub use forecast::{Forecast, Sighting};
pub use puzzle::{Gap, Puzzle};
use search::Verdict;
use tally::Tally;

/// When to stop drawing: whichever count is reached first.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The effective sample size that is enough.
    pub effective: u32,
    pub draws: u32,
}

impl Effort {
    /// Enough to choose a shot. Ships with no hit are spread, not counted, and so need few draws.
    pub fn to_aim(puzzle: &Puzzle) -> Self {
        Self { effective: if puzzle.has_wounded() { 500 } else { 100 }, draws: 5_000 }
    }
}

impl Puzzle {
    /// A forecast, and an estimate of the total weight of the layouts. `None` if no draw succeeds.
    pub fn sample(&self, effort: Effort, rng: &mut ChaCha8Rng) -> Option<(Forecast, f64)> {
        let mut tally = Tally::new(self);
        let mut draws = 0;
        while draws < effort.draws && tally.effective() < effort.effective.into() {
            draws += 1;
            if let Some((layout, importance)) = draw::draw(self, rng) {
                tally.add(&layout, importance);
            }
        }
        let weight = tally.total / f64::from(draws);
        (weight > 0.0).then(|| (Forecast::of(self, tally.chances()), weight))
    }

    /// An estimate of the total weight of the layouts, alone.
    pub fn weigh(&self, draws: u32, rng: &mut ChaCha8Rng) -> f64 {
        let importances = (0..draws).filter_map(|_| draw::draw(self, rng)).map(|drawn| drawn.1);
        importances.sum::<f64>() / f64::from(draws)
    }

    /// The ships of one draw, each placed by its weight among the berths left to it.
    pub fn draw_ships(&self, rng: &mut ChaCha8Rng) -> Option<Vec<Ship>> {
        let (layout, _) = draw::draw(self, rng)?;
        Some(layout.berths().map(|index| self.berths[index].ship).collect())
    }

    /// The best forecast to be had. `None` only with proof that no layout fits.
    pub fn forecast(&self, effort: Effort, rng: &mut ChaCha8Rng) -> Option<Forecast> {
        if let Some((forecast, _)) = self.sample(effort, rng) {
            return Some(forecast);
        }
        match search::search(self) {
            Verdict::Found(layouts) => {
                let mut tally = Tally::new(self);
                layouts.iter().for_each(|layout| tally.add(layout, 1.0));
                Some(Forecast::of(self, tally.chances()))
            }
            Verdict::Impossible => None,
            Verdict::Undecided => Some(self.each_ship_alone()),
        }
    }

    fn each_ship_alone(&self) -> Forecast {
        let mut room = vec![0.0; self.slots.len()];
        self.berths.iter().for_each(|berth| room[berth.slot] += berth.weight);
        Forecast::of(self, self.berths.iter().map(|berth| (berth, berth.weight / room[berth.slot])))
    }
}
