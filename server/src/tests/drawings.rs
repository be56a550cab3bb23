//! What the terminal draws of wrecks, cards and the count, and what it says in their place.

use serde_json::json;
use wardroom_console::layout::Style;

use super::world::{FLEET, World};

#[test]
fn a_wreck_is_marked_on_both_boards_and_its_cells_are_in_the_event() {
    let mut world = World::with(&["Ann", "Bob"]);
    let [first, second] = world.sit_down("battleships");
    world.place_and_fire([first, second], &["A1", "H8", "A2", "H7"]);
    for shown in [world.types(first, "B1"), world.take(second)] {
        assert_eq!(shown.one("shot")["cells"], json!(["A1", "B1"]));
        shown.says("1 # [#]");
        shown.says("2 X  ");
    }
    let spoken = world.types(first, "board").drawn(Style::Spoken, 200);
    assert!(spoken.contains("Hits: A2. Sunk: A1, B1."), "{spoken}");
}

#[test]
fn a_wreck_that_could_lie_two_ways_is_not_given_away() {
    let mut world = World::with(&["Ann", "Bob"]);
    let [first, second] = world.sit_down("battleships");
    world.types(first, FLEET);
    world.types(second, "B1 h\nD1 h\nA3 h\nA4 h\nA5 h\nready");
    for (own, other) in [("B1", "H8"), ("D1", "H7")] {
        world.types(first, own);
        world.types(second, other);
    }
    world.take(first);
    let shown = world.types(first, "C1");
    shown.says(" X [#] X ");
    for shot in [shown.one("shot"), world.take(second).one("shot")] {
        assert_eq!((&shot["result"], shot.get("cells")), (&json!("sunk"), None));
    }
}

#[test]
fn war_and_josephus_are_drawn_within_the_screen_and_spoken_without_drawings() {
    for (game, moves, drawn, spoken) in [
        ("war three-down rounds=200", "skip", "│▒▒▒││▒▒▒││▒▒▒││", "face down"),
        ("josephus 3", "1\n2\n3", "(3)", "your seat falls 1st"),
    ] {
        let shown = World::with(&["Ann"]).types(0, &format!("play {game}\n{moves}"));
        shown.says(drawn);
        assert!(shown.text().lines().all(|line| line.chars().count() <= 80));
        let said = shown.drawn(Style::Spoken, 80);
        assert!(said.contains(spoken) && !said.contains(['│', '█', '<']), "{said}");
    }
}
