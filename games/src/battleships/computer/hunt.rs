//! `medium`: search on a checkerboard, then follow the line of hits, as most people do.

use crate::battleships::{Cell, Class, ShotGrid, Wrecks};

/// A score for every cell, row by row.
pub fn scores(grid: &ShotGrid) -> Vec<f64> {
    let loose = Wrecks::of(grid).loose;
    let may_touch = grid.board().ruleset().ships_may_touch();
    let only_boats_left = grid.afloat().iter().all(|&class| class == Class::Boat);
    let is_loose = |cell: Option<Cell>| cell.is_some_and(|cell| loose.contains(&cell));
    let score = |cell: Cell| {
        let hits_in_line = |(right, down): (i8, i8)| {
            (1..=2).take_while(|far| is_loose(cell.offset(right * far, down * far))).count()
        };
        let line = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(hits_in_line).into_iter().max();
        let at_corner =
            [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(r, d)| is_loose(cell.offset(r, d)));
        match line.unwrap_or(0) {
            _ if !may_touch && at_corner.contains(&true) => -1.0,
            0 => f64::from(only_boats_left || (cell.column() + cell.row()).is_multiple_of(2)),
            hits => 1.0 + hits as f64,
        }
    };
    grid.board().cells().map(score).collect()
}
