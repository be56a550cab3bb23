//! Screens, as snapshots that a reader can look at.

use insta::assert_snapshot;
use wardroom_console::layout::Style;

use super::world::{FLEET, Shown, World};

/// The screen of the first player, once each has fired.
fn after_two_shots(game: &str) -> Shown {
    let mut world = World::with(&["Ann", "Bob"]);
    let [first, second] = world.sit_down(game);
    world.types(first, FLEET);
    world.types(second, FLEET);
    world.types(first, "A1");
    world.types(second, "G7");
    world.take(first)
}

#[track_caller]
fn on_one_screen(shown: &Shown) -> String {
    let text = shown.text();
    assert!(text.trim_start().lines().count() < 24, "no room for the prompt:\n{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    text
}

#[test]
fn the_welcome_fits_one_screen_with_the_first_question() {
    assert_snapshot!("welcome", on_one_screen(&World::with(&["Ann"]).types(0, "play battleships")));
}

#[test]
fn both_boards_and_both_results_fit_one_screen_at_every_size() {
    assert_snapshot!("battle", on_one_screen(&after_two_shots("battleships")));
    assert_snapshot!("battle_16", after_two_shots("battleships 16").text());
    (6..=15).for_each(|size| drop(on_one_screen(&after_two_shots(&format!("battleships {size}")))));
}

#[test]
fn a_narrow_terminal_gets_the_boards_stacked() {
    assert_snapshot!("narrow", after_two_shots("battleships").drawn(Style::Monochrome, 40));
}

#[test]
fn a_screen_reader_gets_sentences() {
    let shown = World::with(&["Ann"]).types(0, "play battleships\nA1 h\nrandom\nready\nB5\nboard");
    assert_snapshot!("plain", shown.drawn(Style::Spoken, 80));
}

#[test]
fn a_win_shows_a_banner_and_both_fleets() {
    let mut world = World::with(&["Ann", "Bob"]);
    let [first, second] = world.sit_down("battleships");
    world.types(first, FLEET);
    world.types(second, FLEET);
    let targets = (1..=5)
        .zip([2, 3, 3, 4, 5])
        .flat_map(|(row, length)| ('A'..).take(length).map(move |c| (c, row)));
    let mut last = None;
    for (column, row) in targets {
        last = Some(world.types(first, &format!("{column}{row}")));
        world.types(second, &format!("{column}{}", 9 - row));
    }
    assert_snapshot!("win", on_one_screen(&last.unwrap()));
}

#[test]
fn a_war_is_shown_as_it_unfolds() {
    let mut world = World::with(&["Ann"]);
    let welcome = world.types(0, "play war").text();
    let war =
        std::iter::repeat_with(|| world.types(0, "").text()).find(|round| round.contains("WAR!"));
    assert_snapshot!("war", welcome + &war.unwrap());
}

#[test]
fn the_circle_is_drawn_and_the_count_played_out() {
    let mut world = World::with(&["Ann"]);
    let screens =
        ["play josephus 3 expert", "4", "seat 9"].map(|line| on_one_screen(&world.types(0, line)));
    assert_snapshot!("josephus", screens.concat());
    assert_eq!(world.types(0, "42").one("error")["code"], "bad_seat");
    assert_eq!(world.types(0, "41").one("over")["verified"], true);
}

#[test]
fn the_lobby_and_its_help() {
    let mut world = World::with(&["Ann", "Bob", "Cy"]);
    world.types(0, "open battleships russian clock=60");
    world.types(1, "play war");
    assert_snapshot!("lobby", world.types(2, "list\nhelp").text());
}

#[test]
fn colour_changes_no_text() {
    let shown = after_two_shots("battleships");
    let coloured = shown.drawn(Style::Colour, 80);
    assert_ne!(coloured, shown.text());
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), shown.text());
}
