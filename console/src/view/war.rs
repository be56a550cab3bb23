//! A match of War, as one viewer sees it.

use serde::Serialize;
use wardroom_games::war::Card;

use super::side::{Side, Sides};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "WarPosition"))]
pub struct Position {
    /// Cards laid face down in a war, or `None` where a coin settles a tie.
    pub face_down: Option<usize>,
    pub most_rounds: u32,
    pub held: Sides<u8>,
    pub last_round: Option<Round>,
    /// How many cards the near side held after each round.
    pub history: Vec<u8>,
}

/// A finished round, with any wars.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Round {
    /// Every card laid, in order.
    pub laid: Sides<Vec<Card>>,
    /// Those laid face down, a war at a time.
    pub hidden: Vec<Sides<Vec<Card>>>,
    /// `None` if both ran out of cards together.
    pub winner: Option<Side>,
    pub held: Sides<u8>,
}

/// A round is told in stages, from `Flipped` to `Taken`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "WarEvent"))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    Flipped {
        round: usize,
        cards: Sides<Option<Card>>,
    },
    CoinToss,
    War {
        face_down: usize,
    },
    /// The cards turned up to settle a war.
    TurnedUp {
        face_down: usize,
        cards: Sides<Option<Card>>,
    },
    /// Somebody has too few cards to finish the war.
    TooFewCards,
    Taken(Round),
}
