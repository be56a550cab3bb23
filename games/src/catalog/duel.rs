//! A match between two computer players, played out in one go.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use wardroom_protocol::{BySeat, Level, Outcome, Reason, Seat, Spec};

use super::MatchConfig;
use crate::referee::{Salt, Stage};

/// How a match between two computer players went.
#[derive(Debug)]
pub struct Duel {
    /// How it ended.
    pub outcome: Outcome,
    /// The shots that the winner took, in a game that has shots.
    pub shots_to_win: Option<u32>,
}

/// Plays the match. The same seed gives the same one. `None` if `spec` is not a possible one.
pub fn duel(spec: &Spec, levels: BySeat<Level>, seed: [u8; 32]) -> Option<Duel> {
    let game = MatchConfig::from_spec(spec)?.game;
    let salt = Salt(seed);
    let mut referee = game.referee(&game.deal(&mut ChaCha8Rng::from_seed(seed)), salt)?;
    let mut players = BySeat::from_fn(|seat| {
        game.opponent(levels[seat], seat, salt.derive("computer", seat as u32))
    });
    let mut moves = BySeat::<Vec<String>>::default();
    let outcome = loop {
        if let Stage::Over(outcome) = referee.stage() {
            break outcome;
        }
        let latest = referee.log().steps() - 1;
        for seat in Seat::BOTH {
            players[seat].observe(&referee.log().step(latest, Some(seat))?);
        }
        let seat = referee.log().awaited().find(|&is_awaited| is_awaited)?;
        match referee.play(seat, &players[seat].plan(salt.derive("move", latest))()) {
            Ok(saved) => moves[seat].push(saved),
            Err(_) => break Reason::Resigned.outcome(Some(seat.other())),
        }
    };
    let winning_moves = outcome.winner().into_iter().flat_map(|winner| &moves[winner]);
    let winning_moves: Vec<&str> = winning_moves.map(String::as_str).collect();
    Some(Duel { shots_to_win: game.shots_to_win(outcome, &winning_moves), outcome })
}
