//! Battleships: boards and fleets, the rules, sealed fleets, the computer player and the coach.

pub mod coach;
pub mod computer;
pub mod sealed;

mod battle;
mod cell;
mod chart;
mod fleet;
mod game;
mod messages;
mod options;
mod rules;
mod ruleset;
mod saved;
mod scatter;
mod sea;
mod ship;
mod wrecks;

pub use battle::Battle;
pub use cell::Cell;
pub use chart::{Answer, Chart, Mark, Shot};
pub use fleet::Fleet;
pub use game::Battleships;
pub use messages::{Deal, Event, Move};
pub use options::{Options, SEALED, sea_of};
pub use rules::Rules;
pub use ruleset::Ruleset;
pub use sea::Sea;
pub use ship::{Class, Heading, Ship};
pub use wrecks::Wrecks;
