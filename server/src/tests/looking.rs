//! Questions about a cell, a row or a column.

use wardroom_console::layout::Style;

use super::world::{FLEET, World};

/// Returns the players, first to fire first. The first has hit A2, and the second has missed at H8.
fn battle(world: &mut World) -> [usize; 2] {
    let [first, second] = world.sit_down("battleships");
    world.types(first, FLEET);
    world.types(second, FLEET);
    world.types(first, "A2");
    world.types(second, "H8");
    [first, second]
}

fn look(world: &mut World, who: usize, line: &str) -> String {
    let shown = world.types(who, line);
    assert_eq!(shown.events().count(), 1, "{}", shown.json());
    let text = shown.one("text")["text"].as_str().unwrap().to_owned();
    assert!(shown.drawn(Style::Spoken, 80).contains(&text));
    text.replace("Ann's", "their").replace("Bob's", "their")
}

#[test]
fn a_cell_is_told_on_both_boards_on_turn_and_off() {
    let mut world = World::with(&["Ann", "Bob"]);
    let [first, second] = battle(&mut world);
    for line in ["a2?", "A2 ?", "look A2", "look at 2a!", "fire a2?!", "a2？", "¿a2?"] {
        let text = look(&mut world, first, line);
        assert_eq!(text, "A2 in your fleet: submarine, not fired at.\nA2 in their fleet: hit.");
    }
    let text = look(&mut world, second, "a2?");
    assert_eq!(text, "A2 in your fleet: submarine, hit.\nA2 in their fleet: not fired at.");
}

#[test]
fn a_watcher_is_told_only_what_is_public() {
    let mut world = World::with(&["Ann", "Bob", "Cy"]);
    battle(&mut world);
    world.types(2, "watch Ann");
    let text = look(&mut world, 2, "row 2");
    assert!(text.contains("A2 hit; B2 to H2 not fired at."), "{text}");
    assert!(text.contains("A2 to H2 not fired at.") && !text.contains("submarine"), "{text}");
}

#[test]
fn a_row_or_a_column_alone_looks_and_both_together_fire() {
    let mut world = World::with(&["Ann", "Bob"]);
    let [first, _] = battle(&mut world);
    let text = look(&mut world, first, "column H");
    assert!(text.starts_with("Column H in your fleet: H1 to H7 water, not fired at; H8 miss."));
    assert_eq!(world.types(first, "row 5 column B").one("shot")["at"], "B5");
}

#[test]
fn a_row_or_a_column_answers_the_question_that_asks_for_it() {
    let mut world = World::with(&["Ann"]);
    world.types(0, "play battleships\nh\nrow 5");
    world.types(0, "row 3").says("Row 3 in your fleet");
    world.types(0, "column C?").says("Column C in your fleet");
    world.types(0, "column B").says("The destroyer is at B5–C5");
}

#[test]
fn a_look_that_cannot_be_answered_names_the_cause() {
    let mut world = World::with(&["Ann"]);
    world.types(0, "look B5").says("no board until a match starts");
    world.types(0, "play battleships");
    for (line, cause) in [
        ("z9?", "Z9 is off the board"),
        ("row 9", "There is no row 9"),
        ("column k", "There is no column K"),
        ("look", "Look where?"),
    ] {
        world.types(0, line).says(cause);
    }
    world.types(0, "resign\ny\nplay war\nlook B5").says("no cells");
}
