//! A move that anyone has heard of is never lost, and never applied twice.

use crate::harness::{
    ANY_PORT, Home, Lose, Proxy, Server, assert_agree, assert_sound, play_out, play_until_turn_of,
    seat, together,
};

#[test]
fn every_match_survives_a_server_that_is_killed_again_and_again() {
    let mut server = Server::start();
    let mut pairs = [
        server.pair(["Ann", "Bob"], "battleships"),
        server.pair(["Cat", "Dan"], "battleships"),
        // A coin takes one card a round, so this match cannot end before the last kill.
        server.pair(["Eve", "Fay"], "war coin rounds=30"),
    ];
    let mut loners = [
        server.versus_computer("Gus", "battleships hard"),
        server.versus_computer("Hal", "war coin rounds=30"),
    ];
    for moves in [1, 1, 2, 3, 1, 2, 3, 2] {
        // Each client's last move is still on its way when the server dies.
        together(pairs.iter_mut().flatten().chain(&mut loners), |client| client.play_moves(moves));
        server.restart();
    }
    together(pairs.iter_mut().flatten().chain(&mut loners), |client| drop(client.play_to_end()));

    pairs.iter().for_each(|[one, other]| assert_agree(one, other));
    loners.iter().for_each(assert_sound);
    for client in pairs.iter().flatten().chain(&loners) {
        assert_eq!(client.events.iter().filter(|event| event["event"] == "start").count(), 1);
        assert!(client.events.iter().any(|event| event["code"] == "reconnected"));
    }
}

#[test]
fn a_match_goes_on_when_its_host_is_killed_and_comes_back() {
    let home = Home::new();
    let host = |address: &str| home.spawn(&format!("host --bind {address} --json --name Ann"));
    let mut ann = host(ANY_PORT);
    let address = format!("127.0.0.1:{}", ann.event("hosting")["port"]);
    let mut bob = Home::new().join(&address, "Bob");
    bob.send("join");
    together([&mut ann, &mut bob], |client| client.play_moves(4));
    ann.kill();

    let mut ann = host(&address);
    assert_eq!(ann.event("start")["resumed"], true);
    play_out(&mut ann, &mut bob);
}

#[test]
fn a_new_process_is_put_back_in_its_match_with_all_earlier_events() {
    for (game, moves) in [("battleships", 0), ("battleships", 5), ("war coin rounds=20", 5)] {
        let server = Server::start();
        let [mut ann, mut bob] = server.pair(["Ann", "Bob"], game);
        play_until_turn_of(&mut ann, &mut bob, moves);
        ann.kill();
        bob.coded("opponent_away");

        let mut again = ann.home.join(&server.address, "Ann");
        let start = again.event("start");
        assert_eq!((&start["resumed"], &start["opponent"]), (&true.into(), &"Bob".into()));
        again.await_turn().unwrap();
        assert_eq!(again.story(), ann.story());
        bob.coded("opponent_back");
        play_out(&mut again, &mut bob);
    }
}

#[test]
fn a_move_in_flight_when_the_connection_drops_applies_once() {
    let server = Server::start();
    let proxy = Proxy::to(&server.address);
    let mut ann = Home::new().join(&proxy.address, "Ann");
    for game in ["battleships", "war coin rounds=10"] {
        ann.send(&format!("play {game}"));
        ann.play_moves(1);
        for lost in [Lose::Request, Lose::Answer, Lose::Request, Lose::Answer] {
            ann.await_turn().unwrap();
            proxy.lose(lost);
            ann.play_moves(1);
            ann.coded("disconnected");
            ann.coded("reconnected");
        }
        ann.play_to_end();
        assert_sound(&ann);
    }
    // A flip made twice would be a round that nobody was asked for.
    let flips = ann.events.iter().filter(|event| event["action"] == "flip").count();
    assert_eq!((flips, ann.story().len()), (10, 10));
}

#[test]
fn the_end_of_a_match_is_heard_even_if_the_connection_drops_with_it() {
    let server = Server::start();
    let proxy = Proxy::to(&server.address);
    let (mut ann, mut bob) = (Home::new().join(&proxy.address, "Ann"), server.join("Bob"));
    seat(&mut ann, &mut bob, "war coin rounds=10");
    together([&mut ann, &mut bob], |client| client.play_moves(9));
    ann.await_turn().unwrap();
    bob.play_moves(1);
    // Bob's line comes after his flip, so nothing more is on its way to Ann once she has it.
    bob.send("say over to you");
    ann.event("chat");
    proxy.lose(Lose::Answer);
    play_out(&mut ann, &mut bob);
    assert!(ann.events.iter().any(|event| event["code"] == "reconnected"));
}
