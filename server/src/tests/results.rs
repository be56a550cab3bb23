//! Every screen tells the one story of how a match ended.

use std::time::Duration;

use serde_json::{Value, json};

use super::world::World;

fn story(event: &Value) -> String {
    format!("{} {}", event["result"].as_str().unwrap(), event["counted"])
}

/// Ann and Bob at War, with Cy watching. Both have moved if `has_begun`.
fn at_war(options: &str, has_begun: bool) -> World {
    let mut world = World::with(&["Ann", "Bob", "Cy"]);
    world.sit_down(&format!("war {options}"));
    world.types(2, "watch 1");
    if has_begun {
        [0, 1].into_iter().for_each(|who| drop(world.types(who, "")));
    }
    world
}

#[test]
fn a_result_is_the_same_at_the_end_in_history_and_for_a_watcher() {
    for (has_begun, line, [ann, bob, cy], row) in [
        (true, "resign\ny", ["lost true", "won true", "won true"], "won against Ann, just now\n"),
        (false, "resign\ny", ["lost false", "won false", "won false"], "(counts in no record)"),
        (false, "abort", ["void false"; 3], "void, against Ann"),
    ] {
        let mut world = at_war("", has_begun);
        assert_eq!(story(&world.types(0, line).one("over")), ann);
        assert_eq!([1, 2].map(|who| story(&world.take(who).one("over"))), [bob, cy]);
        let history = world.types(1, "history");
        assert_eq!(story(&history.one("history")["matches"][0]), bob);
        history.says(row);
    }
}

#[test]
fn when_both_run_out_of_time_both_lose_everywhere() {
    let mut world = at_war("clock=10", true);
    world.wait(Duration::from_secs(11));
    for who in [0, 1, 2] {
        let shown = world.take(who);
        shown.says("Both lose.\nBoth ran out of time.");
        assert_eq!(story(&shown.one("over")), "both_lost true");
    }
    world.types(0, "history").says("both lost, against Bob");
    world.types(0, "stats").says("won 0, lost 1\n");
    let top = world.types(2, "top war").one("top");
    assert!(
        top["players"].as_array().unwrap().iter().all(|it| it["losses"] == 1 && it["draws"] == 0),
        "{top}"
    );
}

#[test]
fn a_start_has_its_size_and_its_round() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(0, "tournament battleships 9 knockout\nenter");
    world.types(1, "enter");
    let start = world.types(0, "begin").one("start");
    assert_eq!(
        [&start["size"], &start["round"], &start["round_name"]],
        [&json!(9), &json!(1), &json!("Final")]
    );
}
