//! Battleships: boards and fleets, the rules, sealed fleets, the computer player and the coach.

pub mod coach;
pub mod computer;
pub mod sealed;

mod battle;
mod board;
mod cell;
mod fleet;
mod game;
mod grid;
mod messages;
mod options;
mod rules;
mod ruleset;
mod saved;
mod scatter;
mod ship;
mod wrecks;

pub use battle::Battle;
pub use board::BoardConfig;
pub use cell::Cell;
pub use fleet::Fleet;
pub use game::Battleships;
pub use grid::{Answer, Mark, Shot, ShotGrid};
pub use messages::{Deal, Event, Move};
pub use options::{Options, SEALED, board_of};
pub use rules::Rules;
pub use ruleset::Ruleset;
pub use ship::{Class, Heading, Ship};
pub use wrecks::Wrecks;
