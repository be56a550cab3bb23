//! Where the expert puts its own fleet.
//!
//! A shooter that assumes uniform fleets searches the rim and the corners last, and spends longest
//! on the smallest ship, so ships are drawn there. They go only so far that a shooter who knows
//! these weights does no better than against uniform fleets.

use super::rim::{holds_corner, lies_on_rim, reaches_rim};
use crate::battleships::{BoardConfig, Ship};

/// How many times likelier a place is than one clear of the rim.
struct Weights {
    reaching_rim: f64,
    along_rim: f64,
    in_corner: f64,
}

pub fn weight(board: BoardConfig, ship: Ship) -> f64 {
    let weights = weights_for(board, ship);
    if holds_corner(board, ship) {
        weights.in_corner
    } else if lies_on_rim(board, ship) {
        weights.along_rim
    } else if reaches_rim(board, ship) {
        weights.reaching_rim
    } else {
        1.0
    }
}

fn weights_for(board: BoardConfig, ship: Ship) -> Weights {
    let shortest = board.ruleset().fleet().first().map_or(0, |class| class.length());
    // The corners are a smaller share of a larger board, so they can take more weight.
    let size = f64::from(board.size());
    match ship.class.length().saturating_sub(shortest) {
        0 => Weights { reaching_rim: 1.1, along_rim: 2.0, in_corner: 0.55 * size },
        1 => Weights { reaching_rim: 1.2, along_rim: 1.5, in_corner: 1.9 },
        _ => Weights { reaching_rim: 1.25, along_rim: 2.0, in_corner: 2.4 },
    }
}
