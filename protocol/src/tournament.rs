//! Tournaments, as their entrants and onlookers see them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{BySeat, MatchId, RunningMatch, Seat, Spec};

/// A tournament's number, which no table or match has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TournamentId(pub u64);

impl fmt::Display for TournamentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What an organiser asks for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentSpec {
    /// What each match between two people is.
    pub spec: Spec,
    /// `None` leaves it to the number of entrants.
    pub format: Option<Format>,
    /// The matches in each matchup, at most: 1, 3 or 5.
    pub best_of: u8,
    /// `None` leaves it to the format.
    pub length: Option<Length>,
}

/// How long a tournament lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Length {
    /// A Swiss of this many rounds.
    Rounds(u16),
    /// No match starts after this time.
    Seconds(u32),
}

/// What an organiser, or the operator, does to a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Direction {
    /// Enters a computer player.
    Add(crate::Level),
    /// Starts it.
    Begin,
    /// Stops its clocks and its pairing.
    Pause,
    /// Lets it go on.
    Unpause,
    /// Takes out the entrant with this name, for good.
    Remove(String),
    /// Crowns the leader now. Matches in play are void.
    Finish,
    /// Calls it off. Matches in play go on.
    Cancel,
    /// For the operator alone: puts it on the projector.
    Feature,
}

/// Where in a tournament a match belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixture {
    /// The tournament.
    pub tournament: TournamentId,
    /// Its round, from 1.
    pub round: u16,
    /// In a knockout, the round that is the final.
    pub final_round: Option<u16>,
    /// The matches in its matchup, at most.
    pub best_of: u8,
}

/// How a tournament's entrants are paired.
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
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Format {
    /// Everybody plays everybody once.
    League,
    /// In each of a few rounds, entrants with equal scores meet.
    Swiss,
    /// Whoever loses is out.
    Knockout,
    /// Entrants are paired as soon as they are free, until the time is up.
    Arena,
}

/// How far a tournament has got.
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
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Stage {
    /// It takes entrants, and has not begun.
    Open,
    /// It is being played.
    Running,
    /// Its last result is in.
    Finished,
    /// It was called off.
    Cancelled,
}

impl Stage {
    /// Whether it has finished or was cancelled.
    pub fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Cancelled)
    }
}

/// A tournament in brief, for a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentInfo {
    /// Its number.
    pub id: TournamentId,
    /// Who opened it.
    pub organiser: String,
    /// What is played.
    pub spec: Spec,
    /// While it is open and none was chosen, this is the default for its entrants so far.
    pub format: Format,
    /// The matches in each matchup, at most: 1, 3 or 5.
    pub best_of: u8,
    /// How far it has got.
    pub stage: Stage,
    /// How many have entered.
    pub entrants: u16,
}

/// How a tournament stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    /// What it is.
    pub info: TournamentInfo,
    /// Whether its organiser is connected. If not, any entrant may begin it.
    pub is_organiser_here: bool,
    /// The earliest round that is unfinished, or else the last. It is 0 before the first.
    pub round: u16,
    /// How many rounds there are. An arena has none.
    pub rounds: u16,
    /// Until no more matches start, if it has a time and is not over.
    pub seconds_left: Option<u32>,
    /// Whether its clocks and its pairing have been stopped.
    pub is_paused: bool,
    /// Whether somebody new may enter.
    pub takes_entries: bool,
    /// The entrants, best first.
    pub standings: Vec<Entrant>,
    /// The matchups so far, in order. A large tournament lists only each entrant's last and next.
    pub matchups: Vec<Matchup>,
}

/// One row of a tournament's standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// Who it is.
    pub name: String,
    /// What they are.
    pub kind: EntrantKind,
    /// Their place, from 1, which they may share. With no champion, nobody ends in place 1.
    pub rank: u16,
    /// Two for a win, and one for a draw.
    pub half_points: u16,
    /// In quarters: their Sonneborn–Berger score, or in an arena their percentage of wins.
    pub tie_break: u32,
    /// Whether they have withdrawn.
    pub is_withdrawn: bool,
    /// Whether they were put out, and so rank below everybody else.
    pub is_removed: bool,
    /// Whether they are connected. The computer always is.
    pub is_here: bool,
}

/// What an entrant is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum EntrantKind {
    /// A person.
    Person,
    /// Somebody's program.
    Bot,
    /// The server's computer player.
    Computer,
}

/// A meeting of two entrants, which is one match or a best of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Matchup {
    /// Its round, from 1.
    pub round: u16,
    /// Its place in the round, from 0. In a knockout, its winner goes on to `slot / 2`.
    pub slot: u16,
    /// Who goes first, as an index into the standings.
    pub first: u16,
    /// Their opponent, or `None` for a bye.
    pub second: Option<u16>,
    /// The matches that each has won.
    pub wins: BySeat<u8>,
    /// How far it has got.
    pub state: MatchupState,
}

/// How far a matchup has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchupState {
    /// One of the two has an earlier matchup to finish.
    Later,
    /// Its next match starts as soon as both are ready.
    Due {
        /// When whoever is not ready forfeits. `None` while the network seems to have failed.
        seconds_left: Option<u32>,
    },
    /// This match is being played. One between two computer players has no number.
    Playing(Option<MatchId>),
    /// It is decided.
    Over(MatchupResult),
}

/// How a matchup ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchupResult {
    /// `None` for a draw, or where both forfeited.
    pub winner: Option<Seat>,
    /// Whether somebody lost it by being absent or withdrawn.
    pub is_forfeit: bool,
}

/// A finished tournament that a player was in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastTournament {
    /// What it was.
    pub info: TournamentInfo,
    /// The player's place in it.
    pub rank: u16,
    /// When it ended.
    pub seconds_ago: u64,
}

/// A running match, as a projector shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LiveMatch {
    /// Which match it is.
    pub running: RunningMatch,
    /// What each player has: ships afloat, cards held or rounds won.
    pub tally: BySeat<u32>,
    /// Who is to move.
    pub awaited: BySeat<bool>,
}
