//! Hints, reviews, advice on paper, and the expert's study of habits.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use wardroom_console::games::battleships::Adviser;
use wardroom_games::battleships::coach::Placer;
use wardroom_games::battleships::{Answer, BoardConfig, Fleet, Rules, Shot, ShotGrid};

use super::world::{FLEET, Shown, World};

fn adviser(rules: Rules, size: u8) -> (Adviser, Shown) {
    let (adviser, opening) = Adviser::new(BoardConfig::new(rules, size).unwrap(), Placer::Random);
    (adviser, Shown(opening))
}

#[test]
fn between_people_hints_need_an_unrated_table() {
    for (table, has_hints) in [("battleships", false), ("battleships hints=on", true)] {
        let mut world = World::with(&["Ann", "Bob"]);
        let [first, second] = world.sit_down(table);
        world.types(first, FLEET);
        world.types(second, FLEET);
        assert_eq!(world.types(first, "hint").all("hint").len(), usize::from(has_hints));
        assert_eq!(world.types(first, "review").one("error")["code"], "not_now");
        let top = world.types(first, "resign\ny\ntop").one("top");
        assert_eq!(top["players"].as_array().unwrap().is_empty(), has_hints);
    }
}

#[test]
fn a_review_finds_no_fault_with_the_hints_and_names_the_shots_that_ignored_them() {
    let mut world = World::with(&["Ann"]);
    world.types(0, &format!("play battleships easy\n{FLEET}\nA1\nH8\nA8"));
    let mut ending = Vec::new();
    while ending.is_empty() {
        let hint = world.types(0, "hint").one("hint");
        assert!((0.0..=1.0).contains(&hint["odds"].as_f64().unwrap()));
        ending = world.types(0, hint["at"].as_str().unwrap()).all("over");
    }
    let after_the_match = world.types(0, "review");
    after_the_match.says("the odds of each / of the expert's pick");
    let review = after_the_match.one("review");
    let mut costliest: Vec<_> =
        review["costliest"].as_array().unwrap().iter().map(|n| n.as_u64().unwrap()).collect();
    costliest.sort();
    assert_eq!(costliest, [1, 2, 3]);
    let number = |field: &str| review[field].as_f64().unwrap();
    assert!((number("expected_hits") + number("luck") - 17.0).abs() < 1e-9);
    assert!(number("best_expected_hits") > number("expected_hits"));
    after_the_match.says("Hits by shot");
    assert_eq!(world.types(0, "replay 1\nreview").one("review"), review);
    let other_side = world.types(0, "review computer");
    other_side.says("Computer's shots");
    assert_ne!(other_side.one("review")["shots"], review["shots"]);
    world.types(0, "review Cy").says("between Ann and Computer");
}

#[test]
fn the_expert_says_when_it_has_learned_a_habit() {
    let mut world = World::with(&["Ann", "Bob"]);
    let has_learned =
        |shown: Shown| shown.all("notice").iter().any(|notice| notice["code"] == "studied");
    assert!(!has_learned(world.types(0, "play battleships expert")));
    for _ in 0..4 {
        world.types(0, &format!("{FLEET}\nresign\ny\ny"));
    }
    assert!(has_learned(world.types(0, &format!("{FLEET}\nresign\ny\ny"))));
    assert!(!has_learned(world.types(0, "resign\ny\nplay battleships hard")));
    assert!(!has_learned(world.types(1, "play battleships expert")));
}

#[test]
fn the_adviser_sinks_a_paper_fleet_under_all_rules() {
    for (&rules, size) in Rules::ALL.iter().zip([6, 7, 10]) {
        let board = BoardConfig::new(rules, size).unwrap();
        let (fleet, mut grid) =
            (Fleet::random(board, &mut ChaCha8Rng::seed_from_u64(1)), ShotGrid::new(board));
        let (mut adviser, mut last) = adviser(rules, size);
        while !grid.afloat().is_empty() {
            let at = last.one("hint")["at"].as_str().unwrap().parse().unwrap();
            grid.check_volley(&[at], 1).unwrap();
            let answer = fleet.answer(at, &grid);
            grid.record(Shot { at, answer });
            let line = match answer {
                Answer::Sunk(class) => format!("sunk {class}"),
                _ => format!("{answer:?}").to_lowercase(),
            };
            last = Shown(adviser.handle_line(&line));
        }
        assert_eq!((last.all("over").len(), last.all("hint").len()), (1, 0));
    }
}

#[test]
fn an_answer_that_no_fleet_explains_is_refused_and_can_be_undone() {
    let (mut adviser, opening) = adviser(Rules::Classic, 8);
    let mut types = |line: &str| Shown(adviser.handle_line(line));
    let second = types("miss").one("hint");
    let refusal = types("sunk carrier");
    assert_eq!(refusal.one("error")["code"], "impossible");
    refusal.says("`undo`");
    assert_eq!(types("undo").one("hint"), second);
    types("mis").says("did you mean `miss`?");
    assert_eq!(types("undo").one("hint"), opening.one("hint"));
    types("a1 hit");
    types("b1 sunk").says("Fire at");
    types("sunk 2").says("No ship of length 2 is afloat");
}
