//! A tournament as it is kept on disk.

use wardroom_protocol::text::COMPUTER;
use wardroom_protocol::{
    Format, Length, Level, PublicKey, Spec, Stage, TournamentId, TournamentInfo,
};

use super::pairing::{Person, PlayerId};
use crate::tournament::{Matchup, default_format};

#[derive(Clone, Debug)]
pub struct SavedTournament {
    pub header: TournamentHeader,
    /// In order of entry until it begins, and of seeding from then on.
    pub entrants: Vec<SavedEntrant>,
    pub matchups: Vec<Matchup>,
}

/// All of a tournament but its entrants and matchups.
#[derive(Clone, Debug)]
pub struct TournamentHeader {
    pub id: TournamentId,
    pub organiser: Person,
    pub spec: Spec,
    /// `None` only before it begins, where the number of entrants is to decide.
    pub format: Option<Format>,
    pub best_of: u8,
    pub stage: Stage,
    /// A Unix time.
    pub ended_at: Option<i64>,
    pub length: Option<Length>,
    /// The Unix time after which no match starts, once it has begun.
    pub closes_at: Option<i64>,
    /// The Unix time at which it was paused, while it is.
    pub paused_at: Option<i64>,
    /// Whether the operator wants it on the projector.
    pub is_featured: bool,
    /// What it was opened from.
    pub device: Option<PublicKey>,
    /// Those who were removed before it began.
    pub barred: Vec<PlayerId>,
}

impl TournamentHeader {
    pub fn info(&self, entrants: usize) -> TournamentInfo {
        TournamentInfo {
            id: self.id,
            organiser: self.organiser.name.clone(),
            spec: self.spec.clone(),
            format: self.format.unwrap_or(default_format(entrants)),
            best_of: self.best_of,
            stage: self.stage,
            entrants: entrants as u16,
        }
    }
}

#[derive(Clone, Debug)]
pub struct SavedEntrant {
    pub who: Contender,
    /// What they are seeded by.
    pub rating: i32,
    pub status: EntrantStatus,
    /// How many matches in a row they have not turned up for.
    pub absences: u8,
    /// Whether they last connected from another machine than the server's.
    pub is_remote: bool,
    /// Their place as it was saved, once the tournament has finished.
    pub final_rank: Option<u16>,
}

#[derive(Clone, Debug)]
pub enum Contender {
    Player { person: Person, is_bot: bool },
    Computer(Level),
}

impl Contender {
    pub fn person(&self) -> Option<&Person> {
        match self {
            Self::Player { person, .. } => Some(person),
            Self::Computer(_) => None,
        }
    }

    pub fn level(&self) -> Option<Level> {
        match *self {
            Self::Player { .. } => None,
            Self::Computer(level) => Some(level),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Player { person, .. } => person.name.clone(),
            Self::Computer(level) => format!("{COMPUTER} ({})", level.name()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum EntrantStatus {
    Active,
    Withdrawn,
    /// Put out by the operator, or for a sealed fleet that did not bear out a win. They rank last.
    Expelled,
}
