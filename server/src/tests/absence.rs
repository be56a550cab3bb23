//! Nobody loses for time in which they could not move, unless somebody was there and waiting.

use serde_json::{Value, json};

use super::world::{FLEET, World, remote, seconds};

const NAMES: [&str; 4] = ["Ann", "Bob", "Cat", "Dan"];

/// A tournament that has begun, of this many people on other machines and perhaps the host.
fn tournament(options: &str, people: u8, has_host: bool) -> World {
    let mut world = World::new(1);
    for (key, name) in (1..=people).zip(NAMES) {
        world.arrive_as(remote(key), name, |it| it.has_dialogs = false);
    }
    if has_host {
        world.host();
    }
    world.types(0, &format!("tournament {options}"));
    (0..world.clients.len()).for_each(|who| drop(world.types(who, "enter")));
    world.types(0, "begin");
    world
}

fn standings(world: &mut World, who: usize) -> Value {
    world.types(who, "standings").all("tournament").pop().unwrap()
}

#[test]
fn a_count_is_shown_before_the_next_clock_starts() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.sit_down("josephus clock=10");
    world.types(0, "1");
    world.types(1, "2");
    world.types(1, "1");
    world.wait(seconds(17));
    assert!(world.take(1).endings().is_empty());
    world.wait(seconds(1));
    assert_eq!(world.take(1).one("over")["reason"], "timeout");
}

#[test]
fn clocks_stand_still_from_when_both_were_last_heard_and_the_second_back_has_more() {
    for clock in [10, 60] {
        let mut world = World::with(&["Ann", "Bob"]);
        world.sit_down(&format!("war clock={clock}"));
        world.types(0, "flip");
        world.outage(&[0, 1], seconds(50));
        assert!(world.come_back(0).endings().is_empty());
        world.wait(seconds(clock + 24));
        assert!(world.take(0).endings().is_empty(), "{clock}");
        world.wait(seconds(1));
        assert_eq!(world.take(0).one("over")["winner"], "you");
    }
}

#[test]
fn one_player_who_is_cut_off_still_loses_on_time() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.sit_down("war clock=10");
    world.types(0, "flip");
    world.outage(&[1], seconds(10));
    assert_eq!(world.take(0).one("over")["reason"], "timeout");
}

#[test]
fn a_failed_network_decides_nothing_even_with_the_host_there() {
    for (people, has_host) in [(4, false), (3, true)] {
        let mut world = tournament("war knockout clock=10", people, has_host);
        let phones = Vec::from_iter(0..usize::from(people));
        if has_host {
            world.types(3, "flip");
        }
        world.outage(&phones, seconds(600));
        if has_host {
            assert_eq!(world.error_code(3, "claim"), "cannot_claim");
        }
        phones.iter().for_each(|&who| world.connect(who));
        world.settle();
        world.wait(seconds(9));
        for who in 0..4 {
            assert!(world.take(who).endings().is_empty(), "{has_host}");
        }
        assert_eq!(world.store.recover().unwrap().running.len(), 2);
    }
}

#[test]
fn two_who_stay_away_from_a_knockout_both_lose_and_neither_goes_through() {
    let mut world = tournament("josephus 1 knockout", 4, false);
    let playing = world.take(1).one("start")["players"].clone();
    let (stay, go): (Vec<usize>, Vec<usize>) =
        (0..4).partition(|&who| playing.as_array().unwrap().contains(&json!(NAMES[who])));
    world.types(stay[0], "1");
    world.types(stay[1], "2");
    go.iter().for_each(|&who| world.leave(who));
    world.wait(seconds(119));
    assert_eq!(standings(&mut world, stay[0])["state"], "running");
    world.wait(seconds(10));
    let last = standings(&mut world, stay[0]);
    assert_eq!(last["state"], "finished");
    assert!(playing.as_array().unwrap().contains(&last["winner"]), "{last}");
    assert_eq!(world.come_back(go[0]).endings()[0]["result"], "both_lost");
}

#[test]
fn nobody_is_champion_if_nobody_scored() {
    for format in ["knockout", "league"] {
        let mut world = tournament(&format!("war {format} clock=10"), 2, false);
        [0, 1].into_iter().for_each(|who| drop(world.types(who, "flip")));
        world.wait(seconds(20));
        let shown = world.take(0);
        shown.says("Nobody is champion.");
        let last = shown.all("tournament").pop().unwrap();
        assert_eq!((&last["winner"], &last["standings"][0]["rank"]), (&Value::Null, &json!(2)));
    }
}

