//! One tournament, as the hub holds it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem::{replace, take};
use std::time::Duration;

use wardroom_protocol::{
    BySeat, Code, Fixture, Format, Length, MatchId, Refusal, Stage, TournamentId, TournamentInfo,
};

use super::bulletin::Bulletin;
use crate::limits;
use crate::records::{
    Contender, EntrantStatus, Person, PlayerId, Record, SavedEntrant, SavedTournament,
    TournamentHeader,
};
use crate::tournament::{Availability, MatchupEvent, Placing, Schedule};

/// Owns a tournament's entrants and schedule, and what each of its due matchups is waiting for.
pub struct Tournament {
    header: TournamentHeader,
    entrants: Vec<SavedEntrant>,
    schedule: Schedule,
    /// By the index of the matchup.
    bouts: BTreeMap<usize, Bout>,
    /// Whether any of its people is connected, and since when that has been so.
    attendance: (bool, Duration),
    is_header_unsaved: bool,
    are_entrants_unsaved: bool,
    /// The matchups that have been forfeited unplayed, and have yet to be saved as matches.
    walkovers: Vec<usize>,
    /// The two entrants of each match that was not played out.
    concessions: Vec<[usize; 2]>,
    pub bulletin: Bulletin,
}

/// What is happening in a matchup that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bout {
    /// Whoever is not ready by this time forfeits.
    Called(Duration),
    Match(MatchId),
    /// Two computer players are playing it out, as the job with this number.
    Duel(MatchId),
}

impl Tournament {
    pub fn open(header: TournamentHeader, now: Duration) -> Self {
        let saved = SavedTournament { header, entrants: Vec::new(), matchups: Vec::new() };
        Self { is_header_unsaved: true, ..Self::restore(saved, now) }
    }

    pub fn restore(
        SavedTournament { header, entrants, matchups }: SavedTournament,
        now: Duration,
    ) -> Self {
        Self {
            schedule: Schedule::new(header.info(entrants.len()).format, header.best_of, matchups)
                .lasting(header.length),
            concessions: Vec::new(),
            header,
            entrants,
            bouts: BTreeMap::new(),
            attendance: (false, now),
            is_header_unsaved: false,
            are_entrants_unsaved: false,
            walkovers: Vec::new(),
            bulletin: Bulletin::default(),
        }
    }

    pub fn id(&self) -> TournamentId {
        self.header.id
    }

    pub fn stage(&self) -> Stage {
        self.header.stage
    }

    pub fn header(&self) -> &TournamentHeader {
        &self.header
    }

    pub fn info(&self) -> TournamentInfo {
        self.header.info(self.entrants.len())
    }

    pub fn entrants(&self) -> &[SavedEntrant] {
        &self.entrants
    }

    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    pub fn rounds(&self) -> u16 {
        Schedule::new(self.info().format, 1, Vec::new())
            .lasting(self.header.length)
            .rounds(self.entrants.len())
    }

    pub fn fixture(&self, round: u16) -> Fixture {
        let format = self.info().format;
        let final_round = (format == Format::Knockout)
            .then(|| crate::tournament::rounds(format, self.entrants.len()));
        Fixture { tournament: self.id(), round, final_round, best_of: self.header.best_of }
    }

    /// Its organiser, and then the other people who have entered.
    pub fn people(&self) -> impl Iterator<Item = &Person> {
        let organiser = &self.header.organiser;
        let entered = self.entrants.iter().filter_map(|entrant| entrant.who.person());
        [organiser].into_iter().chain(entered.filter(|person| person.id != organiser.id))
    }

    pub fn involves(&self, player: PlayerId) -> bool {
        self.people().any(|person| person.id == player)
    }

    pub fn status_of(&self, player: PlayerId) -> Option<EntrantStatus> {
        Some(self.entrants[self.number_of(player)?].status)
    }

    pub fn has_more_for(&self, player: PlayerId) -> bool {
        let has_more = |number| self.schedule.has_more_for(number, self.entrants.len());
        self.stage() == Stage::Running && self.number_of(player).is_some_and(has_more)
    }

