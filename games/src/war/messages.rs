//! The deal, the moves and the events, as they cross the wire.

use serde::{Deserialize, Serialize};
use wardroom_protocol::{BySeat, Message, Seat};

use super::Card;

/// What settles a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// One card down and one up, until one is higher.
    Classic,
    /// Three down and one up, likewise.
    ThreeDown,
    /// A coin.
    Coin,
}

impl Rules {
    /// Every tie rule, the default first.
    pub const ALL: &[Self] = &[Self::Classic, Self::ThreeDown, Self::Coin];

    /// The value of the `rules` option.
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::ThreeDown => "three-down",
            Self::Coin => "coin",
        }
    }

    /// Cards laid face down in a war, or `None` where there are no wars.
    pub fn face_down(self) -> Option<usize> {
        match self {
            Self::Classic => Some(1),
            Self::ThreeDown => Some(3),
            Self::Coin => None,
        }
    }
}

/// What chance decides before play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deal {
    /// The deck and the coin.
    Shuffled {
        /// Dealt alternately from its start, beginning with the first seat.
        deck: Vec<Card>,
        /// One bit for each tie, lowest bit first: set if the second seat wins the toss.
        tosses: Vec<u8>,
    },
}

impl Message for Deal {}

/// What a player does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// Turns up the top card.
    Flip,
}

impl Message for Move {}

/// One round, with its wars.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// Every card laid, face up or down, in order.
    pub laid: BySeat<Vec<Card>>,
    /// Who took them; `None` if both ran out of cards together.
    pub winner: Option<Seat>,
    /// Cards held afterwards.
    pub left: BySeat<u8>,
}

/// What a viewer is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// The cards are dealt.
    Dealt,
    /// One player has flipped, and waits for the other.
    Flipped,
    /// The other has flipped too.
    Round(Round),
}

impl Message for Event {}
