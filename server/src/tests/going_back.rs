//! A server that starts from a backup, or from a copy of its folder, makes nobody lose.

use wardroom_console::Login;
use wardroom_protocol::Request;

use super::world::{World, device, seconds};

const SHOTS: [&str; 6] = ["A1", "A1", "B1", "B1", "C1", "C1"];

#[test]
fn a_forgotten_match_is_undone_and_never_taken_for_a_later_one() {
    for (is_over, restarts) in [(false, false), (true, false), (false, true), (true, true)] {
        let mut world = World::with(&["Ann", "Bob", "Cat", "Dan"]);
        let backup = world.store.copy(true);
        let players = world.sit_down("battleships");
        world.place_and_fire(players, &SHOTS);
        world.store = backup;
        world.crash(seconds(1));
        [2, 3].into_iter().for_each(|who| drop(world.come_back(who)));
        world.types(2, "open battleships");
        assert_eq!(world.types(3, "join").one("start")["id"], 1);
        world.place_and_fire([2, 3], &[]);
        if is_over {
            world.types(3, "resign\ny");
        }

        if restarts {
            world.restart_client(0);
        }
        let shown = world.come_back(0);
        shown.says("undone");
        assert!(!shown.text().contains("CHEATED") && shown.all("start").is_empty());
        assert!(
            shown.endings().iter().all(|it| it["result"] == "void" && it["verified"].is_null())
        );
        world.types(0, "play war").one("start");
    }
}

#[test]
fn a_page_is_told_that_the_match_it_showed_is_undone() {
    let mut world = World::with(&["Ann", "Bob"]);
    let backup = world.store.copy(true);
    world.sit_down("war");
    let started = world.clients[0].heard.iter().find_map(|notice| match notice {
        wardroom_protocol::Notice::Started(info) => Some((info.id, info.uid)),
        _ => None,
    });
    world.store = backup;
    world.crash(seconds(1));
    let page = world.arrive("Ann", |it| (it.last_match, it.session_id) = (started, 7));
    world.take(page).says("Your match 1 is undone");
}

#[test]
fn a_sealed_match_in_a_folder_that_was_copied_back_is_void_for_both() {
    for first_back in [0, 1] {
        let mut world = World::with(&["Ann", "Bob"]);
        let players = world.sit_down("battleships");
        world.place_and_fire(players, &[]);
        let copy = world.store.copy(false);
        SHOTS
            .iter()
            .zip(players.into_iter().cycle())
            .for_each(|(shot, who)| drop(world.types(who, shot)));
        world.store = copy;
        world.crash(seconds(1));
        for who in [first_back, 1 - first_back] {
            let shown = world.come_back(who);
            assert_eq!(
                [&shown.endings()[0]["result"], &shown.endings()[0]["reason"]],
                ["void", "undone"]
            );
            assert!(!shown.text().contains("resign"), "{}", shown.text());
        }
        assert_eq!(world.types(0, "top").one("top")["players"], serde_json::json!([]));
    }
}

#[test]
fn a_players_word_voids_nothing_without_a_restart_or_once_they_have_played_on() {
    for restarts in [false, true] {
        let mut world = World::with(&["Ann", "Bob"]);
        let players @ [first, second] = world.sit_down("battleships");
        world.place_and_fire(players, &[]);
        if restarts {
            world.crash_and_reconnect();
            world.types(first, "A1");
        }
        // Nor does leaving the match to be shelved earn the word.
        players.into_iter().for_each(|who| world.leave(who));
        world.wait(seconds(100));
        world.forge = Box::new(|_, request| {
            if let Request::Hurry { id } = *request {
                *request = Request::WentBack { id };
            }
            true
        });
        world.come_back(second);
        assert!(world.types(second, "hurry").endings().is_empty());
    }
}

#[test]
fn after_a_restore_nobody_can_claim_a_match_that_may_have_been_finished() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.sit_down("war clock=10");
    [0, 1, 0].into_iter().for_each(|who| drop(world.types(who, "flip")));
    world.store = world.store.copy(true);
    world.crash(seconds(1));
    world.come_back(0);
    world.wait(seconds(600));
    assert_eq!(world.error_code(0, "claim"), "cannot_claim");
    assert_eq!(world.types(0, "abort").one("over")["result"], "void");
}

#[test]
fn a_link_code_does_not_outlive_a_restore() {
    let mut world = World::with(&["Ann"]);
    let code = world.types(0, "link").one("link")["code"].as_str().unwrap().to_owned();
    world.restore(world.store.copy(true));
    let thief = world.arrive_as(device(2), "", |it| it.login = Some(Login::Code(code)));
    assert_eq!(world.take(thief).one("error")["code"], "wrong_code");
}