    /// Refuses somebody who may not enter now, or come back. `None` is a computer player.
    pub fn check_entry(&self, player: Option<PlayerId>) -> Result<(), Refusal> {
        let (id, entrants) = (self.id(), self.entrants.len());
        let returning = player.filter(|&player| self.number_of(player).is_some());
        let text = match (self.stage(), returning) {
            (Stage::Finished | Stage::Cancelled, _) => format!("Tournament {id} is over."),
            _ if player.is_some_and(|it| {
                self.header.barred.contains(&it)
                    || self.status_of(it) == Some(EntrantStatus::Expelled)
            }) =>
            {
                format!("You were removed from tournament {id}.")
            }
            (_, Some(player)) if self.stage() == Stage::Open || self.has_more_for(player) => {
                return Ok(());
            }
            (_, Some(_)) => format!("Tournament {id} has no more matches for you."),
            _ if entrants >= limits::ENTRANTS => format!("Tournament {id} is full."),
            (Stage::Open, None) => return Ok(()),
            _ if !matches!(self.header.format, Some(Format::Swiss | Format::Arena)) => {
                format!(
                    "Tournament {id} has begun, and only a Swiss or an arena takes late entries."
                )
            }
            _ if self.schedule.has_more_for(entrants, entrants) => return Ok(()),
            _ => format!("Tournament {id} is in its last round."),
        };
        Err(Code::EntryClosed.refuse(text))
    }

    /// Adds an entrant, or brings one back. [`check_entry`](Self::check_entry) comes first.
    pub fn enter(&mut self, who: Contender, rating: i32) {
        let entrant = SavedEntrant {
            who,
            rating,
            status: EntrantStatus::Active,
            absences: 0,
            is_remote: false,
            final_rank: None,
        };
        match entrant.who.person().and_then(|person| self.number_of(person.id)) {
            Some(number) => self.entrants[number] = entrant,
            None => self.entrants.push(entrant),
        }
        self.are_entrants_unsaved = true;
    }

    /// Before it has begun, this leaves no trace of the entrant.
    pub fn withdraw(&mut self, player: PlayerId, status: EntrantStatus) {
        let Some(number) = self.number_of(player) else { return };
        if self.stage() == Stage::Open {
            self.entrants.remove(number);
        } else {
            self.entrants[number].status = status;
        }
        self.are_entrants_unsaved = true;
    }

    /// Takes an entrant out for good.
    pub fn remove(&mut self, number: usize) {
        if self.stage() == Stage::Open {
            let removed = self.entrants.remove(number);
            self.header_mut().barred.extend(removed.who.person().map(|person| person.id));
        } else {
            self.entrants[number].status = EntrantStatus::Expelled;
        }
        self.are_entrants_unsaved = true;
    }

    pub fn computers(&self) -> usize {
        self.entrants.iter().filter(|entrant| entrant.who.level().is_some()).count()
    }

    /// The seconds until no more matches start, at the Unix time `date`. In overtime they are negative.
    pub fn seconds_left(&self, date: i64) -> Option<i64> {
        match (self.stage(), self.header.length) {
            (Stage::Open, Some(Length::Seconds(seconds))) => Some(seconds.into()),
            (Stage::Running, _) => {
                Some(self.header.closes_at?.saturating_sub(self.header.paused_at.unwrap_or(date)))
            }
            _ => None,
        }
    }

    pub fn is_paused(&self) -> bool {
        self.stage() == Stage::Running && self.header.paused_at.is_some()
    }

    pub fn pause(&mut self, date: i64) {
        self.header_mut().paused_at.get_or_insert(date);
    }

    pub fn unpause(&mut self, date: i64) {
        let header = self.header_mut();
        let paused_for =
            header.paused_at.take().map_or(0, |since| date.saturating_sub(since).max(0));
        header.closes_at = header.closes_at.map(|at| at.saturating_add(paused_for));
    }

    /// Uses up all its time, and its overtime too.
    pub fn run_out(&mut self, date: i64) {
        let header = self.header_mut();
        (header.paused_at, header.closes_at) =
            (None, Some(date - limits::OVERTIME.as_secs().cast_signed()));
    }

    pub fn set_featured(&mut self, is_featured: bool) {
        self.header_mut().is_featured = is_featured;
    }

