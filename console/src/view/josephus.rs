//! A match of Josephus, as one viewer sees it. Seats count from 1, as players see them.

use std::time::Duration;

use serde::Serialize;

use super::side::{Side, Sides};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "JosephusPosition"))]
pub struct Position {
    pub rounds: u32,
    /// `None` once the last round has been counted.
    pub circle: Option<Circle>,
    /// The viewer's seat in this round, once picked.
    pub pick: Option<u16>,
    pub won: Sides<u32>,
    pub last_count: Option<Count>,
}

/// One round's circle and rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Circle {
    pub round: u32,
    pub seats: u8,
    pub start: u16,
    /// How many seats are passed over before each one falls.
    pub skip: u8,
}

impl Circle {
    /// How long each seat takes to fall, so that the whole count fits the time that clocks allow.
    pub fn fall_time(self) -> Duration {
        (Duration::from_secs(5) / self.seats.max(1).into()).min(Duration::from_millis(500))
    }
}

/// A finished round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Count {
    pub circle: Circle,
    pub picks: Sides<u16>,
    /// Every seat, in the order that they fell.
    pub order: Vec<u16>,
    /// `None` if both picked one seat.
    pub winner: Option<Side>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "JosephusEvent"))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    RoundOpened {
        circle: Circle,
        rounds: u32,
    },
    /// Another person has picked a seat, in secret.
    Picked {
        by: Side,
    },
    PicksShown {
        picks: Sides<u16>,
    },
    /// The next few seats fall. `is_first` if they are the first of the round.
    Fell {
        seats: Vec<u16>,
        picks: Sides<u16>,
        is_first: bool,
    },
    Counted {
        count: Count,
        won: Sides<u32>,
    },
}
