//! Tournaments, from opening one to its podium.

use std::time::Duration;

use serde_json::{Value, json};
use wardroom_console::layout::Style;
use wardroom_console::{HostInfo, Intent, Mode};
use wardroom_protocol::{Message, Request, limits};

use super::world::{FLEET, Shown, World, device};

const NAMES: [&str; 6] = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"];
const ANN: usize = 0;
const BOB: usize = 1;
const CAT: usize = 2;

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// Ann has opened a tournament, and she and the others have entered it.
fn entered(people: usize, game: &str) -> World {
    let mut world = World::with(&NAMES[..people]);
    world.types(ANN, &format!("tournament {game}"));
    (0..people).for_each(|who| drop(world.types(who, "enter")));
    (0..people).for_each(|who| drop(world.take(who)));
    world
}

fn begun(people: usize, game: &str) -> World {
    let mut world = entered(people, game);
    world.types(ANN, "begin");
    world
}

fn standings(world: &mut World, who: usize) -> Value {
    world.types(who, "standings").all("tournament").pop().unwrap()
}

fn points(world: &mut World, who: usize) -> Value {
    let rows = standings(world, who)["standings"].as_array().unwrap().clone();
    rows.iter().map(|row| (row["name"].as_str().unwrap(), row["points"].clone())).collect()
}

fn opponent(world: &World, who: usize) -> Option<String> {
    let view = serde_json::to_value(world.clients[who].console.view()).unwrap();
    let is_playing = view["screen"]["phase"]["kind"] == "playing";
    is_playing.then(|| view["screen"]["header"]["names"]["far"].as_str().unwrap().to_owned())
}

/// In each match, whoever is later in the alphabet resigns. Returns all that Ann was shown.
fn play_out(world: &mut World) -> Shown {
    for _ in 0..20 {
        for (who, name) in NAMES.into_iter().enumerate().take(world.clients.len()) {
            if opponent(world, who).is_some_and(|opponent| *opponent < *name) {
                world.types(who, "resign\ny");
            }
        }
        world.wait(seconds(7));
    }
    world.take(ANN)
}

fn assert_fits_a_small_terminal(shown: &Shown) {
    let text = shown.drawn(Style::Monochrome, 80);
    assert!(text.lines().count() <= 24 && text.contains(['─', '·', '…']), "{text}");
}

#[test]
fn a_league_runs_itself_to_a_podium_and_stays_in_the_history() {
    let mut world = begun(5, "battleships");
    let shown = play_out(&mut world);
    shown.says("You are the champion!");
    assert!(shown.all("start").iter().all(|start| start["tournament"] == 1));
    let last = shown.all("tournament").pop().unwrap();
    assert_eq!([&last["state"], &last["format"], &last["winner"]], ["finished", "league", "Ann"]);
    assert_eq!(points(&mut world, BOB), json!({"Ann": 4, "Bob": 3, "Cat": 2, "Dan": 1, "Eve": 0}));

    world.wait(seconds(2 * 3600));
    world.crash_and_reconnect();
    world.types(BOB, "history").says("place 2 of 5");
    let shown = world.types(BOB, "standings 1");
    assert_fits_a_small_terminal(&shown);
    insta::assert_snapshot!(shown.drawn(Style::Monochrome, 80) + &shown.drawn(Style::Spoken, 80));
}

#[test]
fn a_knockout_is_drawn_as_a_bracket() {
    let mut world = begun(6, "war knockout");
    let waiting = world.types(BOB, "standings");
    play_out(&mut world);
    let over = world.types(BOB, "standings");
    [&waiting, &over].into_iter().for_each(assert_fits_a_small_terminal);
    let drawn = waiting.drawn(Style::Monochrome, 80) + &over.drawn(Style::Monochrome, 80);
    insta::assert_snapshot!(drawn + &over.drawn(Style::Spoken, 80));
}

