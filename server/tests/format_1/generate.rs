//! How the fixture was made. A released fixture is never made again: a new format adds its own.

use std::path::Path;
use std::time::Duration;

use wardroom_protocol::Request;
use wardroom_server::{Config, Server};

use crate::player::Player;
use crate::{FIXTURE, TO_THE_END, everybody};

fn words(options: &str) -> Vec<String> {
    options.split(' ').map(str::to_owned).collect()
}

async fn meet(host: &mut Player, guest: &mut Player, game: &str, options: &str, moves: usize) {
    host.ask(Request::Open { game: game.into(), options: words(options) }).await;
    guest.ask(Request::Join { table: String::new() }).await;
    (host.info, host.ending) = (None, None);
    tokio::join!(host.play(moves), guest.play(moves));
}

async fn solo(player: &mut Player, moves: usize) {
    player.ask(Request::Play { game: "battleships".into(), options: words("6 easy") }).await;
    player.play(moves).await;
}

#[tokio::test]
#[ignore = "writes the fixture"]
async fn playing_makes_the_fixture() {
    assert!(!Path::new(FIXTURE).exists(), "{FIXTURE} is already made");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("server.db");
    let mut config = Config::saving_to(&path);
    config.seed = Some(1);
    let server = Server::start(config).unwrap();
    let [ann, bob, cy, dee, eve, mut fay, mut gus] = everybody(&server).await;
    let [ann, bob, cy, dee, eve] = &mut [ann, bob, cy, dee, eve];

    meet(ann, bob, "battleships", "6", TO_THE_END).await;
    meet(ann, bob, "war", "coin 150", TO_THE_END).await;
    solo(ann, TO_THE_END).await;
    // A player has one running match at most, so these need three more names.
    meet(ann, bob, "battleships", "6", 4).await;
    meet(cy, dee, "war", "three-down 20", 5).await;
    solo(eve, 4).await;
    meet(&mut fay, &mut gus, "josephus", "3", TO_THE_END).await;
    meet(&mut fay, &mut gus, "josephus", "4", 2).await;

    // Once its players have been gone long enough, that last match is shelved.
    drop((fay, gus));
    tokio::time::pause();
    tokio::time::sleep(Duration::from_secs(120)).await;
    tokio::time::resume();

    server.stop().await.unwrap();
    std::fs::copy(path, FIXTURE).unwrap();
}
