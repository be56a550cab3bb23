use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of the two sides of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Seat {
    /// Moves first in a game of turns.
    First,
    /// The other side.
    Second,
}

impl Seat {
    /// Both seats, in order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The seat across the table.
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// One value for each [`Seat`].
///
/// ```
/// use wardroom_protocol::{BySeat, Seat};
///
/// let mut wins = BySeat([0, 0]);
/// wins[Seat::Second] += 1;
/// assert_eq!(wins.leader(), Some(Seat::Second));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BySeat<T>(pub [T; 2]);

impl<T> BySeat<T> {
    /// Calls `value` for each seat, in order.
    pub fn from_fn(value: impl FnMut(Seat) -> T) -> Self {
        Self(Seat::BOTH.map(value))
    }

    /// The first seat whose value passes `test`.
    pub fn find(&self, mut test: impl FnMut(&T) -> bool) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| test(&self[seat]))
    }

    /// The seat with the greater value, unless they are level.
    pub fn leader(&self) -> Option<Seat>
    where
        T: Ord,
    {
        Seat::BOTH.into_iter().find(|&seat| self[seat] > self[seat.other()])
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat as usize]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat as usize]
    }
}
