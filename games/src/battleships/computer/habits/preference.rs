//! Habits that favour some placements.

use crate::battleships::computer::rim;
use crate::battleships::{BoardConfig, Class, Ship};

/// The placements that a habit favours on one board.
pub enum Preferred {
    AlongRim(BoardConfig),
    ReachesRim(BoardConfig),
    Places(BoardConfig, Vec<Ship>),
}

impl Preferred {
    /// The distinct places of these ships.
    pub fn places(board: BoardConfig, ships: impl Iterator<Item = Ship>) -> Self {
        let mut places: Vec<Ship> = Vec::new();
        for ship in ships {
            if !places.iter().any(|&place| same_cells(place, ship)) {
                places.push(ship);
            }
        }
        Self::Places(board, places)
    }

    pub fn holds(&self, ship: Ship) -> bool {
        match self {
            Self::AlongRim(board) => rim::lies_on_rim(*board, ship),
            Self::ReachesRim(board) => rim::reaches_rim(*board, ship),
            Self::Places(_, places) => places.iter().any(|&place| same_cells(place, ship)),
        }
    }

    /// The share of a class's placements that are preferred.
    pub fn share(&self, class: Class) -> f64 {
        let (Self::AlongRim(board) | Self::ReachesRim(board) | Self::Places(board, _)) = self;
        let (size, length) = (board.size(), class.length());
        let placements = |size: u8| {
            let along = f64::from(size) * f64::from((size + 1).saturating_sub(length));
            if length == 1 { along } else { 2.0 * along }
        };
        let preferred = match self {
            Self::AlongRim(_) if length > 1 => 4.0 * f64::from(size + 1 - length),
            Self::AlongRim(_) | Self::ReachesRim(_) => placements(size) - placements(size - 2),
            Self::Places(_, places) => {
                places.iter().filter(|place| place.class.length() == length).count() as f64
            }
        };
        preferred / placements(size)
    }
}

fn same_cells(a: Ship, b: Ship) -> bool {
    let length = a.class.length();
    a.at == b.at && length == b.class.length() && (length == 1 || a.heading == b.heading)
}
