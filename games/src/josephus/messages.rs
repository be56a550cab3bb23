//! The deal, the moves and the events, as they cross the wire.
//! Places in a circle count from 0.

use serde::{Deserialize, Serialize};
use wardroom_protocol::{BySeat, Message, Seat};

/// One round's circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Circle {
    /// How many places it has.
    pub places: u8,
    /// Where counting starts.
    pub start: u8,
    /// How many are passed over before each one falls.
    pub skip: u8,
}

/// What chance decides before play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deal {
    /// Every round's circle.
    Circles(Vec<Circle>),
}

impl Message for Deal {}

/// What a player does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// Picks a place, in secret.
    Pick(u8),
}

impl Message for Move {}

/// A round, played out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    /// Each player's place.
    pub picks: BySeat<u8>,
    /// Every place, in the order that they fell.
    pub order: Vec<u8>,
    /// Who stayed longer; `None` if both picked one place.
    pub winner: Option<Seat>,
    /// The next round's circle, unless this was the last.
    pub next: Option<Circle>,
}

/// What a viewer is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// The first circle.
    Opened(Circle),
    /// One player has picked. Only they are told where.
    Picked(Option<u8>),
    /// The other has picked too.
    Counted(Count),
}

impl Message for Event {}