    pub fn note_concession(&mut self, entrants: [usize; 2]) {
        self.concessions.push(entrants);
    }

    /// In an arena, pairs those who are free.
    pub fn pair_free(&mut self, availability: impl Fn(&SavedEntrant) -> Availability) {
        let entrants: Vec<_> = self.entrants.iter().map(availability).collect();
        self.schedule.pair_free(&entrants, &self.concessions);
    }

    /// The matches that are being played for it, each with its matchup.
    pub fn matches(&self) -> impl Iterator<Item = (usize, MatchId)> {
        self.bouts().filter_map(
            |(matchup, bout)| if let Bout::Match(id) = bout { Some((matchup, id)) } else { None },
        )
    }

    fn header_mut(&mut self) -> &mut TournamentHeader {
        self.is_header_unsaved = true;
        &mut self.header
    }

    /// Notes where an entrant has connected from.
    pub fn note_machine(&mut self, player: PlayerId, is_remote: bool) {
        let Some(number) = self.number_of(player) else { return };
        self.are_entrants_unsaved |=
            replace(&mut self.entrants[number].is_remote, is_remote) != is_remote;
    }

    /// The entrants who play from other machines than the server's.
    pub fn remote_entrants(&self) -> impl Iterator<Item = PlayerId> {
        self.entrants.iter().filter(|it| it.is_remote).filter_map(|it| Some(it.who.person()?.id))
    }

    /// Whether two or more of those have matches to come. If none of them is connected then, it is
    /// the network that has failed.
    pub fn needs_network(&self) -> bool {
        let is_in = |&it: &PlayerId| {
            self.status_of(it) == Some(EntrantStatus::Active) && self.has_more_for(it)
        };
        self.remote_entrants().filter(is_in).nth(1).is_some()
    }

    /// Takes a counted win from a player whose fleet did not bear it out, and expels them.
    /// `is_others` if the match goes to their opponent.
    pub fn reverse(&mut self, matchup: usize, player: PlayerId, is_others: bool) {
        let Some(number) = self.number_of(player) else { return };
        self.schedule.reverse(matchup, number, is_others);
        self.withdraw(player, EntrantStatus::Expelled);
        self.entrants.iter_mut().for_each(|entrant| entrant.final_rank = None);
    }

    /// The standings, best first. Final places are as they were saved.
    pub fn placings(&self) -> Vec<Placing> {
        let is_removed =
            Vec::from_iter(self.entrants.iter().map(|it| it.status == EntrantStatus::Expelled));
        let mut placings = self.schedule.placings(&is_removed, self.stage() == Stage::Finished);
        for placing in &mut placings {
            placing.rank = self.entrants[placing.entrant].final_rank.unwrap_or(placing.rank);
        }
        placings.sort_by_key(|placing| placing.rank);
        placings
    }

    /// Counts whether an entrant turned up for a match. Too many absences withdraw them.
    pub fn note_turnout(&mut self, number: usize, is_absent: bool) {
        let Some(entrant) = self.entrants.get_mut(number) else { return };
        self.are_entrants_unsaved |= is_absent || entrant.absences > 0;
        entrant.absences = if is_absent { entrant.absences.saturating_add(1) } else { 0 };
        if entrant.absences >= limits::ABSENCES && entrant.status == EntrantStatus::Active {
            entrant.status = EntrantStatus::Withdrawn;
        }
    }

    /// Fixes the format, and seeds the entrants by rating. `date` is a Unix time.
    pub fn begin(&mut self, date: i64) {
        self.header.closes_at = self.seconds_left(date).map(|seconds| date + seconds);
        let format = self.info().format;
        self.entrants.sort_by_key(|entrant| Reverse(entrant.rating));
        self.schedule =
            Schedule::new(format, self.header.best_of, Vec::new()).lasting(self.header.length);
        (self.header.format, self.header.stage) = (Some(format), Stage::Running);
        (self.is_header_unsaved, self.are_entrants_unsaved) = (true, true);
    }

