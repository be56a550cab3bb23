//! The Battleships opponent. It aims from a [`Chart`], which cannot hold the opposing fleet.

mod density;
mod evidence;
mod hunt;
#[cfg(test)]
mod tests;

use rand::{rngs::ChaCha8Rng, seq::SliceRandom};
use wardroom_protocol::battleships::{Cell, Chart, Event, Fleet, Mark, Move};

use super::{Computer, Level};
use crate::games::battleships::{Battleships, Options};

#[derive(Clone, Debug)]
pub struct Admiral {
    level: Level,
    placed: bool,
    outgoing: Chart,
    incoming: Chart,
}

impl Computer for Admiral {
    type Game = Battleships;

    fn new(options: &Options, level: Level, _: &mut ChaCha8Rng) -> Self {
        let chart = Chart::new(options.sea);
        Self { level, placed: false, outgoing: chart.clone(), incoming: chart }
    }

    fn observe(&mut self, event: Event, own_move: bool) {
        match event {
            Event::Placed(_) => self.placed |= own_move,
            Event::Fired(shots) => {
                let chart = if own_move { &mut self.outgoing } else { &mut self.incoming };
                shots.into_iter().for_each(|shot| chart.record(shot));
            }
            _ => {}
        }
    }

    fn is_quick(&self) -> bool {
        self.placed && self.level == Level::Easy
    }

    fn choose(&self, rng: &mut ChaCha8Rng) -> Move {
        if self.placed {
            Move::Fire(aim(self.level, &self.outgoing, self.outgoing.volley(&self.incoming), rng))
        } else {
            Move::Place(Fleet::random(self.outgoing.sea(), rng).ships().to_vec())
        }
    }
}

/// The `shots` open cells that this level likes best, with ties broken at random.
fn aim(level: Level, chart: &Chart, shots: usize, rng: &mut ChaCha8Rng) -> Vec<Cell> {
    let mut open: Vec<Cell> = chart.marked(Mark::Open).collect();
    open.shuffle(rng);
    let scores = match level {
        Level::Easy => Vec::new(),
        Level::Medium => hunt::scores(chart),
        Level::Hard | Level::Expert => density::scores(chart),
    };
    let score = |cell: Cell| chart.sea().index(cell).and_then(|i| scores.get(i)).unwrap_or(&0.0);
    open.sort_by(|&a, &b| score(b).total_cmp(score(a)));
    open.truncate(shots);
    open
}
