//! Runs a tournament: starts each match when its players are ready, and counts the results.

use std::time::Duration;

use rand::RngExt;
use wardroom_games::catalog;
use wardroom_games::referee::Salt;
use wardroom_protocol::{BySeat, Format, MatchId, Outcome, Reason, Seat, Stage, TournamentId};

use super::Hub;
use super::parts::{AiJob, Bout, Match, Sessions, Timer, Timers, Tournament};
use super::play::Source;
use crate::limits;
use crate::records::{EntrantStatus, MatchupRef, Pairing, PlayerId, Record, SavedEntrant};
use crate::tournament::{Availability, Matchup, MatchupEvent};

/// How often a tournament with people here is looked at, for what gives no word: a match that is
/// held up, or a computer that was too busy.
const CHECK_EVERY: Duration = Duration::from_secs(5);

impl Hub {
    /// Advances, saves and reports each tournament that has been touched.
    pub(super) fn run_tournaments(&mut self) {
        while let Some(id) = self.tournaments.pop_touched() {
            let new_matches = self.advance_tournament(id);
            self.record_walkovers(id);
            self.tell_matches_of_network(id);
            let mut stalled = self.stalled_matches(id);
            let void = self.hurry_overtime(id);
            self.save_tournament(id);
            // Those matches are about to end, and it is reported once they have.
            if void.is_empty() {
                self.publish_standings(id);
            } else {
                self.tournaments.touch(id);
            }
            stalled.extend(void);
            self.timers.set(
                Timer::Tournament(id),
                self.tournaments.get(id).and_then(|it| deadline(&self.timers, it)),
            );
            for (id, pairing) in new_matches {
                if let Err(refusal) = self.start_match(id, pairing, Source::Request) {
                    tracing::error!(refusal.text, "a tournament's match could not start");
                }
            }
            stalled.into_iter().for_each(|(id, outcome)| self.end_play(id, outcome));
        }
    }

    /// Does all that is due in a tournament, and returns the matches to start. They start even on a
    /// full server, where no other tournament can be opened.
    fn advance_tournament(&mut self, id: TournamentId) -> Vec<(MatchId, Pairing)> {
        let Some(tournament) = self.tournaments.get_mut(id) else { return Vec::new() };
        let (now, date) = (self.timers.now(), self.timers.date());
        // A pause holds everything that a failed network does.
        tournament.note_attendance(
            is_attended(&self.sessions, tournament) && !tournament.is_paused(),
            now,
        );
        if given_up_at(tournament).is_some_and(|at| at <= now) {
            tournament.end(Stage::Cancelled, date);
        }
        if tournament.stage() != Stage::Running || tournament.is_paused() {
            return Vec::new();
        }
        if tournament.seconds_left(date).is_some_and(|left| left <= 0) {
            if tournament.matches().next().is_none() {
                tournament.end(Stage::Finished, date);
            }
            return Vec::new();
        }
        tournament.pair_free(|entrant| Availability {
            is_computer: entrant.who.level().is_some(),
            is_here: entrant.status == EntrantStatus::Active
                && entrant.who.person().is_none_or(|it| self.sessions.is_here(it.id)),
            is_ready: is_ready(&self.sessions, entrant),
        });
        let due = loop {
            let due = tournament.due_matchups();
            let forfeits =
                due.iter().filter(|&&(matchup, _)| call(&self.sessions, tournament, matchup, now));
            if forfeits.count() == 0 {
                break due;
            }
        };
        if tournament.schedule().is_decided() && tournament.info().format != Format::Arena {
            tournament.end(Stage::Finished, date);
        }

        let mut new_matches = Vec::new();
        for (matchup, seating) in due {
            let entrants = BySeat(seating.0.map(|number| &tournament.entrants()[number]));
            let levels = BySeat(entrants.0.map(|entrant| entrant.who.level()));
            let can_start = matches!(tournament.bout(matchup), None | Some(Bout::Called(_)))
                && entrants.0.iter().all(|entrant| is_ready(&self.sessions, entrant))
                && (levels == BySeat::default() || self.ai.check_room().is_ok());
            if !can_start {
                continue;
            }
            if let [Some(first), Some(second)] = levels.0 {
                // The computer plays itself only while it has nothing else to think about.
                if self.ai.unfinished() == 0 {
                    let id = MatchId(self.matches.next_number());
                    let (spec, levels) =
                        (tournament.header().spec.clone(), BySeat([first, second]));
                    let salts = BySeat(self.rng.random::<[[u8; 32]; 2]>().map(Salt));
                    let winner = move || catalog::duel(&spec, levels, salts)?.outcome.winner();
                    let plan =
                        Box::new(move || winner().map(|seat| seat as u8).into_iter().collect());
                    self.ai.push_job(AiJob { id, plan });
                    tournament.set_bout(matchup, Bout::Duel(id));
                }
            } else if let Some(pairing) = pairing(tournament, matchup, entrants) {
                let id = MatchId(self.matches.next_number());
                tournament.set_bout(matchup, Bout::Match(id));
                new_matches.push((id, pairing));
            }
        }
        new_matches
    }

