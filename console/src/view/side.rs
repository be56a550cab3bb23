//! The two sides of a match, as one viewer sees them.

use std::ops::{Index, IndexMut};

use serde::Serialize;
use wardroom_protocol::{BySeat, MatchInfo, Seat};

/// The viewer's side is the near one. For a watcher, the first seat is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Near,
    Far,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Near, Self::Far];

    pub fn other(self) -> Self {
        match self {
            Self::Near => Self::Far,
            Self::Far => Self::Near,
        }
    }
}

/// One value for each [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sides<T> {
    pub near: T,
    pub far: T,
}

impl<T> Sides<T> {
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self { near: value(Side::Near), far: value(Side::Far) }
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Near => &self.near,
            Side::Far => &self.far,
        }
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Near => &mut self.near,
            Side::Far => &mut self.far,
        }
    }
}

/// Turns the server's seats into one viewer's sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Perspective {
    /// The side in the first seat.
    pub first: Side,
    /// Whether the near side is the viewer's own.
    pub is_seated: bool,
    pub computer: Option<Side>,
}

impl Perspective {
    pub fn of(info: &MatchInfo) -> Self {
        let near = info.seat.unwrap_or(Seat::First);
        let side = |seat: Seat| if seat == near { Side::Near } else { Side::Far };
        Self {
            first: side(Seat::First),
            is_seated: info.seat.is_some(),
            computer: info.computer.map(side),
        }
    }

    pub fn side(self, seat: Seat) -> Side {
        if seat == Seat::First { self.first } else { self.first.other() }
    }

    pub fn seat(self, side: Side) -> Seat {
        if side == self.first { Seat::First } else { Seat::Second }
    }

    pub fn sides<T: Clone>(self, values: &BySeat<T>) -> Sides<T> {
        Sides::from_fn(|side| values[self.seat(side)].clone())
    }

    pub fn is_viewer(self, side: Side) -> bool {
        self.is_seated && side == Side::Near
    }

    pub fn is_computer(self, side: Side) -> bool {
        self.computer == Some(side)
    }

    /// Whether a person other than the viewer plays `side`.
    pub fn is_other_person(self, side: Side) -> bool {
        !self.is_viewer(side) && !self.is_computer(side)
    }
}
