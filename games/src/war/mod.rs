//! The card game War.

mod card;
mod computer;
mod game;
mod messages;
mod saved;

pub use card::{Card, Suit};
pub(crate) use computer::WarAi;
pub use game::{Options, War};
pub use messages::{Deal, Event, Move, Round, Rules};