    fn record_walkovers(&mut self, id: TournamentId) {
        let Some(tournament) = self.tournaments.get_mut(id) else { return };
        let indexes = tournament.take_walkovers();
        let walkover = |index| {
            let matchup: &Matchup = tournament.schedule().matchups().get(index)?;
            let seating = matchup.next_seating()?;
            let entrants = BySeat(seating.0.map(|number| &tournament.entrants()[number]));
            let winner = seating.find(|&it| Some(it) == matchup.winner());
            Some((pairing(tournament, index, entrants)?, winner))
        };
        for (pairing, winner) in indexes.into_iter().filter_map(walkover).collect::<Vec<_>>() {
            self.record_walkover(pairing, winner);
        }
    }

    /// Saves a pairing that is forfeited unplayed as a match with no moves. Whoever is connected
    /// learns of it from the standings, and the others on their return.
    fn record_walkover(&mut self, pairing: Pairing, winner: Option<Seat>) {
        let id = MatchId(self.matches.next_number());
        let players = pairing.seated().map(|(_, person)| person.id);
        let unseen_by = players.filter(|&player| !self.sessions.is_here(player)).collect();
        let Ok((mut dealt, saved)) = Match::deal(id, pairing, false, None, &mut self.rng) else {
            return;
        };
        let (ruling, record) = dealt.finish(Reason::Forfeit.outcome(winner), unseen_by);
        super::endings::log_result(&dealt, ruling);
        self.outbox.save(Record::Started(Box::new(saved)));
        self.outbox.save(record);
    }

    /// Shortens the clocks of a tournament whose time is up. Once its overtime is up too, returns the
    /// matches that are void.
    fn hurry_overtime(&mut self, id: TournamentId) -> Vec<(MatchId, Outcome)> {
        let Some(tournament) = self.tournaments.get(id) else { return Vec::new() };
        let Some(left @ ..=0) = tournament.seconds_left(self.timers.date()) else {
            return Vec::new();
        };
        let mut void = Vec::new();
        for (_, id) in Vec::from_iter(tournament.matches()) {
            // One whose play has ended is about to have its result.
            let Some(running) = self.matches.get_mut(id).filter(|it| !it.is_settling()) else {
                continue;
            };
            if left.unsigned_abs() >= limits::OVERTIME.as_secs() {
                void.push((id, Reason::Aborted.outcome(None)));
            } else if running.shorten_clock(limits::OVERTIME_MOVE, self.timers.now()) {
                self.publish_seats(id);
            }
        }
        void
    }

    /// Stops the clocks of a tournament's matches while it is not attended, and starts them again.
    fn tell_matches_of_network(&mut self, id: TournamentId) {
        let Some(tournament) = self.tournaments.get(id) else { return };
        let has_outage =
            tournament.stage() == Stage::Running && tournament.attended_since().is_none();
        let running: Vec<_> =
            tournament.people().flat_map(|it| self.sessions.matches_of(it.id)).collect();
        for own in running {
            if let Some(running) = self.matches.get_mut(own)
                && running.pairing().tournament() == Some(id)
                && running.set_outage(has_outage, self.timers.now())
            {
                self.publish_seats(own);
            }
        }
    }

