//! Tables, drafts, results, chat and watchers' places outlive a reload, a lost link and a crash.

use std::time::Duration;

use serde_json::json;
use wardroom_console::{HostInfo, Input, Intent, Mode, RunsOn, Typed};
use wardroom_games::catalog::{Versus, read_spec};
use wardroom_protocol::Request;

use super::world::{FLEET, Shown, World};

const MINUTE: Duration = Duration::from_secs(60);

/// Each way of being cut off and coming back. The last two start the client afresh.
const UPSETS: [fn(&mut World, usize); 4] = [
    |world, who| {
        world.cut(who);
        world.settle();
        world.connect(who);
    },
    |world, _| world.crash_and_reconnect(),
    |world, who| world.restart_client(who),
    |world, who| {
        world.crash(Duration::ZERO);
        world.restart_client(who);
        (0..world.clients.len()).for_each(|other| world.connect(other));
    },
];

fn upset(world: &mut World, who: usize, how: fn(&mut World, usize)) -> Shown {
    how(world, who);
    world.settle();
    world.take(who)
}

#[test]
fn a_private_table_keeps_its_number_and_code() {
    for how in UPSETS {
        let mut world = World::with(&["Ann", "Bob"]);
        let table = world.types(0, "open war private").one("table");
        assert!(upset(&mut world, 0, how).all("table").iter().all(|again| *again == table));
        let joined = world.types(1, &format!("join {}", table["code"].as_str().unwrap()));
        assert_eq!(joined.one("start")["id"], table["id"]);
        world.take(0).one("start");
    }
}

#[test]
fn a_table_closes_after_ten_minutes_away_and_its_owner_is_told() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(0, "open war");
    world.cut(0);
    world.settle();
    world.wait(10 * MINUTE - Duration::from_secs(1));
    assert_eq!(world.types(1, "list").one("list")["tables"][0]["host"], "Ann");
    world.wait(Duration::from_secs(1));
    assert_eq!(world.types(1, "list").one("list")["tables"], json!([]));
    upset(&mut world, 0, UPSETS[3]).says("Your table 1 waited for as long as it could");
    assert!(upset(&mut world, 0, UPSETS[2]).all("notice").is_empty());
}

#[test]
fn leaving_by_choice_closes_a_table_at_once_and_a_dropped_link_does_not() {
    let line = |text: &str| Typed::Line(text.into());
    for (typed, is_kept) in [
        (line("leave"), false),
        (line("quit"), false),
        (Typed::Interrupt, false),
        (Typed::End, false),
        (Typed::Gone, true),
    ] {
        let mut world = World::with(&["Ann", "Bob"]);
        world.types(0, "open war");
        world.input(0, Input::Typed(typed.clone()));
        world.settle();
        world.cut(0);
        let tables = world.types(1, "list").one("list")["tables"].clone();
        assert_eq!(tables != json!([]), is_kept, "{typed:?}");
    }
}

#[test]
fn leaving_while_the_link_is_down_closes_the_table_when_it_is_back() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(0, "open war");
    world.cut(0);
    world.types(0, "leave");
    world.connect(0);
    world.settle();
    assert_eq!(world.types(1, "list").one("list")["tables"], json!([]));
}

#[test]
fn a_move_made_while_the_link_is_down_is_acknowledged_and_sent_when_it_is_back() {
    let mut world = World::with(&["Ann", "Bob"]);
    let players @ [first, second] = world.sit_down("battleships");
    world.place_and_fire(players, &[]);
    world.cut(first);
    world.settle();
    world.types(first, "C7").says("will be sent when the connection is back");
    world.connect(first);
    world.settle();
    assert_eq!(world.take(second).one("shot")["at"], "C7");
}

