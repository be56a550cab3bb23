use rand::SeedableRng;
use wardroom_protocol::Level;

use super::*;
use crate::battleships::computer::sampler::Gap;
use crate::battleships::computer::{ShotChooser, rim};
use crate::battleships::{Answer, Mark, Rules, Shot};

/// Too large for the exact count, so that shots are quick.
fn board() -> BoardConfig {
    BoardConfig::new(Rules::Classic, 11).unwrap()
}

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn drawn(board: BoardConfig, puzzle: Option<Puzzle>, rng: &mut ChaCha8Rng) -> (BoardConfig, Fleet) {
    let puzzle = puzzle.unwrap();
    let ships = (0..1_000).find_map(|_| puzzle.draw_ships(rng)).unwrap();
    (board, Fleet::whole(board, &ships).unwrap())
}

fn on_rim(board: BoardConfig, rng: &mut ChaCha8Rng) -> (BoardConfig, Fleet) {
    let weight = |ship| f64::from(rim::lies_on_rim(board, ship));
    drawn(board, Puzzle::new(&ShotGrid::new(board), Gap::None, weight), rng)
}

fn five(mut fleet: impl FnMut() -> (BoardConfig, Fleet)) -> Vec<(BoardConfig, Fleet)> {
    (0..5).map(|_| fleet()).collect()
}

fn play(past: &[(BoardConfig, Fleet)], fleet: &Fleet) -> ShotGrid {
    let mut rng = rng(0);
    let mut chooser = ShotChooser::new(Level::Expert, &mut rng);
    chooser.learn(board(), past);
    let mut grid = ShotGrid::new(board());
    while !grid.afloat().is_empty() {
        let at = chooser.aim(&grid, 1, &mut rng)[0];
        assert_eq!(grid.mark(at), Mark::Open);
        grid.record(Shot { at, answer: fleet.answer(at, &grid) });
    }
    grid
}

#[test]
fn uniform_fleets_are_seldom_taken_for_a_habit() {
    let mut rng = rng(1);
    let mut history = || five(|| (board(), Fleet::random(board(), &mut rng)));
    assert!((0..200).filter(|_| Habits::learn(board(), &history()).any()).count() <= 4);
}

#[test]
fn a_reused_fleet_is_sunk_with_hardly_a_miss() {
    let fleet = Fleet::random(board(), &mut rng(3));
    assert!(play(&five(|| (board(), fleet.clone())), &fleet).shots().len() <= 19);
}

#[test]
fn liking_the_rim_carries_over_to_other_boards_but_places_do_not() {
    let (russian, mut rng) = (BoardConfig::new(Rules::Russian, 14).unwrap(), rng(4));
    assert!(Habits::learn(russian, &five(|| on_rim(board(), &mut rng))).any());
    let fleet = Fleet::random(board(), &mut rng);
    let reused = five(|| (board(), fleet.clone()));
    assert!(Habits::learn(BoardConfig::new(Rules::Salvo, 11).unwrap(), &reused).any());
    assert!(!Habits::learn(russian, &reused).any());
}

#[test]
fn never_touching_is_a_habit_only_where_ships_may_touch() {
    let mut rng = rng(5);
    let mut apart =
        |board| drawn(board, Puzzle::new(&ShotGrid::new(board), Gap::AllRound, |_| 1.0), &mut rng);
    assert!(Habits::learn(board(), &five(|| apart(board()))).any());
    let russian = BoardConfig::new(Rules::Russian, 11).unwrap();
    assert!(!Habits::learn(board(), &five(|| apart(russian))).any());
}

#[test]
fn a_dropped_habit_is_set_aside_during_the_game_and_then_forgotten() {
    let mut rng = rng(6);
    let habitual = Fleet::random(board(), &mut rng);
    let mut past = five(|| (board(), habitual.clone()));
    let habits = Habits::learn(board(), &past);
    let mut grid = ShotGrid::new(board());
    assert!(habits.forecast(&grid, &mut rng).is_some());
    for ship in habitual.ships() {
        grid.record(Shot { at: ship.at, answer: Answer::Miss });
    }
    assert!(habits.forecast(&grid, &mut rng).is_none());
    past.push((board(), Fleet::random(board(), &mut rng)));
    assert!(!Habits::learn(board(), &past).any());
}

#[test]
fn only_the_expert_learns_and_only_from_whole_fleets() {
    let mut rng = rng(7);
    let past = five(|| on_rim(board(), &mut rng));
    for &level in Level::ALL {
        assert_eq!(ShotChooser::new(level, &mut rng).learn(board(), &past), level == Level::Expert);
    }
    assert!(!Habits::learn(board(), &five(|| (board(), Fleet::new(board())))).any());
}

#[test]
fn the_table_of_spaced_layouts_matches_the_sampler() {
    let mut rng = rng(8);
    for size in Rules::Classic.sizes() {
        let board = BoardConfig::new(Rules::Classic, size).unwrap();
        let mut count =
            |gap| Puzzle::new(&ShotGrid::new(board), gap, |_| 1.0).unwrap().weigh(3_000, &mut rng);
        let all = count(Gap::None);
        for gap in [Gap::Sides, Gap::AllRound] {
            let (sampled, listed) = (count(gap) / all, spacing::spaced_share(board, gap));
            assert!((sampled - listed).abs() < 0.05 * listed + 0.0005, "{size} {gap:?}: {sampled}");
        }
    }
}
