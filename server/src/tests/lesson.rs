//! Tournaments that end on time, the operator's powers, and one person trying to spoil the room.

use serde_json::{Value, json};
use wardroom_console::Login;
use wardroom_protocol::text::Name;
use wardroom_protocol::{Code, Notice, Request};

use super::world::{FLEET, World, remote, seconds};
use crate::hub::parts::rate_of;

const NAMES: [&str; 4] = ["Ann", "Bob", "Cat", "Dan"];
const ANN: usize = 0;
const BOB: usize = 1;

/// Each pupil has a device. The host, who is returned too, comes after them.
fn class(pupils: usize) -> (World, usize) {
    let mut world = World::new(1);
    for (key, name) in (1..).zip(&NAMES[..pupils]) {
        world.arrive_as(remote(key), name, |it| it.has_dialogs = false);
    }
    let host = world.host();
    (world, host)
}

fn begun(pupils: usize, options: &str) -> (World, usize) {
    let (mut world, host) = class(pupils);
    world.types(host, &format!("tournament {options}"));
    (0..pupils).for_each(|who| drop(world.types(who, "enter")));
    world.types(host, "begin");
    (world, host)
}

fn standings(world: &mut World, who: usize) -> Value {
    world.types(who, "standings 1").all("tournament").pop().unwrap()
}

fn opponent(world: &mut World, who: usize) -> Value {
    world.types(who, "games").one("games")["matches"][0]["opponent"].clone()
}

/// Returns what the server sent back.
fn ask(world: &mut World, who: usize, request: Request) -> Notice {
    world.forge = Box::new(move |_, sent| {
        *sent = request.clone();
        true
    });
    world.types(who, "who");
    world.forge = Box::new(|_, _| true);
    world.clients[who].heard.last().unwrap().clone()
}

#[test]
fn a_length_is_rounds_or_a_time_and_says_which_when_it_could_be_either() {
    let (mut world, host) = class(0);
    for (options, format, rounds, left) in [
        ("length=3", "swiss", 3, Value::Null),
        ("arena", "arena", 0, json!(1200)),
        ("30m", "arena", 0, json!(1800)),
        ("league length=1h", "league", 0, json!(3600)),
    ] {
        let event = world.types(host, &format!("tournament war {options}")).one("tournament");
        assert_eq!(
            (&event["format"], &event["rounds"], &event["seconds_left"]),
            (&json!(format), &json!(rounds), &left)
        );
        world.types(host, "cancel");
    }
    for options in ["length=45", "arena length=20", "knockout length=10m", "arena bestof=3"] {
        assert_eq!(world.error_code(host, &format!("tournament war {options}")), "bad_option");
    }
}

#[test]
fn an_arena_ends_on_time_through_a_crash_and_its_last_matches_hurry() {
    let (mut world, host) = begun(2, "war rounds=100 clock=1h length=10m");
    world.wait(seconds(300));
    world.crash_and_reconnect();
    assert!((299..=301).contains(&standings(&mut world, host)["seconds_left"].as_u64().unwrap()));
    world.wait(seconds(302));
    world.take(ANN).says("The tournament's time is up.");
    while standings(&mut world, host)["state"] == "running" {
        assert!(world.now < seconds(730));
        [ANN, BOB].into_iter().for_each(|who| drop(world.types(who, "flip")));
        world.wait(seconds(8));
    }
    assert!(world.now > seconds(715));
    assert_eq!(world.take(ANN).one("over")["result"], "void");

    let (mut world, _) = begun(2, "war clock=1h length=10m");
    world.types(ANN, "flip");
    world.wait(seconds(620));
    assert_eq!(world.take(BOB).one("over")["reason"], "timeout");
}

#[test]
fn in_an_arena_nobody_meets_twice_running_and_a_latecomer_plays() {
    let (mut world, host) = begun(3, "war arena");
    let mut last = [Value::Null, Value::Null, Value::Null];
    for _ in 0..5 {
        let playing: Vec<usize> =
            (0..3).filter(|&who| !opponent(&mut world, who).is_null()).collect();
        for &who in &playing {
            let next = opponent(&mut world, who);
            assert_ne!(std::mem::replace(&mut last[who], next.clone()), next);
        }
        playing.iter().for_each(|&who| drop(world.types(who, "skip")));
    }
    let late = world.arrive_as(remote(9), "Late", |it| it.has_dialogs = false);
    world.types(late, "enter").one("start");
    assert_eq!(standings(&mut world, host)["entrants"], 4);
}

