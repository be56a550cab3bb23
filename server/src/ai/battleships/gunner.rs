//! Chooses the shots of one game, at any level.

use rand::{RngExt, rngs::ChaCha8Rng, seq::SliceRandom};
use wardroom_protocol::battleships::{Cell, Chart, Mark};

use super::{density, exact, hunt};
use crate::ai::Level;

#[derive(Clone, Debug)]
pub struct Gunner {
    level: Level,
    /// Which of the board's eight symmetries this game is seen through.
    symmetry: u8,
}

impl Gunner {
    pub fn new(level: Level, rng: &mut ChaCha8Rng) -> Self {
        Self { level, symmetry: rng.random_range(0..8) }
    }

    /// The turn's `shots` open cells.
    pub fn aim(&self, chart: &Chart, shots: usize, rng: &mut ChaCha8Rng) -> Vec<Cell> {
        let scores = match self.level {
            Level::Easy => Vec::new(),
            Level::Medium => hunt::scores(chart),
            Level::Expert if let Some(cell) = exact::aim(chart, self.symmetry) => {
                return vec![cell];
            }
            Level::Hard | Level::Expert => density::scores(chart),
        };
        let mut open: Vec<Cell> = chart.marked(Mark::Open).collect();
        open.shuffle(rng);
        let score =
            |cell: Cell| chart.sea().index(cell).and_then(|i| scores.get(i)).unwrap_or(&0.0);
        open.sort_by(|&a, &b| score(b).total_cmp(score(a)));
        open.truncate(shots);
        open
    }
}
