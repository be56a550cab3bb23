use std::fmt;

use serde::{Deserialize, Serialize};

use super::Cell;

/// A kind of ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Class {
    /// One cell.
    Boat,
    /// Two cells.
    Destroyer,
    /// Three cells.
    Submarine,
    /// Three cells.
    Cruiser,
    /// Four cells.
    Battleship,
    /// Five cells.
    Carrier,
}

impl Class {
    /// Every class, shortest first.
    pub const ALL: [Self; 6] = [
        Self::Boat,
        Self::Destroyer,
        Self::Submarine,
        Self::Cruiser,
        Self::Battleship,
        Self::Carrier,
    ];

    /// How many cells it covers.
    pub fn length(self) -> u8 {
        match self {
            Self::Boat => 1,
            Self::Destroyer => 2,
            Self::Submarine | Self::Cruiser => 3,
            Self::Battleship => 4,
            Self::Carrier => 5,
        }
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Boat => "boat",
            Self::Destroyer => "destroyer",
            Self::Submarine => "submarine",
            Self::Cruiser => "cruiser",
            Self::Battleship => "battleship",
            Self::Carrier => "carrier",
        }
    }

    /// The class with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|class| class.name() == name)
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Which way a ship runs from its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Heading {
    /// To the right.
    Horizontal,
    /// Downwards.
    Vertical,
}

/// A ship at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ship {
    /// Its kind.
    pub class: Class,
    /// Its top or left end.
    pub at: Cell,
    /// Which way it runs.
    pub heading: Heading,
}

impl Ship {
    /// The cells that it covers, from its top or left end.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.class.length().cast_signed()).map_while(move |along| match self.heading {
            Heading::Horizontal => self.at.offset(along, 0),
            Heading::Vertical => self.at.offset(0, along),
        })
    }

    /// Whether it covers `cell`.
    pub fn covers(self, cell: Cell) -> bool {
        self.cells().any(|own| own == cell)
    }
}
