//! A grid restated as a packing puzzle.
//!
//! Each ship gets the placements that agree with the shots on their own. A layout then agrees with
//! the grid exactly when its placements keep clear of each other and cover every hit.

use super::sets::{CELLS, CellSet, PlacementSet, bit};
use crate::battleships::{Answer, Class, Mark, Ruleset, Ship, ShotGrid};

pub const MOST_SHIPS: usize = Ruleset::MOST_SHIPS;
/// The largest factor by which covering one hit may raise a placement's proposal weight.
const MOST_HIT_FACTOR: f64 = 50.0;

/// The water that ships keep between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    None,
    /// They may meet only corner to corner.
    Sides,
    /// They do not touch at all.
    AllRound,
}

impl Gap {
    /// The cells that other ships may not use, given a ship on `body`.
    pub fn zone(self, body: CellSet) -> CellSet {
        match self {
            Self::None => body,
            Self::Sides => body.widened() | body.heightened(),
            Self::AllRound => body.widened().heightened(),
        }
    }
}

/// One place for one ship.
#[derive(Clone, Debug)]
pub struct Placement {
    pub ship: Ship,
    /// The ship's position in [`Puzzle::slots`].
    pub slot: usize,
    pub body: CellSet,
    pub zone: CellSet,
    pub weight: f64,
}

/// Placements of one ship that have the same weight and no hit.
#[derive(Debug)]
pub struct WeightTier {
    pub weight: f64,
    pub places: PlacementSet,
}

/// One ship of the fleet.
#[derive(Debug)]
pub struct ShipSlot {
    pub class: Class,
    pub sunk: bool,
    pub tiers: Vec<WeightTier>,
    /// From the number of a place to its position in [`Puzzle::placements`].
    pub placement_at: [u16; PlacementSet::NUMBERS],
}

/// A hit, and the placements that could cover it.
#[derive(Debug)]
pub struct HitToCover {
    pub bit: usize,
    /// Each placement's position in [`Puzzle::placements`], and its proposal weight: a guess at how
    /// likely it is.
    pub candidates: Vec<(usize, f64)>,
}

/// Owns every placement that the grid allows. Draws and searches build layouts from them.
#[derive(Debug)]
pub struct Puzzle {
    /// The wrecks, then the ships afloat from the longest down.
    pub slots: Vec<ShipSlot>,
    pub placements: Vec<Placement>,
    /// The hits, those with the fewest candidates first.
    pub hits_to_cover: Vec<HitToCover>,
    pub hits: CellSet,
    pub open: CellSet,
    pub gap: Gap,
}

impl Puzzle {
    /// The puzzle in which every legal layout is equally likely.
    pub fn uniform(grid: &ShotGrid) -> Option<Self> {
        Self::new(grid, Gap::None, |_| 1.0)
    }

    /// The puzzle in which a layout is as likely as the product of its ships' weights, which should
    /// take few distinct values. `None` if the grid sinks a ship that the fleet does not have.
    pub fn new(grid: &ShotGrid, gap: Gap, weight: impl Fn(Ship) -> f64) -> Option<Self> {
        let board = grid.board();
        let mut puzzle = Self {
            slots: Vec::new(),
            placements: Vec::new(),
            hits_to_cover: Vec::new(),
            hits: CellSet::of(grid.marked(Mark::Hit)),
            open: CellSet::of(grid.marked(Mark::Open)),
            gap: if board.ruleset().ships_may_touch() { gap } else { Gap::AllRound },
        };
        // A cell that sank a ship is that ship's, so only plain hits are left for any other.
        let mut plain_hits = CellSet::default();
        for shot in grid.shots() {
            match shot.answer {
                Answer::Miss => {}
                Answer::Hit => plain_hits.insert(bit(shot.at)),
                Answer::Sunk(class) if puzzle.slots.len() < MOST_SHIPS => {
                    let last = CellSet::of([shot.at]);
                    puzzle.add_ship(class, true, plain_hits | last, last, &weight);
                }
                Answer::Sunk(_) => return None,
            }
        }
        // A ship that is hit all over would have been answered as sunk.
        for class in grid.afloat().into_iter().rev() {
            puzzle.add_ship(class, false, plain_hits | puzzle.open, puzzle.open, &weight);
        }
        (puzzle.slots.len() == board.ruleset().fleet().len()).then(|| puzzle.with_hits_to_cover())
    }

    /// Adds a ship that lies wholly `within` some cells and has a cell `among` others.
    fn add_ship(
        &mut self,
        class: Class,
        sunk: bool,
        within: CellSet,
        among: CellSet,
        weight: impl Fn(Ship) -> f64,
    ) {
        let mut slot =
            ShipSlot { class, sunk, tiers: Vec::new(), placement_at: [0; PlacementSet::NUMBERS] };
        for number in PlacementSet::within(within, class.length()).iter() {
            let Some(ship) = PlacementSet::ship(class, number) else { continue };
            let body = CellSet::of(ship.cells());
            let (zone, weight) = (self.gap.zone(body), weight(ship));
            if !body.meets(among) || zone.meets(self.hits & !body) || weight <= 0.0 {
                continue;
            }
            if !body.meets(self.hits) {
                let known = slot.tiers.iter().position(|tier| tier.weight == weight);
                let tier = known.unwrap_or_else(|| {
                    slot.tiers.push(WeightTier { weight, places: PlacementSet::default() });
                    slot.tiers.len() - 1
                });
                slot.tiers[tier].places.insert(number);
            }
            slot.placement_at[number] = self.placements.len() as u16;
            self.placements.push(Placement { ship, slot: self.slots.len(), body, zone, weight });
        }
        self.slots.push(slot);
    }

    /// Lists the placements that could cover each hit. A placement's proposal weight is its share
    /// of its ship's total weight, times a factor for each hit that it covers, which is larger if
    /// few placements cover that hit. A poor guess costs draws, but does not bias the odds.
    fn with_hits_to_cover(mut self) -> Self {
        let mut room = [0.0; MOST_SHIPS];
        self.placements.iter().for_each(|placement| room[placement.slot] += placement.weight);
        let share = |placement: &Placement| placement.weight / room[placement.slot];
        let wounded =
            || self.placements.iter().enumerate().filter(|(_, b)| b.body.meets(self.hits));
        let mut cover = [0.0; CELLS];
        for (_, placement) in wounded().filter(|(_, placement)| !self.slots[placement.slot].sunk) {
            placement.body.iter().for_each(|bit| cover[bit] += share(placement));
        }
        let hit_factor = |bit: usize| (2.0 / cover[bit]).clamp(1.0, MOST_HIT_FACTOR);
        let mut hits_to_cover: Vec<HitToCover> =
            self.hits.iter().map(|bit| HitToCover { bit, candidates: Vec::new() }).collect();
        for (index, placement) in wounded() {
            let spared: f64 = (placement.body & self.hits).iter().map(hit_factor).product();
            for hit in hits_to_cover.iter_mut().filter(|hit| placement.body.has(hit.bit)) {
                hit.candidates.push((index, share(placement) * spared));
            }
        }
        hits_to_cover.sort_by_key(|hit| hit.candidates.len());
        self.hits_to_cover = hits_to_cover;
        self
    }

    /// Whether there are more hits than the wrecks account for.
    pub fn has_wounded(&self) -> bool {
        let wrecks = self.slots.iter().filter(|slot| slot.sunk);
        self.hits.count() > wrecks.map(|slot| usize::from(slot.class.length())).sum()
    }
}
