//! The exact posterior, for the classic fleet on boards up to 10×10, and the expert's shot.
//!
//! A placement is one position for one ship, and a layout is a placement for every ship.
//!
//! [`position`] lists the ways to explain the hits, [`hidden`] counts the places left for the
//! other ships, and [`tally`] sums the two. [`score`] ranks the shots, and [`endgame`] plays the
//! best few out when it can afford to.

mod board;
mod cover;
mod endgame;
mod field;
mod hidden;
mod openings;
mod orientation;
mod position;
mod score;
mod tally;
#[cfg(test)]
mod tests;
mod weights;

use super::expectation::{Expectation, Prior};
use super::symmetry::Symmetry;
use crate::battleships::{BoardConfig, Cell, Mark, Rules, ShotGrid};
use board::{SIDE, bit};
use orientation::Orientation;
use position::Position;
use score::{HIT_ODDS, ShotCandidates, Weights};
use tally::Tally;

/// The items that the `tune` benchmark needs.
pub mod tuning {
    pub use super::{
        board::{CellSet, LENGTHS, PlacementSet, SHIPS, SIDE, bit},
        field::indicator,
        hidden::PlacementCounts,
        position::Position,
        score::{FEATURES, Features, PHASES, ShotCandidates, Weights},
        tally::Tally,
    };
}

/// Added to the weight of the odds of a hit for each step of [`Position::crowding`].
const CROWDING_WEIGHT: f32 = 150.0;

/// The layouts that agree with a grid.
pub struct Posterior {
    pub layouts: u64,
    /// For every cell, row by row, the chance that a ship is on it.
    pub odds: Vec<f64>,
    /// What [`aim`] would choose on the board as it stands.
    pub best: Option<Cell>,
}

/// `None` unless the fleet is classic and may touch, and the size at most 10.
/// If no layout fits, the odds are all 0.
pub fn posterior(grid: &ShotGrid, prior: &Prior) -> Option<Posterior> {
    let board = grid.board();
    if !is_countable(board) {
        return None;
    }
    let orientation = Orientation { board, symmetry: Symmetry::default() };
    let counted = orientation.position(grid).map(|position| (Tally::of(&position), position));
    let Some((tally, position)) = counted.filter(|(tally, _)| tally.layouts > 0) else {
        return Some(Posterior { layouts: 0, odds: vec![0.0; board.cells().count()], best: None });
    };
    let coverage = tally.coverage(&position, prior, 1.0);
    let odds = |cell: Cell| {
        let at = orientation.index(cell);
        if grid.mark(cell) == Mark::Hit || tally.sure & bit(at) != 0 {
            return 1.0;
        }
        let hiding: f64 = coverage.hiding.iter().map(|ship| ship[at]).sum();
        ((coverage.wounded[at] + hiding) / tally.layouts as f64).min(1.0)
    };
    let best = (!board.ruleset().is_salvo())
        .then(|| orientation.cell(best_by(&position, &tally, prior)?))
        .flatten();
    Some(Posterior { layouts: tally.layouts, odds: board.cells().map(odds).collect(), best })
}

/// The best shot. `None` unless there is a [`posterior`], a turn is one shot, and some layout fits
/// with a ship afloat. Ties always break the same way, on the board as `symmetry` turns it.
pub fn aim(grid: &ShotGrid, expectation: Expectation, symmetry: Symmetry) -> Option<Cell> {
    let board = grid.board();
    if board.ruleset().is_salvo() || !is_countable(board) {
        return None;
    }
    let orientation = Orientation { board, symmetry };
    orientation.cell(openings::cached(&orientation.position(grid)?, expectation, choose)?)
}

fn is_countable(board: BoardConfig) -> bool {
    let rules = board.ruleset();
    rules.fleet() == Rules::Classic.fleet()
        && rules.ships_may_touch()
        && usize::from(board.size()) <= SIDE
}

fn weights_for(position: &Position) -> Weights {
    weights::WEIGHTS.map(|mut weights| {
        weights[HIT_ODDS] += CROWDING_WEIGHT * f32::from(position.crowding());
        weights
    })
}

fn choose(position: &Position, expectation: Expectation) -> Option<usize> {
    let board = BoardConfig::new(Rules::Classic, position.size as u8).ok()?;
    best_by(position, &Tally::of(position), &expectation.on(board))
}

fn best_by(position: &Position, tally: &Tally, prior: &Prior) -> Option<usize> {
    let ranked = ShotCandidates::new(position, tally, prior)?.ranked(&weights_for(position));
    if tally.layouts <= endgame::MOST_LAYOUTS {
        endgame::best_of(position, prior, &ranked)
    } else {
        ranked.first().copied()
    }
}
