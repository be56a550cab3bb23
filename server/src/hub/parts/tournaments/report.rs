//! A tournament as it is sent.

use std::collections::HashMap;

use wardroom_protocol::{self as wire, EntrantKind, Format, MatchupState, Stage};

use super::{Bout, Tournament};
use crate::records::{Contender, EntrantStatus, PlayerId};
use crate::tournament::{Matchup, Placing};

/// With more matchups than this, nobody can read a cross-table, so only the current ones are sent.
const MOST_MATCHUPS: usize = 300;

/// The tournament as it stands at the hub's time `now`, which is the Unix time `date`.
pub fn report(
    tournament: &Tournament,
    is_here: impl Fn(PlayerId) -> bool,
    now: std::time::Duration,
    date: i64,
) -> wire::Tournament {
    let (info, entrants) = (tournament.info(), tournament.entrants());
    let (placings, seconds_left) = (tournament.placings(), tournament.seconds_left(date));
    let mut row_of = vec![0; entrants.len()];
    for (row, placing) in (0..).zip(&placings) {
        row_of[placing.entrant] = row;
    }

    let names = distinct_names(tournament);
    let row = |&Placing { entrant: number, rank, half_points, tie_break }: &Placing| {
        let entrant = &entrants[number];
        wire::Entrant {
            name: names[number].clone(),
            kind: match entrant.who {
                Contender::Player { is_bot: false, .. } => EntrantKind::Person,
                Contender::Player { is_bot: true, .. } => EntrantKind::Bot,
                Contender::Computer(_) => EntrantKind::Computer,
            },
            rank,
            half_points,
            tie_break,
            is_withdrawn: entrant.status != EntrantStatus::Active,
            is_removed: entrant.status == EntrantStatus::Expelled,
            is_here: entrant.who.person().is_none_or(|person| is_here(person.id)),
        }
    };
    let due = tournament.schedule().due(entrants.len());
    let matchup = |(index, matchup): (usize, &Matchup)| wire::Matchup {
        round: matchup.round,
        slot: matchup.slot,
        first: row_of[matchup.first],
        second: matchup.second.map(|second| row_of[second]),
        wins: matchup.wins,
        state: match (matchup.result, tournament.bout(index)) {
            (Some(result), _) => MatchupState::Over(result),
            (_, Some(Bout::Match(id))) => MatchupState::Playing(Some(id)),
            (_, Some(Bout::Duel(_))) => MatchupState::Playing(None),
            (_, Some(Bout::Called(until))) => MatchupState::Due {
                seconds_left: until.as_secs().saturating_sub(now.as_secs()).try_into().ok(),
            },
            _ if info.stage.is_over() || due.iter().all(|it| it.0 != index) => MatchupState::Later,
            _ => MatchupState::Due { seconds_left: None },
        },
    };
    let matchups = tournament.schedule().matchups();
    let are_all_sent = matchups.len() <= MOST_MATCHUPS || info.format == Format::Knockout;
    let is_current = current_matchups(matchups, entrants.len());
    let matchups =
        matchups.iter().enumerate().filter(|&(index, _)| are_all_sent || is_current[index]);
    wire::Tournament {
        is_organiser_here: is_here(tournament.header().organiser.id),
        round: tournament.schedule().round().max((info.stage == Stage::Running).into()),
        rounds: tournament.rounds(),
        seconds_left: seconds_left.map(|left| left.clamp(0, u32::MAX.into()) as u32),
        is_paused: tournament.is_paused(),
        takes_entries: tournament.check_entry(None).is_ok()
            && seconds_left.is_none_or(|left| left > 0),
        standings: placings.iter().map(row).collect(),
        matchups: matchups.map(matchup).collect(),
        info,
    }
}

/// Each entrant's name, with a number after any that an earlier entrant has.
pub fn distinct_names(tournament: &Tournament) -> Vec<String> {
    let mut uses = HashMap::new();
    let distinct =
        |name: String| match *uses.entry(name.clone()).and_modify(|n| *n += 1).or_insert(1) {
            1 => name,
            nth => format!("{name} {nth}"),
        };
    tournament.entrants().iter().map(|entrant| entrant.who.name()).map(distinct).collect()
}

/// For each matchup, whether it is the last that somebody finished or the next that they have.
fn current_matchups(matchups: &[Matchup], entrants: usize) -> Vec<bool> {
    let mut last_and_next = vec![[None; 2]; entrants];
    for (index, matchup) in matchups.iter().enumerate() {
        for entrant in matchup.entrants() {
            let [last, next] = &mut last_and_next[entrant];
            if matchup.result.is_some() {
                *last = Some(index);
            } else {
                next.get_or_insert(index);
            }
        }
    }
    let mut is_current = vec![false; matchups.len()];
    for index in last_and_next.into_iter().flatten().flatten() {
        is_current[index] = true;
    }
    is_current
}
