//! The player's own record.

use serde::Serialize;
use wardroom_protocol::{self as wire, OpponentRecord, Tally};

use super::setup::{Setup, title_of};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stats {
    /// Whose they are, if they are not the player's own.
    pub of: Option<String>,
    pub games: Vec<GameRecord>,
    pub boards: Vec<BoardRecord>,
    pub opponents: Vec<OpponentRecord>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameRecord {
    pub game: String,
    pub title: String,
    /// The computer's level, or `None` for matches against people.
    pub level: Option<String>,
    pub tally: Tally,
}

/// The matches on one kind of board that the player won by sinking the whole fleet.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoardRecord {
    pub setup: Setup,
    pub wins: u32,
    pub mean_shots: f64,
}

impl From<wire::Stats> for Stats {
    fn from(stats: wire::Stats) -> Self {
        let game = |wire::GameRecord { game, level, tally }| GameRecord {
            title: title_of(&game),
            game,
            level,
            tally,
        };
        let board = |wire::BoardRecord { spec, wins, shots }| BoardRecord {
            setup: Setup::from(&spec),
            wins,
            mean_shots: shots as f64 / f64::from(wins.max(1)),
        };
        Self {
            games: stats.games.into_iter().map(game).collect(),
            boards: stats.boards.into_iter().map(board).collect(),
            opponents: stats.opponents,
            of: stats.of,
        }
    }
}
