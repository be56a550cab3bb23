//! Where people are, and what they ask of each other.

use serde::{Deserialize, Serialize};

use crate::{BySeat, MatchId, MatchInfo, OwnTable, Spec};

/// Where the server has kept a player's place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whereabouts {
    /// At no table.
    Lobby,
    /// Waiting at their own table.
    Table(OwnTable),
    /// In a running match, whose steps they must `Fetch`.
    Playing(MatchInfo),
    /// Still at the table of a finished match, whose ending they can `Fetch`.
    Finished(MatchInfo),
    /// Watching a match, which they can `Find`.
    Watching(MatchId),
}

impl Whereabouts {
    /// The number of the table or match.
    pub fn id(&self) -> Option<MatchId> {
        match self {
            Self::Lobby => None,
            Self::Table(own) => Some(own.table.id),
            Self::Playing(info) | Self::Finished(info) => Some(info.id),
            Self::Watching(id) => Some(*id),
        }
    }
}

/// How the table of a finished match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Postgame {
    /// Whether the viewer is still at it, and so chats there.
    pub is_at_table: bool,
    /// Where each player is. The computer is always here.
    pub attendance: BySeat<Attendance>,
    /// Who has asked for a rematch.
    pub asked: BySeat<bool>,
}

/// Where a player of a finished match is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attendance {
    /// At its table.
    Here,
    /// Not connected, but their place is kept.
    Away,
    /// Gone, so that there can be no rematch.
    Left,
}

/// Who a chat line is for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Recipient {
    /// Everybody who follows no match.
    Lobby,
    /// The players and watchers at the sender's table.
    Table,
    /// The person with this name.
    Person(String),
}

/// A line said at a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    /// Who said it.
    pub from: String,
    /// What they said.
    pub text: String,
}

/// One page of the people who are connected.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct People {
    /// The people on this page.
    pub people: Vec<Presence>,
    /// This page's number, from 1.
    pub page: u32,
    /// How many pages there are.
    pub pages: u32,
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

/// Tells a challenge from any that replaced it. Players never see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ChallengeId(pub u64);

/// One person's request for a match against another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    /// Which challenge it is.
    pub id: ChallengeId,
    /// Who asks.
    pub from: String,
    /// Who is asked.
    pub to: String,
    /// What would be played.
    pub spec: Spec,
}

/// Why a challenge was not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ChallengeEnd {
    /// The person asked said no.
    Declined,
    /// The person asking took it back.
    Withdrawn,
    /// It was not answered in time.
    Lapsed,
    /// One of the two left, or began another match.
    Unavailable,
    /// It is for a slow match, and goes on as a table that is kept for the person asked.
    Kept,
}
