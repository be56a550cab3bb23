use rand::SeedableRng;
use wardroom_protocol::battleships::{Answer, Class, Rules, Sea, Shot};

use super::*;
use crate::games::options::OptionParser;

fn shots_to_sink(level: Level, sea: Sea, seed: u64) -> usize {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let fleet = Fleet::random(sea, &mut rng);
    let chooser = ShotChooser::new(level, &mut rng);
    let mut chart = Chart::new(sea);
    while !chart.afloat().is_empty() {
        let shots = chart.volley(&Chart::new(sea));
        let cells = chooser.aim(&chart, shots, &mut rng);
        chart.check_volley(&cells, shots).unwrap();
        for at in cells {
            chart.record(Shot { at, answer: fleet.answer(at, &chart) });
        }
    }
    chart.shots().len()
}

#[test]
fn each_level_beats_the_one_below_on_the_same_fleets() {
    let sea = Sea::new(Rules::Classic, 8).unwrap();
    let totals: Vec<usize> = [Level::Easy, Level::Medium, Level::Hard]
        .map(|level| (0..60).map(|seed| shots_to_sink(level, sea, seed)).sum())
        .into();
    assert!(totals.is_sorted_by(|weaker, stronger| weaker > stronger), "{totals:?}");
}

#[test]
fn every_level_finishes_with_legal_shots_on_all_rules_and_sizes() {
    for &rules in Rules::ALL {
        for size in rules.sizes() {
            // The exact count has tests of its own.
            let is_sampled = rules != Rules::Classic || size > 10;
            let is_tried = is_sampled && [6, 10, 11, 16].contains(&size);
            for &level in Level::ALL.iter().filter(|&&level| level < Level::Expert || is_tried) {
                let shots = shots_to_sink(level, Sea::new(rules, size).unwrap(), size.into());
                assert!((rules.hits_to_win()..=usize::from(size).pow(2)).contains(&shots));
            }
        }
    }
}

#[test]
fn every_level_finishes_under_house_rules_and_the_best_beat_the_worst() {
    for options in [
        "touch=off 7",
        "salvo touch=off 8",
        "fleet=5,4,4,3,3,3,2,2,2,2 touch=off",
        "salvo fleet=3,3,3,2,2,2,2,2,2,2,2,2,2,2,2 12",
        "russian fleet=5,4,3,3,2 touch=on",
        "fleet=5",
    ] {
        let sea = Options::read(&mut OptionParser::new(&[options.to_owned()])).unwrap().sea;
        let total = |&level| (0..4).map(|seed| shots_to_sink(level, sea, seed)).sum();
        let totals: Vec<usize> = Level::ALL.iter().map(total).collect();
        assert!(totals[2].max(totals[3]) < totals[0], "{options}: {totals:?}");
        Fleet::whole(sea, hide(sea, &mut ChaCha8Rng::seed_from_u64(0)).ships()).unwrap();
    }
}

#[test]
fn the_expert_beats_hard_at_salvo() {
    let sea = Sea::new(Rules::Salvo, 10).unwrap();
    let [hard, expert] = [Level::Hard, Level::Expert]
        .map(|level| (0..60).map(|seed| shots_to_sink(level, sea, seed)).sum::<usize>());
    assert!(expert < hard, "{expert} against {hard}");
}

#[test]
fn hidden_fleets_are_legal_and_keep_the_shortest_ship_mostly_on_the_rim() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for &rules in Rules::ALL {
        for sea in rules.sizes().map(|size| Sea::new(rules, size).unwrap()) {
            let fleets = (0..40).map(|_| Fleet::whole(sea, hide(sea, &mut rng).ships()).unwrap());
            let on_rim = fleets.filter(|fleet| rim::lies_on_rim(sea, fleet.ships()[0])).count();
            assert!(on_rim > 20, "{sea:?}: {on_rim}");
        }
    }
}

#[test]
fn advice_follows_a_hit_and_repeats() {
    for (rules, size, shots) in
        [(Rules::Classic, 6, 1), (Rules::Salvo, 12, 5), (Rules::Russian, 10, 1)]
    {
        let mut chart = Chart::new(Sea::new(rules, size).unwrap());
        let at = "C3".parse().unwrap();
        chart.record(Shot { at, answer: Answer::Hit });
        let advice = advise(&chart, shots).unwrap();
        chart.check_volley(&advice.best, shots).unwrap();
        assert!(advice.best[0].touches(at), "{rules:?}");
        assert!((advice.odds.iter().sum::<f64>() - rules.hits_to_win() as f64).abs() < 1e-6);
        assert_eq!(advise(&chart, shots), Some(advice));
    }
}

#[test]
fn answers_that_no_fleet_explains_get_no_advice() {
    for &rules in Rules::ALL {
        for (size, class) in [(10, Class::Destroyer), (16, Class::Carrier)] {
            let mut chart = Chart::new(Sea::new(rules, size).unwrap());
            chart.record(Shot { at: "C3".parse().unwrap(), answer: Answer::Sunk(class) });
            assert_eq!(advise(&chart, 1), None);
        }
    }
}

#[test]
fn a_finished_game_has_odds_but_no_best_shot() {
    for &rules in Rules::ALL {
        let mut chart = Chart::new(Sea::new(rules, 10).unwrap());
        let fleet = Fleet::random(chart.sea(), &mut ChaCha8Rng::seed_from_u64(0));
        for at in fleet.ships().iter().flat_map(|ship| ship.cells()) {
            chart.record(Shot { at, answer: fleet.answer(at, &chart) });
        }
        assert_eq!(advise(&chart, 1).unwrap().best, []);
    }
}
