//! Where the expert puts its own fleet.
//!
//! A shooter that assumes uniform fleets searches the rim last, and spends longest on the smallest
//! ships. An opponent could learn any single way of exploiting that, so each fleet uses one of
//! several styles.

use rand::{rngs::ChaCha8Rng, seq::IndexedRandom};
use wardroom_protocol::battleships::{Chart, Fleet, Sea, Ship};

use super::rim::{lies_on_rim, reaches_rim};
use super::sampler::{Gap, Puzzle};

/// How many times likelier a placement is if it suits the style. The others stay possible.
const STYLE_WEIGHT: f64 = 100.0;
/// Draws before giving a style up. Only a crowded board needs more than one.
const DRAWS: usize = 200;

#[derive(Clone, Copy, Debug)]
enum Style {
    /// The shortest class along the rim, and no other.
    ShortestOnRim,
    /// The two shortest lengths along the rim, and the others clear of it.
    ShortOnRim,
    /// Every ship along the rim.
    AllOnRim,
    /// No preference.
    Uniform,
}

/// Each style, and how often in 20 it is used.
const MIX: [(Style, u8); 4] =
    [(Style::ShortestOnRim, 13), (Style::ShortOnRim, 3), (Style::AllOnRim, 1), (Style::Uniform, 3)];

impl Style {
    fn suits(self, sea: Sea, ship: Ship) -> bool {
        let shortest = sea.ruleset().fleet().first().map_or(0, |class| class.length());
        let longer_by = ship.class.length() - shortest;
        match self {
            Self::ShortestOnRim => lies_on_rim(sea, ship) == (longer_by == 0),
            Self::ShortOnRim if longer_by > 1 => !reaches_rim(sea, ship),
            Self::ShortOnRim | Self::AllOnRim => lies_on_rim(sea, ship),
            Self::Uniform => true,
        }
    }

    fn draw(self, sea: Sea, rng: &mut ChaCha8Rng) -> Option<Fleet> {
        let weight = |ship| if self.suits(sea, ship) { STYLE_WEIGHT } else { 1.0 };
        let puzzle = Puzzle::new(&Chart::new(sea), Gap::None, weight)?;
        let mut ships = (0..DRAWS).find_map(|_| puzzle.draw_ships(rng))?;
        ships.reverse();
        Fleet::whole(sea, &ships).ok()
    }
}

/// A fleet in a style chosen at random.
pub fn hide(sea: Sea, rng: &mut ChaCha8Rng) -> Fleet {
    let style = MIX.choose_weighted(rng, |&(_, share)| share).map_or(Style::Uniform, |mix| mix.0);
    style.draw(sea, rng).unwrap_or_else(|| Fleet::random(sea, rng))
}
