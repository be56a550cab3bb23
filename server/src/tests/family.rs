//! Several matches at once, slow ones, two on one device, and hints for one side.

use std::time::Duration;

use serde_json::{Value, json};
use wardroom_console::view::{Event, Phase, Prompt, ScreenView};
use wardroom_console::{Input, Intent, Login, Typed};
use wardroom_protocol::text::Name;

use super::world::{FLEET, World, remote, seconds};
use crate::limits;

const ANN: usize = 0;
const BOB: usize = 1;

fn days(count: u64) -> Duration {
    seconds(count * 86_400)
}

fn games(world: &mut World, who: usize) -> Value {
    world.types(who, "games").one("games")["matches"].clone()
}

/// Starts the client again, as `wardroom join ADDRESS TABLE` or a link does.
fn follow_link(world: &mut World, who: usize, table: &str) {
    world.clients[who].settings.intent = Intent::Join(table.into());
    world.restart_client(who);
    world.settle();
}

fn slow_battle(world: &mut World) -> [usize; 2] {
    let players = world.sit_down("battleships clock=1d");
    world.place_and_fire(players, &["H8", "H8"]);
    players
}

#[test]
fn a_link_comes_before_a_match_against_the_computer_which_waits() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(ANN, "play war\nflip");
    world.types(BOB, "open josephus");
    follow_link(&mut world, ANN, "2");
    assert_eq!(world.take(ANN).one("start")["opponent"], "Bob");
    let waiting = json!({"id": 1, "game": "war", "opponent": "Computer", "your_turn": true});
    assert!(games(&mut world, ANN).as_array().unwrap().contains(&waiting));
    assert_eq!(world.error_code(ANN, "resume 1"), "not_now");
    world.types(ANN, "abort");
    assert_eq!(world.types(ANN, "resume 1").one("start")["resumed"], true);
}

#[test]
fn a_link_that_comes_during_a_live_match_is_kept_and_offered() {
    let mut world = World::with(&["Ann", "Bob", "Cat"]);
    world.sit_down("war");
    world.types(2, "open josephus");
    follow_link(&mut world, ANN, "2");
    assert_eq!(world.take(ANN).one("start")["id"], 1);
    world.types(ANN, "abort").says("`join 2`");
    assert_eq!(world.types(ANN, "join 2").one("start")["opponent"], "Cat");
}

#[test]
fn a_slow_match_leaves_its_players_free_and_calls_them_back() {
    let mut world = World::with(&["Ann", "Bob"]);
    let [first, second] = slow_battle(&mut world);
    world.types(second, "lobby\nplay war");
    world.types(first, "H7");
    let heard = world.take(second);
    assert_eq!(heard.one("notice")["code"], "your_turn");
    assert!(heard.0.contains(&Event::Bell) && heard.all("shot").is_empty());
    assert_eq!(world.types(second, "resume 1").one("turn")["action"], "fire");
    assert!(world.take(first).all("notice").is_empty(), "absence is normal");
}

#[test]
fn a_slow_table_waits_a_week_through_restarts() {
    for (wait, is_open) in [(6, true), (8, false)] {
        let mut world = World::with(&["Ann", "Bob"]);
        world.types(ANN, "open war clock=1d\nquit");
        world.leave(ANN);
        world.wait(days(3));
        world.crash_and_reconnect();
        world.wait(days(wait - 3));
        assert_eq!(world.types(BOB, "join 1").all("start").len(), usize::from(is_open), "{wait}");
    }
}

#[test]
fn a_shot_at_somebody_who_is_away_is_answered_at_once_even_after_a_restart() {
    let mut world = World::with(&["Ann", "Bob"]);
    let [first, second] = slow_battle(&mut world);
    world.leave(second);
    world.wait(seconds(3600));
    let shot = world.types(first, "A1").one("shot");
    assert_eq!(shot["result"], "hit");
    assert_eq!(world.error_code(first, "claim"), "cannot_claim");
}

#[test]
fn a_slow_clock_runs_while_both_are_away_and_stops_while_the_server_is_down() {
    let mut world = World::with(&["Ann", "Bob"]);
    let [first, second] = slow_battle(&mut world);
    [first, second].into_iter().for_each(|who| world.leave(who));
    world.wait(seconds(20 * 3600));
    world.crash(days(40));
    world.wait(seconds(3 * 3600));
    assert!(world.come_back(second).endings().is_empty());
    world.leave(second);
    world.wait(seconds(3600) + 2 * limits::CLOCKS_SAVED_EVERY);
    let ending = world.come_back(first).one("over");
    assert_eq!((&ending["result"], &ending["reason"]), (&json!("lost"), &json!("timeout")));
}

#[test]
fn a_fortnights_clock_outlasts_the_closing_of_idle_matches() {
    let mut world = World::with(&["Ann", "Bob"]);
    let players = world.sit_down("war clock=14d");
    players.into_iter().for_each(|who| world.leave(who));
    world.wait(days(13));
    assert!(world.come_back(ANN).endings().is_empty());
    assert_eq!(games(&mut world, ANN)[0]["your_turn"], true);
}

