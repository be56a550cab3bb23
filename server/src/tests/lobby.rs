//! Tables, chat, watching and records.

use serde_json::json;

use super::world::{FLEET, World};

#[test]
fn a_table_is_joined_by_enter_number_or_name() {
    for line in ["", "join", "join 1", "join #1", "join ANN"] {
        let mut world = World::with(&["Ann", "Bob"]);
        world.types(0, "open war");
        assert_eq!(world.types(1, line).one("start")["opponent"], "Ann", "{line}");
    }
}

#[test]
fn a_private_table_is_found_only_by_its_code() {
    let mut world = World::with(&["Ann", "Bob", "Cy"]);
    let code = world.types(0, "open war private").one("table")["code"].as_str().unwrap().to_owned();
    assert_eq!(world.types(1, "list").one("list")["tables"], json!([]));
    assert_eq!(world.types(1, "join\njoin 1\njoin Ann").all("error").len(), 3);
    world.types(1, &format!("join {}", code.replace('-', " ").to_uppercase())).one("start");
    assert_eq!(world.types(2, "watch 1").one("error")["code"], "private");
}

#[test]
fn a_rematch_needs_both_swaps_the_seats_and_keeps_the_score() {
    let mut world = World::with(&["Ann", "Bob"]);
    let [first, second] = world.sit_down("battleships");
    assert!(world.types(first, "resign\ny\ny").all("start").is_empty());
    world.take(second).says("would like to play again");
    let start = world.types(second, "rematch").one("start");
    assert_eq!((&start["id"], &start["score"]), (&json!(2), &json!({"you": 1, "opponent": 0})));
    world.types(first, FLEET);
    assert_eq!(world.types(second, FLEET).one("turn")["action"], "fire");
    world.types(first, "resign\ny").says("Score: you 0");
    world.types(first, "n");
    world.take(second).says("has left the table");
    assert_eq!(world.types(second, "y").one("error")["code"], "no_rematch");
}

#[test]
fn chat_stays_at_its_table_or_in_the_lobby_and_can_be_muted() {
    let mut world = World::with(&["Ann", "Bob", "Cy", "Di"]);
    world.sit_down("war");
    world.types(0, "say \u{1b}[2JHello <b>");
    assert_eq!(world.take(1).one("chat")["text"], "[2JHello <b>");
    assert!(world.take(2).all("chat").is_empty());
    world.types(2, "say anyone?");
    assert_eq!((world.take(3).all("chat").len(), world.take(0).all("chat").len()), (1, 0));
    world.types(3, "mute CY");
    world.types(2, "say hello?");
    assert!(world.take(3).all("chat").is_empty());
}

#[test]
fn a_late_watcher_gets_the_earlier_shots_and_no_ship() {
    let mut world = World::with(&["Ann", "Bob", "Cy"]);
    let [first, second] = world.sit_down("battleships");
    world.types(first, FLEET);
    world.types(second, FLEET);
    world.types(first, "A1");
    let shown = world.types(2, "watch 1");
    assert_eq!(shown.one("shot")["by"], ["Ann", "Bob"][first]);
    assert!(!shown.text().contains('@'));
    world.types(second, "H8\nresign\ny");
    let shown = world.take(2);
    assert_eq!(
        (&shown.one("shot")["at"], &shown.one("over")["verified"]),
        (&json!("H8"), &json!(null))
    );
}

#[test]
fn a_long_match_is_caught_up_on_in_pages() {
    let mut world = World::with(&["Ann", "Bob"]);
    let played = world.types(0, "play war coin\nskip").all("round").len();
    assert!(played * 2 > wardroom_protocol::limits::PAGE_STEPS as usize, "{played} rounds");
    assert_eq!(world.types(1, "watch 1").all("round").len(), played);
}

#[test]
fn finished_matches_are_listed_ranked_and_replayed_a_step_at_a_time() {
    let mut world = World::with(&["Ann", "Bob"]);
    let [first, second] = world.sit_down("battleships");
    world.types(first, FLEET);
    world.types(second, FLEET);
    world.types(first, "A1");
    world.types(second, "H8\nresign\ny");
    assert_eq!(world.types(first, "history").one("history")["matches"][0]["winner"], "you");
    let top = world.types(first, "top").one("top")["players"].clone();
    assert_eq!(top[0]["name"], ["Ann", "Bob"][first]);
    assert!(top[0]["rating"].as_i64() > Some(1500) && top[1]["rating"].as_i64() < Some(1500));

    assert!(world.types(first, "replay 1").all("shot").is_empty());
    let steps: Vec<_> = (0..5).map(|_| world.types(first, "")).collect();
    assert_eq!(
        steps.iter().map(|shown| shown.all("shot").len()).collect::<Vec<_>>(),
        [0, 0, 1, 1, 0]
    );
    assert_eq!(steps[4].one("over")["reason"], "resigned");
}

#[test]
fn a_long_list_is_paged() {
    let names: Vec<String> = (0..11).map(|n| format!("P{n}")).collect();
    let mut world = World::with(&names.iter().map(String::as_str).collect::<Vec<_>>());
    (1..10).for_each(|who| drop(world.types(who, "open war")));
    world.types(10, "play war");
    world.types(0, "list").says("Page 1 of 2");
    let last = world.types(0, "list 2").one("list");
    assert_eq!(
        (&last["tables"][0]["host"], &last["matches"][0]["players"][0]),
        (&json!("P9"), &json!("P10"))
    );
}

#[test]
fn a_friend_who_changes_games_after_a_match_is_joined_with_enter() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.sit_down("war");
    world.types(0, "resign\ny\nn\nopen josephus");
    world.take(1).says("Ann opened table 2");
    assert_eq!(world.types(1, "").one("start")["game"], "josephus");
}

#[test]
fn an_enter_too_many_after_a_replay_takes_no_seat() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(1, "play war\nresign\ny\nn");
    world.types(0, "open war");
    assert_eq!(world.types(1, "replay 1\n\n\n\n").one("start")["id"], 1);
}
