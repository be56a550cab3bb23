//! Draws one layout, by sequential importance sampling.
//!
//! Ships are put on the hits first, and the others wherever they still fit. There is one way to
//! reach each layout, so dividing its weight by the chance of the choices made removes their bias:
//! the mean of that importance, a dead end counting as 0, is the total weight of all layouts.

use rand::{RngExt, rngs::ChaCha8Rng};

use super::layout::Layout;
use super::puzzle::{Clue, Puzzle, Slot};

/// A layout that agrees with the chart and its importance, or `None` at a dead end.
pub fn draw(puzzle: &Puzzle, rng: &mut ChaCha8Rng) -> Option<(Layout, f64)> {
    let mut layout = Layout::default();
    let mut importance = 1.0;
    // No berth's zone holds a hit outside its body, so a hit that is taken is explained.
    for clue in &puzzle.clues {
        if !layout.taken.has(clue.bit) {
            importance *= explain(puzzle, clue, &mut layout, rng)?;
        }
    }
    for (index, slot) in puzzle.slots.iter().enumerate() {
        if !layout.is_placed(index) {
            importance *= moor(puzzle, slot, &mut layout, rng)?;
        }
    }
    Some((layout, importance))
}

/// Puts a ship on a hit, choosing by appeal. Returns the berth's weight over its chance.
fn explain(puzzle: &Puzzle, clue: &Clue, layout: &mut Layout, rng: &mut ChaCha8Rng) -> Option<f64> {
    let suspects = || clue.suspects.iter().filter(|&&(i, _)| layout.admits(&puzzle.berths[i]));
    let total: f64 = suspects().map(|(_, appeal)| appeal).sum();
    let mut left = rng.random::<f64>() * total;
    let &(index, appeal) = suspects().find(|(_, appeal)| {
        left -= appeal;
        left < 0.0
    })?;
    layout.place(puzzle, index);
    Some(puzzle.berths[index].weight * total / appeal)
}

/// Puts a ship on open water, choosing by weight. Returns the berth's weight over its chance,
/// which is the weight of all the berths left to it.
fn moor(puzzle: &Puzzle, slot: &Slot, layout: &mut Layout, rng: &mut ChaCha8Rng) -> Option<f64> {
    let mut room = 0.0;
    let mut chosen = None;
    for tier in &slot.tiers {
        let places = tier.places.clear_of(layout.taken, slot.class.length());
        let count = places.count();
        let weight = tier.weight * count as f64;
        room += weight;
        if count > 0 && (chosen.is_none() || rng.random::<f64>() * room < weight) {
            chosen = Some((places, count));
        }
    }
    let (places, count) = chosen?;
    let number = places.nth(rng.random_range(0..count))?;
    layout.place(puzzle, slot.berth_at[number].into());
    Some(room)
}
