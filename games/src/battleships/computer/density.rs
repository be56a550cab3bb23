//! `hard`: count each ship's possible places on its own, and fire where most of them cross.

use crate::battleships::{Cell, Mark, Ship, ShotGrid, Wrecks};

/// How many times likelier a place becomes for each unexplained hit that it covers.
const HIT_WEIGHT: f64 = 30.0;

/// A score for every cell, row by row.
pub fn scores(grid: &ShotGrid) -> Vec<f64> {
    let board = grid.board();
    let hits = Wrecks::of(grid);
    let is_free = |cell: Cell| grid.mark(cell) == Mark::Open || hits.loose.contains(&cell);
    let grazes_a_hit = |ship: Ship| {
        let grazes = |&hit: &Cell| !ship.covers(hit) && ship.cells().any(|cell| cell.touches(hit));
        !board.ruleset().ships_may_touch() && hits.loose.iter().chain(&hits.cells).any(grazes)
    };
    let mut scores = vec![0.0; board.cells().count()];
    for ship in grid.afloat().into_iter().flat_map(|class| board.berths(class)) {
        if ship.cells().all(is_free) && !grazes_a_hit(ship) {
            let explained = ship.cells().filter(|&cell| grid.mark(cell) == Mark::Hit).count();
            for index in ship.cells().filter_map(|cell| board.index(cell)) {
                scores[index] += HIT_WEIGHT.powi(explained as i32);
            }
        }
    }
    scores
}
