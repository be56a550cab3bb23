//! Where the expert puts its own fleet.

use rand::{RngExt, rngs::ChaCha8Rng};
use wardroom_protocol::battleships::{Chart, Fleet, Sea, Ship};

use super::coast::{lies_on_rim, reaches_rim};
use super::sampler::{Gap, Puzzle};

/// Draws before giving a style up. Only a crowded board needs more than one.
const DRAWS: usize = 200;

/// A fleet in a style chosen at random.
pub fn hide(sea: Sea, rng: &mut ChaCha8Rng) -> Fleet {
    let style = rng.random_range(0..3);
    let shortest = sea.rules().fleet()[0];
    let weight = |ship: Ship| match style {
        0 if ship.class == shortest && lies_on_rim(sea, ship) => 20.0,
        1 if reaches_rim(sea, ship) => 8.0,
        2 if lies_on_rim(sea, ship) => 5.0,
        _ => 1.0,
    };
    let drawn = Puzzle::new(&Chart::new(sea), Gap::None, weight).and_then(|puzzle| {
        let mut ships = (0..DRAWS).find_map(|_| puzzle.draw_ships(rng))?;
        ships.reverse();
        Fleet::whole(sea, &ships).ok()
    });
    drawn.unwrap_or_else(|| Fleet::random(sea, rng))
}
