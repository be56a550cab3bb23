use rand::SeedableRng;
use wardroom_protocol::battleships::{Rules, Sea, Shot};

use super::*;

fn shots_to_sink(level: Level, sea: Sea, seed: u64) -> usize {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let fleet = Fleet::random(sea, &mut rng);
    let gunner = Gunner::new(level, &mut rng);
    let mut chart = Chart::new(sea);
    while !chart.afloat().is_empty() {
        let shots = chart.volley(&Chart::new(sea));
        let cells = gunner.aim(&chart, shots, &mut rng);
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
            for &level in Level::ALL {
                let shots = shots_to_sink(level, Sea::new(rules, size).unwrap(), size.into());
                assert!((rules.hits_to_win()..=usize::from(size).pow(2)).contains(&shots));
            }
        }
    }
}
