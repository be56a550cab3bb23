//! The Battleships opponent. It aims from a [`ShotGrid`], which cannot hold the opposing fleet.

mod advice;
mod density;
pub mod exact;
mod expectation;
mod habits;
mod hiding;
mod hunt;
mod people;
mod placing;
mod rim;
mod sampler;
mod shot_chooser;
mod symmetry;
#[cfg(test)]
mod tests;
mod volley;

use rand::rngs::ChaCha8Rng;
use wardroom_protocol::Level;

use crate::battleships::{Battleships, BoardConfig, Event, Fleet, Move, Options, ShotGrid};
use crate::computer::{Ai, Levels};
pub use advice::{Advice, advise};
pub use expectation::Expectation;
pub use placing::Placing;
pub use shot_chooser::ShotChooser;

/// Owns what the computer knows in one match: its own shots, and those fired at it.
#[derive(Clone, Debug)]
pub struct BattleshipsAi {
    level: Level,
    chooser: ShotChooser,
    placed: bool,
    outgoing: ShotGrid,
    incoming: ShotGrid,
}

impl Ai for BattleshipsAi {
    type Game = Battleships;

    const LEVELS: Levels = Levels::Differ(&[
        (Level::Easy, "fires at random"),
        (Level::Medium, "hunts as most people do"),
        (Level::Hard, "works out the odds"),
        (Level::Expert, "counts every layout, hides well, and learns your habits"),
    ]);

    fn new(options: &Options, level: Level, rng: &mut ChaCha8Rng) -> Self {
        let grid = ShotGrid::new(options.board);
        Self {
            level,
            chooser: ShotChooser::new(level, rng),
            placed: false,
            outgoing: grid.clone(),
            incoming: grid,
        }
    }

    fn observe(&mut self, event: Event, own_move: bool) {
        match event {
            Event::Placed(_) => self.placed |= own_move,
            Event::Fired(shots) => {
                let grid = if own_move { &mut self.outgoing } else { &mut self.incoming };
                shots.into_iter().for_each(|shot| grid.record(shot));
            }
            _ => {}
        }
    }

    fn learns(&self) -> bool {
        self.level == Level::Expert
    }

    fn study(&mut self, past: Vec<(Options, Vec<Move>)>) -> u32 {
        let revealed = |(Options { board, .. }, moves): (Options, Vec<Move>)| match moves.first()? {
            Move::Place(ships) => Some((board, Fleet::whole(board, ships).ok()?)),
            _ => None,
        };
        let fleets: Vec<(BoardConfig, Fleet)> = past.into_iter().filter_map(revealed).collect();
        if self.chooser.learn(self.outgoing.board(), &fleets) { fleets.len() as u32 } else { 0 }
    }

    fn is_quick(&self) -> bool {
        self.placed && self.level == Level::Easy
    }

    fn choose(&self, rng: &mut ChaCha8Rng) -> Move {
        if self.placed {
            Move::Fire(self.chooser.aim(&self.outgoing, self.outgoing.volley(&self.incoming), rng))
        } else {
            Move::Place(Placing::of(self.level).draw(self.outgoing.board(), rng).ships().to_vec())
        }
    }
}
