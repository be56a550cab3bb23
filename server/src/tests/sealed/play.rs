//! Honest sealed matches, and all that must work in them as in any other.

use wardroom_console::view::{GameView, ScreenView};
use wardroom_console::{Login, RunsOn, Typed};
use wardroom_games::battleships::{BoardConfig, Rules, Ruleset};
use wardroom_protocol::PublicKey;

use super::*;
use crate::store::Store;
use crate::{Caller, backup};

#[test]
fn a_match_is_sealed_by_default_and_ends_verified_with_both_fleets_and_no_files() {
    let (mut world, players @ [first, second]) = seated("");
    let last = nearly_won(&mut world, players);
    let shown = world.types(first, &last);
    assert_eq!(result(&shown), "you sunk true");
    assert!(shown.one("over")["fleets"]["opponent"].is_array());
    assert_eq!(result(&world.take(second)), "opponent sunk true");
    assert!(players.iter().all(|&who| world.clients[who].fleets.is_empty()));
    world.types(first, "review").one("review");
    world.types(first, "stats").says("17");

    world.types(first, "rematch");
    world.types(second, "rematch");
    assert_eq!(world.types(first, FLEET).one("placed")["sealed"], true);
    let watcher = world.arrive("Cy", |_| {});
    assert_eq!(world.types(watcher, "watch 1").all("shot").len(), 33);
}

#[test]
fn every_set_of_rules_can_be_played_sealed() {
    for rules in [Rules::Salvo, Rules::Russian] {
        let (mut world, players) = seated(rules.name());
        for who in players {
            assert_eq!(world.types(who, "random\nready").one("placed")["sealed"], true);
        }
        let mut turns = 0;
        let shown = loop {
            let who = players[turns % 2];
            turns += 1;
            let shown = world.types(who, &next_volley(&world, who, rules));
            if !shown.all("over").is_empty() {
                break shown;
            }
            assert!(turns < 1000);
        };
        assert!(result(&shown).ends_with("sunk true"), "{rules:?}");
    }
}

/// The first open cells, as many as may be fired.
fn next_volley(world: &World, who: usize, rules: Rules) -> String {
    let ScreenView::Match(shown) = world.clients[who].console.view().screen else { panic!() };
    let GameView::Battleships(position) = &shown.game else { panic!() };
    let board = &position.boards.far;
    let is_open =
        |cell: &Cell| !board.cleared.contains(cell) && board.shots.iter().all(|it| it.at != *cell);
    let open = BoardConfig::new(rules, Ruleset::from(rules).default_size())
        .unwrap()
        .cells()
        .filter(is_open);
    open.take(position.shots_to_fire).map(|cell| format!("{cell} ")).collect()
}

#[test]
fn a_fleet_is_sealed_without_a_word_unless_the_table_is_unsealed() {
    let (mut world, [first, _]) = seated("");
    let placed = world.types(first, FLEET);
    assert_eq!(placed.one("placed")["sealed"], true);
    assert!(!placed.text().contains("sealed"));

    let mut world = World::with(&["Ann", "Bob"]);
    world.types(0, "open battleships sealed=off");
    world.types(1, "list").says("sealed=off");
    world.types(1, "join");
    assert_eq!(world.types(1, FLEET).one("placed")["sealed"], false);
    assert!(world.clients[1].fleets.is_empty());
}

#[test]
fn a_terminals_fleet_is_sealed_against_a_browser_whose_own_is_not() {
    let mut world = World::with(&["Ann"]);
    let browser = Caller::browser(PublicKey([2; 32]), [127, 0, 0, 1].into());
    world.arrive_as(browser, "Bob", |it| it.runs_on = RunsOn::Server);
    world.types(0, "open battleships");
    assert!(!world.types(1, "join").text().contains("sealed"));
    assert_eq!(world.types(0, FLEET).one("placed")["sealed"], true);
    assert_eq!(world.types(1, FLEET).one("placed")["sealed"], false);
    for who in [0, 1, 0] {
        world.types(who, "A1");
    }
    assert_eq!(result(&world.types(0, "resign\ny")), "opponent resigned true");
}

#[test]
fn a_match_against_the_computer_is_not_sealed() {
    let mut world = World::with(&["Ann"]);
    world.types(0, "play battleships");
    assert_eq!(world.types(0, FLEET).one("placed")["sealed"], false);
}

