//! Takes each way that a match can end, and checks that all that reports it agrees.

use std::collections::BTreeMap;

use serde_json::Value;
use wardroom_games::battleships::{Answer, Event};
use wardroom_protocol::{MatchupState, Message, Request, Seat};

use super::world::{World, device, seconds};
use crate::results;

const NAMES: [&str; 2] = ["Ann", "Bob"];
const HOST: usize = 2;
const SHIPS: &str = "battleships 6 fleet=2,2";

struct Ending {
    /// The result, the reason, and whether it is counted.
    story: &'static str,
    game: &'static str,
    can_be_in_tournament: bool,
    play: fn(&mut World),
}

const fn ending(story: &'static str, game: &'static str, play: fn(&mut World)) -> Ending {
    Ending { story, game, can_be_in_tournament: true, play }
}

const fn friendly(story: &'static str, game: &'static str, play: fn(&mut World)) -> Ending {
    Ending { can_be_in_tournament: false, ..ending(story, game, play) }
}

const ENDINGS: &[Ending] = &[
    ending("won sunk true", SHIPS, |world| {
        both(world, "A1 h\nA2 h\nready");
        // Whoever is second tries each shot out of turn, and then in turn.
        ["A1", "B1", "A2", "B2"]
            .into_iter()
            .for_each(|shot| (0..2).for_each(|_| both(world, shot)));
    }),
    friendly("won out_of_cards true", "war", |world| both(world, "skip")),
    ending("won rounds true", "josephus 1", |world| {
        tell(world, 0, "1");
        tell(world, 1, "2");
    }),
    ending("drawn rounds true", "josephus 1", |world| both(world, "1")),
    ending("won resigned true", "war", |world| begun(world, |world| tell(world, 1, "resign"))),
    ending("won resigned false", "war", |world| tell(world, 1, "resign")),
    friendly("won claimed true", "war", |world| {
        both(world, "flip");
        world.leave(1);
        world.wait(seconds(60));
        tell(world, 0, "claim");
    }),
    ending("won timeout true", "war clock=10", |world| {
        begun(world, |world| tell(world, 0, "flip"));
        world.wait(seconds(20));
    }),
    ending("both_lost timeout true", "war clock=10", |world| {
        begun(world, |world| world.wait(seconds(20)))
    }),
    friendly("void aborted false", "war", |world| tell(world, 0, "abort")),
    friendly("void aborted false", "war", |world| begun(world, |world| both(world, "abort"))),
    friendly("void abandoned false", "war", |world| {
        both(world, "flip");
        (0..2).for_each(|who| world.leave(who));
        world.wait(seconds(8 * 86_400));
    }),
    friendly("void undone false", SHIPS, |world| {
        both(world, "random\nready");
        let id = wardroom_protocol::MatchId(1);
        world.crash_and_reconnect();
        world.forge = Box::new(move |_, request| {
            if let Request::Hurry { .. } = request {
                *request = Request::WentBack { id };
            }
            true
        });
        tell(world, 0, "hurry");
    }),
    ending("won removed true", "war", |world| begun(world, |world| tell(world, HOST, "kick Bob"))),
    ending("won lied true", SHIPS, |world| {
        both(world, "A1 h\nA2 h\nready");
        world.forge = Box::new(|who, request| {
            if let (1, Request::Answer { body, .. }) = (who, request)
                && let Ok(Event::Fired(mut shots)) = Event::decode(body)
            {
                shots[0].answer = Answer::Miss;
                *body = Event::Fired(shots).encode();
            }
            true
        });
        (0..2).for_each(|_| both(world, "A1"));
        tell(world, 0, "resign");
    }),
    ending("won unrevealed true", SHIPS, |world| {
        both(world, "random\nready");
        world.forge =
            Box::new(|who, request| who == 0 || !matches!(request, Request::Reveal { .. }));
        tell(world, 0, "resign");
        world.wait(seconds(70));
    }),
    // The winner is away at the reveal, and comes back.
    ending("won resigned true", SHIPS, |world| {
        both(world, "random\nready");
        world.leave(1);
        tell(world, 0, "resign");
        world.wait(seconds(600));
    }),
];

/// These come about only in a tournament.
const FORFEITS: &[Ending] = &[
    ending("won forfeit true", "war", |world| begun(world, |world| tell(world, 1, "withdraw"))),
    ending("won forfeit false", "war walkover", |world| world.wait(seconds(130))),
];

/// Types lines, and leaves what they show to be read later.
fn tell(world: &mut World, who: usize, lines: &str) {
    let before = world.take(who).0;
    world.clients[who].shown = [before, world.types(who, lines).0].concat();
}

fn both(world: &mut World, lines: &str) {
    (0..2).for_each(|who| tell(world, who, lines));
}

