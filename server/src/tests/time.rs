//! Countdowns, clocks, claims and absences.

use std::time::Duration;

use super::world::{FLEET, World, seconds};

fn at_a_terminal(lines: &str) -> World {
    let mut world = World::new(1);
    world.arrive("Ann", |settings| settings.has_pauses = true);
    world.types(0, lines);
    world
}

#[test]
fn the_computer_fires_after_two_seconds_or_on_enter() {
    let mut world = at_a_terminal("play battleships\nrandom\nready");
    assert_eq!(world.types(0, "A1").all("shot").len(), 1);
    assert_eq!(world.types(0, "A2").one("error")["code"], "not_your_turn");
    world.wait(Duration::from_millis(1999));
    assert!(world.take(0).all("shot").is_empty());
    world.wait(Duration::from_millis(1));
    assert_eq!(world.take(0).one("shot")["by"], "opponent");
    assert_eq!(world.types(0, "A2\n").all("shot").len(), 2);
}

#[test]
fn auto_flips_at_a_pace_until_enter_stops_it() {
    let mut world = at_a_terminal("play war\nauto");
    world.wait(seconds(10));
    assert!((3..=12).contains(&world.take(0).all("round").len()));
    world.types(0, "");
    world.wait(seconds(10));
    assert!(world.take(0).all("round").is_empty());
    assert_eq!(world.types(0, "skip").one("over")["verified"], true);
}

#[test]
fn the_clock_warns_and_then_ends_the_match() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.sit_down("battleships clock=60");
    world.types(0, FLEET);
    world.wait(seconds(59));
    assert!(world.take(0).all("notice").is_empty());
    world.take(1).says("10 s left");
    world.wait(seconds(1));
    let over = world.take(0).one("over");
    assert_eq!((&over["winner"], &over["reason"]), (&"you".into(), &"timeout".into()));
}

#[test]
fn the_servers_downtime_counts_against_nobody() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.sit_down("war clock=30");
    world.wait(seconds(29));
    world.crash(seconds(30 * 86_400));
    world.wait(seconds(40));
    (0..2).for_each(|who| world.connect(who));
    world.settle();
    world.wait(seconds(29));
    world.types(0, "flip");
    assert_eq!(world.types(1, "flip").all("round").len(), 1);
}

#[test]
fn a_win_can_be_claimed_only_after_a_minute_away() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.sit_down("war");
    world.types(0, "claim").says("is here");
    world.cut(1);
    world.settle();
    world.take(0).says("Bob has left or lost the connection");
    world.wait(seconds(59));
    world.types(0, "claim").says("1 s more");
    world.connect(1);
    world.settle();
    world.take(0).says("Bob is back");

    world.cut(1);
    world.settle();
    world.wait(seconds(60));
    world.take(0).says("`claim` the win, or keep waiting");
    assert_eq!(world.types(0, "claim").one("over")["reason"], "claimed");
    world.connect(1);
    world.settle();
    assert_eq!(world.take(1).one("over")["winner"], "opponent");
}

#[test]
fn a_match_that_both_have_left_for_a_week_is_abandoned() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.sit_down("war");
    (0..2).for_each(|who| world.cut(who));
    world.settle();
    world.wait(seconds(7 * 86_400 - 1));
    assert!(world.store.recover().unwrap().earliest_left.is_some());
    world.wait(seconds(1));
    world.connect(0);
    world.settle();
    assert_eq!(world.take(0).one("over")["reason"], "abandoned");
}

#[test]
fn a_match_that_both_have_left_waits_on_disk_until_somebody_wants_it() {
    let mut world = World::with(&["Ann", "Bob", "Cy"]);
    world.sit_down("war");
    for round in 1..=3 {
        (0..2).for_each(|who| drop(world.types(who, "flip")));
        world.crash(seconds(0));
        world.wait(seconds(60));
        assert!(world.store.recover().unwrap().running.is_empty());
        if round == 2 {
            world.connect(2);
            assert_eq!(world.types(2, "watch 1\nleave").all("round").len(), 2);
        }
        (0..2).for_each(|who| world.restart_client(who));
        world.settle();
        assert_eq!(world.take(0).all("round").len(), round);
    }
    assert_eq!(world.types(0, "resign\ny").one("over")["verified"], true);
}

#[test]
fn a_move_typed_while_the_link_is_down_goes_when_it_is_back() {
    let mut world = at_a_terminal("play war");
    world.cut(0);
    assert!(world.types(0, "flip").all("error").is_empty());
    world.connect(0);
    world.settle();
    world.wait(seconds(5));
    assert_eq!(world.take(0).all("round").len(), 1);
}

#[test]
fn catching_up_has_no_pauses() {
    let mut world = at_a_terminal("play josephus\n1\n\n1\n");
    world.restart_client(0);
    world.settle();
    let shown = world.take(0);
    assert_eq!((shown.all("count").len(), shown.all("turn").len()), (2, 1));
}
