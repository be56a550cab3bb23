//! Finding each other, being heard by the right people, and keeping one's name.

use std::time::Duration;

use serde_json::{Value, json};
use wardroom_console::view::{Audience, Event};
use wardroom_console::{Input, Typed};

use super::world::{FLEET, World, device};

#[test]
fn who_says_what_each_person_is_doing() {
    let mut world = World::with(&["Ann", "Bob", "Cy", "Di"]);
    world.arrive_as(device(1).hosting(), "Ed", |_| {});
    world.sit_down("war");
    world.types(2, "watch Ann");
    world.types(3, "open war");
    let people = world.types(4, "who").one("who")["people"].clone();
    let states: Vec<_> = people.as_array().unwrap().iter().map(|it| it["state"].clone()).collect();
    assert_eq!(states, ["playing", "playing", "watching", "waiting", "free"]);
    assert_eq!(people[4], json!({"name": "Ed", "state": "free", "host": true, "bot": false}));
    for busy in ["Ann", "Cy", "Di", "Ed"] {
        assert_eq!(world.error_code(4, &format!("challenge {busy}")), "not_free");
    }
    assert_eq!(world.error_code(4, "watch Di"), "no_such_match");
    assert_eq!(world.error_code(4, "challenge Zed war"), "no_such_player");
}

#[test]
fn a_challenge_reaches_one_person_and_starts_when_they_accept() {
    for line in [
        "challenge Mary Read war coin",
        "CHALLENGE @mary  read: war coin",
        "challenge \"Mary Read\" war coin",
    ] {
        let mut world = World::with(&["Ann", "Mary Read", "Mary"]);
        world.types(0, line);
        let challenge = world.take(1).one("challenge");
        assert_eq!(
            (&challenge["from"], &challenge["options"]["rules"]),
            (&json!("Ann"), &json!("coin"))
        );
        assert_eq!(world.error_code(2, "accept"), "no_challenge");
        assert_eq!(world.types(1, "accept").one("start")["opponent"], "Ann");
    }
}

#[test]
fn a_scripts_moves_wait_for_its_challenge_to_be_accepted() {
    let mut world = World::with(&["Ann", "Bob"]);
    for line in ["challenge Bob war", "flip"] {
        world.input(0, Input::Typed(Typed::Scripted(line.into())));
    }
    world.settle();
    world.types(1, "accept\nflip").one("round");
}

#[test]
fn a_challenge_ends_when_it_is_declined_withdrawn_or_two_minutes_old() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(0, "challenge Bob");
    world.types(1, "decline");
    world.take(0).says("Bob has declined");
    world.types(0, "challenge Bob\nleave");
    world.take(1).says("Ann has withdrawn");
    world.types(0, "challenge Bob");
    world.wait(Duration::from_secs(119));
    assert!(world.take(0).all("notice").is_empty());
    world.wait(Duration::from_secs(1));
    world.take(0).says("Bob did not answer");
    assert_eq!(world.error_code(1, "accept"), "no_challenge");
}

#[test]
fn challenges_cannot_be_used_to_pester() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(1, "mute ann");
    for _ in 0..5 {
        assert!(world.types(0, "challenge Bob").all("error").is_empty());
    }
    assert!(world.take(1).0.is_empty());
    world.restart_client(0);
    assert_eq!(world.error_code(0, "challenge Bob"), "too_fast");
}

#[test]
fn chat_at_a_table_goes_no_further_even_when_nobody_else_is_there() {
    let mut world = World::with(&["Ann", "Bob", "Cy"]);
    let audience = |world: &World| world.clients[0].console.view().audience;
    world.types(0, "open war private").says("`say` chats to this table only");
    assert_eq!(world.types(0, "say my secret").one("chat")["to"], "table");
    world.sit_down("war");
    world.types(1, "resign\ny\nn");
    assert_eq!(audience(&world), Audience::Table);
    assert_eq!(world.types(0, "say sore loser").one("chat")["to"], "table");
    assert!(world.take(1).all("chat").is_empty() && world.take(2).all("chat").is_empty());
    world.types(0, "leave\nsay hello");
    assert_eq!(
        (audience(&world), &world.take(2).one("chat")["to"]),
        (Audience::Lobby, &json!("lobby"))
    );
}

#[test]
fn tell_reaches_one_person_and_never_guesses_which() {
    let mut world = World::with(&["Ann", "Mary", "Mary Read"]);
    assert_eq!(world.error_code(0, "tell Mary Read this"), "ambiguous_name");
    assert_eq!(world.error_code(0, "tell Mary"), "bad_chat");
    world.types(0, "tell \"Mary\" Read this").says("(only to Mary) Read this");
    let chat = world.take(1).one("chat");
    assert_eq!(chat, json!({"event": "chat", "from": "Ann", "text": "Read this", "to": "you"}));
    assert!(world.take(2).all("chat").is_empty());
}

#[test]
fn a_link_code_carries_a_name_and_its_match_to_another_device_once() {
    let mut world = World::with(&["Ann"]);
    let code = world.types(0, "play war\nflip\nlink").one("link")["code"].clone();
    let phone = world.arrive_as(device(2), "Ann", |_| {});
    world.take(phone).says("type `link` where you use it");
    let typed = format!("login {}.", code.as_str().unwrap().replace('-', " ").to_uppercase());
    let arrived = world.types(phone, &typed);
    assert_eq!((&arrived.one("welcome")["name"], arrived.all("round").len()), (&json!("Ann"), 1));
    world.crash(Duration::ZERO);
    world.restart_client(phone);
    world.settle();
    assert_eq!(world.take(phone).one("start")["resumed"], true);
    let thief = world.arrive_as(device(3), "", |_| {});
    assert_eq!(world.error_code(thief, &typed), "wrong_code");
}

