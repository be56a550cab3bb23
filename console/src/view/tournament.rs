//! A tournament's standings and matchups.

use std::fmt;

use serde::{Serialize, Serializer};
use wardroom_protocol::{self as wire, EntrantKind, Format, MatchId, Seat, Stage, TournamentId};

use super::setup::Setup;

/// A tournament in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TournamentRow {
    pub id: TournamentId,
    pub organiser: String,
    pub setup: Setup,
    pub format: Format,
    pub best_of: u8,
    pub stage: Stage,
    pub entrants: u16,
}

impl From<wire::TournamentInfo> for TournamentRow {
    fn from(info: wire::TournamentInfo) -> Self {
        let wire::TournamentInfo { id, organiser, spec, format, best_of, stage, entrants } = info;
        Self { id, organiser, setup: Setup::from(&spec), format, best_of, stage, entrants }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PastTournament {
    pub info: TournamentRow,
    pub rank: u16,
    pub seconds_ago: u64,
}

impl From<wire::PastTournament> for PastTournament {
    fn from(wire::PastTournament { info, rank, seconds_ago }: wire::PastTournament) -> Self {
        Self { info: info.into(), rank, seconds_ago }
    }
}

/// The tournament that a match is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fixture {
    pub tournament: TournamentId,
    pub round: TournamentRound,
    pub best_of: u8,
}

impl From<wire::Fixture> for Fixture {
    fn from(wire::Fixture { tournament, round, final_round, best_of }: wire::Fixture) -> Self {
        Self { tournament, round: TournamentRound::new(round, final_round), best_of }
    }
}

/// Displays as it is said within a sentence: "round 2", or "the final".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TournamentRound {
    pub number: u16,
    /// Only a knockout's last rounds have names.
    pub name: Option<&'static str>,
    pub needs_winner: bool,
}

impl TournamentRound {
    /// Only a knockout has a `final_round`.
    fn new(number: u16, final_round: Option<u16>) -> Self {
        const NAMES: [&str; 3] = ["Final", "Semi-finals", "Quarter-finals"];
        let from_end = final_round.and_then(|last| last.checked_sub(number));
        let name = from_end.and_then(|it| NAMES.get(usize::from(it)).copied());
        Self { number, name, needs_winner: final_round.is_some() }
    }

    /// "Round 2", or "Final".
    pub fn title(self) -> String {
        self.name.map_or_else(|| format!("Round {}", self.number), str::to_owned)
    }
}

impl fmt::Display for TournamentRound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) => write!(f, "the {}", name.to_lowercase()),
            None => write!(f, "round {}", self.number),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tournament {
    pub info: TournamentRow,
    pub is_organiser_here: bool,
    /// The earliest that is unfinished, or 0 before the first.
    pub round: u16,
    pub rounds: u16,
    /// As it was when this was sent.
    pub seconds_left: Option<u32>,
    pub is_paused: bool,
    pub takes_entries: bool,
    /// In a knockout, each of them.
    pub bracket_rounds: Vec<TournamentRound>,
    /// Best first.
    pub standings: Vec<Entrant>,
    /// A large tournament has only each entrant's last and next.
    pub matchups: Vec<Matchup>,
    /// The viewer's row in the standings.
    pub own: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entrant {
    pub rank: u16,
    pub name: String,
    pub points: Points,
    pub tie_break: Points,
    pub kind: EntrantKind,
    pub is_withdrawn: bool,
    pub is_removed: bool,
    pub is_here: bool,
}

/// A score, counted in quarters. In JSON it is a plain number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Points(u32);

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 4 {
            0 => serializer.serialize_u32(self.0 / 4),
            _ => serializer.serialize_f64(f64::from(self.0) / 4.0),
        }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&(f64::from(self.0) / 4.0).to_string())
    }
}

/// Entrants are given as rows of the standings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Matchup {
    pub round: u16,
    pub slot: u16,
    pub first: usize,
    /// `None` is a bye.
    pub second: Option<usize>,
    pub wins: [u8; 2],
    pub state: MatchupState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum MatchupState {
    Later,
    Due { seconds_left: Option<u32> },
    Playing { id: Option<MatchId> },
    Over { winner: Option<usize>, is_forfeit: bool },
}

impl Matchup {
    pub fn has(&self, row: usize) -> bool {
        self.first == row || self.second == Some(row)
    }

    pub fn opponent_of(&self, row: usize) -> Option<usize> {
        if self.first == row { self.second } else { Some(self.first) }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.state, MatchupState::Over { .. })
    }

    pub fn winner(&self) -> Option<usize> {
        if let MatchupState::Over { winner, .. } = self.state { winner } else { None }
    }

    pub fn match_id(&self) -> Option<MatchId> {
        if let MatchupState::Playing { id } = self.state { id } else { None }
    }
}