#[test]
fn a_claim_counts_from_when_the_match_began_to_wait() {
    let mut world = World::with(&["Ann", "Bob"]);
    let players @ [first, second] = world.sit_down("battleships sealed=off");
    world.place_and_fire(players, &[]);
    world.leave(second);
    world.wait(seconds(600));
    assert!(!world.take(first).text().contains("claim"));
    world.types(first, "claim").says("It is your move");
    world.types(first, "A1");
    world.wait(seconds(59));
    assert_eq!(world.error_code(first, "claim"), "cannot_claim");
    world.wait(seconds(1));
    assert_eq!(world.types(first, "claim").one("over")["reason"], "claimed");
}

#[test]
fn an_owner_who_never_saw_the_start_cannot_lose_to_a_claim_or_a_clock() {
    for is_noticed in [true, false] {
        let mut world = World::with(&["Ann", "Bob"]);
        world.types(0, "open battleships clock=10");
        if is_noticed {
            world.leave(0);
        } else {
            world.lose_link_unnoticed(0);
        }
        world.types(1, "join");
        world.types(1, FLEET);
        world.wait(seconds(300));
        world.types(1, "claim").says("has not come yet");
        assert_eq!(world.types(1, "abort").one("over")["result"], "void");
    }
}

#[test]
fn an_offer_to_stop_lapses_at_the_next_move_and_voids_the_match_if_accepted() {
    let mut world = World::with(&["Ann", "Bob"]);
    let players @ [first, second] = world.sit_down("battleships");
    world.place_and_fire(players, &[]);
    assert!(world.types(second, "abort\nabort").endings().is_empty());
    assert_eq!(world.take(first).one("notice")["code"], "abort_offered");
    world.types(first, "A1");
    assert!(world.types(first, "abort").endings().is_empty());
    let over = world.types(second, "abort").one("over");
    assert_eq!([&over["result"], &over["counted"]], [&json!("void"), &json!(false)]);
}

#[test]
fn a_banned_leader_holds_no_place_and_leaves_the_ranking() {
    let mut world = tournament("war league", 3, false);
    let host = world.host();
    // Cat wins both of hers, and the other two have yet to finish theirs.
    for loser in [1, 0] {
        [2, loser].into_iter().for_each(|who| drop(world.types(who, "flip")));
        world.types(loser, "resign");
    }
    let top =
        |world: &mut World| world.types(host, "top war").one("top")["players"][0]["name"].clone();
    assert_eq!(top(&mut world), "Cat");
    world.types(host, "ban Cat");
    assert_ne!(top(&mut world), "Cat");
    world.types(1, "resign");
    let last = standings(&mut world, 1);
    assert_eq!((&last["state"], &last["winner"]), (&json!("finished"), &json!("Ann")));
    assert_eq!(
        [&last["standings"][2]["name"], &last["standings"][2]["removed"]],
        [&json!("Cat"), &json!(true)]
    );
}

#[test]
fn withdrawing_between_the_matches_of_a_pairing_leaves_a_walkover() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(0, "tournament war bestof=3\nenter");
    world.types(1, "enter");
    world.types(0, "begin");
    world.types(1, "resign\ny");
    world.types(0, "withdraw");
    for (who, result) in [(0, "lost"), (1, "won")] {
        let matches = world.types(who, "history").one("history")["matches"].clone();
        assert_eq!(matches.as_array().unwrap().len(), 2);
        assert_eq!([&matches[0]["result"], &matches[0]["reason"]], [result, "forfeit"]);
    }
}

#[test]
fn beating_a_bot_moves_only_the_bots_rating() {
    let mut world = World::with(&["Ann"]);
    world.arrive("Bot", |it| (it.is_bot, it.has_dialogs) = (true, false));
    let players = world.sit_down("battleships");
    world.place_and_fire(players, &[]);
    assert_eq!(world.types(1, "resign").one("over")["rated"], true);
    assert_eq!(world.take(0).one("over")["rated"], false);
    assert_eq!(world.types(0, "top").one("top")["players"], json!([]));
    assert!(world.types(0, "top bots").one("top")["players"][0]["rating"].as_i64() < Some(1500));
    world.types(0, "stats").says("won 1");
}
