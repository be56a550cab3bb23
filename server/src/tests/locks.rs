//! A fleet that the server answers for is on its disk only under its owner's key.

use std::fs;
use std::path::Path;

use wardroom_console::{Login, Mode, RunsOn};
use wardroom_games::Saved;
use wardroom_games::battleships::{Event, Move};
use wardroom_protocol::text::Name;
use wardroom_protocol::{LockKey, Message, Notice, PublicKey, Request};

use super::world::{FLEET, Shown, World, device, seconds};
use crate::{Caller, backup, results};

fn named(name: &str) -> Login {
    Login::Name(Name::new(name).unwrap())
}

fn code_in(shown: &Shown) -> Login {
    Login::Code(shown.events().find_map(|it| Some(it["code"].as_str()?.to_owned())).unwrap())
}

fn guest(world: &mut World, key: u8, login: Login) -> usize {
    world.arrive_as(Caller::guest(PublicKey([key; 32]), [10, 0, 0, key].into()), "", |it| {
        (it.mode, it.runs_on, it.login) = (Mode::Guest, RunsOn::Server, Some(login));
    })
}

/// Ann and Bob in browsers, with both fleets placed. The first of the pair is to fire.
fn two_phones() -> (World, [usize; 2]) {
    let mut world = World::new(1);
    world.phone(1, named("Ann"));
    world.phone(2, named("Bob"));
    let players = world.sit_down("battleships");
    world.place_and_fire(players, &[]);
    (world, players)
}

/// Whether this client has been sent any fleet, as a step, a secret or a draft.
fn has_seen_a_fleet(world: &World, who: usize) -> bool {
    world.clients[who].heard.iter().any(|notice| match notice {
        Notice::Step { step, .. } => {
            matches!(Event::decode(&step.event), Ok(Event::Placed(Some(_))))
        }
        Notice::Over(over) => over.secrets.len() > 1,
        Notice::Welcome(welcome) => welcome.running.iter().any(|it| it.draft.is_some()),
        _ => false,
    })
}

/// Each form that a fleet or a draft which these clients sent could take on a disk.
fn traces(world: &World, people: &[usize]) -> Vec<Vec<u8>> {
    let mut traces = Vec::new();
    for request in people.iter().flat_map(|&who| &world.clients[who].sent) {
        match request {
            Request::Move { body, .. } if let Ok(fleet @ Move::Place(_)) = Move::decode(body) => {
                traces.extend(fleet.save().split(' ').skip(1).map(Vec::from));
                traces.push(body.clone());
            }
            Request::SaveDraft { draft, .. } => traces.push(draft.clone().into()),
            _ => {}
        }
    }
    traces.iter().flat_map(|trace| [trace.clone(), hex::encode(trace).into()]).collect()
}

fn holds_any(folder: &Path, traces: &[Vec<u8>]) -> bool {
    let files = fs::read_dir(folder).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap());
    files
        .into_iter()
        .any(|bytes| traces.iter().any(|it| bytes.windows(it.len()).any(|part| part == it)))
}

#[test]
fn no_byte_of_the_folder_the_log_or_a_backup_shows_a_fleet_or_a_draft_in_mid_match() {
    let folder = tempfile::tempdir().unwrap();
    let [store, copy, log] = ["server.db", "backup", "log"].map(|name| folder.path().join(name));
    let log_file = std::sync::Arc::new(fs::File::create(&log).unwrap());
    let logger =
        tracing_subscriber::fmt().with_max_level(tracing::Level::TRACE).with_writer(log_file);
    // With only one subscriber, `tracing` lets another test's thread turn a log line off for all.
    let _second = tracing::Dispatch::new(tracing::subscriber::NoSubscriber::new());
    let _logging = tracing::subscriber::set_default(logger.finish());
    let mut world = World::on_disk(&store);
    let people = [
        world.phone(1, named("Ann")),
        guest(&mut world, 2, named("Bob")),
        world.arrive_as(device(3), "Cat", |_| {}),
        world.phone(4, named("Dan")),
    ];
    let players = world.sit_down("battleships");
    world.place_and_fire(players, &["A1", "A1", "H8"]);
    world.types(2, "open battleships sealed=off");
    world.types(3, "join\nB3 v\nD2 v");
    world.types(2, FLEET);
    // Shelving writes the moves a second time.
    people.into_iter().for_each(|who| world.leave(who));
    world.wait(seconds(100));
    backup::write(&store, "key", &copy).unwrap();
    fs::write(folder.path().join("csv"), results::csv(&store).unwrap()).unwrap();

    let traces = traces(&world, &people);
    assert!(traces.len() > 40 && fs::read_to_string(&log).unwrap().contains("Dan"));
    assert!(!holds_any(folder.path(), &traces));

    // Nothing in the store is a key, or leads to one.
    let db = rusqlite::Connection::open(&copy).unwrap();
    let stored = "SELECT salt FROM matches UNION SELECT key FROM players UNION SELECT hash FROM resume_codes";
    let mut select = db.prepare(stored).unwrap();
    let stored = select.query_map([], |row| row.get::<_, [u8; 32]>(0)).unwrap().map(Result::unwrap);
    let host = world.host();
    for bytes in stored.collect::<Vec<_>>() {
        for key in [LockKey(bytes), LockKey::derive(&bytes, b"browser")] {
            let code = code_in(&world.types(host, "link Dan"));
            let spy =
                world.arrive_as(device(200), "", |it| (it.login, it.lock_key) = (Some(code), key));
            assert_eq!(world.clients[spy].console.view().name.as_deref(), Some("Dan"));
            assert!(!has_seen_a_fleet(&world, spy));
        }
    }

    world.come_back(0);
    world.types(0, "resign\ny");
    assert!(holds_any(folder.path(), &traces), "the search finds a finished match's fleet");
}

