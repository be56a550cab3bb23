//! Sealed fleets: in ordinary play, and against a host or a player who cheats.

mod host;
mod play;
mod players;
mod secrecy;

use std::time::Duration;

use serde_json::Value;
use wardroom_console::Input;
use wardroom_games::battleships::{Answer, Cell, Event, Move, Shot};
use wardroom_protocol::{Awaiting, MatchId, Message, Notice, Request, Seat};

use super::world::{FLEET, Shown, World, device};

const MATCH: MatchId = MatchId(1);
const SECOND: Duration = Duration::from_secs(1);

/// Two people on a device each, who have sat down. The first of the pair fires first.
fn seated(options: &str) -> (World, [usize; 2]) {
    let mut world = World::new(1);
    world.arrive_as(device(1), "Ann", |_| {});
    world.arrive_as(device(2), "Bob", |_| {});
    let players = world.sit_down(&format!("battleships {options}"));
    (world, players)
}

/// A sealed match with [`FLEET`] placed by both, and these shots fired in turn.
fn played(shots: &[&str]) -> (World, [usize; 2]) {
    let (mut world, players) = seated("");
    world.place_and_fire(players, shots);
    (world, players)
}

fn cells_of(placed: &Value) -> Vec<String> {
    let ships = placed["ships"].as_array().unwrap().iter();
    let cells = ships.flat_map(|ship| ship["cells"].as_array().unwrap());
    cells.map(|cell| cell.as_str().unwrap().to_owned()).collect()
}

/// The first player sinks all but the last cell of a fleet, while the second fires at water.
/// Returns that cell.
fn nearly_won(world: &mut World, [first, second]: [usize; 2]) -> String {
    world.types(first, FLEET);
    let mut targets = cells_of(&world.types(second, FLEET).one("placed"));
    let last = targets.pop().unwrap();
    let water = ["6", "7", "8"].map(|row| ('A'..='H').map(move |column| format!("{column}{row}")));
    for (target, miss) in targets.iter().zip(water.into_iter().flatten()) {
        world.types(first, target);
        world.types(second, &miss);
    }
    [first, second].into_iter().for_each(|who| drop(world.take(who)));
    last
}

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

/// The server asks `who` about a volley of the first player's.
fn ask(world: &mut World, who: usize, step: u32, names: &str) {
    let what = Awaiting::Answer { step, by: Seat::First, body: Move::Fire(cells(names)).encode() };
    world.input(who, Input::Notice(Notice::Awaiting { id: MATCH, what }));
}

fn shots_in(answer: &[u8]) -> Vec<Shot> {
    let Ok(Event::Fired(shots)) = Event::decode(answer) else { panic!("no answer") };
    shots
}

fn answers_sent(world: &World, who: usize) -> Vec<(u32, Vec<Answer>)> {
    let answer = |request: &Request| match request {
        Request::Answer { step, body, .. } => {
            Some((*step, shots_in(body).iter().map(|shot| shot.answer).collect()))
        }
        _ => None,
    };
    world.clients[who].sent.iter().filter_map(answer).collect()
}

/// The winner, the reason and the verdict.
fn result(shown: &Shown) -> String {
    let over = shown.all("missed").pop().unwrap_or_else(|| shown.one("over"));
    format!("{} {} {}", over["winner"], over["reason"], over["verified"]).replace('"', "")
}

fn restart(world: &mut World, who: usize) -> Shown {
    world.restart_client(who);
    world.settle();
    world.take(who)
}
