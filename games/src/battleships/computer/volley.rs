//! Turns a forecast into shots, where there is no exact answer.
//!
//! A cell scores the chance of each placement through it, times what hitting that ship is worth. A
//! volley is chosen a shot at a time, and each shot lowers the worth of the placements that it
//! crosses, so that the next shot tests different placements.

use super::sampler::{CELLS, CellSet, Forecast, PlacementOdds, bit};
use super::symmetry::Symmetry;
use crate::battleships::{Cell, Mark, ShotGrid};

/// Finding an ordinary ship is worth 1. Hitting a wounded one brings its sinking nearer.
const WOUNDED: f64 = 3.0;
/// The shortest ship is the slowest to find, and so decides how long the game lasts.
const SHORTEST: f64 = 3.0;
/// The shortest matters less where any sinking pays: in `salvo` it takes a shot from the other
/// side, and where ships may not touch it clears the water around.
const SHORTEST_WHERE_SINKING_PAYS: f64 = 1.5;
/// The bonus for searching on the [`lattice`].
const ON_LATTICE: f64 = 1.3;
/// The share of a placement's worth that is left once the volley crosses it. It is low for an unhit
/// ship, which need only be found once, and high for a wounded one, which must be hit all over.
const FOUND_AGAIN: f64 = 0.1;
const WOUNDED_AGAIN: f64 = 0.7;

/// The best `shots` open cells. `symmetry` decides between equals.
pub fn choose(grid: &ShotGrid, forecast: &Forecast, shots: usize, symmetry: Symmetry) -> Vec<Cell> {
    let rules = grid.board().ruleset();
    let hits = CellSet::of(grid.marked(Mark::Hit));
    let shortest = grid.afloat().first().map_or(1, |class| class.length());
    let is_wounded = |placement: &PlacementOdds| placement.body.meets(hits);
    let is_shortest = |placement: &PlacementOdds| placement.ship.class.length() == shortest;
    let worth = |placement: &PlacementOdds| match (is_wounded(placement), is_shortest(placement)) {
        (true, _) => WOUNDED,
        (false, false) => 1.0,
        (false, true) if rules.is_salvo() || !rules.ships_may_touch() => {
            SHORTEST_WHERE_SINKING_PAYS
        }
        (false, true) => SHORTEST,
    };
    let mut stakes: Vec<(&PlacementOdds, f64)> =
        forecast.placements.iter().map(|each| (each, each.chance * worth(each))).collect();

    let mut open: Vec<Cell> = grid.marked(Mark::Open).collect();
    open.sort_by_key(|&cell| symmetry.turn(grid.board(), cell));
    let unfound = forecast.placements.iter().filter(|each| is_shortest(each) && !is_wounded(each));
    let lattice =
        lattice(&open, unfound.fold(CellSet::default(), |all, each| all | each.body), shortest);

    let mut volley = Vec::new();
    while volley.len() < shots {
        let mut scores = [0.0; CELLS];
        for &(placement, stake) in &stakes {
            let on_lattice = if is_wounded(placement) { stake } else { stake * ON_LATTICE };
            for bit in placement.body.iter() {
                scores[bit] += if lattice.has(bit) { on_lattice } else { stake };
            }
        }
        let score = |index: &usize| scores[bit(open[*index])];
        let Some(best) = (0..open.len()).max_by(|a, b| score(a).total_cmp(&score(b))) else {
            break;
        };
        let cell = open.remove(best);
        volley.push(cell);
        for (placement, stake) in stakes.iter_mut().filter(|(each, _)| each.body.has(bit(cell))) {
            *stake *= if is_wounded(placement) { WOUNDED_AGAIN } else { FOUND_AGAIN };
        }
    }
    volley
}

/// Every `length`-th diagonal forms a lattice that any ship of that length must cross: for 2, a
/// checkerboard. Returns the lattice with the fewest open cells among the ship's `possible_cells`.
fn lattice(open: &[Cell], possible_cells: CellSet, length: u8) -> CellSet {
    let lattices = [1, length - 1].into_iter().flat_map(|slope| {
        (0..length).map(move |phase| {
            let is_on = |cell: &Cell| (cell.column() + slope * cell.row()) % length == phase;
            CellSet::of(open.iter().copied().filter(is_on))
        })
    });
    lattices.min_by_key(|&lattice| (lattice & possible_cells).count()).unwrap_or_default()
}
