//! One meeting of two entrants, and who goes first in it.

use wardroom_protocol::{BySeat, Format, MatchResult, MatchupResult, Outcome, Reason, Seat};

use crate::limits;

/// How often a level knockout matchup is played again. Two programs could draw for ever.
pub(super) const MOST_REPLAYS: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Matchup {
    /// From 1.
    pub round: u16,
    /// Its place in the round, from 0.
    pub slot: u16,
    /// Who goes first in its first match.
    pub first: usize,
    /// `None` is a bye.
    pub second: Option<usize>,
    pub wins: BySeat<u8>,
    pub draws: u8,
    pub result: Option<MatchupResult>,
}

/// What one match means for its matchup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchupEvent {
    /// This entrant won it.
    Won(usize),
    Drawn,
    /// It is to be played again.
    Void,
    /// These seats of the matchup lose all of it.
    Forfeited(BySeat<bool>),
}

impl Matchup {
    pub(super) fn new(round: u16, slot: usize, [first, second]: [usize; 2]) -> Self {
        Self { second: Some(second), result: None, ..Self::bye(round, slot, first) }
    }

    pub(super) fn bye(round: u16, slot: usize, entrant: usize) -> Self {
        Self {
            round,
            slot: slot as u16,
            first: entrant,
            second: None,
            wins: BySeat::default(),
            draws: 0,
            result: Some(MatchupResult { winner: Some(Seat::First), is_forfeit: false }),
        }
    }

    /// Whether a matchup that was read from a disk could be one of a tournament of this size.
    pub fn is_possible(&self, entrants: usize, format: Option<Format>) -> bool {
        let counts = [self.wins[Seat::First], self.wins[Seat::Second], self.draws];
        self.entrants().all(|entrant| entrant < entrants)
            && usize::from(self.round.max(self.slot))
                <= match format {
                    Some(Format::Arena) => limits::ARENA_MATCHES + entrants,
                    _ => entrants.max(limits::SWISS_ROUNDS.into()),
                }
            && counts.into_iter().all(|count| count <= 2 * MOST_REPLAYS)
    }

    /// `None` for a bye.
    pub fn players(&self) -> Option<BySeat<usize>> {
        Some(BySeat([self.first, self.second?]))
    }

    pub fn entrants(&self) -> impl Iterator<Item = usize> + use<> {
        [self.first].into_iter().chain(self.second)
    }

    /// Whether the two swap seats for the next match, since they take turns to go first.
    pub fn is_swapped(&self) -> bool {
        self.played() % 2 == 1
    }

    /// Who sits where in the next match.
    pub fn next_seating(&self) -> Option<BySeat<usize>> {
        let BySeat([first, second]) = self.players()?;
        Some(BySeat(if self.is_swapped() { [second, first] } else { [first, second] }))
    }

    /// What it means that the next match ended like this.
    pub fn meaning_of(&self, outcome: Outcome) -> MatchupEvent {
        match (outcome.result, self.next_seating()) {
            (MatchResult::Won(seat), Some(seating)) if outcome.reason == Reason::Forfeit => {
                MatchupEvent::Forfeited(BySeat([
                    self.first != seating[seat],
                    self.first == seating[seat],
                ]))
            }
            (MatchResult::Won(seat), Some(seating)) => MatchupEvent::Won(seating[seat]),
            (MatchResult::Drawn, _) => MatchupEvent::Drawn,
            (MatchResult::BothLost, _) => MatchupEvent::Forfeited(BySeat([true; 2])),
            (MatchResult::Void, _) | (_, None) => MatchupEvent::Void,
        }
    }

    /// Counts a match. If the matchup `needs_winner` and stays level, the better seed wins.
    pub(super) fn record(&mut self, result: MatchupEvent, best_of: u8, needs_winner: bool) {
        let Some(players) = self.players().filter(|_| self.result.is_none()) else { return };
        let better_seed = players.leader().map(Seat::other).filter(|_| needs_winner);
        match result {
            MatchupEvent::Won(winner) if winner == self.first => self.wins[Seat::First] += 1,
            MatchupEvent::Won(_) => self.wins[Seat::Second] += 1,
            MatchupEvent::Drawn => self.draws += 1,
            MatchupEvent::Void => return,
            MatchupEvent::Forfeited(loses) => {
                let winner = loses.find(|loses| !loses);
                self.result = Some(MatchupResult { winner, is_forfeit: true });
                return;
            }
        }
        let lead = self.wins[Seat::First].abs_diff(self.wins[Seat::Second]);
        let most_matches =
            if needs_winner { best_of.saturating_add(MOST_REPLAYS) } else { best_of };
        if lead > best_of.saturating_sub(self.played()) || self.played() >= most_matches {
            let winner = self.wins.leader().or(better_seed);
            self.result = Some(MatchupResult { winner, is_forfeit: false });
        }
    }

    pub(super) fn reverse(&mut self, loser: usize, is_others: bool, keeps_result: bool) {
        let Some(seat) = self.players().and_then(|it| it.find(|&it| it == loser)) else { return };
        if self.wins[seat] > 0 {
            self.wins[seat] -= 1;
            self.wins[seat.other()] += u8::from(is_others);
        }
        if !keeps_result {
            self.result =
                Some(MatchupResult { winner: is_others.then_some(seat.other()), is_forfeit: true });
        }
    }

    pub fn winner(&self) -> Option<usize> {
        match self.result?.winner? {
            Seat::First => Some(self.first),
            Seat::Second => self.second,
        }
    }

    pub(super) fn is_forfeit(&self) -> bool {
        self.result.is_some_and(|result| result.is_forfeit)
    }

    /// What a decided matchup between two entrants is worth to one of them.
    pub(super) fn half_points_for(&self, entrant: usize) -> u16 {
        match self.result {
            Some(MatchupResult { winner: None, is_forfeit: false }) => 1,
            _ if self.winner() == Some(entrant) => 2,
            _ => 0,
        }
    }

    fn played(&self) -> u8 {
        self.wins[Seat::First] + self.wins[Seat::Second] + self.draws
    }
}

/// How strong an entrant's claim is to go first next: they have done so less often, or else they
/// went second last time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Claim {
    /// Times second, less times first.
    pub owed: i16,
    went_second_last: bool,
}

/// Each entrant's claim, after these matchups.
pub(super) fn claims(matchups: &[Matchup], entrants: usize) -> Vec<Claim> {
    let mut claims = vec![Claim::default(); entrants];
    for BySeat([first, second]) in matchups.iter().filter_map(Matchup::players) {
        claims[first] = Claim { owed: claims[first].owed - 1, went_second_last: false };
        claims[second] = Claim { owed: claims[second].owed + 1, went_second_last: true };
    }
    claims
}

/// Puts the entrant with the stronger claim first. Between equals it alternates by `slot`.
pub(super) fn seated(claims: &[Claim], slot: usize, [a, b]: [usize; 2]) -> [usize; 2] {
    if (claims[a], slot % 2) > (claims[b], 0) { [a, b] } else { [b, a] }
}