#[test]
fn no_command_of_the_operators_shows_a_fleet_while_its_match_runs() {
    let (mut world, [first, _]) = two_phones();
    let host = world.host();
    let name = world.clients[first].console.view().name.unwrap();
    world.types(
        host,
        &format!("status\nwho\nlist\nwatch 1\nboard\nreplay 1\nsilence {name}\nrename {name} Eve"),
    );
    let code = code_in(&world.types(host, "link Eve"));
    let spy = world.arrive_as(device(200), "", |it| it.login = Some(code));
    world.take(spy).says("it is not shown here");
    // Nor does a code from that device give more than it had.
    let code = code_in(&world.types(spy, "link"));
    let second_spy = world.phone(9, code);
    assert_eq!(world.types(second_spy, "A1").one("shot")["result"], "hit");
    assert!([host, spy, second_spy].iter().all(|&who| !has_seen_a_fleet(&world, who)));
    assert!(has_seen_a_fleet(&world, first));
}

#[test]
fn a_shot_at_a_sleeping_phone_is_answered_at_once_even_after_shelving() {
    let (mut world, players @ [first, _]) = two_phones();
    players.into_iter().for_each(|who| world.leave(who));
    world.wait(seconds(3600));
    assert!(world.store.recover().unwrap().running.is_empty());
    world.come_back(first);
    assert_eq!(world.types(first, "A1").one("shot")["result"], "hit");
}

#[test]
fn after_a_restart_a_shot_waits_until_the_defender_has_been_back_once() {
    let (mut world, [first, second]) = two_phones();
    world.crash(seconds(1));
    world.come_back(first);
    world.types(first, "A1").says("Your shot is saved");
    assert_eq!(world.come_back(second).one("shot")["at"], "A1");
    assert_eq!(world.take(first).one("shot")["result"], "hit");
    world.types(second, "H8");
    world.leave(second);
    assert_eq!(world.types(first, "B1").one("shot")["result"], "sunk");
}

#[test]
fn a_match_that_ends_while_locked_has_its_result_and_shows_the_fleet_once_its_owner_returns() {
    let (mut world, [first, second]) = two_phones();
    world.crash(seconds(1));
    world.come_back(first);
    let over = world.types(first, "resign\ny").one("over");
    assert!(over["counted"] == true && over["fleets"]["opponent"].is_null(), "{over}");
    let watcher = world.arrive("Cy", |_| {});
    assert!(world.types(watcher, "watch 1").one("over")["verified"].is_null());
    assert!(world.come_back(second).endings()[0]["fleets"]["you"].is_array());
    assert!(world.types(first, "watch 1").one("over")["fleets"]["opponent"].is_array());
}

#[test]
fn a_players_own_link_moves_the_fleet_to_another_device_for_good() {
    let (mut world, [first, second]) = two_phones();
    let code = code_in(&world.types(second, "link"));
    let laptop = world.arrive_as(device(7), "", |it| it.login = Some(code));
    assert!(has_seen_a_fleet(&world, laptop));
    world.crash(seconds(1));
    [first, laptop].into_iter().for_each(|who| drop(world.come_back(who)));
    assert_eq!(world.types(first, "A1").one("shot")["result"], "hit");
}

#[test]
fn a_match_that_cannot_go_on_without_a_lost_key_is_void() {
    let (mut world, [first, second]) = two_phones();
    let name = world.clients[second].console.view().name.unwrap();
    world.crash(seconds(1));
    world.come_back(first);
    let host = world.host();
    let code = code_in(&world.types(host, &format!("link {name}")));
    world.phone(9, code);
    assert_eq!(world.types(first, "A1").one("over")["result"], "void");
}

#[test]
fn a_guests_resume_code_opens_their_fleet_after_a_restart_however_it_is_typed() {
    let mut world = World::with(&["Ann"]);
    guest(&mut world, 2, named("Bob"));
    let players = world.sit_down("battleships");
    world.place_and_fire(players, &[]);
    let code = world.clients[1].heard.iter().find_map(|notice| match notice {
        Notice::ResumeCode { code } => Some(code.clone()),
        _ => None,
    });
    let code = code.unwrap();
    for typed in [code.clone(), code.to_uppercase().replace('-', " "), code.replace('-', "")] {
        world.crash(seconds(1));
        let again = guest(&mut world, 3, Login::Resume(typed));
        assert!(has_seen_a_fleet(&world, again));
    }
    let unnamed = world.arrive("", |_| {});
    world.types(unnamed, &code);
    assert_ne!(world.clients[unnamed].console.view().name, Some(code));
}

#[test]
fn the_store_has_nothing_to_check_a_guess_at_a_players_link_code_against() {
    let folder = tempfile::tempdir().unwrap();
    let mut world = World::on_disk(&folder.path().join("server.db"));
    world.phone(1, named("Ann"));
    let host = world.host();
    for (who, line, is_stored) in [(0, "link", false), (host, "link Ann", true)] {
        let Login::Code(code) = code_in(&world.types(who, line)) else { panic!() };
        let hash = crate::codes::link_hash(&code).0.to_vec();
        assert_eq!(holds_any(folder.path(), &[hash]), is_stored);
    }
}