#[test]
fn a_level_final_is_played_again_until_the_better_seed_goes_through() {
    // Two rounds of War are drawn half the time, so some seed draws all six matches.
    let all_drawn = (0..1000).find_map(|seed| {
        let mut world = World::new(seed);
        for name in &NAMES[..2] {
            world.arrive(name, |_| {});
        }
        world.types(ANN, "tournament war coin rounds=2 knockout\nenter");
        world.types(BOB, "enter");
        let mut shown = world.types(ANN, "begin");
        for _ in 0..6 {
            world.types(BOB, "auto");
            shown.0.extend(world.types(ANN, "auto").0);
            world.wait(seconds(20));
            shown.0.extend(world.take(ANN).0);
            if !shown.all("over").pop().unwrap()["winner"].is_null() {
                return None;
            }
        }
        Some(shown)
    });
    let shown = all_drawn.unwrap();
    shown.says("Final of tournament 1.");
    shown.says("a pairing that ends level is played again");
    shown.says("Ann stayed level with Bob, and wins as the better seed.");
    assert_eq!(shown.text().matches("To win").count(), 1);
}

#[test]
fn a_swiss_gives_a_point_for_a_bye_and_takes_a_late_entry() {
    let mut world = begun(5, "josephus swiss");
    let shown = world.take(4);
    shown.says("You have a bye, worth a point. Round 1 has 2 matches still to end.");
    let fay = world.arrive("Fay", |_| {});
    world.types(fay, "enter").says("Round 1 has 2 matches");
    play_out(&mut world);
    let points = points(&mut world, ANN);
    assert_eq!(points.as_object().unwrap().values().filter_map(Value::as_u64).sum::<u64>(), 9);
    insta::assert_snapshot!(world.types(BOB, "standings").drawn(Style::Monochrome, 80));
}

#[test]
fn a_person_has_a_few_seconds_between_matches_and_a_script_has_none() {
    let mut world = begun(2, "war bestof=3");
    world.types(BOB, "resign\ny");
    world.wait(seconds(5));
    assert_eq!(opponent(&world, ANN), None);
    world.wait(seconds(2));
    let starts = world.take(ANN).all("start");
    assert_eq!(starts[0]["score"], json!({"you": 1, "opponent": 0}));
    let first = world.types(BOB, "resign\ny").all("over");
    assert_eq!((first.len(), standings(&mut world, ANN)["winner"].clone()), (1, json!("Ann")));

    let mut world = World::new(1);
    let [ann, bob] = ["Ann", "Bob"].map(|name| world.arrive(name, |it| it.has_dialogs = false));
    world.types(ann, "tournament war bestof=3\nenter");
    world.types(bob, "enter");
    let first = world.types(ann, "begin").one("start");
    let second = world.types(ann, "resign").one("start");
    assert_eq!(first["players"][0], second["players"][1]);
}

#[test]
fn the_computer_plays_people_from_either_seat_and_plays_itself() {
    let mut world = World::new(1);
    world.arrive("Ann", |it| it.has_dialogs = false);
    world.types(ANN, "tournament war rounds=3\nenter\nadd easy\nadd easy\nadd Hard.\nbegin");
    let played: Vec<Value> = (0..3).flat_map(|_| world.types(ANN, "skip").all("over")).collect();
    assert!(played.len() == 3 && played.iter().all(|over| over["verified"] == true));
    assert_eq!(standings(&mut world, ANN)["state"], "finished");
    let points = points(&mut world, ANN);
    assert!(points["Computer (easy) 2"].is_number() && points["Computer (hard)"].is_number());
    assert_eq!(points.as_object().unwrap().values().filter_map(Value::as_f64).sum::<f64>(), 6.0);
}

#[test]
fn a_no_show_loses_one_match_and_two_withdraw_them_until_they_come_back() {
    let mut world = entered(4, "war clock=1d");
    world.cut(3);
    world.settle();
    world.types(ANN, "begin").says("Next: Dan in round 1, who is away. They forfeit in 2 minutes.");
    world.wait(seconds(119));
    assert_eq!(points(&mut world, ANN)["Ann"], 0);
    world.wait(seconds(2));
    world.take(ANN).says("Dan forfeited to Ann.");
    world.types(CAT, "resign\ny");
    world.wait(seconds(121));
    world.connect(3);
    world.settle();
    world.take(3).says("You are withdrawn.");
    world.types(3, "enter");
    world.types(CAT, "resign\ny");
    world.wait(seconds(7));
    assert_eq!(opponent(&world, 3).as_deref(), Some("Cat"));
}

#[test]
fn placing_a_fleet_has_two_minutes_and_a_shot_has_the_clock() {
    let mut world = begun(2, "battleships clock=10 bestof=3");
    world.wait(seconds(110));
    [ANN, BOB].into_iter().for_each(|who| drop(world.types(who, FLEET)));
    world.wait(seconds(11));
    assert_eq!(world.take(ANN).one("over")["reason"], "timeout");
}

