//! A match's result as one viewer is told it. Every screen and output takes its words from here.

use serde::Serialize;
use wardroom_protocol::{MatchResult, Reason, Ruling};

use super::matches::MatchHeader;
use super::names::Names;
use super::side::Side;
use crate::limits;

/// The server's ruling, from the viewer's side and in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outcome {
    pub result: ResultKind,
    pub winner: Option<Side>,
    pub reason: Reason,
    /// Whether it is in the players' records.
    pub is_counted: bool,
    pub is_rated: bool,
    /// Whether it waits for the winner's sealed fleet.
    pub is_unconfirmed: bool,
    /// A word or two, for a row in a list.
    pub label: &'static str,
    /// Such as "You win" or "A draw".
    pub headline: String,
    /// Why it ended, unless it was played out. Then the game says how.
    pub cause: Option<String>,
    /// Set where somebody won or lost, but that is in no record.
    pub caveat: Option<&'static str>,
}

/// To a watcher, any win is `Won`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ResultKind {
    Won,
    Lost,
    Drawn,
    BothLost,
    Void,
}

impl Outcome {
    pub fn new(header: &MatchHeader, ruling: Ruling) -> Self {
        let (names, perspective) = (Names(header), header.perspective);
        let winner = ruling.outcome.winner().map(|seat| perspective.side(seat));
        let (result, label, headline) = match ruling.outcome.result {
            MatchResult::Won(seat) => match perspective.side(seat) {
                side if header.is_shared => (ResultKind::Won, "Played", names.does(side, "win")),
                Side::Far if perspective.is_seated => (ResultKind::Lost, "Lost", "You lose".into()),
                side => (ResultKind::Won, "Won", names.does(side, "win")),
            },
            MatchResult::Drawn => (ResultKind::Drawn, "Drew", "A draw".into()),
            MatchResult::BothLost => (ResultKind::BothLost, "Both lost", "Both lose".into()),
            MatchResult::Void => (ResultKind::Void, "Void", "Called off".into()),
        };
        let caveat = match header.fixture {
            _ if header.is_shared || ruling.is_counted() || result == ResultKind::Void => None,
            _ if ruling.is_unconfirmed() => {
                Some("unconfirmed until the winner's fleet is revealed")
            }
            Some(_) => Some("counts only in the tournament"),
            None => Some("counts in no record"),
        };
        Self {
            result,
            winner,
            reason: ruling.outcome.reason,
            is_counted: ruling.is_counted(),
            is_rated: ruling
                .is_rated_for(perspective.is_seated.then(|| perspective.seat(Side::Near))),
            is_unconfirmed: ruling.is_unconfirmed(),
            label,
            headline,
            cause: cause(names, ruling.outcome.reason, winner.map(Side::other)),
            caveat,
        }
    }
}

fn cause(names: Names<'_>, reason: Reason, loser: Option<Side>) -> Option<String> {
    let who = loser.map_or("Both", |side| names.subject(side));
    let whose = loser.map_or("A".to_owned(), |side| names.leading_possessive(side));
    Some(match reason {
        Reason::Sunk | Reason::OutOfCards | Reason::Rounds => return None,
        Reason::Resigned => format!("{who} resigned."),
        Reason::Claimed => format!("{who} stayed away, so the win was claimed."),
        Reason::Timeout => format!("{who} ran out of time."),
        Reason::Forfeit => format!("{who} forfeited."),
        Reason::Removed => match loser {
            Some(Side::Near) if names.0.perspective.is_seated => "The host removed you.".to_owned(),
            _ => format!("The host removed {who}."),
        },
        Reason::Undone => {
            "The server went back to an earlier copy, so this match is undone.".to_owned()
        }
        Reason::Aborted => "Nobody wins, and it counts for nothing.".to_owned(),
        Reason::Abandoned if names.0.is_sealed => {
            "The match could not be finished, and counts for nothing.".to_owned()
        }
        Reason::Abandoned => {
            format!("Nobody came back for {} days.", limits::ABANDON_AFTER.as_secs() / 86_400)
        }
        Reason::Lied if loser.is_none() => {
            "A sealed fleet did not fit its answers, and the other did not bear out a win."
                .to_owned()
        }
        Reason::Lied => {
            format!("{whose} sealed fleet was illegal, or did not fit the answers given.")
        }
        Reason::Unrevealed => {
            format!("{whose} sealed fleet was not revealed in time, so the win changes sides.")
        }
    })
}
