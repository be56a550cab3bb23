//! Checks a finished match from a client's side, by refereeing it again.

use wardroom_protocol::{Message, Outcome, Reason, Seat, Secret, Step};

use super::{GameReferee, Salt};
use crate::Game;

/// All that one viewer was told about a finished match, for [`audit`](crate::catalog::audit).
#[derive(Clone, Copy, Debug)]
pub struct Heard<'a> {
    /// The viewer's seat, or `None` for a watcher.
    pub seat: Option<Seat>,
    /// Every step, in order.
    pub steps: &'a [Step],
    /// The moves that the viewer remembers sending, each with the step that answered it.
    pub sent: &'a [(u32, Vec<u8>)],
    /// How the match is said to have ended.
    pub outcome: Outcome,
    /// Whether the server has said that the winner's fleet is still to come.
    pub is_fleet_to_come: bool,
    /// What was revealed.
    pub secrets: &'a [Secret],
}

/// What an audit shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Everything that the viewer was told follows from what was committed to.
    Verified,
    /// Nothing is wrong as far as can be seen, but not all of it can be.
    NotChecked,
    /// A sealed fleet does not fit its owner's answers, and the result says so.
    PlayerLied,
    /// A step or the result could not have come about.
    ServerCheated,
}

/// Whether a match may end for this reason at any point, before its own rules have decided it.
pub fn is_early_ending(reason: Reason) -> bool {
    !reason.is_played_out() && !matches!(reason, Reason::Lied | Reason::Unrevealed)
}

pub fn audit<G: Game>(options: G::Options, heard: Heard<'_>) -> Verdict {
    let Some(referee) = replay::<G>(options, heard) else { return Verdict::ServerCheated };
    let outcome_follows = match referee.game.outcome() {
        Some(outcome) => outcome == heard.outcome,
        None => is_early_ending(heard.outcome.reason),
    };
    if outcome_follows { Verdict::Verified } else { Verdict::ServerCheated }
}

/// Plays the match again from its secrets. `None` if any step differs from what was heard.
fn replay<G: Game>(options: G::Options, heard: Heard<'_>) -> Option<GameReferee<G>> {
    let revealed = |step: &Step| {
        let secret = heard.secrets.iter().find(|secret| secret.step == step.number)?;
        (Some(secret.commitment()) == step.commitment).then_some(&secret.body)
    };
    let (opening, moves) = heard.steps.split_first()?;
    let deal = G::Deal::decode(revealed(opening)?).ok()?;
    let mut referee = GameReferee::<G>::begin(options, deal, Salt([0; 32]))?;
    let mut sent = heard.sent.iter().peekable();
    for step in moves {
        let by = step.by?;
        let action = match G::public_move(by, &G::Event::decode(&step.event).ok()?) {
            Some(action) => action,
            None => G::Move::decode(revealed(step)?).ok()?,
        };
        let own = sent.next_if(|(number, _)| *number == step.number);
        if own.is_some_and(|(_, body)| *body != action.encode()) {
            return None;
        }
        referee.apply(by, &action).ok()?;
    }
    let agrees = |(number, told): (u32, &Step)| {
        let own = referee.log.step(number, heard.seat);
        own.is_some_and(|own| Step { commitment: told.commitment, ..own } == *told)
    };
    (0..).zip(heard.steps).all(agrees).then_some(referee)
}
