use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::battleships::computer::{Expectation, exact};
use crate::battleships::{Answer, BoardConfig, Cell, Class, Fleet, Rules, Ship, Shot, ShotGrid};

const THOROUGH: SampleBudget = SampleBudget { effective: 4_000, draws: 40_000 };

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Shots at random cells of a random fleet, each answer a random lie with the chance `lies`.
fn scattered(board: BoardConfig, shots: usize, lies: f64, rng: &mut ChaCha8Rng) -> ShotGrid {
    let fleet = Fleet::random(board, rng);
    let mut cells: Vec<Cell> = board.cells().collect();
    cells.shuffle(rng);
    let mut grid = ShotGrid::new(board);
    for at in cells.into_iter().take(shots) {
        let any = [Answer::Miss, Answer::Hit, Answer::Sunk(Class::ALL[rng.random_range(0..6)])];
        let lie = rng.random_bool(lies).then(|| any[rng.random_range(0..3)]);
        grid.record(Shot { at, answer: lie.unwrap_or_else(|| fleet.answer(at, &grid)) });
    }
    grid
}

fn grid_of(rules: Rules, size: u8, shots: &[(&str, Answer)]) -> ShotGrid {
    let mut grid = ShotGrid::new(BoardConfig::new(rules, size).unwrap());
    for &(at, answer) in shots {
        grid.record(Shot { at: at.parse().unwrap(), answer });
    }
    grid
}

/// The layouts found, or `None` with proof that there is none.
fn decide(grid: &ShotGrid) -> Option<Vec<Vec<Ship>>> {
    let puzzle = Puzzle::uniform(grid)?;
    let ships =
        |layout: &layout::Layout| layout.placements().map(|i| puzzle.placements[i].ship).collect();
    match search::search(&puzzle) {
        SearchResult::Found(layouts) => Some(layouts.iter().map(ships).collect()),
        SearchResult::Impossible => None,
        SearchResult::Undecided => panic!("undecided: {:?}", grid.shots()),
    }
}

fn assert_explains(ships: &[Ship], grid: &ShotGrid) {
    let fleet = Fleet::whole(grid.board(), ships).unwrap();
    let mut replayed = ShotGrid::new(grid.board());
    for &Shot { at, .. } in grid.shots() {
        replayed.record(Shot { at, answer: fleet.answer(at, &replayed) });
    }
    assert_eq!(&replayed, grid);
}

#[test]
fn odds_and_layout_counts_match_the_exact_posterior() {
    for seed in 0..24 {
        let size = [6, 8, 10][seed % 3];
        let board = BoardConfig::new(Rules::Classic, size).unwrap();
        let mut rng = rng(seed as u64);
        let grid = scattered(board, board.cells().count() * seed / 28, 0.0, &mut rng);
        let exact = exact::posterior(&grid, &Expectation::UNIFORM.on(grid.board())).unwrap();
        let (forecast, layouts) =
            Puzzle::uniform(&grid).unwrap().sample(THOROUGH, &mut rng).unwrap();
        assert!((layouts / exact.layouts as f64 - 1.0).abs() < 0.06, "seed {seed}");
        for (sampled, exact) in forecast.odds(&grid).into_iter().zip(exact.odds) {
            assert!((sampled - exact).abs() < 0.035, "seed {seed}: {sampled}, not {exact}");
            assert!(exact > 0.0 || sampled == 0.0, "seed {seed}");
        }
    }
}

#[test]
fn russian_odds_match_fleets_drawn_uniformly() {
    let (grid, mut rng) = (grid_of(Rules::Russian, 16, &[("A2", Answer::Miss)]), rng(1));
    let board = grid.board();
    let fleets: Vec<Fleet> = std::iter::repeat_with(|| Fleet::random(board, &mut rng))
        .filter(|fleet| fleet.ship_at(grid.shots()[0].at).is_none())
        .take(1_500)
        .collect();
    let odds = Puzzle::uniform(&grid).unwrap().forecast(THOROUGH, &mut rng).unwrap().odds(&grid);
    for (cell, sampled) in board.cells().zip(odds) {
        let seen = fleets.iter().filter(|fleet| fleet.ship_at(cell).is_some()).count();
        assert!((sampled - seen as f64 / 1_500.0).abs() < 0.03, "{cell}");
    }
}

#[test]
fn every_layout_drawn_gives_the_same_answers_in_the_same_order() {
    for &rules in Rules::ALL {
        for size in rules.sizes() {
            let (board, mut rng) = (BoardConfig::new(rules, size).unwrap(), rng(size.into()));
            let grid = scattered(board, board.cells().count() * 2 / 3, 0.0, &mut rng);
            let puzzle = Puzzle::uniform(&grid).unwrap();
            let drawn = (0..5_000).filter_map(|_| puzzle.draw_ships(&mut rng)).take(10);
            assert_eq!(drawn.inspect(|ships| assert_explains(ships, &grid)).count(), 10);
        }
    }
}

#[test]
fn search_agrees_with_the_exact_count_on_charts_with_lies() {
    let mut impossible = 0;
    for seed in 0..300 {
        let mut rng = rng(seed);
        let board = BoardConfig::new(Rules::Classic, rng.random_range(6..=8)).unwrap();
        let grid = scattered(board, rng.random_range(15..50), 0.06, &mut rng);
        let fits =
            exact::posterior(&grid, &Expectation::UNIFORM.on(grid.board())).unwrap().layouts > 0;
        assert_eq!(decide(&grid).is_some(), fits, "seed {seed}");
        impossible += usize::from(!fits);
    }
    assert!((50..250).contains(&impossible), "{impossible}");
}

#[test]
fn search_decides_charts_on_all_rules_and_sizes() {
    for seed in 0..400 {
        let mut rng = rng(seed);
        let rules = Rules::ALL[rng.random_range(0..3)];
        let board = BoardConfig::new(rules, rng.random_range(rules.sizes())).unwrap();
        let lies = [0.0, 0.02, 0.5][seed as usize % 3];
        let grid = scattered(board, rng.random_range(0..=board.cells().count()), lies, &mut rng);
        match decide(&grid) {
            Some(layouts) => assert_explains(&layouts[0], &grid),
            None => assert!(lies > 0.0, "seed {seed}"),
        }
    }
}

#[test]
fn search_finds_where_a_run_of_misses_leaves_no_room() {
    for seed in 0..12 {
        let mut grid = grid_of(Rules::Russian, 10, &[]);
        let mut cells: Vec<Cell> = grid.board().cells().collect();
        if seed > 0 {
            cells.shuffle(&mut rng(seed));
        }
        let is_refuted = cells.into_iter().any(|at| {
            grid.record(Shot { at, answer: Answer::Miss });
            grid.shots().len() > 40 && decide(&grid).is_none()
        });
        assert!(is_refuted);
    }
}

#[test]
fn a_wreck_lies_only_on_earlier_hits() {
    let (hit, sunk) = (("A1", Answer::Hit), ("B1", Answer::Sunk(Class::Destroyer)));
    assert!(decide(&grid_of(Rules::Classic, 12, &[hit, sunk])).is_some());
    assert!(decide(&grid_of(Rules::Classic, 12, &[sunk, hit])).is_none());
}

#[test]
fn a_ship_hit_all_over_cannot_be_afloat() {
    let shots = [("A2", Answer::Miss), ("B1", Answer::Miss)];
    let with = |answer| grid_of(Rules::Russian, 10, &[shots[0], shots[1], ("A1", answer)]);
    assert!(decide(&with(Answer::Sunk(Class::Boat))).is_some());
    assert!(decide(&with(Answer::Hit)).is_none());
}