#[test]
fn a_friend_can_start_the_match_while_the_owner_is_away_and_no_clock_runs() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(0, "open war clock=10");
    world.cut(0);
    world.settle();
    world.types(1, "join").says("no clock runs until Ann is back");
    world.wait(5 * MINUTE);
    assert!(world.take(1).all("over").is_empty());
    world.connect(0);
    world.settle();
    world.take(0).one("start");
    world.types(0, "flip");
    world.wait(Duration::from_secs(10));
    assert_eq!(world.take(1).one("over")["reason"], "timeout");
}

#[test]
fn a_host_gets_the_same_invitation_back_unless_they_ask_for_another_game() {
    let hosting = |words: &[String]| {
        let spec = read_spec(words, Versus::Person).unwrap();
        Intent::Begin { spec, versus: Versus::Person, is_named: !words.is_empty() }
    };
    let mut world = World::new(1);
    world.arrive("Ann", |settings| {
        let addresses =
            std::sync::Arc::new(std::sync::RwLock::new(vec![([127, 0, 0, 1], 7117).into()]));
        settings.mode =
            Mode::Host(HostInfo { addresses, takes_browsers: true, ..HostInfo::default() });
        settings.intent = hosting(&["war".into(), "private".into()]);
    });
    let link = world.take(0).one("hosting")["link"].clone();
    world.clients[0].settings.intent = hosting(&[]);
    assert_eq!(upset(&mut world, 0, UPSETS[3]).one("hosting")["link"], link);
    world.clients[0].settings.intent = hosting(&["josephus".into()]);
    upset(&mut world, 0, UPSETS[3]).says("is open for Josephus");
}

#[test]
fn a_half_placed_fleet_comes_back_and_only_a_browsers_is_sent_to_the_server() {
    for (how, has_home) in UPSETS.into_iter().flat_map(|how| [(how, true), (how, false)]) {
        let mut world = World::new(1);
        world.arrive("Ann", |settings| {
            if !has_home {
                settings.runs_on = RunsOn::Server
            }
        });
        world.types(0, "play battleships\nA1 h\nA2 h\nA3 h\nC4 v\nundo\nA4 h");
        upset(&mut world, 0, how).says("Place your carrier");
        let placed = world.types(0, "A5 h\nready\nboard").one("text")["text"].clone();
        assert!(placed.as_str().unwrap().contains("cruiser A3–C3, battleship A4–D4"), "{placed}");
        let is_draft = |request: &Request| matches!(request, Request::SaveDraft { .. });
        assert_eq!(world.clients[0].sent.iter().any(is_draft), !has_home);
    }
}

#[test]
fn a_browsers_console_forgets_old_steps_and_still_follows_the_match() {
    for how in UPSETS {
        let views = [true, false].map(|has_home| {
            let mut world = World::new(1);
            for name in ["Ann", "Bob"] {
                world.arrive(name, |it| {
                    if !has_home {
                        it.runs_on = RunsOn::Server
                    }
                });
            }
            let seats = world.sit_down("battleships");
            for line in [FLEET, "A1", "B1", "H8"] {
                for who in seats {
                    world.types(who, line);
                }
                upset(&mut world, 0, how);
            }
            serde_json::to_value(world.clients[0].console.view().screen).unwrap()
        });
        assert_eq!(views[1]["game"]["boards"]["far"]["shots"].as_array().unwrap().len(), 3);
        assert_eq!(views[0], views[1]);
    }
}

#[test]
fn the_result_the_offer_and_the_score_are_still_there() {
    for (how, is_fresh) in UPSETS.into_iter().zip([false, false, true, true]) {
        let mut world = World::with(&["Ann", "Bob"]);
        world.sit_down("war");
        world.types(1, "resign\ny\ny");
        world.take(0);
        let back = upset(&mut world, 0, how);
        assert!(back.all("over").is_empty() && back.all("missed").is_empty());
        if is_fresh {
            back.says("Bob resigned");
            back.says("Bob would like to play again");
            back.says("Play again?");
        }
        let start = world.types(0, "y").one("start");
        assert_eq!(start["score"], json!({"you": 1, "opponent": 0}));
    }
}

