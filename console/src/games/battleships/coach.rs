//! The expert, working for the player: the odds of a position, and reviews of a finished match.

use std::collections::VecDeque;

use wardroom_games::battleships::coach::{Advice, Placer, advise};
use wardroom_games::battleships::{Answer, Cell, Mark, Shot, ShotGrid};
use wardroom_protocol::{Code, Refusal};

use crate::error::not_now;
use crate::view::battleships::{Board, Odds, Review, ReviewedShot};
use crate::view::{Side, Sides};

const COSTLIEST: usize = 3;
/// A smaller gap in the odds is no real mistake.
const SMALLEST_COST: f64 = 0.05;

/// The odds for a turn of `shots` shots.
pub fn hint(grid: &ShotGrid, shots: usize) -> Result<Box<Odds>, Refusal> {
    match advise(Placer::Random, grid, shots) {
        Some(advice) => Ok(odds(grid, &advice, advice.best())),
        None => Err(Code::Impossible.refuse("No fleet can explain the answers so far.")),
    }
}

pub fn odds(grid: &ShotGrid, advice: &Advice, best: &[Cell]) -> Box<Odds> {
    let with_odds = |cell: Cell| (cell, advice.odds(cell));
    let mut cells: Vec<(Cell, f64)> = grid.marked(Mark::Open).map(with_odds).collect();
    cells.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    Box::new(Odds {
        size: grid.board().size(),
        board: Board::new(grid, None),
        cells,
        best: best.iter().copied().map(with_odds).collect(),
    })
}

/// Reviews the shots of one side, a turn at a time.
pub struct Reviewer {
    side: Side,
    grids: Sides<ShotGrid>,
    /// How many shots each turn that is left had.
    volley_sizes: VecDeque<usize>,
    /// The position before the next of those turns.
    grid: ShotGrid,
    shots: Vec<ReviewedShot>,
    blind_expected_hits: f64,
}

impl Reviewer {
    pub fn new(side: Side, grids: Sides<ShotGrid>, volley_sizes: &[u8]) -> Self {
        Self {
            side,
            grid: ShotGrid::new(grids[side].board()),
            grids,
            volley_sizes: volley_sizes.iter().map(|&size| size.into()).collect(),
            shots: Vec::new(),
            blind_expected_hits: 0.0,
        }
    }

    /// Weighs one turn. Returns the review once there is none left.
    pub fn step(&mut self) -> Option<Result<Box<Review>, Refusal>> {
        let done = self.shots.len();
        // Only a lying server can give answers that no fleet explains.
        if let Some(size) = self.volley_sizes.pop_front()
            && let Some(volley) = self.grids[self.side].shots().get(done..done + size)
            && let Some(advice) = advise(Placer::Random, &self.grid, size)
        {
            self.blind_expected_hits += mean_odds(&self.grid, &advice) * size as f64;
            self.shots.extend(review_volley(volley, &advice, done + 1));
            volley.iter().for_each(|&shot| self.grid.record(shot));
            return None;
        }
        Some(self.sum_up())
    }

    fn sum_up(&self) -> Result<Box<Review>, Refusal> {
        let shots = self.shots.clone();
        if shots.is_empty() {
            return Err(not_now("There are no shots to review."));
        }
        let hits = shots.iter().filter(|shot| shot.is_hit).count();
        let expected_hits = shots.iter().map(|shot| shot.odds).sum();
        Ok(Box::new(Review {
            side: self.side,
            costliest: costliest(&shots),
            hits,
            expected_hits,
            best_expected_hits: shots.iter().map(|shot| shot.best_odds).sum(),
            blind_expected_hits: self.blind_expected_hits,
            luck: hits as f64 - expected_hits,
            progress: Sides::from_fn(|side| running_hits(&self.grids[side])),
            hits_to_win: self.grid.board().ruleset().hits_to_win(),
            board: Board::new(&self.grid, None),
            size: self.grid.board().size(),
            shots,
        }))
    }
}

/// Sets each shot that the expert would not have fired against one that it would.
fn review_volley(volley: &[Shot], advice: &Advice, first_number: usize) -> Vec<ReviewedShot> {
    let was_fired = |cell: Cell| volley.iter().any(|shot| shot.at == cell);
    let mut passed_over = advice.best().iter().copied().filter(|&cell| !was_fired(cell));
    let mut reviewed = Vec::new();
    for (shot, number) in volley.iter().zip(first_number..) {
        let odds = advice.odds(shot.at);
        let rival = if advice.best().contains(&shot.at) { None } else { passed_over.next() };
        let best = rival.filter(|&cell| advice.odds(cell) > odds).unwrap_or(shot.at);
        let is_hit = shot.answer != Answer::Miss;
        let best_odds = advice.odds(best);
        reviewed.push(ReviewedShot { number, at: shot.at, is_hit, odds, best, best_odds });
    }
    reviewed
}

fn mean_odds(grid: &ShotGrid, advice: &Advice) -> f64 {
    let open = grid.marked(Mark::Open);
    open.clone().map(|cell| advice.odds(cell)).sum::<f64>() / open.count() as f64
}

fn costliest(shots: &[ReviewedShot]) -> Vec<ReviewedShot> {
    let cost = |shot: &ReviewedShot| shot.best_odds - shot.odds;
    let mut costly: Vec<ReviewedShot> =
        shots.iter().copied().filter(|shot| cost(shot) >= SMALLEST_COST).collect();
    costly.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
    costly.truncate(COSTLIEST);
    costly
}

fn running_hits(grid: &ShotGrid) -> Vec<usize> {
    let count = |hits: &mut usize, shot: &Shot| {
        *hits += usize::from(shot.answer != Answer::Miss);
        Some(*hits)
    };
    grid.shots().iter().scan(0, count).collect()
}
