//! A player's own part in a tournament: what they may do, and what comes next for them.

use serde::Serialize;
use wardroom_protocol::{Format, MatchId, Stage, TournamentId};

use super::tournament::{Matchup, MatchupState, Tournament, TournamentRound};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Role {
    pub id: TournamentId,
    pub is_organiser: bool,
    pub can_begin: bool,
    /// Whether, as its organiser, they may pause it, finish it and remove entrants.
    pub can_direct: bool,
    pub next: Next,
    /// Whether a match of theirs may start at any moment, so that they can play nobody else.
    pub is_due: bool,
    /// The match to watch meanwhile, which is the one that they are waiting for if there is one.
    pub watch: Option<MatchId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Next {
    /// It is open, and they have not entered.
    Enter,
    /// They have entered, and it has yet to begin.
    Begin {
        organiser: String,
    },
    /// Their match starts as soon as both are ready.
    Start {
        opponent: String,
        round: TournamentRound,
    },
    /// Their match is due, but their opponent is not connected.
    Absent {
        opponent: String,
        round: TournamentRound,
        seconds_left: Option<u32>,
    },
    Playing,
    /// Their opponent has another match to finish first.
    Opponent {
        opponent: String,
        round: TournamentRound,
    },
    /// In a knockout, they play whoever wins another matchup, whose entrants may not be known.
    Winner {
        of: Option<[String; 2]>,
        round: TournamentRound,
    },
    /// In a Swiss, this round's other matchups must end. `first` is one of those.
    Round {
        round: u16,
        matchups_left: usize,
        first: Option<[String; 2]>,
        has_bye: bool,
    },
    /// In an arena, they play as soon as somebody else is free.
    Pairing,
    Paused,
    /// No more matches start, and some have yet to end.
    Closing,
    /// They have no more matches, or only organise it.
    Rest,
    KnockedOut,
    Withdrawn {
        can_return: bool,
    },
    Removed,
    Over,
}

impl Role {
    /// `None` if the viewer, whose name this is, has no part in it.
    pub fn new(tournament: &Tournament, viewer: &str) -> Option<Self> {
        let (info, own) = (&tournament.info, tournament.own);
        let is_organiser = info.organiser == viewer;
        let any_match = || tournament.matchups.iter().find_map(Matchup::match_id);
        let (next, awaited) = match (info.stage, own) {
            (_, None) if !is_organiser => return None,
            (Stage::Finished | Stage::Cancelled, _) => (Next::Over, None),
            (Stage::Open, None) => (Next::Enter, None),
            (Stage::Open, Some(_)) => (Next::Begin { organiser: info.organiser.clone() }, None),
            (Stage::Running, None) => (Next::Rest, None),
            (Stage::Running, Some(row)) => next_for(tournament, row),
        };
        let has_no_time = matches!(next, Next::Start { .. } | Next::Playing | Next::Over);
        Some(Self {
            id: info.id,
            is_organiser,
            can_begin: info.stage == Stage::Open && (is_organiser || !tournament.is_organiser_here),
            can_direct: is_organiser && (own.is_none() || info.stage == Stage::Open),
            is_due: info.stage == Stage::Running && next.is_match(),
            next,
            watch: awaited.and_then(Matchup::match_id).or_else(any_match).filter(|_| !has_no_time),
        })
    }

    /// Whether the tournament has, or will have, a match for them.
    pub fn expects_match(&self) -> bool {
        self.next.is_match()
    }
}

impl Next {
    fn is_match(&self) -> bool {
        !matches!(
            self,
            Self::Enter
                | Self::Rest
                | Self::KnockedOut
                | Self::Withdrawn { .. }
                | Self::Removed
                | Self::Over
        )
    }
}

/// What is next for an entrant of a running tournament, and the matchup that they are waiting for.
fn next_for(tournament: &Tournament, row: usize) -> (Next, Option<&Matchup>) {
    let names = |matchup: &Matchup| {
        Some([matchup.first, matchup.second?].map(|it| tournament.name(it).to_owned()))
    };
    let next_matchup = |row| tournament.matchups_of(row).find(|matchup| !matchup.is_over());
    let entrant = &tournament.standings[row];
    let is_playing = next_matchup(row).is_some_and(|it| it.match_id().is_some());
    if entrant.is_removed {
        return (Next::Removed, None);
    } else if entrant.is_withdrawn {
        let can_return = match tournament.info.format {
            Format::Knockout => false,
            Format::League => next_matchup(row).is_some(),
            Format::Swiss | Format::Arena => tournament.takes_entries,
        };
        return (Next::Withdrawn { can_return }, None);
    } else if tournament.seconds_left == Some(0) && !is_playing {
        return (Next::Closing, None);
    } else if tournament.is_paused && !is_playing {
        return (Next::Paused, None);
    }
    if let Some(matchup) = next_matchup(row)
        && let Some(other) = matchup.opponent_of(row)
    {
        let (opponent, round) =
            (tournament.name(other).to_owned(), tournament.round_at(matchup.round));
        let next = match matchup.state {
            MatchupState::Due { seconds_left } if !tournament.standings[other].is_here => {
                Next::Absent { opponent, round, seconds_left }
            }
            MatchupState::Due { .. } => Next::Start { opponent, round },
            MatchupState::Later => Next::Opponent { opponent, round },
            MatchupState::Playing { .. } | MatchupState::Over { .. } => Next::Playing,
        };
        return (next, next_matchup(other));
    }
    let (last, round) = (tournament.matchups_of(row).next_back(), tournament.round);
    match (tournament.info.format, last) {
        (Format::Knockout, Some(won)) if won.winner() == Some(row) => {
            let other = tournament.matchup_at(won.round, won.slot ^ 1);
            let round = tournament.round_at(won.round.saturating_add(1));
            (Next::Winner { of: other.and_then(names), round }, other)
        }
        (Format::Arena, _) => (Next::Pairing, None),
        (Format::Knockout, Some(_)) => (Next::KnockedOut, None),
        (Format::Swiss, _) if round < tournament.rounds => {
            let left: Vec<&Matchup> =
                tournament.matchups.iter().filter(|matchup| !matchup.is_over()).collect();
            let has_bye =
                last.is_some_and(|matchup| matchup.round == round && matchup.second.is_none());
            let first = left.first().copied();
            (
                Next::Round {
                    round,
                    matchups_left: left.len(),
                    first: first.and_then(names),
                    has_bye,
                },
                first,
            )
        }
        _ => (Next::Rest, None),
    }
}
