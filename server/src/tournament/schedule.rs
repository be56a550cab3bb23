//! The matchups of a tournament that has begun.

use std::collections::BTreeSet;

use wardroom_protocol::{BySeat, Format, Length};

use super::{
    Availability, Matchup, MatchupEvent, Placing, arena, knockout, league, rounds, standings, swiss,
};
use crate::limits;

/// Owns the matchups. Each is known by its index, and each entrant plays theirs in that order.
#[derive(Clone, Debug)]
pub struct Schedule {
    format: Format,
    best_of: u8,
    /// A Swiss's rounds, if its organiser chose them.
    chosen_rounds: Option<u16>,
    matchups: Vec<Matchup>,
    /// The matchups that are new or different since [`take_changes`](Self::take_changes).
    changed: BTreeSet<usize>,
}

impl Schedule {
    /// A schedule with the matchups that have been saved, which are none for a new one.
    pub fn new(format: Format, best_of: u8, matchups: Vec<Matchup>) -> Self {
        Self { format, best_of, chosen_rounds: None, matchups, changed: BTreeSet::new() }
    }

    pub fn lasting(self, length: Option<Length>) -> Self {
        let Some(Length::Rounds(rounds)) = length else { return self };
        Self { chosen_rounds: Some(rounds), ..self }
    }

    pub fn rounds(&self, entrants: usize) -> u16 {
        self.chosen_rounds.unwrap_or(rounds(self.format, entrants))
    }

    /// In an arena, pairs those who are free.
    pub fn pair_free(&mut self, entrants: &[Availability], concessions: &[[usize; 2]]) {
        let known = self.matchups.len();
        if self.format == Format::Arena && known < limits::ARENA_MATCHES {
            let half_points = standings::half_points(self.format, &self.matchups, entrants.len());
            self.matchups.extend(arena::pair(&self.matchups, &half_points, entrants, concessions));
            self.changed.extend(known..self.matchups.len());
        }
    }

    pub fn matchups(&self) -> &[Matchup] {
        &self.matchups
    }

    /// Pairs whoever can be paired. A due matchup with somebody who has withdrawn is forfeited.
    /// Returns the indexes of those.
    pub fn advance(&mut self, active: &[bool]) -> Vec<usize> {
        let mut forfeited = Vec::new();
        loop {
            let known = self.matchups.len();
            self.matchups.extend(self.next_matchups(active));
            self.changed.extend(known..self.matchups.len());

            let mut has_changed = self.matchups.len() > known;
            for (index, players) in self.due(active.len()) {
                let has_left = BySeat(players.0.map(|entrant| !active[entrant]));
                if has_left.0.contains(&true) {
                    self.record(index, MatchupEvent::Forfeited(has_left));
                    forfeited.push(index);
                    has_changed = true;
                }
            }
            if !has_changed {
                return forfeited;
            }
        }
    }

    /// The undecided matchups that both of their entrants have next.
    pub fn due(&self, entrants: usize) -> Vec<(usize, BySeat<usize>)> {
        let mut has_earlier = vec![false; entrants];
        let mut due = Vec::new();
        for (index, matchup) in
            self.matchups.iter().enumerate().filter(|(_, matchup)| matchup.result.is_none())
        {
            let Some(players) = matchup.players() else { continue };
            if players.0.map(|entrant| std::mem::replace(&mut has_earlier[entrant], true))
                == [false; 2]
            {
                due.push((index, players));
            }
        }
        due
    }

    /// Counts the next match of a matchup. One that is already decided stays as it is.
    pub fn record(&mut self, index: usize, result: MatchupEvent) {
        if let Some(matchup) = self.matchups.get_mut(index) {
            matchup.record(result, self.best_of, self.format == Format::Knockout);
            self.changed.insert(index);
        }
    }

    /// Takes a win in a matchup back from `loser`, who forfeits it. A knockout's result stays if
    /// the bracket has gone on from it. `is_others` if the match goes to their opponent.
    pub fn reverse(&mut self, index: usize, loser: usize, is_others: bool) {
        let Some(&Matchup { round, slot, .. }) = self.matchups.get(index) else { return };
        let is_built_on = self.format == Format::Knockout
            && self.matchups.iter().any(|it| (it.round, it.slot) == (round + 1, slot / 2));
        self.matchups[index].reverse(loser, is_others, is_built_on);
        self.changed.insert(index);
    }

    /// Whether every matchup so far is decided. After [`advance`](Self::advance), that is the end of
    /// anything but an arena.
    pub fn is_decided(&self) -> bool {
        self.matchups.iter().all(|matchup| matchup.result.is_some())
    }

    /// Whether an entrant has, or may yet be given, a matchup to play.
    pub fn has_more_for(&self, entrant: usize, entrants: usize) -> bool {
        let mut own =
            self.matchups.iter().filter(|matchup| matchup.entrants().any(|it| it == entrant));
        match self.format {
            Format::Arena => true,
            Format::Swiss if self.last_round() < self.rounds(entrants) => true,
            Format::Knockout => {
                own.all(|matchup| matchup.result.is_none() || matchup.winner() == Some(entrant))
            }
            Format::League | Format::Swiss => own.any(|matchup| matchup.result.is_none()),
        }
    }

    /// The earliest round that is undecided, or else the last.
    pub fn round(&self) -> u16 {
        let undecided = self.matchups.iter().filter(|matchup| matchup.result.is_none());
        undecided.map(|matchup| matchup.round).min().unwrap_or_else(|| self.last_round())
    }

    pub fn placings(&self, is_removed: &[bool], is_final: bool) -> Vec<Placing> {
        standings::placings(self.format, &self.matchups, is_removed, is_final)
    }

    pub fn take_changes(&mut self) -> Vec<(usize, Matchup)> {
        let changed = std::mem::take(&mut self.changed);
        changed.into_iter().map(|index| (index, self.matchups[index])).collect()
    }

    fn last_round(&self) -> u16 {
        self.matchups.iter().map(|matchup| matchup.round).max().unwrap_or(0)
    }

    fn next_matchups(&self, active: &[bool]) -> Vec<Matchup> {
        let (matchups, entrants) = (&self.matchups, active.len());
        match self.format {
            Format::League if matchups.is_empty() => league::matchups(entrants),
            Format::Knockout if matchups.is_empty() => knockout::first_round(entrants),
            Format::Knockout => knockout::next_matchups(matchups, entrants),
            Format::Swiss
                if self.is_decided()
                    && self.last_round() < self.rounds(entrants)
                    && active.iter().filter(|&&is_active| is_active).count() >= 2 =>
            {
                let half_points = standings::half_points(self.format, matchups, entrants);
                swiss::round(self.last_round() + 1, matchups, &half_points, active)
            }
            Format::League | Format::Swiss | Format::Arena => Vec::new(),
        }
    }
}
