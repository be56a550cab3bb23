use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::board::{CellSet, PlacementSet, bit, corner, members};
use super::cover::Cover;
use super::*;
use crate::battleships::{Answer, Class, Fleet, Ship, Shot};

fn posterior(grid: &ShotGrid) -> Option<Posterior> {
    super::posterior(grid, &Expectation::UNIFORM.on(grid.board()))
}

fn aim(grid: &ShotGrid, symmetry: Symmetry) -> Option<Cell> {
    super::aim(grid, Expectation::UNIFORM, symmetry)
}

fn classic(size: u8) -> BoardConfig {
    BoardConfig::new(Rules::Classic, size).unwrap()
}

fn grid_of(size: u8, shots: &[(&str, Answer)]) -> ShotGrid {
    let mut grid = ShotGrid::new(classic(size));
    for &(at, answer) in shots {
        grid.record(Shot { at: at.parse().unwrap(), answer });
    }
    grid
}

fn fire(grid: &mut ShotGrid, fleet: &Fleet, at: Cell) {
    grid.record(Shot { at, answer: fleet.answer(at, grid) });
}

fn random_open_cell(grid: &ShotGrid, rng: &mut ChaCha8Rng) -> Cell {
    *grid.marked(Mark::Open).collect::<Vec<_>>().choose(rng).unwrap()
}

/// Whether `ship` would have given the grid's answer to each shot at it.
fn answers_alike(ship: Ship, grid: &ShotGrid) -> bool {
    let mut left = ship.class.length();
    grid.shots().iter().filter(|shot| ship.covers(shot.at)).all(|shot| {
        left -= 1;
        shot.answer == if left == 0 { Answer::Sunk(ship.class) } else { Answer::Hit }
    })
}

/// The cells of every layout that fits, found by trying them all.
fn brute_force(grid: &ShotGrid) -> Vec<CellSet> {
    let board = grid.board();
    let cell_bit = |cell: Cell| bit(board.index(cell).unwrap());
    let mut layouts = vec![0];
    for &class in board.ruleset().fleet().iter().rev() {
        let fitting = board.berths(class).filter(|&ship| answers_alike(ship, grid));
        let placements: Vec<CellSet> =
            fitting.map(|ship| ship.cells().map(cell_bit).sum()).collect();
        let grown = |taken: CellSet| {
            placements
                .iter()
                .filter(move |&placement| placement & taken == 0)
                .map(move |placement| placement | taken)
        };
        layouts = layouts.into_iter().flat_map(grown).collect();
    }
    let hits: CellSet = grid.marked(Mark::Hit).map(cell_bit).sum();
    layouts.retain(|layout| layout & hits == hits);
    layouts
}

fn assert_matches_brute_force(grid: &ShotGrid) {
    let (layouts, found) = (brute_force(grid), posterior(grid).unwrap());
    assert_eq!(found.layouts, layouts.len() as u64, "{grid:?}");
    for (cell, odds) in found.odds.into_iter().enumerate() {
        let occupied = layouts.iter().filter(|&layout| layout & bit(cell) != 0).count();
        assert_eq!(odds, occupied as f64 / layouts.len().max(1) as f64, "{cell} in {grid:?}");
    }
}

#[test]
fn empty_boards_have_the_known_numbers_of_layouts() {
    assert_eq!(
        [5, 6, 7, 8, 9, 10].map(|size| Tally::of(&Position::new(size)).layouts),
        [80_848, 6_687_136, 124_757_096, 1_142_253_520, 6_788_392_256, 30_093_975_536]
    );
}

#[test]
fn counts_and_odds_match_brute_force_in_mid_game() {
    for seed in 0..60 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let size = 6 + seed as u8 % 5;
        let fleet = Fleet::random(classic(size), &mut rng);
        let mut grid = ShotGrid::new(classic(size));
        // Enough shots to leave few layouts to try.
        for _ in 0..size * size - rng.random_range(16..26) - 3 * (size - 6) {
            let at = random_open_cell(&grid, &mut rng);
            fire(&mut grid, &fleet, at);
        }
        assert_matches_brute_force(&grid);
    }
}

#[test]
fn counts_and_odds_match_brute_force_with_most_ships_hidden() {
    let mut shots = ["A1", "C2", "E3", "B4", "D5", "F6"].map(|at| (at, Answer::Miss)).to_vec();
    assert_matches_brute_force(&grid_of(6, &shots));
    shots.extend([("C3", Answer::Hit), ("C4", Answer::Hit)]);
    assert_matches_brute_force(&grid_of(6, &shots));
}

#[test]
fn a_wreck_lies_only_on_hits_made_before_it_sank() {
    let (left, right) = (("A1", Answer::Hit), ("C1", Answer::Hit));
    let sinking = ("B1", Answer::Sunk(Class::Destroyer));
    let odds_at_a2 = |shots: &[_]| posterior(&grid_of(6, shots)).unwrap().odds[6];
    assert_eq!(odds_at_a2(&[right, sinking, left]), 1.0);
    assert!(odds_at_a2(&[right, left, sinking]) < 1.0);
}

