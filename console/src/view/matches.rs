//! What every match has, whatever its game.

use std::sync::Arc;

use serde::Serialize;
use wardroom_games::referee::Verdict;
use wardroom_protocol::{MatchId, MatchInfo, Sealing, Tally};

use super::game::GameView;
use super::outcome::Outcome;
use super::setup::Setup;
use super::side::{Perspective, Sides};
use super::tournament::Fixture;

/// What does not change during a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchHeader {
    pub id: MatchId,
    /// Tells it from any other match that has had its number.
    pub uid: String,
    pub setup: Setup,
    pub names: Sides<String>,
    pub perspective: Perspective,
    /// Wins in this run of rematches, before this match.
    pub score: Sides<u32>,
    pub fixture: Option<Fixture>,
    pub is_sealed: bool,
    /// Whether two people play it on one device.
    pub is_shared: bool,
    /// Whether the player may leave it, and come back.
    pub can_wait: bool,
}

impl From<&MatchInfo> for MatchHeader {
    fn from(info: &MatchInfo) -> Self {
        let (perspective, mut setup) = (Perspective::of(info), Setup::from(&info.spec));
        for phrase in &mut setup.summary {
            if let Some((key, seat @ ("first" | "second"))) = phrase.split_once('=') {
                *phrase = format!("{key} for {}", info.names.0[usize::from(seat == "second")]);
            }
        }
        Self {
            is_shared: info.is_shared,
            can_wait: info.can_wait,
            id: info.id,
            uid: info.uid.to_string(),
            setup,
            names: perspective.sides(&info.names),
            perspective,
            score: perspective.sides(&info.score),
            fixture: info.fixture.map(Fixture::from),
            is_sealed: info.sealing != Sealing::Off,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchView {
    pub header: Arc<MatchHeader>,
    pub game: GameView,
    pub phase: Phase,
    /// How long each side has left to move, if its clock is running.
    pub millis_left: Sides<Option<u32>>,
    pub is_away: Sides<bool>,
    /// How many steps have been heard. It falls only if the server is restored from a backup.
    pub steps: usize,
}

/// The viewer's part in the match on screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Phase {
    Playing {
        /// Whether a move typed now would be taken.
        can_move: bool,
        autopilot: Autopilot,
        remedies: Remedies,
    },
    /// The result of a match that ended earlier is being fetched.
    Loading,
    Watching {
        is_awaited: Sides<bool>,
    },
    /// `shown` of the match's `steps` are on the board.
    Replaying {
        shown: usize,
        steps: usize,
    },
    Finished {
        ending: Ending,
        rematch: Rematch,
    },
}

/// The ways out of a match that is going nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remedies {
    pub abort: Option<Abort>,
    pub can_hurry: bool,
    pub can_claim: bool,
    /// Set while that is only a matter of time.
    pub millis_to_claim: Option<u32>,
}

/// What `abort` would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Abort {
    /// Call the match off.
    Alone,
    /// Offer to.
    Offer,
    /// Nothing new, since the viewer's offer stands.
    Offered,
    /// Accept the opponent's offer.
    Accept,
}

/// Whether the console moves for the player, in a game that has no choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Autopilot {
    Off,
    /// At a pace to watch.
    Paced,
    /// To the end, without pauses.
    Skipping,
}

/// How the viewer came to a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Arrival {
    Starting,
    /// It started while the connection was down.
    Late,
    /// An earlier run of the client began it.
    Resuming,
    Watching,
    Replaying,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ending {
    pub outcome: Outcome,
    pub verdict: Verdict,
    /// Wins in this run of rematches, this match included. `None` unless there were earlier wins.
    pub score: Option<Sides<u32>>,
    /// `None` unless the match was sealed.
    pub revealed: Option<super::Revealed>,
    /// The player's own, once the server has said.
    pub rating: Option<RatingChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RatingChange {
    pub before: i32,
    pub after: i32,
    /// The player's results in that ranking.
    pub tally: Tally,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Rematch {
    Possible,
    /// The opponent has asked for one.
    Offered,
    /// The viewer has asked for one.
    Asked,
    Off,
}
