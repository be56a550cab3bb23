//! What every match has, whatever its game.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{BySeat, Commitment, Seat};

/// The number of a table, and of the match that is played at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MatchId(pub u64);

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A game and its options, as strings, so that a client can list a game that it cannot play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spec {
    /// Such as `battleships`.
    pub game: String,
    /// Each as `key=value`, with the game's defaults filled in.
    pub options: Vec<String>,
}

impl Spec {
    /// The value of the option `key`.
    pub fn option(&self, key: &str) -> Option<&str> {
        self.options.iter().find_map(|option| option.strip_prefix(key)?.strip_prefix('='))
    }
}

/// A match as it is introduced to one viewer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchInfo {
    /// Its number.
    pub id: MatchId,
    /// What is played.
    pub spec: Spec,
    /// Who plays.
    pub names: BySeat<String>,
    /// The computer's seat, if it plays.
    pub computer: Option<Seat>,
    /// The viewer's seat, or `None` for a watcher.
    pub seat: Option<Seat>,
    /// Wins so far in this run of rematches.
    pub score: BySeat<u32>,
}

/// One entry in a match's log, as one viewer may see it. Step 0 is the opening; each later
/// step is one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// Its place in the log.
    pub number: u32,
    /// Who moved, or `None` for the opening.
    pub by: Option<Seat>,
    /// Who may move next.
    pub awaited: BySeat<bool>,
    /// A commitment to whatever this step hides.
    pub commitment: Option<Commitment>,
    /// The game's encoded `Event`.
    pub event: Vec<u8>,
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` for a draw, or a match that was abandoned.
    pub winner: Option<Seat>,
    /// `resigned`, `claimed`, `timeout`, `abandoned`, or one of the game's own.
    pub reason: String,
}

impl Outcome {
    /// An outcome with this winner and reason.
    pub fn new(winner: Option<Seat>, reason: &str) -> Self {
        Self { winner, reason: reason.to_owned() }
    }
}