#[test]
fn another_device_is_told_does_not_displace_the_first_and_may_resign() {
    let (mut world, _) = played(&["A1", "A1"]);
    let linked = world.types(0, "link");
    linked.says("finish this match first");
    let code = linked.one("link")["code"].as_str().unwrap().to_owned();
    let phone = world.arrive_as(device(3), "Ann", |it| it.login = Some(Login::Code(code)));
    world.take(phone).says("sealed on another device");
    assert_eq!(world.clients[0].exit, None);
    world.types(phone, "n\nAnn").says("Resign match 1 from here?");
    assert_eq!(world.clients[0].exit, None);

    world.types(phone, "y");
    assert_eq!(world.take(1).one("over")["winner"], "you");
    assert_eq!(world.clients[phone].console.view().name.as_deref(), Some("Ann"));
}

#[test]
fn a_script_is_not_held_up_by_a_shot_that_waits() {
    let (mut world, [first, second]) = played(&[]);
    world.cut(second);
    world.settle();
    for typed in [Typed::Scripted("A1".into()), Typed::End] {
        world.input(first, Input::Typed(typed));
    }
    world.settle();
    assert_eq!(world.clients[first].exit, Some(Ok(())));
    assert_eq!(restart(&mut world, second).one("shot")["at"], "A1");
}

#[test]
fn a_client_that_quits_first_gives_the_answer_and_the_reveal_that_it_owes() {
    let (mut world, players @ [first, second]) = seated("");
    let last = nearly_won(&mut world, players);
    world.input(first, Input::Typed(Typed::Line(last)));
    world.deliver_request(first);
    world.input(second, Input::Typed(Typed::Interrupt));
    assert_eq!(world.clients[second].exit, None);
    world.settle();
    assert_eq!(world.clients[second].exit, Some(Ok(())));
    assert_eq!(result(&world.take(first)), "you sunk true");
}

#[test]
fn a_crash_of_anybody_at_any_point_of_the_last_shot_loses_and_repeats_nothing() {
    for (victim, ticks) in (0..3).flat_map(|victim| (0..30).map(move |ticks| (victim, ticks))) {
        let (mut world, players @ [first, second]) = seated("");
        let last = nearly_won(&mut world, players);
        world.input(first, Input::Typed(Typed::Line(last.clone())));
        for _ in 0..ticks {
            let _ = world.save()
                || players
                    .into_iter()
                    .any(|who| world.deliver_request(who) || world.deliver_notice(who));
        }
        let mut shown = players.map(|who| world.take(who).0);
        match players.get(victim) {
            Some(&who) => world.restart_client(who),
            None => world.crash_and_reconnect(),
        }
        world.settle();
        if !world.store.recover().unwrap().running.is_empty() {
            // The shooter died before the shot had left.
            assert_eq!((victim, ticks), (0, 0));
            world.types(first, &last);
            continue;
        }
        for (shown, who) in shown.iter_mut().zip([first, second]) {
            shown.extend(world.take(who).0);
            let shown = Shown(std::mem::take(shown));
            let over = [shown.all("over"), shown.all("missed")].concat();
            assert!(!over.is_empty(), "{victim} {ticks}");
            assert!(over.iter().all(|it| it["reason"] == "sunk" && it["verified"] != false));
        }
        let mut answers = answers_sent(&world, second);
        answers.dedup();
        assert_eq!(answers.len(), 17, "{victim} {ticks}");
    }
}

#[test]
fn a_shot_that_waits_cannot_be_replaced_while_the_link_comes_and_goes() {
    let (mut world, [first, second]) = played(&[]);
    world.cut(second);
    world.settle();
    world.types(first, "A1");
    restart(&mut world, first);
    world.cut(first);
    world.forge = Box::new(|_, request| !matches!(request, Request::Fetch { .. }));
    world.connect(first);
    world.settle();
    world.cut(first);
    assert_eq!(world.error_code(first, "B1"), "not_your_turn");
}

#[test]
fn a_tournament_plays_a_match_again_that_a_restore_has_ended() {
    let folder = tempfile::tempdir().unwrap();
    let [store, copy] = ["server.db", "friday.backup"].map(|name| folder.path().join(name));
    let mut world = World::new(1);
    world.restore(Store::open(Some(&store), u64::MAX).unwrap());
    let players = ["Ann", "Bob"].map(|name| world.arrive(name, |_| {}));
    world.types(0, "tournament battleships\nenter");
    world.types(1, "enter");
    world.types(0, "begin");
    world.wait(15 * SECOND);
    world.place_and_fire(players, &[]);
    backup::write(&store, "key", &copy).unwrap();

    world.restore(Store::open(Some(&copy), u64::MAX).unwrap());
    world.settle();
    world.wait(15 * SECOND);
    let shown = world.take(0);
    assert_eq!(result(&shown), "null undone null");
    assert_eq!(shown.all("tournament").last().unwrap()["state"], "running");
    assert_eq!(world.types(0, FLEET).one("placed")["sealed"], true);
}
