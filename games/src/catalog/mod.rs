//! The games that this server knows, and the options that they all share.
//!
//! The rest of the server reaches a game only through here, by its name.

mod config;
mod configured;
mod describe;
mod duel;
mod list;
mod scoresheet;
#[cfg(test)]
mod tests;
mod tournament;
mod words;

pub use config::{
    MatchConfig, Versus, against_computer, audit, check_game, read_level, seated, swapped,
};
pub use describe::{describe, summary};
pub use duel::{Duel, duel};
pub use list::{game_name, games};
pub use scoresheet::Scoresheet;
pub use tournament::TournamentConfig;
pub use words::{DEFAULT_GAME, read_game, read_spec};