#[test]
fn resigning_again_and_again_feeds_a_friend_no_more_than_two_points() {
    let (mut world, host) = begun(4, "war rounds=1 arena");
    // Ann gives up to Bob at once, and so does Cat. Nobody else lets him have a point.
    for _ in 0..30 {
        for (who, name) in NAMES.into_iter().enumerate() {
            let line = match (name, opponent(&mut world, who).as_str()) {
                ("Ann", Some("Bob")) | ("Bob", Some("Cat" | "Dan")) => "resign",
                (_, Some("Bob") | None) | ("Bob", _) => continue,
                _ => "skip",
            };
            world.types(who, line);
        }
        world.wait(seconds(5));
    }
    let rows = standings(&mut world, host)["standings"].clone();
    let bob = rows.as_array().unwrap().iter().find(|row| row["name"] == "Bob").unwrap();
    assert_eq!((&bob["points"], &bob["rank"]), (&json!(2), &json!(4)), "{rows}");
}

#[test]
fn a_pause_stops_the_clocks_the_time_and_the_pairing() {
    let (mut world, host) = begun(2, "war clock=30 length=10m");
    assert_eq!(world.types(host, "pause").one("tournament")["paused"], true);
    world.take(ANN).says("The tournament is paused");
    world.crash_and_reconnect();
    world.wait(seconds(3600));
    assert!(world.take(ANN).endings().is_empty());
    world.types(ANN, "resign");
    assert!(opponent(&mut world, ANN).is_null());
    assert_eq!(world.types(host, "unpause").all("tournament")[0]["seconds_left"], 600);
    assert_eq!(opponent(&mut world, ANN), "Bob");
}

#[test]
fn finish_crowns_the_leader_and_voids_what_is_being_played() {
    let (mut world, host) = begun(4, "war league");
    let winner = opponent(&mut world, ANN);
    world.types(ANN, "resign");
    world.take(host);
    // `admin` prints only the first report.
    let last = world.types(host, "finish").all("tournament").remove(0);
    assert_eq!((&last["state"], &last["winner"]), (&json!("finished"), &winner));
    let voids =
        (0..4).flat_map(|who| world.take(who).all("over")).filter(|it| it["result"] == "void");
    assert_eq!(voids.count(), 2);
    let (mut world, host) = begun(2, "war knockout");
    world.types(host, "finish").says("no leader until its final");
}

#[test]
fn whoever_is_removed_stays_out_and_a_playing_organiser_cannot_direct() {
    let (mut world, host) = class(4);
    world.types(ANN, "tournament war arena\nenter\nadd easy");
    (1..4).for_each(|who| drop(world.types(who, "enter")));
    assert_eq!(world.error_code(BOB, "remove Cat"), "not_organiser");
    world.types(ANN, "remove dan\nbegin");
    world.crash_and_reconnect();
    world.types(3, "enter").says("You were removed");
    for line in ["pause", "finish"] {
        assert_eq!(world.error_code(ANN, line), "not_organiser");
    }
    world.types(host, "remove Bob from 1\nremove Computer (easy)");
    let rows = standings(&mut world, host)["standings"].clone();
    assert_eq!(rows.as_array().unwrap().iter().filter(|row| row["removed"] == true).count(), 2);
    assert_eq!(world.error_code(BOB, "enter"), "entry_closed");
}

#[test]
fn the_projector_stays_with_the_operators_tournament_and_forgets_a_cancelled_one() {
    let (mut world, host) = class(2);
    let shown = |world: &mut World| world.overview().tournament.map(|it| it.info.id.0);
    world.types(ANN, "tournament war");
    world.types(BOB, "tournament war");
    assert_eq!(shown(&mut world), Some(1));
    world.leave(ANN);
    assert_eq!(shown(&mut world), Some(2));
    assert_eq!(world.error_code(BOB, "feature 2"), "not_operator");
    world.types(host, "tournament war");
    assert_eq!(shown(&mut world), Some(3));
    world.types(host, "feature 1");
    assert_eq!(shown(&mut world), Some(1));

    let (mut world, host) = begun(2, "war league");
    world.types(ANN, "resign");
    world.wait(seconds(60));
    world.types(host, "tournament war\ncancel");
    assert_eq!(shown(&mut world), None);
}

