//! The ways of placing a fleet that the expert knows.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use wardroom_protocol::Level;

use super::{hiding, people};
use crate::battleships::{BoardConfig, Fleet, Ship};

/// How often a draw tries to move each ship. Enough for all to move many times.
const SWEEPS: usize = 200;

/// A distribution of fleets: a layout is as likely as the product of its ships' weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placing {
    /// Every legal layout is equally likely.
    Uniform,
    /// As people do.
    People,
    /// As the expert does.
    Hidden,
}

impl Placing {
    /// How the computer places its own fleet at `level`.
    pub fn of(level: Level) -> Self {
        if level == Level::Expert { Self::Hidden } else { Self::Uniform }
    }

    pub fn weight(self, board: BoardConfig, ship: Ship) -> f64 {
        match self {
            Self::Uniform => 1.0,
            Self::People => people::weight(board, ship),
            Self::Hidden => hiding::weight(board, ship),
        }
    }

    /// Starts from a uniform fleet and moves its ships by the Metropolis rule, which works however
    /// crowded the board is.
    pub fn draw(self, board: BoardConfig, rng: &mut ChaCha8Rng) -> Fleet {
        let mut fleet = Fleet::random(board, rng);
        if self == Self::Uniform {
            return fleet;
        }
        let berths: Vec<Vec<Ship>> =
            fleet.ships().iter().map(|ship| board.berths(ship.class).collect()).collect();
        for (index, berths) in berths.iter().enumerate().cycle().take(SWEEPS * berths.len()) {
            let Some(&berth) = berths.choose(rng) else { continue };
            let mut ships = fleet.ships().to_vec();
            let before = std::mem::replace(&mut ships[index], berth);
            if rng.random::<f64>() * self.weight(board, before) < self.weight(board, berth) {
                fleet = Fleet::whole(board, &ships).unwrap_or(fleet);
            }
        }
        fleet
    }
}
