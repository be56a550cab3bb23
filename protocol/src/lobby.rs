//! Rows of the lists that a server shows.

use serde::{Deserialize, Serialize};

use crate::{BySeat, MatchId, MatchInfo, Outcome, Spec};

/// One page of what is going on. Private tables and their matches are left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// This page's number, from 1.
    pub page: u32,
    /// How many pages there are.
    pub pages: u32,
    /// Tables with a free seat.
    pub tables: Vec<OpenTable>,
    /// Matches in progress.
    pub matches: Vec<RunningMatch>,
    /// Who is connected.
    pub people: Vec<String>,
}

/// A table with a free seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenTable {
    /// Its number.
    pub id: MatchId,
    /// Who is waiting at it.
    pub host: String,
    /// What will be played.
    pub spec: Spec,
}

/// A match that can be watched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunningMatch {
    /// Its number.
    pub id: MatchId,
    /// Who plays.
    pub names: BySeat<String>,
    /// What is played.
    pub spec: Spec,
}

/// One of a player's finished matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastMatch {
    /// The match, from that player's seat.
    pub info: MatchInfo,
    /// How it ended.
    pub outcome: Outcome,
    /// When it ended.
    pub seconds_ago: u64,
}

/// A player's record in one game, against people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// Whose it is.
    pub name: String,
    /// The Glicko-2 rating and its deviation, in a game that is rated.
    pub rating: Option<(i32, u32)>,
    /// Matches won.
    pub wins: u32,
    /// Matches lost.
    pub losses: u32,
    /// Matches drawn.
    pub draws: u32,
}
