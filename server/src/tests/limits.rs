//! The limits on lists and queues that no story in the other files reaches.

use wardroom_console::{Input, RunsOn, Typed};
use wardroom_protocol::{BySeat, MatchId, Notice, Reply, Request, Step};

use super::world::{World, device, remote, seconds};
use crate::limits;

const ANN: usize = 0;

/// These many people, called P0 and so on, each on a device of their own.
fn crowd(world: &mut World, count: usize) -> Vec<usize> {
    (0..count)
        .map(|number| world.arrive_as(remote(number as u8), &format!("P{number}"), |_| {}))
        .collect()
}

#[test]
fn lines_for_somebody_who_is_away_are_limited_from_each_and_in_all() {
    let mut world = World::with(&["Ann"]);
    world.leave(ANN);
    let from_each = limits::LETTERS_FROM_ONE as usize;
    for sender in crowd(&mut world, limits::LETTERS as usize / from_each + 1) {
        world.types(sender, &"tell Ann hello\n".repeat(from_each));
        world.wait(seconds(60));
        assert_eq!(world.error_code(sender, "tell Ann again"), "too_many");
    }
    assert_eq!(world.come_back(ANN).all("chat").len(), limits::LETTERS as usize);
}

#[test]
fn a_tables_long_chat_is_cut_to_fit_one_notice() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.sit_down("war");
    let line = "𝄞".repeat(limits::CHAT_CHARACTERS);
    for _ in 0..limits::CHAT_LINES_KEPT {
        world.types(ANN, &format!("say {line}")).one("chat");
        world.wait(seconds(1));
    }
    world.restart_client(1);
    world.take(1);
    world.settle();
    let kept = limits::CHAT_BYTES_KEPT / ("Ann".len() + line.len());
    assert_eq!(world.take(1).all("chat").len(), kept);
}

#[test]
fn a_pages_lobby_and_the_projector_list_only_so_many() {
    let mut world = World::new(1);
    let page = world.arrive("Pat", |settings| settings.draws_view = true);
    let people = crowd(&mut world, limits::LOBBY_PEOPLE + 1);
    let (players, waiting) = people.split_at(2 * (limits::LOBBY_ROWS + 1));
    for pair in players.chunks(2) {
        let table = world.types(pair[0], "open war").one("table");
        world.types(pair[1], &format!("join {}", table["id"])).one("start");
    }
    waiting[..=limits::LOBBY_ROWS].iter().for_each(|&who| drop(world.types(who, "open war")));
    world.wait(seconds(1));
    let lobby = world.clients[page].console.view().lobby.unwrap();
    assert_eq!([lobby.tables.len(), lobby.matches.len()], [limits::LOBBY_ROWS; 2]);
    assert_eq!(lobby.people.len(), limits::LOBBY_PEOPLE);
    assert_eq!(world.overview().matches.len(), limits::LIVE_MATCHES);
}

#[test]
fn status_lists_only_the_latest_bans() {
    let mut world = World::new(1);
    let host = world.host();
    for who in crowd(&mut world, limits::SANCTIONS_LISTED as usize + 1) {
        let name = world.take(who).one("welcome")["name"].take();
        world.types(host, &format!("ban {}", name.as_str().unwrap())).one("sanction");
    }
    let status = world.types(host, "status").one("status");
    assert_eq!(status["banned"].as_array().unwrap().len(), limits::SANCTIONS_LISTED as usize);
}

#[test]
fn history_lists_only_the_latest_tournaments() {
    let mut world = World::with(&["Ann", "Bob"]);
    for _ in 0..=limits::PAST_TOURNAMENTS {
        world.types(ANN, "tournament war knockout\nenter");
        world.types(1, "enter");
        world.types(ANN, "begin");
        world.wait(seconds(10));
        world.types(1, "resign\nyes");
        world.wait(seconds(60));
    }
    let history = world.types(ANN, "history").one("history");
    assert_eq!(history["tournaments"].as_array().unwrap().len(), limits::PAST_TOURNAMENTS as usize);
}

#[test]
fn starting_and_playing_each_have_their_burst() {
    let rates = [
        (Request::Accept(wardroom_protocol::ChallengeId(1)), limits::START_RATE),
        (Request::Games, limits::PLAY_RATE),
    ];
    for (request, rate) in rates {
        let mut world = World::new(1);
        assert!(!world.flood(remote(1), &request, rate.burst as usize));
        assert!(world.flood(remote(1), &request, 1));
        world.wait(rate.refill);
        assert!(!world.flood(remote(1), &request, 1));
    }
}

#[test]
fn a_lookup_reads_only_so_many_names() {
    let mut world = World::with(&["Ann", "Bob"]);
    world.forge = Box::new(|_, request| {
        *request = Request::Lookup { names: vec!["Bob".into(); 2 * limits::LOOKUP_NAMES] };
        true
    });
    world.types(ANN, "tell Bob hello");
    let is_cut = |notice: &Notice| matches!(notice, Notice::Reply(Reply::Names(names)) if names.len() == limits::LOOKUP_NAMES);
    assert!(world.clients[ANN].heard.iter().any(is_cut));
}

#[test]
fn a_script_is_read_only_so_far_ahead_and_then_gives_up_on_a_lost_server() {
    use wardroom_console::limits::{QUEUED_LINES, SCRIPT_PATIENCE};
    let mut world = World::new(1);
    world.arrive_as(device(1), "Ann", |settings| settings.has_dialogs = false);
    world.leave(ANN);
    let mut read = 0;
    while world.clients[ANN].console.wants_input() && read <= QUEUED_LINES {
        world.input(ANN, Input::Typed(Typed::Scripted("list".into())));
        read += 1;
    }
    assert_eq!(read, QUEUED_LINES);
    world.wait(SCRIPT_PATIENCE - seconds(1));
    assert_eq!(world.clients[ANN].exit, None);
    world.wait(seconds(1));
    assert!(
        matches!(&world.clients[ANN].exit, Some(Err(cause)) if cause.contains("not come back"))
    );
}

#[test]
fn a_client_stops_following_a_match_that_has_no_end() {
    let mut world = World::new(1);
    world.arrive("Ann", |settings| settings.runs_on = RunsOn::Server);
    let id = MatchId(world.types(ANN, "play war").one("start")["id"].as_u64().unwrap());
    let most = wardroom_console::limits::MATCH_STEPS as u32;
    for number in 1..=most {
        assert_eq!(world.clients[ANN].exit, None);
        let step = Step {
            number,
            by: None,
            awaited: BySeat([true; 2]),
            commitment: None,
            event: Vec::new(),
        };
        world.input(ANN, Input::Notice(Notice::Step { id, step }));
    }
    assert!(matches!(&world.clients[ANN].exit, Some(Err(cause)) if cause.contains("more moves")));
}