#[test]
fn a_link_code_expires_and_guessing_is_limited() {
    let mut world = World::with(&["Ann"]);
    let code = world.types(0, "link").one("link")["code"].clone();
    world.wait(Duration::from_secs(601));
    let phone = world.arrive_as(device(2), "", |_| {});
    let typed = format!("login {}", code.as_str().unwrap());
    for _ in 0..10 {
        assert_eq!(world.error_code(phone, &typed), "wrong_code");
    }
    assert_eq!(world.error_code(phone, &typed), "too_many_tries");
}

#[test]
fn a_move_that_another_device_overtook_is_dropped_and_is_no_sign_of_cheating() {
    let mut world = World::with(&["Ann"]);
    let code =
        world.types(0, &format!("play battleships\n{FLEET}\nlink")).one("link")["code"].clone();
    world.cut(0);
    world.types(0, "A1");
    let phone = world.arrive_as(device(2), "", |_| {});
    world.types(phone, &format!("login {}\nH8\nquit", code.as_str().unwrap()));
    world.cut(phone);
    world.settle();
    world.connect(0);
    world.settle();
    let back = world.take(0);
    back.says("dropped, because your other device had already moved");
    assert_eq!(back.all("shot")[0]["at"], "H8");
    assert_eq!(world.types(0, "resign\ny").one("over")["verified"], Value::Null);
}

#[test]
fn a_name_that_looks_like_another_is_refused_with_the_clash() {
    let mut world = World::with(&["Ann"]);
    let newcomer = world.arrive_as(device(2), "", |_| {});
    for (name, clash) in
        [("\u{410}nn", "“Ann”"), ("you", "“You”"), ("C\u{43e}mputer", "“Computer”")]
    {
        world.types(newcomer, name).says(clash);
    }
    world.types(newcomer, "Anna").one("welcome");
}

#[test]
fn one_lucky_win_does_not_lead_the_ranking() {
    let mut world = World::with(&["Ann", "Bob", "Cy", "Di"]);
    let mut beat = |winner: usize, loser: usize| {
        world.types(winner, "open battleships");
        world.types(loser, &format!("join\n{FLEET}"));
        world.types(winner, FLEET);
        world.types(loser, "resign\ny\nn");
    };
    for round in 0..30 {
        if round % 3 == 0 { beat(1, 0) } else { beat(0, 1) }
    }
    beat(2, 3);
    let top = world.types(0, "top").one("top")["players"].clone();
    let lucky = top.as_array().unwrap().iter().find(|player| player["name"] == "Cy").unwrap();
    assert!(lucky["rating"].as_i64() > top[0]["rating"].as_i64());
    assert_eq!((&top[0]["name"], &top[0]["provisional"]), (&json!("Ann"), &json!(false)));
    assert_eq!(lucky["provisional"], true);
    let stats = world.types(0, "stats");
    assert_eq!(
        stats.one("stats")["opponents"],
        json!([{"name": "Bob", "wins": 20, "losses": 10, "draws": 0}])
    );
    stats.says("Battleships against people  won 20, lost 10");
}

#[test]
fn bell_off_silences_the_turn_alert_and_is_remembered() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.sit_down("war");
    world.types(0, "bell off");
    world.restart_client(0);
    world.types(0, "flip");
    assert!(world.types(1, "flip").0.contains(&Event::Bell));
    let shown = world.take(0);
    assert!(!shown.all("turn").is_empty() && !shown.0.contains(&Event::Bell));
}

#[test]
fn a_mistyped_name_gets_the_nearest_one() {
    let mut world = World::with(&["Ann", "Dave"]);
    let host = world.arrive_as(device(9).hosting(), "Host", |it| it.is_operator = true);
    for line in ["ban Dve", "challenge dvae", "tell Davy hello", "watch Dav"] {
        world.types(host, line).says("Did you mean Dave?");
    }
    world.types(0, "rename Anne").says("Only the host can rename");
    world.types(host, "ban Zed").says("`who` shows who is here.");
}

#[test]
fn somebody_who_is_banned_in_a_match_is_told_why_it_ended_and_is_offered_no_other() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.sit_down("war");
    let host = world.arrive_as(device(9).hosting(), "Host", |it| it.is_operator = true);
    world.types(host, "ban Bob");
    let shown = world.take(1);
    shown.says("The host is removing you");
    assert_eq!(
        world.clients[1].exit,
        Some(Err("The host has banned you from this server.".into()))
    );
    assert!(!shown.text().contains("Play again?"), "{}", shown.text());
}

#[test]
fn mutes_are_limited() {
    let mut world = World::with(&["Ann"]);
    (0..wardroom_console::limits::MUTED_NAMES)
        .for_each(|n| drop(world.types(0, &format!("mute P{n}"))));
    assert_eq!(world.error_code(0, "mute Bob"), "too_many");
    world.types(0, "unmute P0\nmute Bob").says("You will not see what Bob says");
}
