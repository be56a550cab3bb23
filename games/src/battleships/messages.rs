//! The deal, the moves and the events, as they cross the wire.

use super::{Cell, Ship, Shot};
use serde::{Deserialize, Serialize};
use wardroom_protocol::{Commitment, Message};

/// What chance decides before play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deal {
    /// Nothing: the players choose everything.
    Nothing,
}

impl Message for Deal {}

/// What a player does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// Places the whole fleet.
    Place(Vec<Ship>),
    /// Fires the turn's shots, in order.
    Fire(Vec<Cell>),
    /// In place of `Place`, in a sealed match: commits to a `Place` that the player keeps.
    Seal(Commitment),
}

impl Message for Move {}

/// What a viewer is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// Both may place their fleets.
    Opened,
    /// A fleet is in place. Only its owner is told where, and not if it is sealed.
    Placed(Option<Vec<Ship>>),
    /// A turn's shots, with their answers.
    Fired(Vec<Shot>),
}

impl Message for Event {}