    /// The tournament's matches that are lost by a player who has stayed away with no clock on
    /// them.
    fn stalled_matches(&self, id: TournamentId) -> Vec<(MatchId, Outcome)> {
        let now = self.timers.now();
        let is_attended = |it: &&Tournament| {
            it.attended_since().is_some_and(|since| since + limits::TURN_UP_TIME <= now)
        };
        let ending = |(_, bout)| {
            let Bout::Match(id) = bout else { return None };
            let clocks = self.matches.get(id)?.clocks();
            let is_fine =
                BySeat::from_fn(|seat| !clocks.is_stalling(seat, limits::TURN_UP_TIME, now));
            is_fine.0.contains(&false).then(|| (id, Reason::Forfeit.outcome(is_fine.leader())))
        };
        self.tournaments
            .get(id)
            .filter(is_attended)
            .into_iter()
            .flat_map(Tournament::bouts)
            .filter_map(ending)
            .collect()
    }

    /// Saves what has changed. At a tournament's end, the guests who have gone give up their names.
    fn save_tournament(&mut self, id: TournamentId) {
        let Some(tournament) = self.tournaments.get_mut(id) else { return };
        let (records, has_just_ended) = tournament.take_records();
        records.into_iter().for_each(|record| self.outbox.save(record));
        if has_just_ended {
            tracing::info!(%id, stage = <&str>::from(tournament.stage()), "tournament over");
            let people: Vec<_> = tournament.people().cloned().collect();
            people.iter().for_each(|person| self.release_name_if_gone(person));
        }
    }

    /// Tells a match's tournament that it is back from the store.
    pub(super) fn resume_in_tournament(&mut self, running: &Match) {
        if let Some(matchup) = running.pairing().matchup
            && let Some(tournament) = self.tournaments.touch(matchup.fixture.tournament)
            && tournament.stage() == Stage::Running
        {
            tournament.set_bout(matchup.index, Bout::Match(running.id()));
        }
    }

    /// Counts a match that has ended, if its tournament is still waiting for it.
    pub(super) fn count_in_tournament(&mut self, finished: &Match, outcome: Outcome) {
        if let Some(matchup) = finished.pairing().matchup
            && let Some(tournament) = self.tournaments.touch(matchup.fixture.tournament)
            && tournament.bout(matchup.index) == Some(Bout::Match(finished.id()))
            && let Some(&before) = tournament.schedule().matchups().get(matchup.index)
            && let Some(seating) = before.next_seating()
        {
            let is_by_absence =
                matches!(outcome.reason, Reason::Timeout | Reason::Claimed | Reason::Forfeit);
            for (seat, _) in finished.pairing().seated() {
                let is_absent =
                    is_by_absence && outcome.winner() != Some(seat) && !finished.has_moved(seat);
                tournament.note_turnout(seating[seat], is_absent);
            }
            if outcome.winner().is_some() && !outcome.reason.is_played_out() {
                tournament.note_concession(seating.0);
            }
            tournament.record(matchup.index, before.meaning_of(outcome));
        }
    }

    /// Follows a win that its fleet has not borne out. The match is not played again.
    pub(super) fn reverse_in_tournament(
        &mut self,
        finished: &Match,
        loser: PlayerId,
        outcome: Outcome,
    ) {
        let Some(matchup) = finished.pairing().matchup else { return };
        let id = matchup.fixture.tournament;
        if let Some(tournament) = self.tournaments.touch(id) {
            tournament.reverse(matchup.index, loser, outcome.winner().is_some());
            self.forfeit_matches(loser, id);
        }
    }

    /// Makes a player lose any match of this tournament that they are in.
    pub(super) fn forfeit_matches(&mut self, player: PlayerId, id: TournamentId) {
        for own in self.sessions.matches_of(player) {
            if self.matches.get(own).is_some_and(|it| it.pairing().tournament() == Some(id)) {
                self.lose(player, own, Reason::Forfeit);
            }
        }
    }

