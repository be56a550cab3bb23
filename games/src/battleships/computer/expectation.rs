//! What the expert expects of the other fleet, and how that changes the odds.
//!
//! Counting and sampling both take every layout to be equally likely. A [`Prior`] corrects their
//! result a ship at a time, with a rough allowance for ships keeping each other out of good cells.

use super::placing::Placing;
use crate::battleships::{BoardConfig, Class, Fleet, Ship};

/// A chance is kept in this many steps, so that games share their cached openings.
const STEPS: u8 = 20;
/// The chance that a player changes their way of placing between two games.
const CHANGE: f64 = 0.05;
/// The share of a ship's room that is left where ships may not touch. Such fleets lean to the rim
/// however they are placed.
const ROOM_APART: f64 = 0.3;

/// A chance that the fleet is placed in one way. Otherwise it is uniform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Expectation {
    placing: Placing,
    steps: u8,
}

impl Expectation {
    pub const UNIFORM: Self = Self::only(Placing::Uniform);
    /// Of somebody new, who may place by hand or type `random`. Much more than this, and a random
    /// fleet would cost the expert over half a shot.
    pub const STRANGER: Self = Self { placing: Placing::People, steps: 9 };

    pub const fn only(placing: Placing) -> Self {
        Self { placing, steps: STEPS }
    }

    /// Moved by Bayes' rule for each of the player's `past` fleets, oldest first.
    pub fn after(self, past: &[(BoardConfig, Fleet)]) -> Self {
        let chance = past.iter().fold(self.chance(), |chance, (board, fleet)| {
            let ratio = self.on(*board).ratio_of_all(fleet.ships().iter().copied());
            (1.0 - CHANGE) * updated(chance, ratio) + CHANGE * self.chance()
        });
        Self { steps: (chance * f64::from(STEPS)).round() as u8, ..self }
    }

    pub fn chance(self) -> f64 {
        f64::from(self.steps) / f64::from(STEPS)
    }

    pub fn on(self, board: BoardConfig) -> Prior {
        let ratios = Class::ALL.map(|class| {
            if !board.ruleset().fleet().contains(&class) {
                return Vec::new();
            }
            let mut ratios = vec![0.0; 2 * board.cells().count()];
            for ship in board.berths(class) {
                ratios[place(board, ship)] = self.placing.weight(board, ship);
            }
            let mean = ratios.iter().sum::<f64>() / board.berths(class).count() as f64;
            ratios.into_iter().map(|weight| weight / mean).collect()
        });
        Prior { board, chance: self.chance(), ratios }
    }
}

/// An [`Expectation`] worked out for one board.
pub struct Prior {
    board: BoardConfig,
    chance: f64,
    /// By class and [`place`], how many times likelier the placing makes it than uniform does.
    ratios: [Vec<f64>; Class::ALL.len()],
}

impl Prior {
    /// How likely a layout is, where uniform placing would give 1.
    pub fn weight(&self, ships: impl Iterator<Item = Ship>) -> f64 {
        1.0 - self.chance + self.chance * self.ratio_of_all(ships)
    }

    /// Given the uniform odds of every placement, wrecks included, returns what to multiply each
    /// by. The odds sum up the shots so far, so this is also where those move the expectation.
    /// A `strength` under 1 makes only that share of the correction.
    pub fn correction(
        &self,
        odds: impl Iterator<Item = (Ship, f64)>,
        strength: f64,
    ) -> impl Fn(Ship) -> f64 {
        let mut sums = Class::ALL.map(|_| (0.0, 0.0));
        for (ship, odds) in odds {
            let (weighted, plain) = &mut sums[ship.class as usize];
            *weighted += odds * self.ratio(ship);
            *plain += odds;
        }
        let means = sums.map(|(weighted, plain)| if plain > 0.0 { weighted / plain } else { 1.0 });
        let rules = self.board.ruleset();
        let ratio = rules.fleet().iter().map(|&class| means[class as usize]).product();
        // A ship can follow its liking only as far as the other ships leave it room.
        let room = 1.0 - rules.hits_to_win() as f64 / self.board.cells().count() as f64;
        let room = if rules.ships_may_touch() { room } else { room * ROOM_APART };
        let share = strength * room * updated(self.chance, ratio);
        move |ship| 1.0 - share + share * self.ratio(ship) / means[ship.class as usize]
    }

    fn ratio_of_all(&self, ships: impl Iterator<Item = Ship>) -> f64 {
        ships.map(|ship| self.ratio(ship)).product()
    }

    /// A ship that has no place on this board says nothing.
    fn ratio(&self, ship: Ship) -> f64 {
        let ratio = self.ratios[ship.class as usize].get(place(self.board, ship));
        ratio.copied().filter(|&ratio| ratio > 0.0).unwrap_or(1.0)
    }
}

/// Numbers the places for one class of ship.
fn place(board: BoardConfig, ship: Ship) -> usize {
    let cell =
        usize::from(ship.at.row()) * usize::from(board.size()) + usize::from(ship.at.column());
    2 * cell + if ship.class.length() > 1 { ship.heading as usize } else { 0 }
}

/// Bayes' rule, for evidence that the placing makes `ratio` times likelier than uniform does.
fn updated(chance: f64, ratio: f64) -> f64 {
    chance * ratio / (chance * ratio + (1.0 - chance))
}
