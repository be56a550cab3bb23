//! Nobody wins unfairly: `abort`, `hurry`, and claims that respect the clock.

use std::time::Duration;

use serde_json::json;
use wardroom_console::layout::Style;

use super::world::{FLEET, World};

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// Both fleets are placed. Returns the player who is to fire, then the other.
fn in_battle(options: &str) -> (World, [usize; 2]) {
    let mut world = World::with(&["Ann", "Bob"]);
    let seats = world.sit_down(&format!("battleships {options}"));
    (0..2).for_each(|who| drop(world.types(who, FLEET)));
    (world, seats)
}

#[test]
fn a_match_that_has_not_begun_counts_for_nothing_however_it_ends() {
    for (lines, reason) in [("abort", "aborted"), ("resign\ny", "resigned")] {
        let mut world = World::with(&["Ann", "Bob"]);
        world.sit_down("battleships");
        world.types(0, FLEET);
        let over = world.types(0, lines).one("over");
        assert_eq!((&over["reason"], &over["rated"]), (&json!(reason), &json!(false)));
        assert_eq!((&over["verified"], &over["fleets"]["opponent"]), (&json!(true), &json!(null)));
        assert_eq!(world.types(0, "top").one("top")["players"], json!([]));
        assert_eq!(world.types(0, "stats").one("stats")["games"], json!([]));
    }
}

#[test]
fn once_both_have_moved_one_player_cannot_call_the_match_off() {
    let (mut world, _) = in_battle("");
    assert_eq!(world.types(0, "abort").one("notice")["code"], "abort_proposed");
    let ending = world.types(0, "resign\ny");
    assert_eq!(ending.one("over")["rated"], true);
    ending.says("In ranked matches here you have won 0, lost 1.\nPlay again?");
}

#[test]
fn an_idle_opponent_can_be_hurried_after_a_minute_and_reconnecting_does_not_clear_it() {
    let (mut world, [idle, waiting]) = in_battle("");
    world.wait(seconds(59));
    world.types(waiting, "hurry").says("in 1 s");
    world.types(idle, "hurry").says("not your opponent's move");
    world.wait(seconds(1));
    world.take(waiting).says("`hurry` gives them one more");
    world.types(waiting, "hurry");
    world.take(idle).says("move within 60 s");
    world.wait(seconds(30));
    world.restart_client(idle);
    world.settle();
    world.types(waiting, "hurry").says("30 s left");
    world.wait(seconds(30));
    let over = world.take(waiting).one("over");
    assert_eq!((&over["winner"], &over["reason"]), (&json!("you"), &json!("timeout")));
}

#[test]
fn a_move_clears_a_hurry() {
    let (mut world, [idle, waiting]) = in_battle("");
    world.wait(seconds(60));
    world.types(waiting, "hurry");
    world.wait(seconds(59));
    world.types(idle, "H8");
    world.types(waiting, "H8\nhurry").says("in 60 s");
    world.wait(seconds(3600));
    assert!(world.take(idle).all("over").is_empty());
}

#[test]
fn a_match_with_a_clock_or_against_the_computer_has_no_hurry() {
    let (mut world, [_, waiting]) = in_battle("clock=1d");
    world.wait(seconds(60));
    world.types(waiting, "hurry").says("clock of its own");
    World::with(&["Ann"]).types(0, "play war\nhurry").says("computer needs no hurrying");
}

#[test]
fn a_claim_never_comes_before_the_absent_players_clock_has_run_out() {
    let (mut world, [present, absent]) = in_battle("clock=50m");
    world.types(absent, "quit").says("within 50 minutes");
    world.leave(absent);
    world.wait(seconds(600));
    world.types(present, "claim").says("It is your move");
    world.types(present, "H8");
    world.wait(seconds(2999));
    assert!(world.take(present).all("over").is_empty());
    world.types(present, "claim").says("1 s more");
    world.wait(seconds(1));
    assert_eq!(world.take(present).one("over")["winner"], "you");
}

#[test]
fn after_a_restart_a_claim_waits_for_a_whole_clock() {
    let (mut world, [absent, present]) = in_battle("clock=2m");
    world.crash(seconds(0));
    world.connect(present);
    world.settle();
    world.wait(seconds(119) + crate::limits::DEAD_AFTER);
    assert_eq!(world.types(present, "claim").one("error")["code"], "cannot_claim");
    world.wait(seconds(1));
    assert_eq!(world.types(present, "claim").one("over")["reason"], "claimed");
    assert!(world.take(absent).all("over").is_empty());
}

#[test]
fn quit_says_how_long_there_is_to_come_back() {
    let (mut world, _) = in_battle("");
    world.types(0, "quit").says("within 60 s");
    let (mut world, [mover, _]) = in_battle("clock=90s");
    world.wait(seconds(20));
    world.types(mover, "quit").says("within 70 s");
}

#[test]
fn hurry_is_not_suggested_to_a_player_who_is_as_slow() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(0, "open battleships");
    world.types(1, "join");
    world.wait(seconds(61));
    assert!(!world.take(0).drawn(Style::Monochrome, 80).contains("`hurry`"));
    world.types(0, FLEET);
    world.wait(seconds(61));
    world.take(0).says("`hurry` gives them one more");
}