#[test]
fn a_returning_player_gets_the_last_50_lines_and_none_twice() {
    for (how, is_fresh) in UPSETS.into_iter().zip([false, false, true, true]) {
        let mut world = World::with(&["Ann", "Bob"]);
        world.sit_down("war");
        for number in 1..=60 {
            world.types(1, &format!("say {number}"));
            world.wait(Duration::from_secs(1));
        }
        world.types(0, "resign\ny\ny");
        world.types(1, "y");
        world.take(0);
        let chat = upset(&mut world, 0, how).all("chat");
        assert_eq!(chat.len(), if is_fresh { 50 } else { 0 });
        assert!(!is_fresh || (chat[0]["text"] == "11" && chat[49]["text"] == "60"));

        world.cut(0);
        world.types(1, "say while you were out");
        world.connect(0);
        world.settle();
        assert_eq!(world.take(0).one("chat")["text"], "while you were out");
    }
}

#[test]
fn a_watcher_follows_the_rematch_and_is_back_at_the_same_table() {
    for how in UPSETS {
        let mut world = World::with(&["Ann", "Bob", "Cy"]);
        world.sit_down("war");
        world.types(2, "watch bob");
        world.types(0, "resign\ny\ny");
        upset(&mut world, 2, how);
        world.types(1, "say again?\ny");
        let shown = world.take(2);
        assert_eq!(
            (&shown.one("chat")["to"], &shown.one("start")["id"]),
            (&json!("table"), &json!(2))
        );
        upset(&mut world, 2, how);
        (0..2).for_each(|who| drop(world.types(who, "flip")));
        world.take(2).one("round");
    }
}

#[test]
fn a_missed_ending_is_shown_once_with_its_boards_and_its_ledger_is_deleted() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.sit_down("battleships");
    (0..2).for_each(|who| drop(world.types(who, FLEET)));
    world.cut(1);
    world.settle();
    world.wait(MINUTE);
    world.types(0, "claim");
    let back = upset(&mut world, 1, UPSETS[3]);
    let missed = back.one("missed");
    assert_eq!((&missed["id"], &missed["reason"]), (&json!(1), &json!("claimed")));
    assert_eq!((&missed["rated"], &missed["verified"]), (&json!(true), &json!(true)));
    assert_eq!(
        missed["fleets"]["opponent"][0],
        json!({"ship": "destroyer", "cells": ["A1", "B1"]})
    );
    assert!(back.all("over").is_empty() && back.all("start").is_empty());
    back.says("Ann's fleet");
    back.says("You stayed away");
    assert!(world.clients[1].ledgers.is_empty());
    assert!(upset(&mut world, 1, UPSETS[2]).all("missed").is_empty());
}

#[test]
fn an_ending_that_was_sent_into_a_dead_link_is_missed_too() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.sit_down("war");
    world.lose_link_unnoticed(1);
    world.types(0, "resign\ny");
    assert_eq!(upset(&mut world, 1, UPSETS[2]).one("missed")["winner"], "you");
}

#[test]
fn a_match_that_ends_during_a_login_is_still_reported_as_missed() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.sit_down("war");
    world.cut(1);
    world.settle();
    world.wait(MINUTE);
    world.restart_client(1);
    world.deliver_request(1);
    world.input(0, Input::Typed(Typed::Line("claim".into())));
    world.deliver_request(0);
    world.settle();
    assert_eq!(world.take(1).one("missed")["reason"], "claimed");
}

#[test]
fn watching_a_match_again_just_as_it_ends_raises_no_alarm() {
    let mut world = World::with(&["Ann", "Bob", "Cy"]);
    world.sit_down("war");
    world.types(2, "watch 1");
    for (who, line) in [(2, "watch 1"), (0, "abort")] {
        world.input(who, Input::Typed(Typed::Line(line.into())));
        world.deliver_request(who);
    }
    world.settle();
    assert_eq!(world.take(2).one("over")["verified"], json!(null));
}
