//! Each game as a player meets it. Pure.
//!
//! A game's folder has a `model` that follows the match, reads typed moves and emits events, and a
//! `text` renderer that puts its events and views into words and drawings.

pub mod battleships;
pub mod josephus;
pub mod war;

mod model;
mod timeline;
mod tone;

pub use model::{CoachJob, GameModel, Pace};
pub use timeline::{Timeline, TimelineItem};
use wardroom_protocol::Spec;

use crate::view::Perspective;

/// The model for a match, or `None` if its game or options are not known.
pub fn open(spec: &Spec, perspective: Perspective) -> Option<Box<dyn GameModel>> {
    Some(match spec.game.as_str() {
        "battleships" => Box::new(battleships::Model::new(spec, perspective)?),
        "war" => Box::new(war::Model::new(spec, perspective)?),
        "josephus" => Box::new(josephus::Model::new(spec, perspective)?),
        _ => return None,
    })
}