#[test]
fn an_empty_room_forfeits_nothing_and_one_who_never_returns_holds_nobody_up() {
    let mut world = begun(2, "battleships");
    world.types(ANN, FLEET);
    world.crash(seconds(60));
    world.wait(seconds(3 * 3600));
    world.connect(ANN);
    world.settle();
    world.wait(seconds(115));
    assert_eq!(standings(&mut world, ANN)["state"], "running");
    world.wait(seconds(10));
    let shown = world.take(ANN);
    assert_eq!(shown.one("over")["reason"], "forfeit");
    shown.says("You are the champion!");

    // It is long over by the time that Bob's client finds the server again.
    world.wait(seconds(2 * 3600));
    world.connect(BOB);
    world.settle();
    assert_eq!(world.take(BOB).all("tournament").pop().unwrap()["winner"], "Ann");
}

#[test]
fn a_withdrawn_or_banned_player_forfeits_what_is_left() {
    let mut world = begun(4, "war");
    let host = world.arrive_as(device(9).hosting(), "Host", |it| it.is_operator = true);
    assert_eq!(world.types(3, "withdraw").one("over")["reason"], "forfeit");
    world.types(host, "ban Cat\nrename Bob to Rob");
    play_out(&mut world);
    assert_eq!(points(&mut world, ANN), json!({"Ann": 3, "Rob": 2, "Cat": 0, "Dan": 0}));
}

#[test]
fn the_organisers_leaving_stops_nothing() {
    let mut world = entered(3, "war");
    assert_eq!(world.error_code(BOB, "begin"), "not_organiser");
    world.types(ANN, "withdraw\nquit");
    world.cut(ANN);
    world.settle();
    assert_eq!(world.types(BOB, "begin").one("start")["opponent"], "Cat");
}

#[test]
fn only_its_organiser_or_the_operator_cancels_a_tournament() {
    let mut world = entered(2, "war");
    let host = world.arrive_as(device(9).hosting(), "Host", |it| it.is_operator = true);
    assert_eq!(world.error_code(BOB, "cancel"), "not_organiser");
    assert_eq!(world.types(host, "cancel").one("tournament")["state"], "cancelled");
    world.take(BOB).says("Tournament 1 was cancelled");
    world.types(ANN, "tournament josephus");
    world.types(ANN, "cancel").says("Call the tournament off");
    assert!(world.types(ANN, "n").all("tournament").is_empty());
    assert_eq!(world.types(ANN, "cancel\ny").one("tournament")["state"], "cancelled");
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let mut world = World::with(&NAMES[..4]);
    for (line, words) in [
        ("enter", "No tournament is open."),
        ("standings", "No tournament is on."),
        ("standings 9", "No tournament has that number"),
        ("withdraw", "You are not in a tournament."),
        ("tournament chess", "There is no game `chess`"),
        ("tournament war bestof=2", "use 1, 3, 5"),
        ("tournament knokout", "`knokout`"),
        ("tournament war knokout", "did you mean `knockout`?"),
        ("tournament 8 hard", "`add hard`"),
        ("tournament war private", "cannot be private"),
        ("tournament war\nenter\nbegin", "needs two entrants, and this has 1"),
        ("add grandmaster", "The levels are"),
        ("tournament war", "is not over yet"),
    ] {
        let shown = world.types(ANN, line);
        assert_eq!(shown.all("error").len(), 1, "{line}");
        shown.says(words);
    }
    world.types(BOB, "join 1");
    world.types(CAT, "Enter 1.");
    world.types(ANN, "begin");
    let idle = (0..3).find(|&who| opponent(&world, who).is_none()).unwrap();
    assert_eq!(world.error_code((idle + 1) % 3, "abort"), "cannot_abort");
    assert_eq!(world.error_code(idle, "open war"), "in_tournament");
    assert_eq!(world.error_code(3, &format!("challenge {}", NAMES[idle])), "not_free");
    assert_eq!(world.error_code(3, "enter"), "entry_closed");
}

