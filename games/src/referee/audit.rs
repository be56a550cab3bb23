//! Checks a finished match from a client's side, by refereeing it again.

use wardroom_protocol::{Message, Outcome, Reason, Seat, Secret, Step};

use super::{GameReferee, Referee, Salt};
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
    pub outcome: &'a Outcome,
    /// What was revealed.
    pub secrets: &'a [Secret],
}

/// Whether a match was refereed honestly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Fair,
    /// A step or the outcome does not follow from the revealed secrets.
    Unfair,
}

/// The endings that may come before the game's own rules have decided the match.
pub const EARLY_ENDINGS: [Reason; 6] = [
    Reason::Resigned,
    Reason::Claimed,
    Reason::Timeout,
    Reason::Abandoned,
    Reason::Aborted,
    Reason::Forfeit,
];

pub fn audit<G: Game>(options: G::Options, heard: Heard<'_>) -> Verdict {
    let Some(referee) = replay::<G>(options, heard) else { return Verdict::Unfair };
    let outcome_follows = match referee.outcome() {
        Some(outcome) => outcome == *heard.outcome,
        None => heard.outcome.known_reason().is_some_and(|reason| EARLY_ENDINGS.contains(&reason)),
    };
    if outcome_follows { Verdict::Fair } else { Verdict::Unfair }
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
