//! Draws one layout, by sequential importance sampling.
//!
//! Ships are put on the hits first, and the others wherever they still fit. There is one way to
//! reach each layout, so dividing its weight by the chance of the choices made removes their bias:
//! the mean of that importance, a dead end counting as 0, is the total weight of all layouts.

use rand::{RngExt, rngs::ChaCha8Rng};

use super::layout::Layout;
use super::puzzle::{HitToCover, Puzzle, ShipSlot};

/// A layout that agrees with the grid and its importance, or `None` at a dead end.
pub fn draw(puzzle: &Puzzle, rng: &mut ChaCha8Rng) -> Option<(Layout, f64)> {
    let mut layout = Layout::default();
    let mut importance = 1.0;
    // No placement's zone holds a hit outside its body, so a hit that is taken is explained.
    for hit in &puzzle.hits_to_cover {
        if !layout.taken.has(hit.bit) {
            importance *= cover_hit(puzzle, hit, &mut layout, rng)?;
        }
    }
    for (index, slot) in puzzle.slots.iter().enumerate() {
        if !layout.is_placed(index) {
            importance *= place_on_open_water(puzzle, slot, &mut layout, rng)?;
        }
    }
    Some((layout, importance))
}

/// Puts a ship on a hit, choosing by proposal weight. Returns the placement's weight over its
/// chance.
fn cover_hit(
    puzzle: &Puzzle,
    hit: &HitToCover,
    layout: &mut Layout,
    rng: &mut ChaCha8Rng,
) -> Option<f64> {
    let candidates =
        || hit.candidates.iter().filter(|&&(i, _)| layout.admits(&puzzle.placements[i]));
    let total: f64 = candidates().map(|(_, proposal)| proposal).sum();
    let mut left = rng.random::<f64>() * total;
    let &(index, proposal) = candidates().find(|(_, proposal)| {
        left -= proposal;
        left < 0.0
    })?;
    layout.place(puzzle, index);
    Some(puzzle.placements[index].weight * total / proposal)
}

/// Puts a ship on open water, choosing by weight. Returns the placement's weight over its chance,
/// which is the weight of all the placements left to it.
fn place_on_open_water(
    puzzle: &Puzzle,
    slot: &ShipSlot,
    layout: &mut Layout,
    rng: &mut ChaCha8Rng,
) -> Option<f64> {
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
    layout.place(puzzle, slot.placement_at[number].into());
    Some(room)
}
