//! What every match has, whatever its game.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{BySeat, Commitment, Fixture, Outcome, Seat};

/// The number of a table, and of the match that is played at it. Tournaments are numbered in the
/// same series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MatchId(pub u64);

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Tells a match from any other. Its number does not, since a restored server gives numbers out
/// again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchUid(pub [u8; 16]);

impl fmt::Display for MatchUid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// A game and its options, in the one form that is sent and saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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

    /// The time allowed for each move, if there is a clock.
    pub fn clock(&self) -> Option<Duration> {
        self.option("clock")?.parse().ok().map(Duration::from_secs)
    }

    /// Whether its clock is so long that the players come and go between moves.
    pub fn is_slow(&self) -> bool {
        self.clock().is_some_and(|clock| clock >= crate::limits::SLOW_CLOCK)
    }
}

/// The details of a match, as one viewer is given them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchInfo {
    /// Its number.
    pub id: MatchId,
    /// What tells it from any other match with that number.
    pub uid: MatchUid,
    /// What is played.
    pub spec: Spec,
    /// Who plays.
    pub names: BySeat<String>,
    /// The computer's seat, if it plays.
    pub computer: Option<Seat>,
    /// Whether two people play it on one device.
    pub is_shared: bool,
    /// Whether its players may leave it and come back: it is slow, shared or against the computer.
    pub can_wait: bool,
    /// The viewer's seat, or `None` for a watcher.
    pub seat: Option<Seat>,
    /// Wins so far in this run of rematches.
    pub score: BySeat<u32>,
    /// Set in a tournament.
    pub fixture: Option<Fixture>,
    /// How its fleets are kept from the host.
    pub sealing: Sealing,
    /// Set if the viewer's fleet is locked with a key that their device lacks.
    pub is_fleet_hidden: bool,
    /// The viewer's unfinished first move, if they have saved one.
    pub draft: Option<String>,
}

/// How a match's fleets are kept from the host.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Sealing {
    /// It has no fleets, or is against the computer.
    Off,
    /// The server answers for both, and saves each under its owner's `LockKey`.
    Locked,
    /// The same, but a player may `Seal` theirs and keep it on their own device.
    On,
}

/// One entry in a match's log, as one viewer may see it. Step 0 is the opening; each later
/// step is one move. Ledgers on players' disks hold hashes of these bytes, so they cannot change.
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

/// What a sealed match waits for in place of a move, until its next step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Awaiting {
    /// The defender's `Answer` to a move that is saved.
    Answer {
        /// The step that the answer will complete.
        step: u32,
        /// Who moved.
        by: Seat,
        /// The game's encoded `Move`.
        body: Vec<u8>,
    },
    /// Each `Reveal`. Play has ended like this, which stands if all is well.
    Reveals(Outcome),
}

/// How things stand with one player of a running match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatState {
    /// How long they have left to move, if their clock is running.
    pub millis_left: Option<u32>,
    /// Set while they are not connected.
    pub absence: Option<Absence>,
    /// Whether they have offered to call the match off. An `Abort` from the other accepts.
    pub offers_abort: bool,
}

/// A player's absence from a running match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Absence {
    /// `false` if they have yet to come at all, so that no clock runs.
    pub has_been_here: bool,
    /// When the other player may `Claim`. `None` while the match does not wait for this one.
    pub claim_in_seconds: Option<u32>,
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Level {
    /// Weakest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// As it is typed.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }
}
