//! What the server can know of a sealed fleet.

use std::io::{Read, Seek};
use std::sync::Arc;

use wardroom_games::battleships::Move;
use wardroom_protocol::{Message, Over};

use super::*;
use crate::store::Store;

/// Another fleet that answers the same as [`FLEET`] to the shots below.
const OTHER_FLEET: &str = "A1 h\nB3 h\nB5 h\nB6 h\nB7 h\nready";

/// Every byte that the server has had from the second player, stored and logged, in mid-match.
struct Seen {
    received: Vec<Request>,
    stored_and_logged: Vec<u8>,
    /// Each ship, as it would be sent and as it would be saved.
    ships: Vec<Vec<u8>>,
}

fn play(options: &str, fleet: &str) -> Seen {
    let folder = tempfile::tempdir().unwrap();
    let log = Arc::new(tempfile::tempfile().unwrap());
    let logger =
        tracing_subscriber::fmt().with_max_level(tracing::Level::TRACE).with_writer(log.clone());
    // With only one subscriber, `tracing` lets another test's thread turn a log line off for all.
    let _second = tracing::Dispatch::new(tracing::subscriber::NoSubscriber::new());
    let _logging = tracing::subscriber::set_default(logger.finish());
    let mut world = World::new(1);
    world.restore(Store::open(Some(&folder.path().join("server.db")), u64::MAX).unwrap());
    world.arrive_as(device(1), "Ann", |_| {});
    world.arrive_as(device(2), "Bob", |_| {});
    let [first, second] = world.sit_down(&format!("battleships {options}"));
    world.types(first, "random\nready");
    let placed = world.types(second, fleet).one("placed");
    for shot in ["A1", "H8", "B1", "H2"] {
        world.types(first, shot);
        world.types(second, shot);
    }

    let mut bytes = Vec::new();
    (&*log).rewind().unwrap();
    (&*log).read_to_end(&mut bytes).unwrap();
    for file in std::fs::read_dir(folder.path()).unwrap() {
        bytes.extend(std::fs::read(file.unwrap().path()).unwrap());
    }
    let received = world.clients[second].sent.clone();
    world.types(first, "resign\ny");
    let Some(Notice::Over(Over { secrets, .. })) =
        world.clients[second].heard.iter().find(|it| matches!(it, Notice::Over(_)))
    else {
        panic!()
    };
    let body = secrets.last().unwrap().body.clone();
    let saved = |ship: &Value| {
        format!("{}:{}:h", ship["ship"].as_str().unwrap(), ship["cells"][0].as_str().unwrap())
            .into_bytes()
    };
    let mut ships: Vec<_> = placed["ships"].as_array().unwrap().iter().map(saved).collect();
    ships.extend([hex::encode(&body).into_bytes(), body]);
    Seen { received, stored_and_logged: bytes, ships }
}

impl Seen {
    fn finds(&self, bytes: &[u8]) -> usize {
        self.ships.iter().filter(|ship| bytes.windows(ship.len()).any(|it| it == *ship)).count()
    }

    fn without_commitment(&self) -> Vec<&Request> {
        let is_seal = |body: &[u8]| matches!(Move::decode(body), Ok(Move::Seal(_)));
        self.received
            .iter()
            .filter(|it| !matches!(it, Request::Move { body, .. } if is_seal(body)))
            .collect()
    }
}

#[test]
fn until_play_ends_the_server_has_nothing_of_a_fleet_but_its_answers() {
    let [one, other] = [FLEET, OTHER_FLEET].map(|fleet| play("", fleet));
    assert_eq!(one.without_commitment(), other.without_commitment());
    assert_eq!(one.without_commitment().len(), one.received.len() - 1);
    for seen in [one, other] {
        let received: Vec<u8> = seen.received.iter().flat_map(Message::encode).collect();
        assert_eq!((seen.finds(&received), seen.finds(&seen.stored_and_logged)), (0, 0));
    }

    // The same search does find a fleet that is not sealed, though it is locked on the disk.
    let open = play("sealed=off", FLEET);
    let received: Vec<u8> = open.received.iter().flat_map(Message::encode).collect();
    assert_eq!((open.finds(&received), open.finds(&open.stored_and_logged)), (1, 0));
}
