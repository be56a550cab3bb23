//! How a match ended. The server decides that once, and everything else only reports it.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// Who won, or else what it means that nobody did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchResult {
    /// This seat won, and the other lost.
    Won(Seat),
    /// The game's own rules left it level.
    Drawn,
    /// Both were at fault.
    BothLost,
    /// It was never played out.
    Void,
}

impl MatchResult {
    /// As the store, the log and the CSV have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won(_) => "won",
            Self::Drawn => "drawn",
            Self::BothLost => "both_lost",
            Self::Void => "void",
        }
    }
}

/// A result and its reason. [`Reason::outcome`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// Who won, if anybody.
    pub result: MatchResult,
    /// Why the match ended.
    pub reason: Reason,
}

impl Outcome {
    /// The seat that won, if one did.
    pub fn winner(self) -> Option<Seat> {
        if let MatchResult::Won(seat) = self.result { Some(seat) } else { None }
    }
}

/// Why a match ended. On disk and in `--json`, each is its name in snake case.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    /// Battleships: a whole fleet was sunk.
    Sunk,
    /// War: a player has no cards left.
    OutOfCards,
    /// War and Josephus: the last round was played.
    Rounds,
    /// The loser gave up.
    Resigned,
    /// The winner claimed the match from an opponent who was away.
    Claimed,
    /// A move clock ran out.
    Timeout,
    /// Everybody stayed away for so long that the server closed the match.
    Abandoned,
    /// One player called the match off before it had really begun, or both did later.
    Aborted,
    /// In a tournament, the loser did not turn up, or withdrew.
    Forfeit,
    /// The loser's sealed fleet was not a legal one, or did not fit the answers that they gave.
    Lied,
    /// The loser would have won, but did not reveal their sealed fleet in time.
    Unrevealed,
    /// The operator kicked or banned the loser.
    Removed,
    /// The server went back to a copy of its store, and the match could not go on from there.
    Undone,
}

impl Reason {
    /// Its name in snake case.
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    /// The outcome of a match that ended for this reason. This is the one place that decides what
    /// it means to have no `winner`.
    ///
    /// ```
    /// use wardroom_protocol::{MatchResult, Reason};
    ///
    /// assert_eq!(Reason::Rounds.outcome(None).result, MatchResult::Drawn);
    /// assert_eq!(Reason::Timeout.outcome(None).result, MatchResult::BothLost);
    /// ```
    pub fn outcome(self, winner: Option<Seat>) -> Outcome {
        let otherwise = match self {
            Self::Sunk | Self::OutOfCards | Self::Rounds => MatchResult::Drawn,
            Self::Aborted | Self::Abandoned | Self::Undone => MatchResult::Void,
            Self::Resigned
            | Self::Claimed
            | Self::Timeout
            | Self::Forfeit
            | Self::Lied
            | Self::Unrevealed
            | Self::Removed => MatchResult::BothLost,
        };
        Outcome { result: winner.map_or(otherwise, MatchResult::Won), reason: self }
    }

    /// Whether a game's own rules give this reason, when the match has been played to its end.
    pub fn is_played_out(self) -> bool {
        matches!(self, Self::Sunk | Self::OutOfCards | Self::Rounds)
    }
}

/// What a result counts towards. Each includes those before it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Scoring {
    /// Nothing, until the winner reveals a sealed fleet.
    Unconfirmed,
    /// It is listed in the players' histories, and that is all.
    Nothing,
    /// Each player's own `stats`.
    Stats,
    /// The players' tallies in `top`.
    Tally,
    /// The players' ratings.
    Rated,
}

/// The server's whole decision about a finished match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ruling {
    /// How it ended.
    pub outcome: Outcome,
    /// What it counts towards.
    pub scoring: Scoring,
    /// A person who played a bot, and whose tally and rating in `top` are left alone.
    pub spared: Option<Seat>,
}

impl Ruling {
    /// Decides what an outcome counts towards, in a match that was played for these `stakes`.
    /// A match `has_begun` once both sides have moved.
    pub fn new(outcome: Outcome, stakes: Scoring, has_begun: bool) -> Self {
        let most = match outcome.result {
            _ if !has_begun => Scoring::Nothing,
            MatchResult::Void => Scoring::Nothing,
            // It says nothing about which of them is the stronger.
            MatchResult::BothLost => Scoring::Tally,
            MatchResult::Won(_) | MatchResult::Drawn => Scoring::Rated,
        };
        Self { outcome, scoring: stakes.min(most), spared: None }
    }

    /// Whether it is in the players' records.
    pub fn is_counted(self) -> bool {
        self.scoring > Scoring::Nothing
    }

    /// Whether it changes the rating of a viewer in this seat. To a watcher, anybody's will do.
    pub fn is_rated_for(self, viewer: Option<Seat>) -> bool {
        self.scoring == Scoring::Rated && viewer.is_none_or(|seat| self.spared != Some(seat))
    }

    /// Whether it waits for the winner's sealed fleet, which could yet reverse it.
    pub fn is_unconfirmed(self) -> bool {
        self.scoring == Scoring::Unconfirmed
    }
}