#[test]
fn every_ending_that_was_missed_is_told() {
    let mut world = World::with(&["Ann", "Bob"]);
    for _ in 0..3 {
        world.sit_down("war clock=1h");
        world.types(ANN, "flip\nlobby");
        world.types(BOB, "flip\nflip\nlobby");
    }
    world.leave(ANN);
    world.wait(days(1));
    let shown = world.come_back(ANN);
    let ended = shown.all("notice").into_iter().filter(|it| it["code"] == "ended").count();
    assert_eq!(shown.all("missed").len() + ended, 3, "{}", shown.json());
    world.leave(ANN);
    assert!(!world.come_back(ANN).json().contains("timeout"));
}

#[test]
fn a_challenge_and_a_line_wait_for_somebody_who_is_away() {
    let mut world = World::with(&["Ann", "Bob", "Cat"]);
    world.leave(BOB);
    world.wait(days(1));
    assert_eq!(world.error_code(ANN, "challenge Bob war"), "no_such_player");
    world.types(ANN, "challenge Bob war clock=2d").says("Bob");
    world.types(ANN, "tell Bob your move, Grandpa").says("Bob is away, and will get that");
    assert_eq!(world.error_code(2, "join 1"), "no_such_table");
    world.crash(days(1));
    world.wait(days(5));
    let shown = world.come_back(BOB);
    assert_eq!(shown.one("chat")["text"], "your move, Grandpa");
    shown.says("`join 1`");
    assert_eq!(world.types(BOB, "join 1").one("start")["opponent"], "Ann");
    world.leave(BOB);
    assert!(world.come_back(BOB).all("chat").is_empty());
}

#[test]
fn twenty_matches_can_wait_and_a_live_one_beside_them() {
    let mut world = World::with(&["Ann", "Bob"]);
    for _ in 0..limits::WAITING_MATCHES {
        world.types(ANN, "play war\nlobby").one("start");
        world.wait(seconds(5));
    }
    world.types(ANN, "play war").says("You have 20 matches waiting.");
    assert_eq!(world.error_code(ANN, "open war clock=1d"), "too_many");
    world.sit_down("war");
    assert_eq!(games(&mut world, ANN).as_array().unwrap().len(), 21);
}

#[test]
fn the_lobby_stops_a_clock_against_the_computer() {
    let mut world = World::with(&["Ann"]);
    world.types(ANN, "play war clock=10\nflip\nlobby");
    world.wait(seconds(3600));
    assert_eq!(world.types(ANN, "resume").one("turn")["action"], "flip");
    world.wait(seconds(20));
    assert_eq!(world.take(ANN).one("over")["reason"], "timeout");
}

#[test]
fn a_match_resumed_as_the_link_drops_opens_once_and_is_no_longer_listed() {
    let mut world = World::with(&["Ann"]);
    world.types(0, "play war\nlobby");
    assert_eq!(world.clients[0].console.view().games.len(), 1);
    world.input(0, Input::Typed(Typed::Line("resume".into())));
    world.deliver_request(0);
    world.leave(0);
    assert_eq!(world.come_back(0).one("start")["resumed"], true);
    assert_eq!(world.clients[0].console.view().games.len(), 0);
}

#[test]
fn going_to_the_lobby_while_the_link_is_down_takes_back_a_request_for_a_match() {
    for line in ["play war", "open war", "resume"] {
        let mut world = World::with(&["Ann"]);
        world.types(ANN, "play josephus\nlobby\nopen josephus");
        world.input(ANN, Input::Typed(Typed::Line(line.into())));
        world.leave(ANN);
        world.types(ANN, "lobby");
        let shown = world.come_back(ANN);
        assert!(shown.all("start").is_empty() && shown.all("table").is_empty(), "{line}");
    }
}

#[test]
fn a_match_that_another_device_left_waiting_goes_on_when_the_link_is_back() {
    let mut world = World::with(&["Ann"]);
    world.types(ANN, "play war");
    world.leave(ANN);
    let other = world.arrive("Ann", |_| {});
    world.types(other, "lobby");
    world.leave(other);
    world.come_back(ANN);
    world.types(ANN, "flip").one("round");
}

#[test]
fn a_tournament_match_interrupts_the_computer() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(ANN, "tournament war\nenter");
    world.types(BOB, "enter\nplay josephus");
    world.types(ANN, "begin");
    world.wait(seconds(10));
    assert_eq!(world.take(BOB).one("start")["opponent"], "Ann");
    assert_eq!(games(&mut world, BOB).as_array().unwrap().len(), 2);
}

