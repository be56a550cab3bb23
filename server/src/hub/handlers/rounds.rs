//! Runs a tournament: starts each match when its players are ready, and counts the results.

use std::time::Duration;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use wardroom_games::catalog;
use wardroom_protocol::{BySeat, MatchId, Reason, Seat, Stage};

use super::next::Source;
use super::{Ending, NewMatch, seating};
use crate::hub::parts::{
    AiJob, AiQueue, Bout, Match, Matches, Outbox, Sessions, Timer, Timers, Tournament, Tournaments,
};
use crate::limits;
use crate::records::{EntrantStatus, Fixture, Pairing, PlayerId, SavedEntrant};
use crate::tournament::MatchResult;

/// How often a tournament with people here is looked at, for what gives no word: a match that is
/// held up, or a computer that was too busy.
const CHECK_EVERY: Duration = Duration::from_secs(5);

/// Does all that is due in a tournament, and returns the matches that the hub should start.
/// They start even on a full server, where no other tournament can be opened.
pub fn advance(
    sessions: &Sessions,
    matches: &mut Matches,
    ai: &mut AiQueue,
    timers: &Timers,
    rng: &mut ChaCha8Rng,
    tournament: &mut Tournament,
) -> Vec<NewMatch> {
    let now = timers.now();
    tournament.note_attendance(is_attended(sessions, tournament), now);
    if given_up_at(tournament).is_some_and(|at| at <= now) {
        tournament.end(Stage::Cancelled, timers.date());
    }
    if tournament.stage() != Stage::Running {
        return Vec::new();
    }
    let due = loop {
        let due = tournament.due_ties();
        let forfeits = due.iter().filter(|&&(tie, _)| call(sessions, tournament, tie, now));
        if forfeits.count() == 0 {
            break due;
        }
    };
    if tournament.schedule().is_decided() {
        tournament.end(Stage::Finished, timers.date());
    }

    let mut new_matches = Vec::new();
    for (tie, seating) in due {
        let entrants = BySeat(seating.0.map(|number| &tournament.entrants()[number]));
        let levels = BySeat(entrants.0.map(|entrant| entrant.who.level()));
        let can_start = matches!(tournament.bout(tie), None | Some(Bout::Called(_)))
            && entrants.0.iter().all(|entrant| is_ready(sessions, entrant))
            && (levels == BySeat::default() || ai.check_room().is_ok());
        if !can_start {
            continue;
        }
        if let [Some(first), Some(second)] = levels.0 {
            // People's moves share these threads, so the computer plays itself one tie at a time.
            if !tournament.bouts().any(|(_, bout)| matches!(bout, Bout::Duel(_))) {
                let (id, spec, seed) =
                    (matches.next_id(), tournament.header().spec.clone(), rng.random());
                let winner =
                    move || catalog::duel(&spec, BySeat([first, second]), seed)?.outcome.winner;
                let plan = Box::new(move || winner().map(|seat| seat as u8).into_iter().collect());
                ai.push_job(AiJob { id, plan });
                tournament.set_bout(tie, Bout::Duel(id));
            }
        } else if let Some(pairing) = pairing(tournament, tie, entrants) {
            let id = matches.next_id();
            tournament.set_bout(tie, Bout::Match(id));
            new_matches.push(NewMatch { id, pairing, source: Source::Request });
        }
    }
    new_matches
}

/// The tournament's matches that are lost by a player who has stayed away with no clock on them.
pub fn stalled(matches: &Matches, tournament: &Tournament, now: Duration) -> Vec<Ending> {
    if tournament.attended_since().is_none_or(|since| now < since + limits::TURN_UP_TIME) {
        return Vec::new();
    }
    let ending = |(_, bout)| {
        let Bout::Match(id) = bout else { return None };
        let clocks = matches.get(id)?.clocks();
        let is_fine = BySeat::from_fn(|seat| !clocks.is_stalling(seat, limits::TURN_UP_TIME, now));
        let outcome = Reason::Forfeit.outcome(is_fine.leader());
        is_fine.0.contains(&false).then_some(Ending { id, outcome })
    };
    tournament.bouts().filter_map(ending).collect()
}

/// Tells a match's tournament that it is back from the store.
pub fn recover_match(tournaments: &mut Tournaments, running: &Match) {
    if let Some(fixture) = running.pairing().fixture
        && let Some(tournament) = tournaments.touch(fixture.tournament)
        && tournament.stage() == Stage::Running
    {
        tournament.set_bout(fixture.tie, Bout::Match(running.id()));
    }
}

/// Counts a match that is about to end, if its tournament is still waiting for it.
pub fn count_match(
    matches: &Matches,
    tournaments: &mut Tournaments,
    Ending { id, outcome }: &Ending,
) {
    if let Some(running) = matches.get(*id)
        && let Some(Fixture { tournament, tie, .. }) = running.pairing().fixture
        && let Some(tournament) = tournaments.touch(tournament)
        && tournament.bout(tie) == Some(Bout::Match(*id))
        && let Some(&before) = tournament.schedule().ties().get(tie)
        && let Some(seating) = before.next_seating()
    {
        let is_by_absence = matches!(
            outcome.known_reason(),
            Some(Reason::Timeout | Reason::Claimed | Reason::Forfeit)
        );
        for (seat, _) in running.pairing().seated() {
            let is_absent =
                is_by_absence && outcome.winner != Some(seat) && !running.has_moved(seat);
            tournament.note_turnout(seating[seat], is_absent);
        }
        tournament.record(tie, before.meaning_of(outcome));
    }
}

