//! One player's own record. A match that never really began is left out of it.

use serde::{Deserialize, Serialize};

use crate::Spec;

/// A player's record on one server.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    /// Whose they are, if they are not the asker's own.
    pub of: Option<String>,
    /// By game, and within a game against people first, then by computer level.
    pub games: Vec<GameRecord>,
    /// By Battleships board, most wins first.
    pub boards: Vec<BoardRecord>,
    /// By opponent, over all games, most matches first.
    pub opponents: Vec<OpponentRecord>,
}

/// How some matches ended for one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tally {
    /// Matches won.
    pub wins: u32,
    /// Matches lost.
    pub losses: u32,
    /// Matches drawn.
    pub draws: u32,
}

/// A player's results in one game, against people or against one computer level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    /// The game.
    pub game: String,
    /// `None` for matches against people.
    pub level: Option<String>,
    /// The results.
    pub tally: Tally,
}

/// The matches on one kind of board that a player won by sinking the whole fleet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardRecord {
    /// The game, with only the options that choose the board.
    pub spec: Spec,
    /// How many there were.
    pub wins: u32,
    /// The shots fired in all of them.
    pub shots: u64,
}

/// A player's results against one person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OpponentRecord {
    /// That person.
    pub name: String,
    /// The results.
    pub tally: Tally,
}