#[test]
fn a_full_swiss_with_the_longest_names_fits_in_a_notice() {
    let mut world = World::new(1);
    for number in 0..=limits::ENTRANTS {
        let name = format!("{}{number:03}", "👩‍👩‍👧‍".trim_end_matches('\u{200d}').repeat(17));
        world.arrive_as(device(1).hosting(), &name, |it| it.has_dialogs = false);
    }
    world.types(0, "tournament war");
    (0..limits::ENTRANTS).for_each(|who| drop(world.types(who, "enter")));
    assert_eq!(world.error_code(limits::ENTRANTS, "enter"), "entry_closed");
    world.wait(seconds(5));
    world.types(0, "begin");
    let event = standings(&mut world, limits::ENTRANTS);
    assert_eq!((&event["format"], &event["rounds"]), (&json!("swiss"), &json!(8)));
    assert_eq!(event["standings"].as_array().unwrap().len(), limits::ENTRANTS);
    let heard = &world.clients[limits::ENTRANTS].heard;
    assert!(heard.iter().all(|notice| notice.encode().len() < limits::NOTICE_BYTES / 2));
    assert!(world.clients[7].sent.contains(&Request::Ready));
}

#[test]
fn a_link_followed_from_a_result_leads_to_the_tournament() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.types(BOB, "play war easy\nresign\ny");
    let id = world.types(ANN, "tournament war").one("tournament")["id"].to_string();
    world.clients[BOB].settings.intent = Intent::Join(id);
    world.restart_client(BOB);
    world.settle();
    world.take(BOB);
    world.types(BOB, "").says("waiting for Ann to begin");
}

#[test]
fn a_hosts_invitation_names_the_password_and_the_big_screen() {
    let mut world = World::new(1);
    let addresses =
        std::sync::Arc::new(std::sync::RwLock::new(vec![([192, 0, 2, 1], 7117).into()]));
    let host = HostInfo {
        addresses,
        takes_browsers: true,
        has_password: true,
        is_announced: false,
        public_url: None,
    };
    world.arrive("Ann", |settings| settings.mode = Mode::Host(host));
    let shown = world.types(ANN, "tournament war");
    shown.says("and gives your password");
    shown.says("http://192.0.2.1:7117/screen");
}

#[test]
fn the_loser_of_a_knockout_tie_is_told_that_they_are_out() {
    let mut world = entered(4, "war knockout");
    world.types(ANN, "start");
    world.types(BOB, "resign\ny").says("You are out of this tournament");
}

#[test]
fn a_late_entry_never_adds_a_round_to_a_swiss_that_is_in_its_last() {
    let mut world = begun(2, "war swiss");
    let cat = world.arrive("Cat", |_| {});
    world.types(cat, "enter").says("is in its last round");
}

#[test]
fn a_match_that_both_players_forfeit_is_no_draw_in_their_records() {
    let mut world = begun(3, "war league");
    let absent: Vec<usize> = (0..3).filter(|&who| opponent(&world, who).is_some()).collect();
    absent.iter().for_each(|&who| drop(world.types(who, "")));
    world.crash(seconds(1));
    world.connect(3 - absent[0] - absent[1]);
    world.settle();
    world.wait(seconds(125));
    world.connect(absent[0]);
    world.settle();
    let over = world.take(absent[0]).one("over");
    assert_eq!((&over["reason"], &over["result"]), (&json!("forfeit"), &json!("both_lost")));
    let record = &world.types(absent[0], "stats").one("stats")["games"][0];
    assert_eq!([&record["wins"], &record["losses"], &record["draws"]], [0, 1, 0]);
}

#[test]
fn a_challenge_from_somebody_whose_tournament_has_begun_is_refused_and_stays_open() {
    let mut world = entered(3, "war swiss");
    let dan = world.arrive("Dan", |_| {});
    world.types(CAT, "challenge Dan");
    world.types(ANN, "begin");
    world.types(dan, "accept").says("Cat is playing in tournament 1");
    world.types(dan, "decline");
    world.take(CAT).says("Dan has declined");
}

#[test]
fn an_open_tournament_that_everybody_has_left_is_cancelled_after_an_hour() {
    for (minutes, state) in [(59, "open"), (61, "cancelled")] {
        let mut world = entered(2, "war");
        world.crash(seconds(0));
        world.wait(seconds(minutes * 60));
        world.connect(ANN);
        world.settle();
        assert_eq!(world.types(ANN, "standings 1").one("tournament")["state"], state);
    }
}