/// Counts the job `id` if it was a duel. `body` holds its winner's seat, or nothing for a draw.
pub fn count_duel(tournaments: &mut Tournaments, id: MatchId, body: Option<&[u8]>) {
    let find = |it: &Tournament| Some((it.id(), it.bouts().find(|it| it.1 == Bout::Duel(id))?.0));
    let found = tournaments.unfinished().find_map(find);
    if let Some((tournament, tie)) = found
        && let Some(tournament) = tournaments.touch(tournament)
        && let Some(seating) = tournament.schedule().ties()[tie].next_seating()
    {
        let winner = Seat::BOTH.into_iter().find(|&seat| body == Some(&[seat as u8]));
        tournament
            .record(tie, winner.map_or(MatchResult::Drawn, |it| MatchResult::Won(seating[it])));
    }
}

/// Saves what has changed. At a tournament's end, the guests who have gone give up their names.
pub fn save(sessions: &Sessions, outbox: &mut Outbox, tournament: &mut Tournament) {
    let (records, has_just_ended) = tournament.take_records();
    records.into_iter().for_each(|record| outbox.save(record));
    if has_just_ended {
        let stage = <&str>::from(tournament.stage());
        tracing::info!(id = %tournament.id(), stage, "tournament over");
        for person in tournament.people() {
            seating::release_name_if_gone(sessions, outbox, person);
        }
    }
}

pub fn set_timer(timers: &mut Timers, tournament: &Tournament) {
    let calls = tournament.bouts().filter_map(|(_, bout)| match bout {
        Bout::Called(until) => Some(until).filter(|&until| until > timers.now()),
        Bout::Match(_) | Bout::Duel(_) => None,
    });
    let is_live = !tournament.stage().is_over() && tournament.attended_since().is_some();
    let check = is_live.then(|| timers.now() + CHECK_EVERY);
    let others = [check, given_up_at(tournament), dropped_at(timers, tournament)];
    let due = calls.chain(others.into_iter().flatten()).chain(tournament.bulletin.deadline()).min();
    timers.set(Timer::Tournament(tournament.id()), due);
}

/// Looks at a tournament whose timer is due, or drops it from memory if it ended long enough ago.
pub fn check(tournaments: &mut Tournaments, timers: &Timers, id: MatchId) {
    match tournaments.get(id).and_then(|tournament| dropped_at(timers, tournament)) {
        Some(at) if at <= timers.now() => tournaments.remove(id),
        _ => drop(tournaments.touch(id)),
    }
}

/// Calls a due tie's players, and in time forfeits whoever is not ready. Returns `true` if so.
fn call(sessions: &Sessions, tournament: &mut Tournament, tie: usize, now: Duration) -> bool {
    let Some(players) = tournament.schedule().ties()[tie].players() else { return false };
    let is_absent = BySeat(players.0.map(|it| !is_ready(sessions, &tournament.entrants()[it])));
    match tournament.bout(tie) {
        None if tournament.attended_since().is_some() => {
            tournament.set_bout(tie, Bout::Called(now + limits::TURN_UP_TIME));
            false
        }
        Some(Bout::Called(until)) if until <= now && is_absent.0.contains(&true) => {
            for seat in Seat::BOTH {
                tournament.note_turnout(players[seat], is_absent[seat]);
            }
            tournament.record(tie, MatchResult::Forfeited(is_absent));
            true
        }
        _ => false,
    }
}

fn pairing(
    tournament: &Tournament,
    index: usize,
    entrants: BySeat<&SavedEntrant>,
) -> Option<Pairing> {
    let (tie, spec) = (tournament.schedule().ties().get(index)?, &tournament.header().spec);
    let spec = match entrants.0.iter().find_map(|entrant| entrant.who.level()) {
        Some(level) => catalog::against_computer(spec, level).ok()?,
        None => spec.clone(),
    };
    let wins = |seat: Seat| tie.wins[if tie.is_swapped() { seat.other() } else { seat }].into();
    Some(Pairing {
        spec,
        people: BySeat(entrants.0.map(|entrant| entrant.who.person().cloned())),
        score: BySeat::from_fn(wins),
        fixture: Some(Fixture { tournament: tournament.id(), tie: index, round: tie.round }),
    })
}

fn is_ready(sessions: &Sessions, entrant: &SavedEntrant) -> bool {
    entrant.who.person().is_none_or(|person| sessions.is_ready(person.id))
}

/// Whether anybody is here who is waiting for it to go on.
fn is_attended(sessions: &Sessions, tournament: &Tournament) -> bool {
    let is_here = |player: PlayerId| sessions.connection_of(player).is_some();
    let active = tournament.entrants().iter().filter(|it| it.status == EntrantStatus::Active);
    is_here(tournament.header().organiser.id) && tournament.stage() == Stage::Open
        || active.filter_map(|it| it.who.person()).any(|person| is_here(person.id))
}

/// When a tournament that everybody has left is cancelled.
fn given_up_at(tournament: &Tournament) -> Option<Duration> {
    let patience = match tournament.stage() {
        Stage::Open => limits::TOURNAMENT_KEPT,
        Stage::Running => limits::ABANDON_AFTER,
        Stage::Finished | Stage::Cancelled => return None,
    };
    Some(tournament.deserted_since()? + patience)
}

fn dropped_at(timers: &Timers, tournament: &Tournament) -> Option<Duration> {
    let kept = limits::TOURNAMENT_KEPT.as_secs();
    Some(timers.hub_time(tournament.header().ended_at?.saturating_add_unsigned(kept)))
}
