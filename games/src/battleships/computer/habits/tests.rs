use rand::SeedableRng;
use wardroom_protocol::Level;

use super::*;
use crate::battleships::computer::sampler::Gap;
use crate::battleships::computer::{ShotChooser, rim};
use crate::battleships::{Answer, Mark, Rules, Shot};

/// Too large for the exact count, so that shots are quick.
fn sea() -> Sea {
    Sea::new(Rules::Classic, 11).unwrap()
}

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn drawn(sea: Sea, puzzle: Option<Puzzle>, rng: &mut ChaCha8Rng) -> (Sea, Fleet) {
    let puzzle = puzzle.unwrap();
    let ships = (0..1_000).find_map(|_| puzzle.draw_ships(rng)).unwrap();
    (sea, Fleet::whole(sea, &ships).unwrap())
}

fn on_rim(sea: Sea, rng: &mut ChaCha8Rng) -> (Sea, Fleet) {
    let weight = |ship| f64::from(rim::lies_on_rim(sea, ship));
    drawn(sea, Puzzle::new(&Chart::new(sea), Gap::None, weight), rng)
}

fn five(mut fleet: impl FnMut() -> (Sea, Fleet)) -> Vec<(Sea, Fleet)> {
    (0..5).map(|_| fleet()).collect()
}

fn play(past: &[(Sea, Fleet)], fleet: &Fleet) -> Chart {
    let mut rng = rng(0);
    let mut chooser = ShotChooser::new(Level::Expert, &mut rng);
    chooser.learn(sea(), past);
    let mut chart = Chart::new(sea());
    while !chart.afloat().is_empty() {
        let at = chooser.aim(&chart, 1, &mut rng)[0];
        assert_eq!(chart.mark(at), Mark::Open);
        chart.record(Shot { at, answer: fleet.answer(at, &chart) });
    }
    chart
}

#[test]
fn uniform_fleets_are_seldom_taken_for_a_habit() {
    let mut rng = rng(1);
    let mut history = || five(|| (sea(), Fleet::random(sea(), &mut rng)));
    assert!((0..200).filter(|_| Habits::learn(sea(), &history()).any()).count() <= 4);
}

#[test]
fn a_reused_fleet_is_sunk_with_hardly_a_miss() {
    let fleet = Fleet::random(sea(), &mut rng(3));
    assert!(play(&five(|| (sea(), fleet.clone())), &fleet).shots().len() <= 19);
}

#[test]
fn liking_the_rim_carries_over_to_other_boards_but_places_do_not() {
    let (russian, mut rng) = (Sea::new(Rules::Russian, 14).unwrap(), rng(4));
    assert!(Habits::learn(russian, &five(|| on_rim(sea(), &mut rng))).any());
    let fleet = Fleet::random(sea(), &mut rng);
    let reused = five(|| (sea(), fleet.clone()));
    assert!(Habits::learn(Sea::new(Rules::Salvo, 11).unwrap(), &reused).any());
    assert!(!Habits::learn(russian, &reused).any());
}

#[test]
fn never_touching_is_a_habit_only_where_ships_may_touch() {
    let mut rng = rng(5);
    let mut apart =
        |sea| drawn(sea, Puzzle::new(&Chart::new(sea), Gap::AllRound, |_| 1.0), &mut rng);
    assert!(Habits::learn(sea(), &five(|| apart(sea()))).any());
    let russian = Sea::new(Rules::Russian, 11).unwrap();
    assert!(!Habits::learn(sea(), &five(|| apart(russian))).any());
}

#[test]
fn a_dropped_habit_is_set_aside_during_the_game_and_then_forgotten() {
    let mut rng = rng(6);
    let habitual = Fleet::random(sea(), &mut rng);
    let mut past = five(|| (sea(), habitual.clone()));
    let habits = Habits::learn(sea(), &past);
    let mut chart = Chart::new(sea());
    assert!(habits.forecast(&chart, &mut rng).is_some());
    for ship in habitual.ships() {
        chart.record(Shot { at: ship.at, answer: Answer::Miss });
    }
    assert!(habits.forecast(&chart, &mut rng).is_none());
    past.push((sea(), Fleet::random(sea(), &mut rng)));
    assert!(!Habits::learn(sea(), &past).any());
}

#[test]
fn only_the_expert_learns_and_only_from_whole_fleets() {
    let mut rng = rng(7);
    let past = five(|| on_rim(sea(), &mut rng));
    for &level in Level::ALL {
        assert_eq!(ShotChooser::new(level, &mut rng).learn(sea(), &past), level == Level::Expert);
    }
    assert!(!Habits::learn(sea(), &five(|| (sea(), Fleet::new(sea())))).any());
}

#[test]
fn the_table_of_spaced_layouts_matches_the_sampler() {
    let mut rng = rng(8);
    for size in Rules::Classic.sizes() {
        let sea = Sea::new(Rules::Classic, size).unwrap();
        let mut count =
            |gap| Puzzle::new(&Chart::new(sea), gap, |_| 1.0).unwrap().weigh(3_000, &mut rng);
        let all = count(Gap::None);
        for gap in [Gap::Sides, Gap::AllRound] {
            let (sampled, listed) = (count(gap) / all, spacing::spaced_share(sea, gap));
            assert!((sampled - listed).abs() < 0.05 * listed + 0.0005, "{size} {gap:?}: {sampled}");
        }
    }
}