    /// Counts the job `id` if it was a duel. `body` holds its winner's seat, or nothing for a draw.
    pub(super) fn count_duel(&mut self, id: MatchId, body: Option<&[u8]>) {
        let find =
            |it: &Tournament| Some((it.id(), it.bouts().find(|it| it.1 == Bout::Duel(id))?.0));
        let found = self.tournaments.unfinished().find_map(find);
        if let Some((tournament, matchup)) = found
            && let Some(tournament) = self.tournaments.touch(tournament)
            && let Some(seating) = tournament.schedule().matchups()[matchup].next_seating()
        {
            let winner = Seat::BOTH.into_iter().find(|&seat| body == Some(&[seat as u8]));
            tournament.record(
                matchup,
                winner.map_or(MatchupEvent::Drawn, |it| MatchupEvent::Won(seating[it])),
            );
        }
    }

    /// Looks at a tournament whose timer is due, or drops it from memory if it ended long enough
    /// ago.
    pub(super) fn check_tournament(&mut self, id: TournamentId) {
        match self.tournaments.get(id).and_then(|tournament| dropped_at(&self.timers, tournament)) {
            Some(at) if at <= self.timers.now() => self.tournaments.remove(id),
            _ => drop(self.tournaments.touch(id)),
        }
    }
}

/// When a tournament must next be looked at.
fn deadline(timers: &Timers, tournament: &Tournament) -> Option<Duration> {
    let calls = tournament.bouts().filter_map(|(_, bout)| match bout {
        Bout::Called(until) => Some(until).filter(|&until| until > timers.now()),
        Bout::Match(_) | Bout::Duel(_) => None,
    });
    let may_duel = tournament.stage() == Stage::Running && tournament.computers() > 1;
    let is_live =
        may_duel || (!tournament.stage().is_over() && tournament.attended_since().is_some());
    let closes_at = tournament
        .header()
        .closes_at
        .filter(|_| tournament.stage() == Stage::Running && !tournament.is_paused());
    let ends = closes_at
        .into_iter()
        .flat_map(|at| [at, at.saturating_add_unsigned(limits::OVERTIME.as_secs())]);
    let end = ends.map(|at| timers.hub_time(at)).find(|&at| at > timers.now());
    let check = is_live.then(|| timers.now() + CHECK_EVERY);
    let others = [check, end, given_up_at(tournament), dropped_at(timers, tournament)];
    calls.chain(others.into_iter().flatten()).chain(tournament.bulletin.deadline()).min()
}

/// Calls a due matchup's players, and in time forfeits whoever is not ready. Returns `true` if so.
fn call(sessions: &Sessions, tournament: &mut Tournament, matchup: usize, now: Duration) -> bool {
    let Some(players) = tournament.schedule().matchups()[matchup].players() else { return false };
    let is_absent = BySeat(players.0.map(|it| !is_ready(sessions, &tournament.entrants()[it])));
    match tournament.bout(matchup) {
        None if tournament.attended_since().is_some() => {
            tournament.set_bout(matchup, Bout::Called(now + limits::TURN_UP_TIME));
            false
        }
        Some(Bout::Called(until)) if until <= now && is_absent.0.contains(&true) => {
            for seat in Seat::BOTH {
                tournament.note_turnout(players[seat], is_absent[seat]);
            }
            tournament.forfeit(matchup, is_absent);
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
    let (matchup, spec) = (tournament.schedule().matchups().get(index)?, &tournament.header().spec);
    let spec = match entrants.0.iter().find_map(|entrant| entrant.who.level()) {
        Some(level) => catalog::against_computer(spec, level).ok()?,
        None => spec.clone(),
    };
    let wins =
        |seat: Seat| matchup.wins[if matchup.is_swapped() { seat.other() } else { seat }].into();
    Some(Pairing {
        spec,
        people: BySeat(entrants.0.map(|entrant| entrant.who.person().cloned())),
        score: BySeat::from_fn(wins),
        matchup: Some(MatchupRef { fixture: tournament.fixture(matchup.round), index }),
        spared: None,
        partner: None,
    })
}

fn is_ready(sessions: &Sessions, entrant: &SavedEntrant) -> bool {
    entrant.who.person().is_none_or(|person| sessions.is_ready(person.id))
}

/// Whether anybody is here who is waiting for it to go on, and its network seems to work.
fn is_attended(sessions: &Sessions, tournament: &Tournament) -> bool {
    let is_here = |player: PlayerId| sessions.is_here(player);
    if !tournament.remote_entrants().any(is_here) && tournament.needs_network() {
        return false;
    }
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
