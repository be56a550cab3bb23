//! What the shots so far say, and the ways in which a fleet can explain the hits.

use super::board::{CellSet, LENGTHS, Placement, PlacementSet, SHIPS, bit, corner};
use crate::battleships::{Answer, Rules};

/// Everything in a grid that says where the ships can be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub size: usize,
    /// Cells not yet fired at.
    pub open: CellSet,
    pub hits: CellSet,
    /// Where each sunk ship may lie. The order of the shots matters only through this.
    wrecks: [Option<PlacementSet>; SHIPS],
}

/// Places for the ships that have been hit, which between them cover every hit.
#[derive(Clone, Copy, Debug)]
pub struct Explanation {
    /// `None` for a hidden ship: one that no shot has touched.
    pub placements: [Option<Placement>; SHIPS],
    pub taken: CellSet,
}

impl Explanation {
    pub fn with(mut self, ship: usize, placement: Placement) -> Self {
        self.placements[ship] = Some(placement);
        self.taken |= placement.bits();
        self
    }

    /// The ships without a place, shortest first.
    pub fn hidden(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..SHIPS).filter(|&ship| self.placements[ship].is_none())
    }
}

impl Position {
    pub fn new(size: usize) -> Self {
        Self { size, open: corner(size, size), hits: 0, wrecks: [None; SHIPS] }
    }

    /// Adds a shot at an open cell. `None` if it sinks a ship that is not afloat.
    pub fn after(mut self, cell: usize, answer: Answer) -> Option<Self> {
        self.open &= !bit(cell);
        if answer != Answer::Miss {
            self.hits |= bit(cell);
        }
        if let Answer::Sunk(class) = answer {
            let ship = self.afloat().find(|&ship| Rules::Classic.fleet()[ship] == class)?;
            self.wrecks[ship] = Some(PlacementSet::within(self.hits, LENGTHS[ship]).through(cell));
        }
        Some(self)
    }

    /// The ships not yet sunk, shortest first.
    pub fn afloat(&self) -> impl Iterator<Item = usize> {
        (0..SHIPS).filter(|&ship| self.wrecks[ship].is_none())
    }

    /// How many sizes the board is below 8×8, the smallest that the weights are tuned on. The hunt
    /// is short there, and a hit now is worth more than a tidy search.
    pub fn crowding(&self) -> u8 {
        8_usize.saturating_sub(self.size) as u8
    }

    /// Whether the wrecks account for every hit.
    pub fn is_hunting(&self) -> bool {
        let wrecked: usize = self.wrecks.iter().flatten().map(|wreck| wreck.length).sum();
        self.hits.count_ones() as usize == wrecked
    }

    /// Visits every explanation once. Each layout extends exactly one of them.
    pub fn explain(&self, visit: &mut impl FnMut(&Explanation)) {
        self.place_wrecks(Explanation { placements: [None; SHIPS], taken: 0 }, visit);
    }

    fn place_wrecks(&self, so_far: Explanation, visit: &mut impl FnMut(&Explanation)) {
        let next = so_far.hidden().find_map(|ship| Some((ship, self.wrecks[ship]?)));
        let Some((ship, placements)) = next else { return self.cover_hits(so_far, visit) };
        for placement in placements.iter().filter(|placement| placement.bits() & so_far.taken == 0)
        {
            self.place_wrecks(so_far.with(ship, placement), visit);
        }
    }

    /// Branches on which ship covers the lowest loose hit, so that nothing is reached twice.
    fn cover_hits(&self, so_far: Explanation, visit: &mut impl FnMut(&Explanation)) {
        let loose = self.hits & !so_far.taken;
        if loose == 0 {
            return visit(&so_far);
        }
        let room = (self.open | self.hits) & !so_far.taken;
        for ship in so_far.hidden() {
            let placements = PlacementSet::within(room, LENGTHS[ship]);
            for placement in placements.through(loose.trailing_zeros() as usize).iter() {
                // A ship with no open cell would have been announced as sunk.
                if placement.bits() & self.open != 0 {
                    self.cover_hits(so_far.with(ship, placement), visit);
                }
            }
        }
    }
}
