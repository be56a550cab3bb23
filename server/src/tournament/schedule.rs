//! The ties of a tournament that has begun.

use std::collections::BTreeSet;

use wardroom_protocol::{BySeat, Format};

use super::{Placing, Tie, TieEvent, knockout, league, rounds, standings, swiss};

/// Owns the ties. Each is known by its index, and each entrant plays theirs in that order.
#[derive(Clone, Debug)]
pub struct Schedule {
    format: Format,
    best_of: u8,
    ties: Vec<Tie>,
    /// The ties that are new or different since [`take_changes`](Self::take_changes).
    changed: BTreeSet<usize>,
}

impl Schedule {
    /// A schedule with the ties that have been saved, which are none for a new one.
    pub fn new(format: Format, best_of: u8, ties: Vec<Tie>) -> Self {
        Self { format, best_of, ties, changed: BTreeSet::new() }
    }

    pub fn ties(&self) -> &[Tie] {
        &self.ties
    }

    /// Pairs whoever can be paired. A due tie with somebody who has withdrawn is forfeited.
    pub fn advance(&mut self, active: &[bool]) {
        loop {
            let known = self.ties.len();
            self.ties.extend(self.next_ties(active));
            self.changed.extend(known..self.ties.len());

            let mut has_changed = self.ties.len() > known;
            for (index, players) in self.due(active.len()) {
                let has_left = BySeat(players.0.map(|entrant| !active[entrant]));
                if has_left.0.contains(&true) {
                    self.record(index, TieEvent::Forfeited(has_left));
                    has_changed = true;
                }
            }
            if !has_changed {
                return;
            }
        }
    }

    /// The undecided ties that both of their entrants have next.
    pub fn due(&self, entrants: usize) -> Vec<(usize, BySeat<usize>)> {
        let mut has_earlier = vec![false; entrants];
        let mut due = Vec::new();
        for (index, tie) in self.ties.iter().enumerate().filter(|(_, tie)| tie.result.is_none()) {
            let Some(players) = tie.players() else { continue };
            if players.0.map(|entrant| std::mem::replace(&mut has_earlier[entrant], true))
                == [false; 2]
            {
                due.push((index, players));
            }
        }
        due
    }

    /// Counts the next match of a tie. One that is already decided stays as it is.
    pub fn record(&mut self, index: usize, result: TieEvent) {
        if let Some(tie) = self.ties.get_mut(index) {
            tie.record(result, self.best_of, self.format == Format::Knockout);
            self.changed.insert(index);
        }
    }

    /// Whether every tie so far is decided. After [`advance`](Self::advance), that is the end.
    pub fn is_decided(&self) -> bool {
        self.ties.iter().all(|tie| tie.result.is_some())
    }

    /// Whether an entrant has, or may yet be given, a tie to play.
    pub fn has_more_for(&self, entrant: usize, entrants: usize) -> bool {
        let mut own = self.ties.iter().filter(|tie| tie.entrants().any(|it| it == entrant));
        match self.format {
            Format::Swiss if self.last_round() < rounds(self.format, entrants) => true,
            Format::Knockout => own.all(|tie| tie.winner().is_none_or(|it| it == entrant)),
            Format::League | Format::Swiss => own.any(|tie| tie.result.is_none()),
        }
    }

    /// The earliest round that is undecided, or else the last.
    pub fn round(&self) -> u16 {
        let undecided = self.ties.iter().filter(|tie| tie.result.is_none());
        undecided.map(|tie| tie.round).min().unwrap_or_else(|| self.last_round())
    }

    pub fn placings(&self, entrants: usize) -> Vec<Placing> {
        standings::placings(self.format, &self.ties, entrants)
    }

    pub fn take_changes(&mut self) -> Vec<(usize, Tie)> {
        let changed = std::mem::take(&mut self.changed);
        changed.into_iter().map(|index| (index, self.ties[index])).collect()
    }

    fn last_round(&self) -> u16 {
        self.ties.iter().map(|tie| tie.round).max().unwrap_or(0)
    }

    fn next_ties(&self, active: &[bool]) -> Vec<Tie> {
        let (ties, entrants) = (&self.ties, active.len());
        match self.format {
            Format::League if ties.is_empty() => league::ties(entrants),
            Format::Knockout if ties.is_empty() => knockout::first_round(entrants),
            Format::Knockout => knockout::next_ties(ties, entrants),
            Format::Swiss
                if self.is_decided()
                    && self.last_round() < rounds(self.format, entrants)
                    && active.iter().filter(|&&is_active| is_active).count() >= 2 =>
            {
                let half_points = standings::half_points(self.format, ties, entrants);
                swiss::round(self.last_round() + 1, ties, &half_points, active)
            }
            Format::League | Format::Swiss => Vec::new(),
        }
    }
}