fn begun(world: &mut World, then: fn(&mut World)) {
    both(world, "flip");
    then(world);
}

#[test]
fn every_report_of_every_ending_tells_one_story() {
    let in_tournament = ENDINGS.iter().filter(|it| it.can_be_in_tournament).chain(FORFEITS);
    ENDINGS.iter().for_each(|ending| check(ending, false));
    in_tournament.for_each(|ending| check(ending, true));
}

fn check(ending: &Ending, is_tournament: bool) {
    println!("{} at {}, in a tournament: {is_tournament}", ending.story, ending.game);
    let folder = tempfile::tempdir().unwrap();
    let store = folder.path().join("server.db");
    let mut world = World::on_disk(&store);
    for (key, name) in (1..).zip(NAMES) {
        world.arrive_as(device(key), name, |it| it.has_dialogs = false);
    }
    world.host();
    let game = ending.game.trim_end_matches(" walkover");
    if is_tournament {
        world.types(HOST, &format!("tournament {game} league"));
        both(&mut world, "enter");
        if game != ending.game {
            world.leave(1);
        }
        world.types(HOST, "begin");
    } else {
        world.sit_down(game);
    }
    (ending.play)(&mut world);
    let mut screens = [0, 1].map(|who| world.take(who));
    for who in [1, 0] {
        screens[who].0.extend(world.take(who).0);
        world.restart_client(who);
        screens[who].0.extend(world.come_back(who).0);
    }

    let csv = results::csv(&store).unwrap();
    let row: BTreeMap<String, String> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().next().unwrap().unwrap();
    let [result, reason, counted] = ending.story.split(' ').collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!([&row["result"], &row["reason"]], [result, reason]);
    assert_eq!(row["winner"].is_empty(), result != "won");
    let game = game.split(' ').next().unwrap();
    let overview = world.overview();
    for (who, name) in NAMES.into_iter().enumerate() {
        let own = if result == "won" && row["winner"] != name { "lost" } else { result };
        let story = |it: &Value| {
            format!("{} {} {}", it["result"], it["reason"], it["counted"]).replace('"', "")
        };
        let wanted = format!("{own} {reason} {counted}");
        // A player who is there for a walkover learns of it from the standings.
        if ending.game.ends_with("walkover") && own == "won" {
            screens[who].says("Ann      +");
        } else if reason == "unrevealed" && own == "won" {
            screens[who].says("is settled. You win.");
        } else if let Some(unconfirmed) =
            screens[who].endings().pop().filter(|it| it["provisional"] == true)
        {
            assert_eq!(story(&unconfirmed), format!("{own} {reason} false"));
            screens[who].says("is settled. You lose.");
        } else {
            assert_eq!(story(&screens[who].endings().pop().unwrap()), wanted);
        }
        assert_eq!(story(&world.types(who, "history").one("history")["matches"][0]), wanted);

        let tally = [own == "won", own.ends_with("lost"), own == "drawn"]
            .map(|it| u64::from(it && counted == "true"));
        let tally_in = |rows: &Value, name: Option<&str>| {
            let row = rows
                .as_array()
                .unwrap()
                .iter()
                .find(|it| name.is_none_or(|name| it["name"] == name));
            ["wins", "losses", "draws"].map(|key| row.map_or(0, |it| it[key].as_u64().unwrap()))
        };
        assert_eq!(tally_in(&world.types(who, "stats").one("stats")["games"], None), tally);
        assert_eq!(
            tally_in(&world.types(who, &format!("top {game}")).one("top")["players"], Some(name)),
            tally
        );

        if is_tournament {
            let points = match own {
                "won" => 1.0,
                "drawn" => 0.5,
                _ => 0.0,
            };
            let standings = world.types(who, "standings").all("tournament").pop().unwrap();
            let rows = standings["standings"].as_array().unwrap();
            assert_eq!(rows.iter().find(|it| it["name"] == name).unwrap()["points"], points);
            assert_eq!(standings["winner"].as_str().unwrap_or(""), row["winner"]);
        }
    }
    if let Some(projected) = overview.tournament {
        let matchup = projected.matchups[0];
        let MatchupState::Over(decided) = matchup.state else { panic!("{matchup:?}") };
        let row_of =
            |seat| if seat == Seat::First { matchup.first } else { matchup.second.unwrap() };
        let winner =
            decided.winner.map(|seat| &*projected.standings[usize::from(row_of(seat))].name);
        assert_eq!(winner.unwrap_or(""), row["winner"]);
    }
    let replay = world.types(HOST, &format!("watch {}", row["id"])).one("over");
    assert_eq!([&replay["result"], &replay["reason"]], [result, reason]);
    assert_ne!(replay["verified"], false);
}
