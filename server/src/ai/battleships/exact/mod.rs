//! The exact posterior, for the classic fleet on boards up to 10×10, and the expert's shot.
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
mod position;
mod score;
mod tally;
#[cfg(test)]
mod tests;
mod weights;

use wardroom_protocol::battleships::{Cell, Chart, Mark, Rules, Sea};

use board::SIDE;
use position::Position;
use score::{Choices, HIT_ODDS, Weights};
use tally::Tally;

/// What the program that tunes the weights is built from.
#[cfg(feature = "unstable-internals")]
pub mod tuning {
    pub use super::{
        board::{Berths, Bits, LENGTHS, SHIPS, SIDE, bit},
        field::indicator,
        hidden::Hidden,
        position::Position,
        score::{Choices, FEATURES, Features, PHASES, Weights},
        tally::Tally,
    };
}

/// Added to the weight of the odds of a hit for each step of crowding.
const CROWDING_WEIGHT: f32 = 150.0;

/// The layouts that agree with a chart.
pub struct Posterior {
    pub layouts: u64,
    /// For every cell, row by row, the share of those layouts with a ship on it.
    pub odds: Vec<f64>,
}

/// `None` unless the fleet is the classic one (as in `classic` and `salvo`) and the size at most 10.
/// If no layout fits, the odds are all 0.
pub fn posterior(chart: &Chart) -> Option<Posterior> {
    let sea = chart.sea();
    if !is_countable(sea) {
        return None;
    }
    let view = View { sea, symmetry: 0 };
    let counted = view.position(chart).map(|position| (Tally::of(&position), position));
    let Some((tally, position)) = counted.filter(|(tally, _)| tally.layouts > 0) else {
        return Some(Posterior { layouts: 0, odds: vec![0.0; sea.cells().count()] });
    };
    let hiding: Vec<_> = position.afloat().map(|ship| tally.hiding(&position, ship)).collect();
    let odds = |cell: Cell| {
        let at = view.index(cell);
        let occupied = tally.wounded[at] + hiding.iter().map(|ship| ship[at]).sum::<u64>();
        if chart.mark(cell) == Mark::Hit { 1.0 } else { occupied as f64 / tally.layouts as f64 }
    };
    Some(Posterior { layouts: tally.layouts, odds: sea.cells().map(odds).collect() })
}

/// The best shot. `None` unless the rules are `classic`, the size at most 10, and some layout fits
/// with a ship afloat. Ties always break the same way, on the board as `symmetry` (0 to 7) turns it.
pub fn aim(chart: &Chart, symmetry: u8) -> Option<Cell> {
    let sea = chart.sea();
    if sea.rules() != Rules::Classic || !is_countable(sea) {
        return None;
    }
    let view = View { sea, symmetry };
    let best = openings::recall(&view.position(chart)?, choose)?;
    sea.cells().find(|&cell| view.index(cell) == best)
}

fn is_countable(sea: Sea) -> bool {
    sea.rules().fleet() == Rules::Classic.fleet() && usize::from(sea.size()) <= SIDE
}

fn weights_for(position: &Position) -> Weights {
    weights::WEIGHTS.map(|mut weights| {
        weights[HIT_ODDS] += CROWDING_WEIGHT * f32::from(position.crowding());
        weights
    })
}

fn choose(position: &Position) -> Option<usize> {
    let tally = Tally::of(position);
    let ranked = Choices::new(position, &tally)?.ranked(&weights_for(position));
    if tally.layouts <= endgame::MOST_LAYOUTS {
        endgame::best_of(position, &ranked)
    } else {
        ranked.first().copied()
    }
}

/// A board seen through one of the square's symmetries.
struct View {
    sea: Sea,
    /// Its three low bits mirror the columns, mirror the rows, and swap the two.
    symmetry: u8,
}

impl View {
    fn index(&self, cell: Cell) -> usize {
        let mirror = |line: u8, flag: u8| {
            usize::from(if self.symmetry & flag == 0 { line } else { self.sea.size() - 1 - line })
        };
        let (column, row) = (mirror(cell.column(), 1), mirror(cell.row(), 2));
        if self.symmetry & 4 == 0 { row * SIDE + column } else { column * SIDE + row }
    }

    fn position(&self, chart: &Chart) -> Option<Position> {
        let empty = Position::new(self.sea.size().into());
        (chart.shots().iter())
            .try_fold(empty, |position, shot| position.after(self.index(shot.at), shot.answer))
    }
}
