//! The server's password, which each new player gives once.

use std::time::Duration;

use wardroom_console::Mode;
use wardroom_protocol::{Password, PublicKey};

use super::world::{World, device};
use crate::Caller;

fn change_password(world: &mut World, password: &str) {
    world.policy.password = Some(Password::new(password));
    world.crash_and_reconnect();
}

fn locked() -> World {
    let mut world = World::new(1);
    change_password(&mut world, "open sesame");
    world
}

#[test]
fn it_is_asked_once_and_not_again_when_it_changes() {
    let mut world = locked();
    let ann = world.arrive("Ann", |_| {});
    world.take(ann).says("password");
    assert_eq!(world.error_code(ann, "sesame"), "wrong_password");
    assert_eq!(world.types(ann, " open sesame ").one("welcome")["name"], "Ann");

    change_password(&mut world, "another");
    world.restart_client(ann);
    world.settle();
    assert_eq!(world.take(ann).one("welcome")["name"], "Ann");
}

#[test]
fn somebody_without_it_sees_nothing_and_holds_no_name() {
    let mut world = locked();
    let eve = world.arrive_as(device(2), "Ann", |settings| settings.has_dialogs = false);
    for line in ["who", "list", "top", "watch 1", "say hello"] {
        assert!(world.types(eve, line).events().all(|it| it["event"] == "error"), "{line}");
    }
    let ann = world.arrive("Ann", |it| it.password = Some(Password::new("open sesame")));
    assert_eq!(world.take(ann).one("welcome")["name"], "Ann");
}

#[test]
fn a_script_with_the_wrong_one_fails() {
    let mut world = locked();
    let ann = world.arrive("Ann", |settings| {
        (settings.password, settings.is_scripted) = (Some(Password::new("guess")), true);
    });
    assert!(world.clients[ann].exit.clone().unwrap().unwrap_err().contains("password"));
}

#[test]
fn the_operator_and_a_link_code_need_none() {
    let mut world = locked();
    let host = world.arrive_as(device(9).hosting(), "Miss Lee", |_| {});
    let code = world.types(host, "link").one("link")["code"].clone();
    let phone = world.arrive_as(device(2), "", |_| {});
    let shown = world.types(phone, &format!("login {}", code.as_str().unwrap()));
    assert_eq!(shown.one("welcome")["name"], "Miss Lee");
}

#[test]
fn a_guesser_has_to_wait_and_the_room_does_not() {
    let mut world = locked();
    let eve = world.arrive_as(device(2), "Eve", |_| {});
    for _ in 0..10 {
        assert_eq!(world.error_code(eve, "guess"), "wrong_password");
    }
    assert_eq!(world.error_code(eve, "open sesame"), "too_many_tries");

    let ann = world.arrive("Ann", |_| {});
    assert_eq!(world.types(ann, "open sesame").one("welcome")["name"], "Ann");
    world.wait(Duration::from_secs(30));
    assert_eq!(world.types(eve, "open sesame").one("welcome")["name"], "Eve");
}

#[test]
fn a_guest_may_resume_when_asked_for_the_password() {
    let mut world = locked();
    let guest = |world: &mut World, key| {
        let caller = Caller::guest(PublicKey([key; 32]), [127, 0, 0, 1].into());
        world.arrive_as(caller, "Eve", |it| it.mode = Mode::Guest)
    };
    let first = guest(&mut world, 1);
    let shown = world.types(first, "open sesame\nplay war").text();
    let resume = shown.split('`').find(|it| it.starts_with("resume")).unwrap().replace('\n', " ");
    world.cut(first);
    let second = guest(&mut world, 2);
    world.take(second).says("password");
    assert_eq!(world.types(second, &resume).one("start")["resumed"], true);
}
