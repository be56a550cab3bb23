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
    pub deal: String,
    /// Each seat's moves, in their saved form.
    pub moves: BySeat<Vec<String>>,
}

/// Plays the match. All of a player's choices follow from their salt, as they do on a server.
/// `None` if `spec` is not a possible one.
pub fn duel(spec: &Spec, levels: BySeat<Level>, salts: BySeat<Salt>) -> Option<Duel> {
    let game = MatchConfig::from_spec(spec)?.game;
    let deal = game.deal(&mut ChaCha8Rng::from_seed(salts[Seat::First].derive("deal", 0)));
    let mut referee = game.referee(&deal, salts[Seat::First])?;
    let mut players = BySeat::from_fn(|seat| {
        game.opponent(levels[seat], seat, salts[seat].derive("computer", 0))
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
        match referee
            .play(seat, &players[seat].plan(salts[seat].derive("move", referee.moves_by(seat)))())
        {
            Ok(saved) => moves[seat].push(saved),
            Err(_) => break Reason::Resigned.outcome(Some(seat.other())),
        }
    };
    let winning_moves = outcome.winner().into_iter().flat_map(|winner| &moves[winner]);
    let winning_moves: Vec<&str> = winning_moves.map(String::as_str).collect();
    let shots_to_win = game.shots_to_win(outcome, &winning_moves);
    Some(Duel { outcome, shots_to_win, deal, moves })
}
