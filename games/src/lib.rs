//! The rules of Wardroom's games, with their referee and their computer players. It does no I/O.
//!
//! Each game has a folder, which holds its messages, an `impl` of [`Game`] and its computer player.
//! The [`catalog`] lists the games, and is how a server reaches one by its name. The [`referee`]
//! runs any of them as a log of encoded steps. A client audits a match with that same referee.

pub mod battleships;
pub mod catalog;
pub mod computer;
pub mod josephus;
pub mod limits;
pub mod options;
pub mod referee;
pub mod war;

mod game;

pub use game::{Game, GameInfo, Saved};
