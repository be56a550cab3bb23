use rand::SeedableRng;

use super::*;
use crate::battleships::{Answer, BoardConfig, Cell, Class, Rules, Ruleset, Shot};
use crate::options::OptionParser;

fn shots_to_sink(level: Level, board: BoardConfig, seed: u64) -> usize {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let fleet = Fleet::random(board, &mut rng);
    let chooser = ShotChooser::new(level, &mut rng);
    let mut grid = ShotGrid::new(board);
    while !grid.afloat().is_empty() {
        let shots = grid.volley(&ShotGrid::new(board));
        let cells = chooser.aim(&grid, shots, &mut rng);
        grid.check_volley(&cells, shots).unwrap();
        for at in cells {
            grid.record(Shot { at, answer: fleet.answer(at, &grid) });
        }
    }
    grid.shots().len()
}

#[test]
fn each_level_beats_the_one_below_on_the_same_fleets() {
    let board = BoardConfig::new(Rules::Classic, 8).unwrap();
    let totals: Vec<usize> = [Level::Easy, Level::Medium, Level::Hard]
        .map(|level| (0..60).map(|seed| shots_to_sink(level, board, seed)).sum())
        .into();
    assert!(totals.is_sorted_by(|weaker, stronger| weaker > stronger), "{totals:?}");
}

