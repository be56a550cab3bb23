//! Rows of the lists that a server shows.

use serde::{Deserialize, Serialize};

use crate::{
    BySeat, LiveMatch, MatchId, MatchInfo, PastTournament, Presence, Ruling, Spec, Tournament,
    TournamentInfo,
};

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
    /// On the first page, those that are open or running.
    pub tournaments: Vec<TournamentInfo>,
}

/// All that is going on, for a client that shows it live. A long list is cut short.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// Public tables with a free seat.
    pub tables: Vec<OpenTable>,
    /// How many there are in all.
    pub total_tables: u32,
    /// Public matches in progress.
    pub matches: Vec<RunningMatch>,
    /// How many there are in all.
    pub total_matches: u32,
    /// Who is connected.
    pub people: Vec<Presence>,
    /// How many there are in all.
    pub total_people: u32,
    /// Every tournament that is open or running.
    pub tournaments: Vec<TournamentInfo>,
}

/// What somebody is shown before they give a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preview {
    /// The names that their key holds, newest first. A Wardroom client is not told those in use.
    pub names: Vec<String>,
    /// What their link is for. A server with a password does not say.
    pub invite: Option<Invite>,
}

/// What a link leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Invite {
    /// A free seat.
    Table(OpenTable),
    /// A tournament that can be entered.
    Tournament(TournamentInfo),
    /// Nothing any more, for this cause.
    Dead(String),
}

/// What a projector shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    /// The tournament that an onlooker would want to see.
    pub tournament: Option<Tournament>,
    /// The first of its matches, or else of any that may be watched.
    pub matches: Vec<LiveMatch>,
    /// How many there are in all.
    pub total_matches: u32,
    /// The best players of the game that is being played.
    pub ranking: Ranking,
    /// The leaders' match of Battleships, with its steps as a watcher gets them.
    pub top_match: Option<(crate::MatchInfo, Vec<crate::Step>)>,
    /// What the operator has just announced.
    pub announcement: Option<String>,
    /// As in `Welcome`.
    pub link: Option<String>,
}

/// A table, as its owner knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnTable {
    /// The table.
    pub table: OpenTable,
    /// Set if it is private.
    pub code: Option<String>,
}

/// A table with a free seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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

/// One page of a player's finished matches, latest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    /// Whose it is, if it is not the asker's own.
    pub of: Option<String>,
    /// This page's number, from 1.
    pub page: u32,
    /// Whether there is a later page.
    pub has_more: bool,
    /// The matches.
    pub matches: Vec<PastMatch>,
    /// On the first page, their latest tournaments.
    pub tournaments: Vec<PastTournament>,
}

/// One of a player's finished matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastMatch {
    /// The match, from that player's seat.
    pub info: MatchInfo,
    /// How it ended.
    pub ruling: Ruling,
    /// When it ended.
    pub seconds_ago: u64,
}

/// The best players of one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranking {
    /// The game.
    pub game: String,
    /// Whether it ranks bots, and not people.
    pub of_bots: bool,
    /// The place of the first of its `players`, from 1.
    pub first_place: u32,
    /// The number of the next page, if there is one.
    pub next_page: Option<u32>,
    /// Best first.
    pub players: Vec<Standing>,
}

/// A player's record in one game, against people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Standing {
    /// Whose it is.
    pub name: String,
    /// The Glicko-2 rating, in a game that is rated.
    pub rating: Option<i32>,
    /// That rating's deviation.
    pub deviation: Option<u32>,
    /// Matches won.
    pub wins: u32,
    /// Matches lost.
    pub losses: u32,
    /// Matches drawn.
    pub draws: u32,
    /// Whether the rating rests on too few matches, or on old ones.
    pub provisional: bool,
}

/// One of a player's own matches, or a slow table that is theirs or is kept for them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnMatch {
    /// Its number.
    pub id: MatchId,
    /// What is played.
    pub spec: Spec,
    /// `None` at a table that anybody may join.
    pub opponent: Option<String>,
    /// What it is waiting for.
    pub needs: Needs,
    /// How many moves both sides have made.
    pub moves: u32,
}

/// What one of a player's own matches is waiting for, most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Needs {
    /// Their move.
    YourMove,
    /// Their answer: they can `Join` it, or `CloseTable`.
    YourAnswer,
    /// Their opponent's move.
    TheirMove,
    /// An opponent to sit down.
    Opponent,
}
