//! The Josephus game, and the count that it is built on.

pub mod counting;

mod computer;
mod game;
mod messages;
mod saved;

pub(crate) use computer::JosephusAi;
pub use game::{Josephus, Options, falling_order};
pub use messages::{Circle, Count, Deal, Event, Move};
