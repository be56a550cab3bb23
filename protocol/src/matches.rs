//! What every match has, whatever its game.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{BySeat, Commitment, Seat};

/// The number of a table, and of the match that is played at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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

/// The details of a match, as one viewer is given them.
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
    /// Why it ended, such as `resigned`. A later release may send one that [`Reason`] lacks.
    pub reason: String,
}

impl Outcome {
    /// An outcome with any reason. For a known one, use [`Reason::outcome`].
    pub fn new(winner: Option<Seat>, reason: &str) -> Self {
        Self { winner, reason: reason.to_owned() }
    }

    /// The reason, if this release knows it.
    pub fn known_reason(&self) -> Option<Reason> {
        self.reason.parse().ok()
    }
}

/// The reasons for which a match ends. On the wire and on disk, each is its name in snake case.
///
/// ```
/// use wardroom_protocol::{Reason, Seat};
///
/// let outcome = Reason::OutOfCards.outcome(Some(Seat::First));
/// assert_eq!(outcome.reason, "out_of_cards");
/// assert_eq!(outcome.known_reason(), Some(Reason::OutOfCards));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// Battleships: a whole fleet was sunk.
    Sunk,
    /// War: a player has no cards left.
    OutOfCards,
    /// War and Josephus: the last round was played.
    Rounds,
    /// The loser gave up.
    Resigned,
    /// The winner claimed the match from an opponent who was away.
    Claimed,
    /// A move clock ran out.
    Timeout,
    /// Everybody stayed away for so long that the server closed the match.
    Abandoned,
    /// A player called the match off before it had really begun.
    Aborted,
    /// In a tournament, the loser did not turn up, or withdrew.
    Forfeit,
    /// The loser's sealed fleet was not a legal one, or did not fit the answers that they gave.
    Lied,
    /// The loser would have won, but did not reveal their sealed fleet in time.
    Unrevealed,
}

impl Reason {
    /// The reason as it is sent.
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    /// An outcome for this reason. `winner` is `None` if nobody won.
    pub fn outcome(self, winner: Option<Seat>) -> Outcome {
        Outcome::new(winner, self.as_str())
    }
}
