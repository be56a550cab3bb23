use std::ops::RangeInclusive;

use super::Class;

/// A preset way of playing. A [`Ruleset`] adds house rules to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    /// Five ships that may touch, and one shot a turn.
    Classic,
    /// The classic fleet, and one shot a turn for each own ship afloat.
    Salvo,
    /// Ten ships that may not touch. A hit shoots again.
    Russian,
}

impl Rules {
    /// Every way of playing, the default first.
    pub const ALL: &[Self] = &[Self::Classic, Self::Salvo, Self::Russian];

    /// The value of the `rules` option.
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Salvo => "salvo",
            Self::Russian => "russian",
        }
    }

    /// Each side's ships, shortest first.
    pub fn fleet(self) -> &'static [Class] {
        use Class::{Battleship, Boat, Carrier, Cruiser, Destroyer, Submarine};
        match self {
            Self::Classic | Self::Salvo => &[Destroyer, Submarine, Cruiser, Battleship, Carrier],
            Self::Russian => &[
                Boat, Boat, Boat, Boat, Destroyer, Destroyer, Destroyer, Cruiser, Cruiser,
                Battleship,
            ],
        }
    }

    /// Whether two ships may lie side by side or corner to corner.
    pub fn ships_may_touch(self) -> bool {
        self != Self::Russian
    }

    /// The board sizes that suit the fleet.
    pub(super) fn sizes(self) -> RangeInclusive<u8> {
        if self == Self::Russian { 10..=16 } else { 6..=16 }
    }

    /// The size played unless another is asked for.
    pub(super) fn default_size(self) -> u8 {
        if self == Self::Classic { 8 } else { 10 }
    }
}
