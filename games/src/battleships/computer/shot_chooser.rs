//! Chooses the shots of one game, at any level.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use wardroom_protocol::Level;

use super::expectation::Expectation;
use super::habits::Habits;
use super::sampler::{Puzzle, SampleBudget};
use super::symmetry::Symmetry;
use super::{density, exact, hunt, volley};
use crate::battleships::{BoardConfig, Cell, Fleet, Mark, ShotGrid};
use crate::limits::MATCHES_STUDIED;

/// Owns what aiming keeps through a game: the level, the tie-break, and what it expects.
#[derive(Clone, Debug)]
pub struct ShotChooser {
    level: Level,
    symmetry: Symmetry,
    expectation: Expectation,
    habits: Habits,
}

impl ShotChooser {
    pub fn new(level: Level, rng: &mut ChaCha8Rng) -> Self {
        let symmetry = Symmetry::numbered(rng.random_range(0..Symmetry::COUNT));
        Self { level, symmetry, expectation: Expectation::STRANGER, habits: Habits::default() }
    }

    /// For the benchmarks, which can say how the fleet was placed.
    pub fn expecting(self, expectation: Expectation) -> Self {
        Self { expectation, ..self }
    }

    /// Studies the opponent's `past` fleets for a game on `board`. Returns whether it trusts a
    /// habit.
    pub fn learn(&mut self, board: BoardConfig, past: &[(BoardConfig, Fleet)]) -> bool {
        if self.level == Level::Expert {
            let past = &past[past.len().saturating_sub(MATCHES_STUDIED as usize)..];
            self.expectation = self.expectation.after(past);
            self.habits = Habits::learn(board, past);
        }
        self.habits.any()
    }

    /// The turn's `shots` open cells.
    pub fn aim(&self, grid: &ShotGrid, shots: usize, rng: &mut ChaCha8Rng) -> Vec<Cell> {
        let scores = match self.level {
            Level::Easy => Vec::new(),
            Level::Medium => hunt::scores(grid),
            Level::Expert if let Some(cells) = self.aim_expertly(grid, shots, rng) => {
                return cells;
            }
            Level::Hard | Level::Expert => density::scores(grid),
        };
        let mut open: Vec<Cell> = grid.marked(Mark::Open).collect();
        open.shuffle(rng);
        let score =
            |cell: Cell| grid.board().index(cell).and_then(|i| scores.get(i)).unwrap_or(&0.0);
        open.sort_by(|&a, &b| score(b).total_cmp(score(a)));
        open.truncate(shots);
        open
    }

    /// `None` if no fleet explains the grid.
    fn aim_expertly(
        &self,
        grid: &ShotGrid,
        shots: usize,
        rng: &mut ChaCha8Rng,
    ) -> Option<Vec<Cell>> {
        let forecast = if let Some(forecast) = self.habits.forecast(grid, rng) {
            forecast
        } else if let Some(cell) = exact::aim(grid, self.expectation, self.symmetry) {
            return Some(vec![cell]);
        } else {
            let puzzle = Puzzle::uniform(grid)?;
            let uniform = puzzle.forecast(SampleBudget::to_aim(&puzzle), rng)?;
            uniform.corrected(&self.expectation.on(grid.board()))
        };
        Some(volley::choose(grid, &forecast, shots, self.symmetry))
    }
}
