//! What the page is sent.

use serde_json::Value;
use wardroom_console::output::PageStream;

use super::world::{FLEET, World};

/// Follows one player's messages as the page does.
#[derive(Default)]
struct Page {
    stream: PageStream,
    view: Value,
}

impl Page {
    /// Applies the next message, checks that it gives the true view, and returns its size.
    fn update(&mut self, world: &mut World, who: usize, events: super::world::Shown) -> usize {
        let view = world.clients[who].console.view();
        let expected = serde_json::to_value(&view).unwrap();
        self.stream.hold(events.0);
        let message = self.stream.next_message(view).unwrap_or_default();
        let update: Value = serde_json::from_str(&message).unwrap_or_default();
        apply(&mut self.view, &update["changes"]);
        assert_eq!(self.view, expected);
        message.len()
    }
}

fn apply(value: &mut Value, changes: &Value) {
    for (key, change) in changes.as_object().into_iter().flatten() {
        if let Some(field) = key.strip_suffix('+') {
            value[field].as_array_mut().unwrap().extend(change.as_array().unwrap().clone());
        } else if let Some(field) = key.strip_suffix('.') {
            apply(&mut value[field], change);
        } else {
            value[key] = change.clone();
        }
    }
}

/// Types a line, and returns how many bytes that sent to the two pages.
fn play(world: &mut World, pages: &mut [Page; 2], who: usize, line: &str) -> usize {
    let own = world.types(who, line);
    let other = world.take(1 - who);
    pages[who].update(world, who, own) + pages[1 - who].update(world, 1 - who, other)
}

#[test]
fn the_changes_always_add_up_to_the_view() {
    let shots = ["A1", "B1", "A2", "B2", "C2", "H8"];
    for (game, lines) in [
        ("battleships clock=60", FLEET.split('\n').chain(shots).collect()),
        ("war rounds=4", vec!["flip"; 4]),
        ("josephus 2", vec!["3", "5"]),
    ] {
        let mut world = World::with(&["Ann", "Bob"]);
        let mut pages = <[Page; 2]>::default();
        play(&mut world, &mut pages, 0, &format!("open {game}"));
        let ending = ["say hi", "resign", "y", "replay 1", "goto 3", "goto 1", "next", "leave"];
        for line in ["join"].into_iter().chain(lines).chain(ending) {
            for who in [1, 0, 1] {
                play(&mut world, &mut pages, who, line);
            }
        }
    }
}

#[test]
fn a_shot_sends_both_players_under_1100_bytes() {
    let mut world = World::with(&["Ann", "Bob"]);
    let seats = world.sit_down("battleships 16");
    let mut pages = <[Page; 2]>::default();
    seats.into_iter().for_each(|who| {
        play(&mut world, &mut pages, who, FLEET);
    });
    let cells = (9..=16).flat_map(|row| ('A'..='P').map(move |column| format!("{column}{row}")));
    for cell in cells {
        for who in seats {
            let bytes = play(&mut world, &mut pages, who, &cell);
            assert!((1..1100).contains(&bytes), "{bytes} bytes at {cell}");
        }
    }
}

#[test]
fn a_link_says_who_is_inviting_before_a_name_is_asked_for() {
    let mut world = World::with(&["Ann"]);
    let table = world.types(0, "open war coin private").one("table");
    let code = table["code"].as_str().unwrap().to_owned();
    world.arrive("", |settings| settings.intent = wardroom_console::Intent::Join(code));
    world.take(1).says("Ann invites you to War (coin, private).\nWhat is your name?");
    world.types(1, "Bob").one("start");
}

#[test]
fn one_of_several_like_ships_is_moved_by_its_cell() {
    let mut world = World::with(&["Ann"]);
    world.types(0, "play russian\nA1\nC1");
    world.types(0, "move c1 b2").says("would touch your boat");
    world.types(0, "move e5 e7").says("no ship at E5");
    let board = world.types(0, "move c1 j10\nboard").one("text")["text"].clone();
    assert!(board.as_str().unwrap().contains("boat A1, boat J10."), "{board}");
}
