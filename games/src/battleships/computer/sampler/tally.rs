//! Adds layouts up into the chance of each placement.
//!
//! A ship with no hit is not counted where it was drawn. It is spread over every placement that the
//! other ships leave it, which has the same mean and far less noise. Most placements are left, so
//! the credit goes to the whole ship and the few blocked placements are debited.

use super::layout::Layout;
use super::puzzle::{Placement, Puzzle};
use super::sets::CellSet;

/// A chance below this is rounding error, left over from a credit and an equal debit.
const ROUNDING: f64 = 1e-12;

pub struct Tally<'a> {
    puzzle: &'a Puzzle,
    /// For each slot, what every placement without a hit has earned per unit of its weight.
    credit: Vec<f64>,
    /// For each placement, what it has earned beyond that credit, per unit of its weight.
    own: Vec<f64>,
    pub total: f64,
    squares: f64,
}

impl<'a> Tally<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (credit, own) = (vec![0.0; puzzle.slots.len()], vec![0.0; puzzle.placements.len()]);
        Self { puzzle, credit, own, total: 0.0, squares: 0.0 }
    }

    pub fn add(&mut self, layout: &Layout, importance: f64) {
        self.total += importance;
        self.squares += importance * importance;
        let placements = &self.puzzle.placements;
        for index in layout.placements() {
            if placements[index].body.meets(self.puzzle.hits) {
                self.own[index] += importance / placements[index].weight;
            } else {
                let others = layout.placements().filter(|&other| other != index);
                let taken =
                    others.fold(CellSet::default(), |all, other| all | placements[other].zone);
                self.spread(placements[index].slot, taken, importance);
            }
        }
    }

    fn spread(&mut self, index: usize, taken: CellSet, importance: f64) {
        let slot = &self.puzzle.slots[index];
        let left = || slot.tiers.iter().map(|t| (t, t.places.clear_of(taken, slot.class.length())));
        let room: f64 = left().map(|(tier, left)| tier.weight * left.count() as f64).sum();
        let share = importance / room;
        self.credit[index] += share;
        for (tier, left) in left() {
            let blocked = tier.places.without(left).iter();
            blocked.for_each(|number| self.own[usize::from(slot.placement_at[number])] -= share);
        }
    }

    /// How many equally weighted layouts would be worth as much (Kish's effective sample size).
    pub fn effective(&self) -> f64 {
        if self.total > 0.0 { self.total * self.total / self.squares } else { 0.0 }
    }

    /// Each placement that some layout supports, with its chance.
    pub fn chances(&self) -> impl Iterator<Item = (&Placement, f64)> {
        self.puzzle.placements.iter().zip(&self.own).filter_map(|(placement, own)| {
            let is_hit = placement.body.meets(self.puzzle.hits);
            let earned = own + if is_hit { 0.0 } else { self.credit[placement.slot] };
            let chance = earned * placement.weight / self.total;
            (chance > ROUNDING).then_some((placement, chance))
        })
    }
}
