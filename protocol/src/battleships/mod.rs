//! Battleships: boards, fleets, and the moves and events of a match.

mod cell;
mod chart;
mod fleet;
mod rules;
mod ruleset;
mod scatter;
mod sea;
mod ship;

use serde::{Deserialize, Serialize};

use crate::{Commitment, Message};
pub use cell::Cell;
pub use chart::{Answer, Chart, Mark, Shot};
pub use fleet::Fleet;
pub use rules::Rules;
pub use ruleset::Ruleset;
pub use sea::Sea;
pub use ship::{Class, Heading, Ship};

/// What chance decides before play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Deal {
    /// Nothing: the players choose everything.
    Nothing,
}

impl Message for Deal {
    const KINDS: u8 = 1;
}

/// What a player does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Move {
    /// Places the whole fleet.
    Place(Vec<Ship>),
    /// Fires the turn's shots, in order.
    Fire(Vec<Cell>),
    /// In place of `Place`, in a sealed match: commits to a `Place` that the player keeps.
    Seal(Commitment),
}

impl Message for Move {
    const KINDS: u8 = 3;
}

/// What a viewer is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// Both may place their fleets.
    Opened,
    /// A fleet is in place. Only its owner is told where, and not if it is sealed.
    Placed(Option<Vec<Ship>>),
    /// A turn's shots, with their answers.
    Fired(Vec<Shot>),
}

impl Message for Event {
    const KINDS: u8 = 3;
}