#[test]
fn the_projector_gets_the_top_match_as_a_watcher_does() {
    let (mut world, host) = begun(2, "battleships sealed=off arena");
    [ANN, BOB].into_iter().for_each(|who| drop(world.types(who, FLEET)));
    world.types(host, "announce Five minutes left");
    let overview = wardroom_console::view::Overview::from(world.overview());
    assert_eq!(overview.announcement.as_deref(), Some("Five minutes left"));
    let game = serde_json::to_value(overview.top_match.unwrap().game).unwrap();
    assert_eq!(game["boards"]["near"]["ships"], Value::Null, "{game}");
    assert!(
        game["boards"]["near"]["shots"].is_array() && overview.tournament.unwrap().takes_entries
    );
}

#[test]
fn a_device_has_one_tournament_with_eight_computers_and_a_ban_cancels_it() {
    let (mut world, host) = class(1);
    world.types(ANN, &format!("tournament war{}", "\nadd easy".repeat(8)));
    assert_eq!(world.error_code(ANN, "add easy"), "too_many");
    world.crash_and_reconnect();
    let alias = world.arrive_as(remote(1), "Alias", |_| {});
    assert_eq!(world.error_code(alias, "tournament war"), "in_tournament");
    world.types(host, "ban Ann --reason too many computers");
    assert!(world.clients[ANN].exit.clone().unwrap().unwrap_err().contains("too many computers"));
    assert_eq!(standings(&mut world, host)["state"], "cancelled");

    world.policy.are_tournaments_reserved = true;
    world.crash_and_reconnect();
    assert_eq!(world.error_code(alias, "tournament war"), "not_operator");
}

#[test]
fn a_rate_outlives_a_reconnection_and_a_silence_a_new_name() {
    let (mut world, host) = class(2);
    for _ in 0..5 {
        world.types(ANN, &"tell Bob hi\nopen war\nleave\n".repeat(10));
        world.restart_client(ANN);
        world.settle();
    }
    let heard = world.take(BOB);
    assert_eq!((heard.all("chat").len(), heard.all("notice").len()), (10, 5));
    world.wait(seconds(60));
    world.types(host, "silence Ann");
    let alias = world.arrive_as(remote(1), "Alias", |_| {});
    assert_eq!(world.error_code(alias, "say hi"), "silenced");
    world.types(alias, "open war");
    assert!(world.take(BOB).all("notice").is_empty());
}

#[test]
fn a_mute_hides_their_tables_and_keeps_them_from_yours() {
    let (mut world, _) = class(2);
    world.types(ANN, "mute Bob");
    world.types(BOB, "open war\nleave");
    assert!(world.take(ANN).all("notice").is_empty());
    world.types(ANN, "open war");
    world.crash_and_reconnect();
    assert_eq!(world.error_code(BOB, "join Ann"), "not_free");
    world.types(ANN, "unmute Bob");
    world.types(BOB, "join Ann").one("start");
}

/// The wire's golden file has a sample of every kind of request.
#[test]
fn every_kind_of_request_has_a_rate_or_a_reason_to_need_none() {
    let samples = std::fs::read_to_string("../protocol/tests/wire/golden/messages.jsonl").unwrap();
    let samples = samples.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut rated = 0;
    for sample in samples.filter(|sample| sample["type"] == "Request") {
        let request: Request = serde_json::from_value(sample["value"].clone()).unwrap();
        let (mut world, _) = class(1);
        match rate_of(&request) {
            Err(reason) if reason.contains("operator") => {
                let answer = ask(&mut world, ANN, request);
                assert!(
                    matches!(&answer, Notice::Refused(it) if it.is(Code::NotOperator)),
                    "{answer:?}"
                );
            }
            Err(_) => {}
            Ok(_) => {
                assert!(world.flood(remote(1), &request, 1100), "{request:?} was never too fast");
                rated += 1;
            }
        }
    }
    assert!(rated > 30);
}

