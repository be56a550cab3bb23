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
use crate::battleships::{Cell, Chart, Fleet, Mark, Sea};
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

    /// Studies the opponent's `past` fleets for a game on `sea`. Returns whether it trusts a habit.
    pub fn learn(&mut self, sea: Sea, past: &[(Sea, Fleet)]) -> bool {
        if self.level == Level::Expert {
            let past = &past[past.len().saturating_sub(MATCHES_STUDIED as usize)..];
            self.expectation = self.expectation.after(past);
            self.habits = Habits::learn(sea, past);
        }
        self.habits.any()
    }

    /// The turn's `shots` open cells.
    pub fn aim(&self, chart: &Chart, shots: usize, rng: &mut ChaCha8Rng) -> Vec<Cell> {
        let scores = match self.level {
            Level::Easy => Vec::new(),
            Level::Medium => hunt::scores(chart),
            Level::Expert if let Some(cells) = self.aim_expertly(chart, shots, rng) => {
                return cells;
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

    /// `None` if no fleet explains the chart.
    fn aim_expertly(&self, chart: &Chart, shots: usize, rng: &mut ChaCha8Rng) -> Option<Vec<Cell>> {
        let forecast = if let Some(forecast) = self.habits.forecast(chart, rng) {
            forecast
        } else if let Some(cell) = exact::aim(chart, self.expectation, self.symmetry) {
            return Some(vec![cell]);
        } else {
            let puzzle = Puzzle::uniform(chart)?;
            let uniform = puzzle.forecast(SampleBudget::to_aim(&puzzle), rng)?;
            uniform.corrected(&self.expectation.on(chart.sea()))
        };
        Some(volley::choose(chart, &forecast, shots, self.symmetry))
    }
}
