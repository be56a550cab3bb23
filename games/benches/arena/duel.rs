//! Whole matches of the expert against `hard`.
//!
//! Shots alone do not settle a match. Each side hides its own fleet, a hit may earn another shot,
//! and in `salvo` an early sinking takes a shot from the other side.

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use wardroom_games::battleships::computer::{Placing, ShotChooser};
use wardroom_games::battleships::{Answer, BoardConfig, Shot, ShotGrid};
use wardroom_protocol::Level;

use crate::clock;

const SIDES: [Level; 2] = [Level::Expert, Level::Hard];

pub struct Duel {
    expert_won: bool,
    slowest_move: Duration,
}

/// The expert fires first in the even games.
pub fn play(board: BoardConfig, game: u64, mut rng: ChaCha8Rng) -> Duel {
    let fleets = SIDES.map(|level| Placing::of(level).draw(board, &mut rng));
    let choosers = SIDES.map(|level| ShotChooser::new(level, &mut rng));
    let mut grids = SIDES.map(|_| ShotGrid::new(board));
    let (mut side, mut slowest_move) = (usize::from(game % 2 == 1), Duration::ZERO);
    loop {
        let shots = grids[side].volley(&grids[1 - side]);
        let (cells, time) = clock::timed(|| choosers[side].aim(&grids[side], shots, &mut rng));
        slowest_move = slowest_move.max(time);
        let mut hit = false;
        for at in cells {
            let answer = fleets[1 - side].answer(at, &grids[side]);
            hit |= answer != Answer::Miss;
            grids[side].record(Shot { at, answer });
        }
        if grids[side].afloat().is_empty() {
            return Duel { expert_won: side == 0, slowest_move };
        }
        if !(hit && board.ruleset().hit_shoots_again()) {
            side = 1 - side;
        }
    }
}

pub fn summary(duels: &[Duel]) -> String {
    let games = duels.len() as f64;
    let share = duels.iter().filter(|duel| duel.expert_won).count() as f64 / games;
    let error = (share * (1.0 - share) / games).sqrt();
    let slowest = duels.iter().map(|duel| duel.slowest_move).max().unwrap_or_default();
    format!(
        "The expert won {:.1} ± {:.1}% against hard. The slowest move took {:.1} ms of CPU.",
        100.0 * share,
        100.0 * error,
        slowest.as_secs_f64() * 1e3
    )
}