    /// `stage` is `Finished` or `Cancelled`, and `date` a Unix time.
    pub fn end(&mut self, stage: Stage, date: i64) {
        (self.header.stage, self.header.ended_at) = (stage, Some(date));
        self.bouts.clear();
        self.is_header_unsaved = true;
    }

    /// Pairs whoever can be paired, and returns the matchups that are due with their next seatings.
    pub fn due_matchups(&mut self) -> Vec<(usize, BySeat<usize>)> {
        let is_active = |entrant: &SavedEntrant| entrant.status == EntrantStatus::Active;
        let forfeited = self.schedule.advance(&Vec::from_iter(self.entrants.iter().map(is_active)));
        let is_unplayed = |it: &usize| !matches!(self.bouts.get(it), Some(Bout::Match(_)));
        self.walkovers.extend(forfeited.into_iter().filter(is_unplayed));
        let matchups = self.schedule.matchups();
        self.bouts.retain(|&matchup, _| {
            matchups.get(matchup).is_some_and(|matchup| matchup.result.is_none())
        });
        let due = self.schedule.due(self.entrants.len()).into_iter();
        due.filter_map(|(matchup, _)| Some((matchup, matchups[matchup].next_seating()?))).collect()
    }

    pub fn bout(&self, matchup: usize) -> Option<Bout> {
        self.bouts.get(&matchup).copied()
    }

    pub fn bouts(&self) -> impl Iterator<Item = (usize, Bout)> {
        self.bouts.iter().map(|(&matchup, &bout)| (matchup, bout))
    }

    pub fn set_bout(&mut self, matchup: usize, bout: Bout) {
        self.bouts.insert(matchup, bout);
    }

    pub fn record(&mut self, matchup: usize, result: MatchupEvent) {
        self.bouts.remove(&matchup);
        self.schedule.record(matchup, result);
    }

    /// Decides a matchup against those who have not turned up for its next match.
    pub fn forfeit(&mut self, matchup: usize, is_absent: BySeat<bool>) {
        self.record(matchup, MatchupEvent::Forfeited(is_absent));
        self.walkovers.push(matchup);
    }

    pub fn take_walkovers(&mut self) -> Vec<usize> {
        take(&mut self.walkovers)
    }

    /// While nobody is here, nobody is called to a match, so an empty room forfeits nothing.
    pub fn note_attendance(&mut self, is_attended: bool, now: Duration) {
        if self.attendance.0 != is_attended {
            self.attendance = (is_attended, now);
            self.bouts.retain(|_, bout| !matches!(bout, Bout::Called(_)));
        }
    }

    pub fn attended_since(&self) -> Option<Duration> {
        self.attendance.0.then_some(self.attendance.1)
    }

    pub fn deserted_since(&self) -> Option<Duration> {
        (!self.attendance.0).then_some(self.attendance.1)
    }

    pub fn rename(&mut self, renamed: &Person) {
        let entered = self.entrants.iter_mut().filter_map(|entrant| match &mut entrant.who {
            Contender::Player { person, .. } => Some(person),
            Contender::Computer(_) => None,
        });
        for person in entered.chain([&mut self.header.organiser]).filter(|it| it.id == renamed.id) {
            *person = renamed.clone();
        }
    }

    /// What has changed since the last call, and whether that includes its end.
    pub fn take_records(&mut self) -> (Vec<Record>, bool) {
        let (id, mut records) = (self.id(), Vec::new());
        let has_new_header = take(&mut self.is_header_unsaved);
        if has_new_header {
            records.push(Record::Tournament(Box::new(self.header.clone())));
        }
        let has_new_entrants = take(&mut self.are_entrants_unsaved);
        if has_new_entrants {
            records.push(Record::Entrants(id, self.entrants.clone()));
        }
        let matchups = self.schedule.take_changes();
        if !matchups.is_empty() {
            records.push(Record::Matchups(id, matchups));
        }
        if (has_new_header || has_new_entrants) && self.stage() == Stage::Finished {
            records.push(Record::Placings(id, self.placings()));
        }
        (records, has_new_header && self.stage().is_over())
    }

    fn number_of(&self, player: PlayerId) -> Option<usize> {
        self.entrants.iter().position(|it| it.who.person().is_some_and(|it| it.id == player))
    }
}
