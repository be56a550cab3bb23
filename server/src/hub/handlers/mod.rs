//! What the hub does with each input. A function's arguments are all that it can touch.

pub mod challenges;
pub mod chat;
pub mod connections;
pub mod endings;
pub mod entries;
pub mod lifecycle;
pub mod linking;
pub mod listing;
pub mod login;
mod naming;
mod next;
pub mod recovery;
pub mod rounds;
pub mod sanctions;
pub mod sealing;
mod seating;
pub mod settling;
pub mod shelving;
pub mod standings;
pub mod status;
pub mod tables;
pub mod turns;
pub mod viewing;

pub use next::{Ending, NewMatch, Next};
