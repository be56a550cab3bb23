//! A belief about how the opponent places ships, from the fleets of their finished matches.
//!
//! The player is taken to have one habit or none. Each fleet is scored by every model before that
//! model is fitted to it, and Bayes' rule moves the belief. The shots of the current game move it
//! again, by the same rule.

mod model;
mod preference;
mod spacing;
#[cfg(test)]
mod tests;

use rand::rngs::ChaCha8Rng;

use super::sampler::{Forecast, Puzzle, SampleBudget};
use crate::battleships::{BoardConfig, Fleet, ShotGrid};
use model::Model;

/// The belief in each habit before any fleet is seen.
const PRIOR: f64 = 0.03;
/// The chance that a player changes their habit between two games.
const CHANGE: f64 = 0.03;
/// The chance that a player with a habit places one fleet without it.
const LAPSE: f64 = 0.05;
/// The total belief in the habits that is needed to use them at the start of a game.
const BELIEF_TO_START: f64 = 0.75;
/// During a game, the habits are ignored while their total belief is below this.
const BELIEF_TO_CONTINUE: f64 = 0.2;
/// A habit with less belief than this is not worth sampling.
const NEGLIGIBLE: f64 = 0.05;
/// Draws used to estimate the total weight of the layouts on an empty board.
const DRAWS: u32 = 200;

/// The habits that are trusted, each with the chance that the next fleet follows it.
#[derive(Clone, Debug, Default)]
pub struct Habits {
    trusted: Vec<(Model, f64)>,
}

impl Habits {
    /// What `past` fleets, oldest first, say about the next one on `board`.
    pub fn learn(board: BoardConfig, past: &[(BoardConfig, Fleet)]) -> Self {
        let mut beliefs = Model::all().map(|model| (model, PRIOR));
        let is_whole =
            |(board, fleet): &&(BoardConfig, Fleet)| Fleet::whole(*board, fleet.ships()).is_ok();
        for (board, fleet) in past.iter().filter(is_whole) {
            // Likelihoods are relative to uniform placing, so having no habit scores 1.
            let mut total = 1.0 - beliefs.iter().map(|(_, belief)| belief).sum::<f64>();
            for (model, belief) in &mut beliefs {
                *belief *= LAPSE + (1.0 - LAPSE) * model.observe(*board, fleet);
                total += *belief;
            }
            for (_, belief) in &mut beliefs {
                *belief = (1.0 - CHANGE) * *belief / total + CHANGE * PRIOR;
            }
        }
        let trusted: Vec<(Model, f64)> = (beliefs.into_iter())
            .filter(|(model, belief)| *belief >= NEGLIGIBLE && model.applies(board))
            .map(|(model, belief)| (model, belief * (1.0 - LAPSE)))
            .collect();
        let belief: f64 = trusted.iter().map(|(_, belief)| belief).sum();
        if belief >= BELIEF_TO_START { Self { trusted } } else { Self::default() }
    }

    pub fn any(&self) -> bool {
        !self.trusted.is_empty()
    }

    /// The models' forecasts, mixed by belief given the grid. `None` if no habit is trusted or
    /// the grid makes them unlikely. `rng` is used only if one is trusted.
    pub fn forecast(&self, grid: &ShotGrid, rng: &mut ChaCha8Rng) -> Option<Forecast> {
        let mut parts: Vec<(Forecast, f64)> = (self.trusted.iter())
            .filter_map(|(model, belief)| weigh(grid, *belief, |grid| model.puzzle(grid), rng))
            .collect();
        if parts.is_empty() {
            return None;
        }
        let habitual: f64 = parts.iter().map(|(_, belief)| belief).sum();
        let no_habit = 1.0 - self.trusted.iter().map(|(_, belief)| belief).sum::<f64>();
        parts.extend(weigh(grid, no_habit, Puzzle::uniform, rng));
        let total: f64 = parts.iter().map(|(_, belief)| belief).sum();
        let mut mixed = Forecast::default();
        for (mut part, belief) in parts {
            part.placements.iter_mut().for_each(|placement| placement.chance *= belief / total);
            mixed.placements.append(&mut part.placements);
        }
        (habitual >= BELIEF_TO_CONTINUE * total).then_some(mixed)
    }
}

/// A model's forecast, and `belief` times its chance of the grid: the weight of the layouts that
/// agree with the grid over the weight of all.
fn weigh(
    grid: &ShotGrid,
    belief: f64,
    puzzle: impl Fn(&ShotGrid) -> Option<Puzzle>,
    rng: &mut ChaCha8Rng,
) -> Option<(Forecast, f64)> {
    let now = puzzle(grid)?;
    let (forecast, agreeing) = now.sample(SampleBudget::to_aim(&now), rng)?;
    let all = puzzle(&ShotGrid::new(grid.board()))?.weigh(DRAWS, rng);
    (all > 0.0).then(|| (forecast, belief * agreeing / all))
}
