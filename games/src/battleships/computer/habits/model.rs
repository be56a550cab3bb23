//! The habits that a player may have, and how well each would have predicted a fleet.

use super::preference::Preferred;
use super::spacing::{keeps, spaced_share};
use crate::battleships::computer::sampler::{Gap, Puzzle};
use crate::battleships::{BoardConfig, Class, Fleet, ShotGrid};

/// How many fleets back a place still counts as used before.
const RECALLED_FLEETS: usize = 5;
/// Before any fleet is seen, a preference is taken to have held for 4 ships of 5.
const FIRST_GUESS: Frequency = Frequency { kept: 4.0, ships: 5.0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Habit {
    /// Likes to lay ships along the rim.
    AlongRim,
    /// Likes ships to reach the rim, if only with one end.
    ReachesRim,
    /// Likes places used before.
    Repeat,
    /// Never lets ships lie side by side.
    Spaced,
    /// Never lets ships touch, even at corners.
    Apart,
}

/// How many of the ships seen followed a preference.
#[derive(Clone, Copy, Debug)]
struct Frequency {
    kept: f64,
    ships: f64,
}

/// A habit, fitted to the fleets seen so far.
#[derive(Clone, Debug)]
pub struct Model {
    habit: Habit,
    frequency: Frequency,
    /// The fleets seen, which only [`Habit::Repeat`] keeps.
    seen: Vec<(BoardConfig, Fleet)>,
}

impl Model {
    pub fn all() -> [Self; 5] {
        [Habit::AlongRim, Habit::ReachesRim, Habit::Repeat, Habit::Spaced, Habit::Apart]
            .map(|habit| Self { habit, frequency: FIRST_GUESS, seen: Vec::new() })
    }

    /// Fits the model to one more fleet. Returns how many times likelier it had made that fleet
    /// than uniform placing does.
    pub fn observe(&mut self, board: BoardConfig, fleet: &Fleet) -> f64 {
        if !self.applies(board) {
            self.remember(board, fleet);
            return 1.0;
        }
        if self.gap() != Gap::None {
            return if keeps(self.gap(), fleet) {
                1.0 / spaced_share(board, self.gap())
            } else {
                0.0
            };
        }
        let preferred = self.preferred(board);
        let mut ratio = 1.0;
        for &ship in fleet.ships() {
            let is_preferred = preferred.holds(ship);
            ratio *= self.weight(preferred.share(ship.class), is_preferred);
            self.frequency.kept += f64::from(is_preferred);
            self.frequency.ships += 1.0;
        }
        self.remember(board, fleet);
        ratio
    }

    /// Whether the habit says anything about a fleet on this board.
    pub fn applies(&self, board: BoardConfig) -> bool {
        match self.habit {
            Habit::AlongRim | Habit::ReachesRim => true,
            Habit::Repeat => self.recalled(board).next().is_some(),
            Habit::Spaced | Habit::Apart => {
                board.ruleset().ships_may_touch() && spaced_share(board, self.gap()) > 0.0
            }
        }
    }

    /// The grid as a puzzle whose layouts are weighted by this habit.
    pub fn puzzle(&self, grid: &ShotGrid) -> Option<Puzzle> {
        if self.gap() != Gap::None {
            return Puzzle::new(grid, self.gap(), |_| 1.0);
        }
        let preferred = self.preferred(grid.board());
        let shares = Class::ALL.map(|class| preferred.share(class));
        Puzzle::new(grid, Gap::None, |ship| {
            self.weight(shares[ship.class as usize], preferred.holds(ship))
        })
    }

    /// The likelihood ratio of a placement, with the habit against without. `share` is the fraction
    /// of all placements that the habit prefers.
    fn weight(&self, share: f64, is_preferred: bool) -> f64 {
        let rate = self.frequency.kept / self.frequency.ships;
        if is_preferred { rate / share } else { (1.0 - rate) / (1.0 - share) }
    }

    fn gap(&self) -> Gap {
        match self.habit {
            Habit::Spaced => Gap::Sides,
            Habit::Apart => Gap::AllRound,
            Habit::AlongRim | Habit::ReachesRim | Habit::Repeat => Gap::None,
        }
    }

    fn preferred(&self, board: BoardConfig) -> Preferred {
        match self.habit {
            Habit::AlongRim => Preferred::AlongRim(board),
            Habit::ReachesRim => Preferred::ReachesRim(board),
            _ => Preferred::places(board, self.recalled(board).flat_map(Fleet::ships).copied()),
        }
    }

    fn remember(&mut self, board: BoardConfig, fleet: &Fleet) {
        if self.habit == Habit::Repeat {
            self.seen.push((board, fleet.clone()));
        }
    }

    /// The latest fleets of the same ships on a board of the same size.
    fn recalled(&self, board: BoardConfig) -> impl Iterator<Item = &Fleet> {
        let alike = move |other: BoardConfig| {
            other.size() == board.size() && other.ruleset().fleet() == board.ruleset().fleet()
        };
        let fleets = self.seen.iter().rev().filter(move |(other, _)| alike(*other));
        fleets.map(|(_, fleet)| fleet).take(RECALLED_FLEETS)
    }
}
