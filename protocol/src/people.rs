//! Where people are, and what they ask of each other.

use serde::{Deserialize, Serialize};

use crate::{BySeat, MatchId, MatchInfo, OpenTable, Spec};

/// Where the server has kept a player's place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whereabouts {
    /// At no table.
    Lobby,
    /// Waiting at their own table.
    Table {
        /// The table.
        table: OpenTable,
        /// Set if it is private.
        code: Option<String>,
    },
    /// In a running match, whose steps they must `Fetch`.
    Playing(MatchInfo),
    /// Still at the table of a finished match, whose ending they can `Fetch`.
    Finished(MatchInfo),
    /// Watching a match, which they can `Find`.
    Watching(MatchId),
}

/// What a finished match means for one viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Postgame {
    /// The match.
    pub id: MatchId,
    /// Whether it changed its players' ratings.
    pub rated: bool,
    /// Whether the viewer is still at its table, and so chats there.
    pub at_table: bool,
    /// Whether both players are still there, so that they can play again.
    pub can_rematch: bool,
    /// Who has asked to.
    pub asked: BySeat<bool>,
}

/// A line said at a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    /// Who said it.
    pub from: String,
    /// What they said.
    pub text: String,
}

/// Somebody who is connected.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Presence {
    /// Their name.
    pub name: String,
    /// What they are doing.
    pub state: Activity,
    /// Whether the server runs in their own client.
    pub host: bool,
    /// Whether they are a program.
    pub bot: bool,
}

/// What somebody is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// Nothing, so they can be challenged.
    Free,
    /// Waiting at their own table, or for their next match in a tournament.
    Waiting,
    /// Playing a match.
    Playing,
    /// Watching one.
    Watching,
}

/// One person's request for a match against another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    /// The number that the match will have.
    pub id: MatchId,
    /// Who asks.
    pub from: String,
    /// Who is asked.
    pub to: String,
    /// What would be played.
    pub spec: Spec,
}

/// Why a challenge was not played. On the wire, each is its name in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::EnumString, strum::IntoStaticStr)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum ChallengeEnd {
    /// The person asked said no.
    Declined,
    /// The person asking took it back.
    Withdrawn,
    /// It was not answered in time.
    Lapsed,
    /// One of the two left, or began another match.
    Unavailable,
}