#[test]
fn impossible_charts_have_no_layouts_and_no_best_shot() {
    let (hit, miss, sunk) = (Answer::Hit, Answer::Miss, Answer::Sunk(Class::Destroyer));
    for shots in [
        &[("A1", sunk)][..],
        &[("A1", Answer::Sunk(Class::Boat))],
        &[("A1", hit), ("A2", miss), ("B1", miss)],
        &[("A1", hit), ("A2", sunk), ("C1", hit), ("C2", sunk)],
        // A destroyer here would have sunk.
        &[("A1", hit), ("B1", hit), ("C1", miss), ("A2", miss), ("B2", miss)],
    ] {
        let grid = grid_of(8, shots);
        let found = posterior(&grid).unwrap();
        assert_eq!((found.layouts, found.odds), (0, vec![0.0; 64]), "{shots:?}");
        assert_eq!(aim(&grid, Symmetry::default()), None, "{shots:?}");
    }
}

#[test]
fn made_up_answers_get_a_shot_exactly_while_a_layout_fits() {
    for seed in 0..40 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut grid = ShotGrid::new(classic(6));
        for shot in 0..36 {
            let answer = match rng.random_range(0..20) {
                0 => Answer::Sunk(*Class::ALL.choose(&mut rng).unwrap()),
                1..10 => Answer::Hit,
                _ => Answer::Miss,
            };
            grid.record(Shot { at: random_open_cell(&grid, &mut rng), answer });
            // Earlier grids take longer to count, and nearly all of them are possible.
            if shot < 12 {
                continue;
            }
            let is_playable = posterior(&grid).unwrap().layouts > 0 && !grid.afloat().is_empty();
            assert_eq!(
                aim(&grid, Symmetry::numbered(seed as u8)).is_some(),
                is_playable,
                "{grid:?}"
            );
        }
    }
}

#[test]
fn other_fleets_and_larger_boards_are_declined() {
    let empty = |rules, size| ShotGrid::new(BoardConfig::new(rules, size).unwrap());
    for grid in [empty(Rules::Classic, 11), empty(Rules::Russian, 10)] {
        assert!(posterior(&grid).is_none() && aim(&grid, Symmetry::default()).is_none());
    }
    let salvo = empty(Rules::Salvo, 6);
    assert!(posterior(&salvo).is_some() && aim(&salvo, Symmetry::default()).is_none());
}

#[test]
fn every_symmetry_sinks_the_fleet_and_the_cache_changes_no_shot() {
    for number in 0..Symmetry::COUNT {
        let (board, symmetry) = (classic(6), Symmetry::numbered(number));
        let fleet = Fleet::random(board, &mut ChaCha8Rng::seed_from_u64(number.into()));
        let (orientation, mut grid) = (Orientation { board, symmetry }, ShotGrid::new(board));
        while let Some(at) = aim(&grid, symmetry) {
            assert_eq!(grid.mark(at), Mark::Open);
            let uncached = choose(&orientation.position(&grid).unwrap(), Expectation::UNIFORM);
            assert_eq!(uncached, Some(orientation.index(at)));
            if number == 0 {
                assert_eq!(posterior(&grid).unwrap().best, Some(at));
            }
            fire(&mut grid, &fleet, at);
        }
        assert_eq!(grid.afloat(), []);
    }
}

#[test]
fn lookahead_splits_a_strip_rather_than_start_at_its_end() {
    // Only the destroyer is left, on cells 0 to 4.
    let mut position = Position::new(6);
    for (row, &class) in Rules::Classic.fleet().iter().enumerate().skip(1) {
        for column in (0..usize::from(class.length())).rev() {
            let answer = if column == 0 { Answer::Sunk(class) } else { Answer::Hit };
            position = position.after(row * SIDE + column, answer).unwrap();
        }
    }
    position.open = corner(5, 1);
    let prior = Expectation::UNIFORM.on(classic(6));
    assert_eq!(endgame::best_of(&position, &prior, &[0, 1]), Some(1));
}

#[test]
fn the_cover_is_the_union_of_the_smallest_sets_that_meet_every_placement() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..100 {
        let room = corner(4, 4) & (rng.random::<CellSet>() | rng.random::<CellSet>());
        let water = members(room).nth(rng.random_range(0..4)).unwrap();
        let mut cover = Cover::new(PlacementSet::within(room, 2));
        cover.remove(water);

        let room = room & !bit(water);
        let subsets = std::iter::successors(Some(room), |&set| Some(set.checked_sub(1)? & room));
        let covers: Vec<CellSet> =
            subsets.filter(|set| PlacementSet::within(room & !set, 2).count() == 0).collect();
        let least = covers.iter().map(|set| set.count_ones()).min();
        let smallest = covers.iter().filter(|set| Some(set.count_ones()) == least);
        assert_eq!(cover.cells(), smallest.fold(0, |all, set| all | set));
    }
}
