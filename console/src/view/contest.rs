//! What bots have done: their forfeits, and the table at the end of a contest.

use std::time::Duration;

/// Why a bot lost a match without finishing it.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Fault {
    /// Its process ended, or would not start again. `how` is the fault, if it did not just finish.
    Crashed { how: Option<String> },
    /// It made no move in this time. `bad_line` is the first that was refused meanwhile.
    Hung { allowed: Duration, bad_line: Option<String> },
    /// It wrote far more than any move takes.
    Flooded,
    /// It left its events unread.
    NotReading,
    /// Too many lines in a row were refused. These are the first and the last, each with its reason.
    IllegalMoves { first: (String, String), last: (String, String) },
    /// It walked out of a contest.
    Left,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    pub name: String,
    pub fault: Fault,
    /// The last lines of its standard error.
    pub stderr: Vec<String>,
    /// Whether it has forfeited so often that it plays no more.
    pub is_out: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Contest {
    pub setup: super::Setup,
    /// In the order that the bots were given.
    pub results: Vec<BotResult>,
    pub pairs: Vec<PairResult>,
    pub played: u32,
    /// More than `played` if the contest was stopped.
    pub planned: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BotResult {
    pub name: String,
    pub wins: u32,
    /// Forfeits are among them.
    pub losses: u32,
    pub draws: u32,
    pub forfeits: u32,
    /// From 0 to 1, with a draw as half a win. `None` before the first match.
    pub score: Option<Mean>,
    /// Over the matches that it won by sinking a fleet.
    pub shots: Option<Mean>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mean {
    pub value: f64,
    /// The standard error, which takes two samples.
    pub error: Option<f64>,
}

/// How two bots did against each other. Each list is in the order of `names`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct PairResult {
    pub names: [String; 2],
    pub wins: [u32; 2],
    pub draws: u32,
    pub fired_first: [u32; 2],
}