#[test]
fn anybody_may_see_a_members_public_record_and_no_more() {
    let (mut world, _) = class(3);
    for table in ["war", "war private", "josephus private"] {
        let event = world.types(ANN, &format!("open {table}")).one("table");
        world.types(BOB, &format!("join {}", event["code"].as_str().unwrap_or("Ann")));
        [ANN, BOB].into_iter().for_each(|who| {
            drop(world.types(who, if table == "josephus private" { "1" } else { "flip" }))
        });
        world.types(BOB, "resign");
    }
    let count = |world: &mut World, who, line| {
        world.types(who, line).one("history")["matches"].as_array().unwrap().len()
    };
    assert_eq!((count(&mut world, ANN, "history"), count(&mut world, 2, "history ann")), (3, 1));
    assert_eq!(count(&mut world, 2, "history Ann 2"), 0);
    let stats = world.types(2, "stats Ann").one("stats");
    assert_eq!(stats["opponents"], json!([{"name": "Bob", "wins": 1, "losses": 0, "draws": 0}]));
    assert_eq!(world.types(ANN, "stats").one("stats")["opponents"][0]["wins"], 3);
    assert_eq!(world.error_code(2, "stats Zed"), "no_such_player");
    assert_eq!(world.types(2, "top war 2").one("top")["players"], json!([]));
}

#[test]
fn forget_removes_a_name_and_its_chat_and_leaves_the_records_adding_up() {
    let (mut world, host) = class(2);
    world.sit_down("war");
    world.types(BOB, "say call me on 555\nflip");
    assert_eq!(world.error_code(host, "forget Bob"), "not_free");
    world.types(ANN, "flip");
    world.types(BOB, "resign");
    world.types(host, "ban Bob");
    world.types(host, "forget Bob").says("Backups and logs still hold the name.");
    world.crash_and_reconnect();
    world.restart_client(ANN);
    world.settle();
    let arrival = world.take(ANN).json();
    let records = world.types(ANN, "stats\nhistory\ntop war");
    assert!(!(arrival + &records.json()).contains("Bob"));
    assert_eq!(
        records.one("stats")["opponents"][0],
        json!({"name": "Former player 2", "wins": 1, "losses": 0, "draws": 0})
    );
    let members = world.types(host, "members").one("members")["members"].clone();
    assert_eq!(
        members.as_array().unwrap().iter().map(|it| &it["name"]).collect::<Vec<_>>(),
        ["Ann", "Host"]
    );
    let again = world.arrive_as(remote(2), "Robert", |_| {});
    assert!(world.clients[again].console.view().name.is_none(), "the ban stays");
}

#[test]
fn the_operators_link_works_once_and_its_session_lasts_twelve_hours_through_a_crash() {
    let (mut world, host) = class(0);
    let link = world.types(host, "page").one("page")["link"].as_str().unwrap().to_owned();
    let operate = Request::Operate { code: link.rsplit('/').next().unwrap().into() };
    for key in [7, 8] {
        world.flood(remote(key), &operate, 1);
    }
    world.crash_and_reconnect();
    let [teacher, pupil] = [(7, "Teacher"), (8, "Pupil")]
        .map(|(key, name)| world.phone(key, Login::Name(Name::new(name).unwrap())));
    assert_eq!(world.error_code(pupil, "motd hello"), "not_operator");
    world.types(teacher, "motd Be kind").one("motd");
    world.wait(seconds(12 * 3600 + 1));
    world.restart_client(teacher);
    world.crash_and_reconnect();
    world.take(teacher).says("Be kind");
    assert_eq!(world.error_code(teacher, "status"), "not_operator");
}

#[test]
fn somebody_who_was_renamed_while_away_is_told() {
    let (mut world, host) = class(1);
    world.leave(ANN);
    world.types(host, "rename Ann to Anna");
    world.restart_client(ANN);
    world.settle();
    assert_eq!(world.take(ANN).one("renamed")["to"], "Anna");
    world.types(host, "kick Anna for spamming").says("Did you mean Anna?");
}