#[test]
fn two_on_one_device_never_see_each_others_fleet() {
    let mut world = World::new(1);
    let ann = world.arrive("Ann", |it| it.draws_view = true);
    let view = |world: &World| world.clients[ann].console.view();
    world.types(ann, &format!("share \"Little Tom\" battleships\n{FLEET}"));
    assert_eq!(view(&world).prompt, Some(Prompt::HandOver { name: "Little Tom".into() }));
    world.types(ann, "\n");
    assert!(matches!(view(&world).screen, ScreenView::Curtain { .. }));
    let toms = world.types(ann, "y\nA1 v\nB1 v\nC1 v\nD1 v\nE1 v\nready");
    assert!(toms.all("fleet").iter().all(|it| !it.to_string().contains("E1\",\"F1")));

    // Nobody knows who is holding it after a reload or a restart, so it goes to whoever is to move.
    for _ in 0..2 {
        world.restart_client(ann);
        world.settle();
        assert_eq!(view(&world).prompt, Some(Prompt::Curtain { name: "Ann".into() }));
        world.crash_and_reconnect();
    }
    assert!(world.take(ann).all("fleet").is_empty());
    assert_eq!(world.types(ann, "y\nA2").one("shot")["result"], "hit");
    let ending = world.types(ann, "\ny\nresign\ny");
    ending.says("Ann wins");
    assert_eq!(ending.one("over")["counted"], false);
    world.arrive_as(remote(2), "Little Tom", |_| {});
    assert_eq!(world.clients[1].console.view().name.unwrap(), "Little Tom");
}

#[test]
fn starting_again_with_the_same_partner_offers_their_match() {
    use wardroom_console::{Intent, Mode};
    let spec =
        wardroom_games::catalog::check_game("war", &[], wardroom_games::catalog::Versus::Person)
            .unwrap();
    let mut world = World::new(1);
    let ann = world.arrive("Ann", |it| {
        let partner = wardroom_protocol::text::Name::new("Ben").unwrap();
        (it.draws_view, it.mode, it.intent) = (true, Mode::Solo, Intent::Share { spec, partner });
    });
    world.restart_client(ann);
    world.settle();
    assert!(matches!(world.clients[ann].console.view().prompt, Some(Prompt::Resume { .. })));
    assert_eq!(world.types(ann, "n").one("start")["id"], 2);
}

#[test]
fn a_transcript_cannot_be_shared() {
    World::with(&["Ann"])
        .types(ANN, "share Tom")
        .says("need a browser, or a terminal's own screen");
}

#[test]
fn hints_for_one_side_follow_that_person_and_leave_the_match_unrated() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(ANN, "open battleships hints=them");
    world.types(BOB, "join").says("hints for Bob");
    world.take(ANN).says("hints for Bob");
    for _ in 0..2 {
        [ANN, BOB].into_iter().for_each(|who| drop(world.types(who, FLEET)));
        for who in [ANN, BOB, ANN, BOB] {
            world.types(who, if who == ANN { "H8\nH7" } else { "H8" });
        }
        assert_eq!(world.types(ANN, "hint").all("hint").len(), 0);
        world.types(ANN, "H6");
        assert_eq!(world.types(BOB, "hint").all("hint").len(), 1);
        assert!(world.types(ANN, "resign\ny").all("rating").is_empty());
        world.types(ANN, "rematch");
        world.types(BOB, "rematch").says("hints for Bob");
    }
}

#[test]
fn a_name_that_is_lost_comes_back_by_the_hosts_code() {
    let mut world = World::new(1);
    let name = || Login::Name(Name::new("Gran").unwrap());
    let (host, before) = (world.host(), world.phone(1, name()));
    world.leave(before);
    let after = world.phone(2, name());
    world.take(after).says("ask the host to give it back");
    let code = world.types(host, "link Gran").one("link")["code"].as_str().unwrap().to_owned();
    assert_eq!(world.types(after, &format!("login {code}")).one("welcome")["name"], "Gran");
}

#[test]
fn two_matches_against_one_opponent_can_be_told_apart() {
    let mut world = World::with(&["Ann"]);
    world.types(0, "play war");
    world.types(0, "resume").says("You have no other match");
    world.types(0, "flip\nflip\nlobby\nplay war\nlobby");
    let listed = world.types(0, "games").text();
    assert!(
        listed.contains("War, after 5 moves") && listed.contains("War, after 1 move"),
        "{listed}"
    );
}

#[test]
fn entering_a_tournament_from_a_match_that_can_wait_is_confirmed() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(1, "tournament war");
    world.types(0, "play war\nenter").says("You have entered the tournament");
}

#[test]
fn a_replay_steps_back_as_far_as_its_opening() {
    let mut world = World::with(&["Ann"]);
    world.types(0, "play war rounds=3\nskip\nleave\nreplay 1\ngoto 2");
    for steps in [2, 1, 1] {
        world.types(0, "back");
        let ScreenView::Match(replay) = world.clients[0].console.view().screen else { panic!() };
        assert!(matches!(replay.phase, Phase::Replaying { shown, .. } if shown == steps));
    }
}
