//! Random fleets, checked without `Fleet`'s own idea of what is legal.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use wardroom_games::battleships::{BoardConfig, Class, Fleet, Rules, Ruleset, Ship};

fn assert_legal(board: BoardConfig, ships: &[Ship]) {
    let classes: Vec<Class> = ships.iter().map(|ship| ship.class).collect();
    assert_eq!(classes, board.ruleset().fleet());
    let least_gap = if board.ruleset().ships_may_touch() { 1 } else { 2 };
    for (index, ship) in ships.iter().enumerate() {
        assert_eq!(ship.cells().count(), usize::from(ship.class.length()));
        for own in ship.cells() {
            assert!(own.column().max(own.row()) < board.size(), "{ships:?}");
            for other in ships[..index].iter().flat_map(|other| other.cells()) {
                let across = own.column().abs_diff(other.column());
                assert!(across.max(own.row().abs_diff(other.row())) >= least_gap, "{ships:?}");
            }
        }
    }
}

/// Tries the smallest board for one fleet in every `step`, with and without touching.
fn assert_room_for_house_fleets(step: usize) {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut fleets: Vec<Vec<u8>> = vec![Vec::new()];
    for length in 1..=5 {
        let with_more = |fleet: &Vec<u8>| {
            let more = 0..=Ruleset::MOST_SHIPS - fleet.len();
            more.map(|count| [fleet.clone(), vec![length; count]].concat()).collect::<Vec<_>>()
        };
        fleets = fleets.iter().flat_map(with_more).collect();
    }
    for lengths in fleets[1..].iter().step_by(step) {
        for touching in [true, false] {
            let rules = Ruleset::from(Rules::Classic).with_fleet(lengths).unwrap();
            let rules = rules.with_touching(touching);
            let board = BoardConfig::new(rules, *rules.sizes().start()).unwrap();
            let fleet = Fleet::new(board).completed_at_random(&mut rng);
            assert_legal(board, fleet.unwrap_or_else(|| panic!("no room on {board:?}")).ships());
        }
    }
}

#[test]
fn a_house_fleet_is_placed_at_the_first_attempt_on_its_smallest_board() {
    assert_room_for_house_fleets(397);
}

#[test]
#[ignore = "takes minutes: run it in a release build after changing the sizes or the placing"]
fn every_house_fleet_is_placed_at_the_first_attempt_on_its_smallest_board() {
    assert_room_for_house_fleets(1);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn random_fleets_are_legal_for_all_rules_and_sizes(seed: u64) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for &rules in Rules::ALL {
            for board in Ruleset::from(rules).sizes().map(|size| BoardConfig::new(rules, size).unwrap()) {
                let fleet = Fleet::random(board, &mut rng);
                assert_legal(board, fleet.ships());
                prop_assert_eq!(Fleet::whole(board, fleet.ships()), Ok(fleet));
            }
        }
    }
}

/// One ship's place, as a bit for each cell, and how many layouts use it.
struct Placement {
    cells: u64,
    layouts: u64,
}

/// Counts every way to place `ships` clear of `taken`, crediting each placement that is used.
fn enumerate(ships: &mut [Vec<Placement>], taken: u64) -> u64 {
    let Some((placements, others)) = ships.split_last_mut() else { return 1 };
    let mut total = 0;
    for placement in placements.iter_mut().filter(|placement| placement.cells & taken == 0) {
        let layouts = enumerate(others, taken | placement.cells);
        placement.layouts += layouts;
        total += layouts;
    }
    total
}

/// Pearson's chi-squared statistic, in standard deviations above its mean.
fn surprise(seen: &[f64], expected: &[f64]) -> f64 {
    let chi_squared: f64 = seen.iter().zip(expected).map(|(s, e)| (s - e).powi(2) / e).sum();
    let freedom = (seen.len() - 1) as f64;
    (chi_squared - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn random_fleets_use_each_berth_as_often_as_all_layouts_do() {
    const DRAWS: u32 = 5000;
    let board = BoardConfig::new(Rules::Classic, 6).unwrap();
    let bits = |ship: Ship| ship.cells().map(|cell| 1u64 << board.index(cell).unwrap()).sum();
    let placements =
        |&class| board.berths(class).map(|s| Placement { cells: bits(s), layouts: 0 }).collect();
    let mut exact: Vec<Vec<Placement>> = board.ruleset().fleet().iter().map(placements).collect();
    let total = enumerate(&mut exact, 0) as f64;

    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let fleets: Vec<Fleet> = (0..DRAWS).map(|_| Fleet::random(board, &mut rng)).collect();
    for (index, placements) in exact.iter().enumerate() {
        let drawn: Vec<u64> = fleets.iter().map(|fleet| bits(fleet.ships()[index])).collect();
        let count =
            |placement: &Placement| drawn.iter().filter(|&&cells| cells == placement.cells).count();
        let seen: Vec<f64> = placements.iter().map(|placement| count(placement) as f64).collect();
        let draws = f64::from(DRAWS);
        let expected: Vec<f64> =
            placements.iter().map(|b| draws * b.layouts as f64 / total).collect();
        assert!(surprise(&seen, &expected) < 4.0, "ship {index}: {seen:?}, not {expected:?}");

        // Placing ships one at a time would spread the longest evenly: there must be enough
        // draws to notice that.
        let even = vec![draws / placements.len() as f64; placements.len()];
        assert!(index + 1 < exact.len() || surprise(&even, &expected) > 8.0);
    }
}

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
