//! What a projector shows.

use serde::Serialize;
use wardroom_protocol as wire;

use super::lobby::{MatchRow, Ranking};
use super::tournament::Tournament;

/// The state of the room, as anybody in it may see it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overview {
    /// A link for other machines, if the projector's own works only on the server's.
    pub link: Option<String>,
    pub tournament: Option<Tournament>,
    pub matches: Vec<LiveMatch>,
    /// How many are being played, which may be more than are listed.
    pub total_matches: u32,
    pub ranking: Ranking,
    pub top_match: Option<TopMatch>,
    pub announcement: Option<String>,
}

/// A match as a watcher sees it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TopMatch {
    pub header: super::MatchHeader,
    pub game: super::GameView,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LiveMatch {
    pub row: MatchRow,
    /// What each player has: ships afloat, cards held or rounds won.
    pub tally: [u32; 2],
    pub is_awaited: [bool; 2],
}

impl From<wire::LiveMatch> for LiveMatch {
    fn from(live: wire::LiveMatch) -> Self {
        Self { row: live.running.into(), tally: live.tally.0, is_awaited: live.awaited.0 }
    }
}
