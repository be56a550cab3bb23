//! What the operator can do to people, and that nobody else can.

use std::time::Duration;

use serde_json::{Value, json};
use wardroom_protocol::{Notice, Reply};

use super::world::{World, device};

const ANN: usize = 0;
const BOB: usize = 1;
const HOST: usize = 2;

/// Ann and Bob, each at a machine of their own, and Miss Lee at the host's prompt.
fn classroom() -> World {
    let mut world = World::new(1);
    world.arrive_as(device(1), "Ann", |_| {});
    world.arrive_as(device(2), "Bob", |_| {});
    world.arrive_as(device(9).hosting(), "Miss Lee", |settings| settings.is_operator = true);
    world
}

/// The name that a newcomer is welcomed under, or the code that turns them away.
fn knock(world: &mut World, key: u8, name: &str) -> Value {
    let who = world.arrive_as(device(key), name, |_| {});
    let shown = world.take(who);
    match shown.all("welcome").first() {
        Some(welcome) => welcome["name"].clone(),
        None => shown.one("error")["code"].clone(),
    }
}

fn why_they_left(world: &World, who: usize) -> String {
    world.clients[who].exit.clone().expect("they are still running").unwrap_err()
}

#[test]
fn nobody_but_the_operator_may_give_an_order() {
    let mut world = classroom();
    let namesake = world.arrive_as(device(3), "Operator", |_| {});
    for who in [ANN, namesake] {
        for line in [
            "status",
            "kick Bob",
            "ban Bob",
            "unban Bob",
            "silence Bob",
            "unsilence Bob",
            "rename Bob to Rob",
            "link Bob",
            "announce hello",
            "results",
            "backup mine.db",
        ] {
            assert_eq!(world.error_code(who, line), "not_operator", "{line}");
        }
    }
    assert_eq!(world.types(BOB, "say still here").one("chat")["from"], "Bob");
}

#[test]
fn an_order_that_cannot_be_carried_out_says_why() {
    let mut world = classroom();
    for (line, code) in [
        ("kick Zed", "no_such_player"),
        ("ban Zed", "no_such_player"),
        ("silence Zed", "no_such_player"),
        ("link Zed", "no_such_player"),
        ("rename Zed to Ted", "no_such_player"),
        ("kick", "bad_name"),
        ("unban Bob", "not_sanctioned"),
        ("unsilence Bob", "not_sanctioned"),
        ("kick Miss Lee", "is_operator"),
        ("ban Miss Lee", "is_operator"),
        ("silence Miss Lee", "is_operator"),
        ("rename Bob to ANN", "name_taken"),
        ("rename Bob to Аnn", "name_taken"),
        ("rename Bob to You", "bad_name"),
        ("rename Bob", "bad_name"),
        ("announce", "bad_chat"),
        ("backup", "bad_file"),
    ] {
        assert_eq!(world.error_code(HOST, line), code, "{line}");
    }
}

#[test]
fn a_name_is_read_as_people_type_it() {
    for line in ["KICK bob", "kick @Bob", "kick \"Bob\"", "  kick   Bob. "] {
        let mut world = classroom();
        assert_eq!(world.types(HOST, line).one("sanction")["name"], "Bob", "{line}");
    }
}

#[test]
fn a_kicked_player_is_told_loses_their_match_and_may_come_back() {
    let mut world = classroom();
    world.sit_down("josephus 3");
    world.types(HOST, "kick Bob").says("Bob");
    let over = world.take(ANN).one("over");
    assert_eq!((&over["winner"], &over["reason"]), (&json!("you"), &json!("removed")));
    assert!(why_they_left(&world, BOB).contains("removed you"));

    world.crash_and_reconnect();
    assert!(world.clients[BOB].connection.is_none(), "he came back by himself");
    world.restart_client(BOB);
    world.settle();
    assert_eq!(world.take(BOB).one("welcome")["name"], "Bob");
}

#[test]
fn a_player_who_is_kicked_while_away_is_told_on_their_return() {
    let mut world = classroom();
    world.sit_down("war");
    world.cut(BOB);
    world.settle();
    world.types(HOST, "kick Bob");
    assert_eq!(world.take(ANN).one("over")["reason"], "removed");
    world.connect(BOB);
    world.settle();
    assert!(why_they_left(&world, BOB).contains("removed you"));
    assert_eq!(knock(&mut world, 2, "Bob"), "Bob");
}

#[test]
fn a_ban_outlasts_a_restart_and_spares_the_other_names_of_its_keys() {
    let mut world = classroom();
    let sister = world.arrive_as(device(2), "Bea", |_| {});
    let code = world.types(BOB, "link").one("link")["code"].clone();
    let phone = world.arrive_as(device(3), "", |_| {});
    world.types(phone, &format!("login {}", code.as_str().unwrap()));
    world.types(HOST, "ban Bob");
    assert!(why_they_left(&world, phone).contains("banned"));
    assert!(world.clients[sister].exit.is_none());

    world.crash_and_reconnect();
    for (key, name) in [(2, "Bob"), (3, "Bob"), (2, "Bobby"), (3, "Bobby")] {
        assert_eq!(knock(&mut world, key, name), "banned", "{name} with key {key}");
    }
    assert_ne!(knock(&mut world, 4, "Bob"), "Bob");
    assert_eq!(knock(&mut world, 2, "Bea"), "Bea");
    assert_eq!(knock(&mut world, 4, "Cy"), "Cy");

    world.types(HOST, "unban bob");
    world.crash_and_reconnect();
    assert_eq!(knock(&mut world, 2, "Bob"), "Bob");
    assert_eq!(knock(&mut world, 3, "Bobby"), "Bobby");
}