#[test]
fn every_level_finishes_with_legal_shots_on_all_rules_and_sizes() {
    for &rules in Rules::ALL {
        for size in Ruleset::from(rules).sizes() {
            // The exact count has tests of its own.
            let is_sampled = rules != Rules::Classic || size > 10;
            let is_tried = is_sampled && [6, 10, 11, 16].contains(&size);
            for &level in Level::ALL.iter().filter(|&&level| level < Level::Expert || is_tried) {
                let shots =
                    shots_to_sink(level, BoardConfig::new(rules, size).unwrap(), size.into());
                assert!(
                    (Ruleset::from(rules).hits_to_win()..=usize::from(size).pow(2))
                        .contains(&shots)
                );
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
        let board = Options::read(&mut OptionParser::new(&[options.to_owned()])).unwrap().board;
        let total = |&level| (0..4).map(|seed| shots_to_sink(level, board, seed)).sum();
        let totals: Vec<usize> = Level::ALL.iter().map(total).collect();
        assert!(totals[2].max(totals[3]) < totals[0], "{options}: {totals:?}");
        let hidden = Placing::Hidden.draw(board, &mut ChaCha8Rng::seed_from_u64(0));
        Fleet::whole(board, hidden.ships()).unwrap();
    }
}

#[test]
fn the_expert_beats_hard_at_salvo() {
    let board = BoardConfig::new(Rules::Salvo, 10).unwrap();
    let [hard, expert] = [Level::Hard, Level::Expert]
        .map(|level| (0..60).map(|seed| shots_to_sink(level, board, seed)).sum::<usize>());
    assert!(expert < hard, "{expert} against {hard}");
}

fn fleets(placing: Placing, board: BoardConfig, count: usize) -> Vec<(BoardConfig, Fleet)> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    (0..count).map(|_| (board, placing.draw(board, &mut rng))).collect()
}

#[test]
fn hidden_fleets_favour_the_rim_for_the_shortest_ship_but_do_not_keep_to_it() {
    let board = BoardConfig::new(Rules::Classic, 10).unwrap();
    let [uniform, hidden] = [Placing::Uniform, Placing::Hidden].map(|placing| {
        let fleets = fleets(placing, board, 400);
        fleets.iter().filter(|(_, fleet)| rim::lies_on_rim(board, fleet.ships()[0])).count()
    });
    assert!(uniform + 40 < hidden && hidden < 200, "{hidden} of 400, against {uniform}");
}

#[test]
fn the_model_of_people_uses_cells_as_often_as_people_did() {
    let board = BoardConfig::new(Rules::Classic, 10).unwrap();
    let fleets = fleets(Placing::People, board, 3_000);
    // The share of the 52,169 fleets, by the cell's distances from the nearest rims.
    for (depths, percent) in [([0, 0], 18.0), ([0, 2], 19.6), ([1, 1], 16.4), ([3, 4], 15.1)] {
        let is_alike = |cell: &Cell| {
            let found = [cell.row(), cell.column()].map(|line| line.min(9 - line));
            found == depths || found == [depths[1], depths[0]]
        };
        let ships = fleets.iter().flat_map(|(_, fleet)| fleet.ships());
        let used = ships.flat_map(|ship| ship.cells()).filter(is_alike).count();
        let chances = fleets.len() * board.cells().filter(is_alike).count();
        let found = 100.0 * used as f64 / chances as f64;
        assert!((found - percent).abs() < 1.0, "{depths:?}: {found}");
    }
}

#[test]
fn corrected_odds_are_near_the_share_of_drawn_fleets() {
    // The last board is sampled, and the others counted.
    for (placing, size) in [(Placing::People, 7), (Placing::Hidden, 10), (Placing::People, 12)] {
        let board = BoardConfig::new(Rules::Classic, size).unwrap();
        let fleets = fleets(placing, board, 2_000);
        let share = |cell| {
            let covers = |fleet: &Fleet| fleet.ships().iter().any(|ship| ship.covers(cell));
            fleets.iter().filter(|(_, fleet)| covers(fleet)).count() as f64 / 2_000.0
        };
        let [corrected, uniform] = [Expectation::only(placing), Expectation::UNIFORM].map(|it| {
            let odds = advise(&ShotGrid::new(board), 1, it).unwrap().odds;
            board.cells().zip(odds).map(|(cell, odds)| (odds - share(cell)).abs()).sum::<f64>()
        });
        assert!(corrected < uniform / 2.0, "{placing:?} on {size}: {corrected}, {uniform}");
    }
}

#[test]
fn past_fleets_move_the_expectation_both_ways() {
    let board = BoardConfig::new(Rules::Classic, 10).unwrap();
    let [uniform, people] = [Placing::Uniform, Placing::People].map(|placing| {
        let after = |past| Expectation::STRANGER.after(past).chance();
        fleets(placing, board, 400).chunks(10).map(after).sum::<f64>() / 40.0
    });
    assert!(uniform < 0.3 && people > 0.6, "{uniform}, {people}");
    assert_eq!(Expectation::STRANGER.after(&[]), Expectation::STRANGER);
}

#[test]
fn a_ship_found_in_one_corner_raises_the_odds_of_the_others() {
    let corner_odds = |size, wreck: [&str; 2], expectation| {
        let mut grid = ShotGrid::new(BoardConfig::new(Rules::Classic, size).unwrap());
        for (at, answer) in wreck.into_iter().zip([Answer::Hit, Answer::Sunk(Class::Destroyer)]) {
            grid.record(Shot { at: at.parse().unwrap(), answer });
        }
        *advise(&grid, 1, expectation).unwrap().odds.last().unwrap()
    };
    // One board is counted, and the other sampled.
    for size in [10, 12] {
        let [cornered, central] = [["A1", "A2"], ["E4", "E5"]].map(|wreck| {
            corner_odds(size, wreck, Expectation::STRANGER)
                / corner_odds(size, wreck, Expectation::UNIFORM)
        });
        assert!(cornered > central + 0.2 && central > 1.0, "{size}: {cornered}, {central}");
    }
}

#[test]
fn advice_follows_a_hit_and_repeats() {
    for (rules, size, shots) in
        [(Rules::Classic, 6, 1), (Rules::Salvo, 12, 5), (Rules::Russian, 10, 1)]
    {
        let mut grid = ShotGrid::new(BoardConfig::new(rules, size).unwrap());
        let at = "C3".parse().unwrap();
        grid.record(Shot { at, answer: Answer::Hit });
        let advice = advise(&grid, shots, Expectation::UNIFORM).unwrap();
        grid.check_volley(&advice.best, shots).unwrap();
        assert!(advice.best[0].touches(at), "{rules:?}");
        assert!(
            (advice.odds.iter().sum::<f64>() - Ruleset::from(rules).hits_to_win() as f64).abs()
                < 1e-6
        );
        assert_eq!(advise(&grid, shots, Expectation::UNIFORM), Some(advice));
    }
}

#[test]
fn answers_that_no_fleet_explains_get_no_advice() {
    for &rules in Rules::ALL {
        for (size, class) in [(10, Class::Destroyer), (16, Class::Carrier)] {
            let mut grid = ShotGrid::new(BoardConfig::new(rules, size).unwrap());
            grid.record(Shot { at: "C3".parse().unwrap(), answer: Answer::Sunk(class) });
            assert_eq!(advise(&grid, 1, Expectation::UNIFORM), None);
        }
    }
}

#[test]
fn a_finished_game_has_odds_but_no_best_shot() {
    for &rules in Rules::ALL {
        let mut grid = ShotGrid::new(BoardConfig::new(rules, 10).unwrap());
        let fleet = Fleet::random(grid.board(), &mut ChaCha8Rng::seed_from_u64(0));
        for at in fleet.ships().iter().flat_map(|ship| ship.cells()) {
            grid.record(Shot { at, answer: fleet.answer(at, &grid) });
        }
        assert_eq!(advise(&grid, 1, Expectation::UNIFORM).unwrap().best, []);
    }
}