impl From<wire::Matchup> for Matchup {
    fn from(matchup: wire::Matchup) -> Self {
        let (first, second) = (matchup.first.into(), matchup.second.map(usize::from));
        let row_of = |seat| if seat == Seat::First { Some(first) } else { second };
        let state = match matchup.state {
            wire::MatchupState::Later => MatchupState::Later,
            wire::MatchupState::Due { seconds_left } => MatchupState::Due { seconds_left },
            wire::MatchupState::Playing(id) => MatchupState::Playing { id },
            wire::MatchupState::Over(wire::MatchupResult { winner, is_forfeit }) => {
                MatchupState::Over { winner: winner.and_then(row_of), is_forfeit }
            }
        };
        Self {
            round: matchup.round,
            slot: matchup.slot,
            first,
            second,
            wins: matchup.wins.0,
            state,
        }
    }
}

impl Tournament {
    /// `viewer` is a name. Any matchup of an entrant who is not in the standings is left out.
    pub fn new(sent: wire::Tournament, viewer: Option<&str>) -> Self {
        let entrant = |it: wire::Entrant| Entrant {
            rank: it.rank,
            name: it.name,
            points: Points(2 * u32::from(it.half_points)),
            tie_break: Points(it.tie_break),
            kind: it.kind,
            is_withdrawn: it.is_withdrawn,
            is_removed: it.is_removed,
            is_here: it.is_here,
        };
        let standings: Vec<Entrant> = sent.standings.into_iter().map(entrant).collect();
        let is_known =
            |matchup: &Matchup| matchup.first.max(matchup.second.unwrap_or(0)) < standings.len();
        let is_viewer =
            |it: &Entrant| it.kind != EntrantKind::Computer && Some(&*it.name) == viewer;
        let is_knockout = sent.info.format == Format::Knockout;
        let bracket_rounds = (1..=sent.rounds).filter(|_| is_knockout);
        Self {
            bracket_rounds: bracket_rounds
                .map(|it| TournamentRound::new(it, Some(sent.rounds)))
                .collect(),
            info: sent.info.into(),
            is_organiser_here: sent.is_organiser_here,
            round: sent.round,
            rounds: sent.rounds,
            seconds_left: sent.seconds_left,
            is_paused: sent.is_paused,
            takes_entries: sent.takes_entries,
            matchups: sent.matchups.into_iter().map(Matchup::from).filter(is_known).collect(),
            own: standings.iter().position(is_viewer),
            standings,
        }
    }

    pub fn name(&self, row: usize) -> &str {
        &self.standings[row].name
    }

    pub fn round_at(&self, number: u16) -> TournamentRound {
        TournamentRound::new(number, (self.info.format == Format::Knockout).then_some(self.rounds))
    }

    /// The names that have this rank. Whoever was removed holds no place.
    pub fn ranked(&self, rank: u16) -> Vec<&str> {
        self.standings
            .iter()
            .filter(|it| it.rank == rank && !it.is_removed)
            .map(|it| &*it.name)
            .collect()
    }

    /// `None` before the end, and where first place is shared or empty.
    pub fn winner(&self) -> Option<&str> {
        match (self.info.stage, &self.ranked(1)[..]) {
            (Stage::Finished, &[champion]) => Some(champion),
            _ => None,
        }
    }

    /// In the order that they are played.
    pub fn matchups_of(&self, row: usize) -> impl DoubleEndedIterator<Item = &Matchup> {
        self.matchups.iter().filter(move |matchup| matchup.has(row))
    }

    pub fn matchup_at(&self, round: u16, slot: u16) -> Option<&Matchup> {
        self.matchups.iter().find(|matchup| (matchup.round, matchup.slot) == (round, slot))
    }
}

/// How a running tournament's time stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Countdown {
    pub seconds_left: Option<u32>,
    pub is_paused: bool,
}

/// Why a tournament is being shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// `is_whole` if every row was asked for.
    Asked { is_whole: bool },
    /// The player has not seen it before, or not at this stage.
    NewStage,
    /// It has been paused, or goes on again, or its time is up.
    Time,
    /// A matchup of the player's own has been decided.
    OwnResult { matchup: Matchup },
    /// Something else has changed. Who came or went, and the new results, are worth a line each.
    Changed { entered: Vec<String>, left: Vec<String>, decided: Vec<Matchup> },
}

impl Occasion {
    /// A change that needs no words.
    pub const QUIET: Self =
        Self::Changed { entered: Vec::new(), left: Vec::new(), decided: Vec::new() };
}