#[test]
fn a_ban_ends_a_match_that_was_put_away() {
    let mut world = classroom();
    world.types(BOB, "play battleships 6 easy\nrandom\nready\nA1");
    world.cut(BOB);
    world.settle();
    world.wait(Duration::from_secs(3600));
    world.types(HOST, "ban Bob");
    world.crash_and_reconnect();
    let left = world.store.recover().unwrap();
    assert!(left.running.is_empty() && left.earliest_left.is_none());
}

#[test]
fn a_ban_closes_their_table() {
    let mut world = classroom();
    world.types(BOB, "open war");
    world.types(HOST, "ban Bob");
    world.crash_and_reconnect();
    assert_eq!(world.types(ANN, "list").one("list")["tables"], json!([]));
}

#[test]
fn a_silence_outlasts_a_restart_and_covers_every_kind_of_chat() {
    let mut world = classroom();
    world.types(HOST, "silence Bob");
    world.take(BOB).says("silenced");
    world.crash_and_reconnect();
    for line in ["say boo", "tell Ann boo"] {
        assert_eq!(world.error_code(BOB, line), "silenced", "{line}");
    }
    world.sit_down("war");
    assert_eq!(world.error_code(BOB, "say boo"), "silenced");
    assert!(!world.clients[ANN].heard.iter().any(|it| format!("{it:?}").contains("boo")));

    world.types(HOST, "unsilence Bob");
    world.crash_and_reconnect();
    world.types(BOB, "say sorry");
    assert_eq!(world.take(ANN).all("chat").pop().unwrap()["text"], "sorry");
}

#[test]
fn a_renamed_player_keeps_their_match_history_and_way_back_in() {
    let mut world = classroom();
    world.types(BOB, "play war easy\nflip\nresign\ny\nn");
    let history = world.types(BOB, "history").one("history")["matches"].clone();
    assert_eq!(history.as_array().unwrap().len(), 1);
    world.sit_down("war");
    let old_settings = world.clients[BOB].settings.clone();
    world.types(HOST, "rename Bob to Robert");
    assert_eq!(
        world.take(BOB).one("renamed"),
        json!({"event": "renamed", "from": "Bob", "to": "Robert", "you": true})
    );
    assert_eq!(world.take(ANN).one("renamed")["you"], false);

    world.crash_and_reconnect();
    world.clients[BOB].settings = old_settings;
    world.restart_client(BOB);
    world.settle();
    world.restart_client(ANN);
    world.settle();
    assert_eq!(world.take(ANN).one("start")["opponent"], "Robert");
    let shown = world.take(BOB);
    assert_eq!(shown.one("welcome")["name"], "Robert");
    assert_eq!(shown.one("start")["opponent"], "Ann");
    world.types(BOB, "resign\ny\nn");
    let now = world.types(BOB, "history").one("history")["matches"].clone();
    assert_eq!(now[1]["id"], history[0]["id"]);

    // The old name is free, perhaps for the person whom it was taken from.
    assert_eq!(knock(&mut world, 5, "Bob"), "Bob");
    assert_eq!(knock(&mut world, 2, "Bob"), "Robert");
}

#[test]
fn a_rude_name_is_not_spread_by_its_renaming() {
    let mut world = classroom();
    world.take(ANN);
    world.types(HOST, "rename Bob to Robert");
    assert!(!world.take(ANN).text().contains("Bob"));
}

#[test]
fn the_operator_gives_a_name_back_to_a_new_key() {
    let mut world = classroom();
    world.cut(BOB);
    world.clients[BOB].exit = Some(Ok(()));
    let code = world.types(HOST, "link bob").one("link")["code"].clone();
    world.crash_and_reconnect();
    let browser = world.arrive_as(device(7), "", |_| {});
    let shown = world.types(browser, &format!("login {}", code.as_str().unwrap()));
    assert_eq!(shown.one("welcome")["name"], "Bob");
}

#[test]
fn an_announcement_reaches_the_lobby_and_the_tables() {
    let mut world = classroom();
    let cy = world.arrive("Cy", |_| {});
    world.sit_down("war");
    world.types(HOST, "announce Five minutes left");
    for who in [ANN, BOB, cy] {
        world.take(who).says("Five minutes left");
    }
}

#[test]
fn with_chat_off_only_the_operator_is_heard() {
    let mut world = classroom();
    world.policy.is_chat_off = true;
    world.crash_and_reconnect();
    for line in ["say boo", "tell Bob boo"] {
        assert_eq!(world.error_code(ANN, line), "no_chat", "{line}");
    }
    world.types(HOST, "say Quiet, please");
    assert_eq!(world.take(BOB).one("chat")["text"], "Quiet, please");
}

#[test]
fn the_message_of_the_day_is_shown_on_arrival_and_not_at_each_reconnection() {
    let mut world = World::new(1);
    world.policy.motd = Some("Be kind".into());
    world.crash(Duration::ZERO);
    let ann = world.arrive("Ann", |_| {});
    world.take(ann).says("Be kind");
    world.crash_and_reconnect();
    assert!(!world.take(ann).text().contains("Be kind"));
}

#[test]
fn status_counts_people_tables_and_matches() {
    let mut world = classroom();
    let cy = world.arrive("Cy", |_| {});
    world.sit_down("war");
    world.types(cy, "open josephus");
    world.types(HOST, "silence Cy");
    let status = world.types(HOST, "status").one("status");
    assert_eq!((&status["tables"], &status["matches"]), (&json!(1), &json!(1)));
    assert_eq!(status["people"], json!({"client": 4, "browser": 0, "text": 0}));
    assert_eq!(status["silenced"], json!(["Cy"]));
    assert!(
        !world.clients[ANN].heard.iter().any(|it| matches!(it, Notice::Reply(Reply::Status(_))))
    );
}
