//! A server under strain: bad frames, full rooms, and resources that run out.

use std::io::Write;
use std::net::{Shutdown, TcpStream};

use wardroom_protocol::{
    Credential, LockKey, Login, MAGIC, MatchId, Message, Recipient, Request, limits,
};

use crate::harness::{Home, Server, Wire, assert_hangs_up, play_out, play_until_turn_of, seat};

/// Runs `misbehave` against a server in the middle of a match, which must not notice.
fn beside_a_match(misbehave: impl FnOnce(&str)) {
    let server = Server::start();
    let [mut ann, mut bob] = server.pair(["Ann", "Bob"], "war rounds=12");
    play_until_turn_of(&mut ann, &mut bob, 2);
    misbehave(&server.address);
    play_out(&mut ann, &mut bob);
    assert!(ann.events.iter().chain(&bob.events).all(|event| event["code"] != "disconnected"));
}

fn frame(length: usize, body: &[u8]) -> Vec<u8> {
    [&u16::try_from(length).unwrap().to_be_bytes(), body].concat()
}

#[test]
fn garbage_closes_that_connection_alone() {
    beside_a_match(|address| {
        let hello = [&MAGIC[..], &[0, 1, 0, 0, 0, 0]].concat();
        for opening in [vec![MAGIC[0]; 64], [hello, frame(5, b"hello")].concat()] {
            let mut socket = TcpStream::connect(address).unwrap();
            socket.write_all(&opening).unwrap();
            assert_hangs_up(&socket);
        }

        let mut unencrypted = Wire::connect(address, None);
        unencrypted.socket.write_all(&frame(40, &[7; 40])).unwrap();
        assert_hangs_up(&unencrypted.socket);
    });
}

#[test]
fn a_truncated_frame_or_message_closes_that_connection_alone() {
    beside_a_match(|address| {
        let mut half_frame = Wire::connect(address, None);
        half_frame.socket.write_all(&frame(100, &[7; 10])).unwrap();
        half_frame.socket.shutdown(Shutdown::Write).unwrap();
        assert_hangs_up(&half_frame.socket);

        let mut half_message = Wire::connect(address, None);
        let whole =
            Request::Say { to: Recipient::Lobby, text: "cut off in its prime".to_owned() }.encode();
        half_message.send(&[whole[..whole.len() / 2].to_vec()]);
        assert_hangs_up(&half_message.socket);
    });
}

#[test]
fn an_oversize_frame_closes_that_connection_alone_before_its_body_comes() {
    beside_a_match(|address| {
        let mut wire = Wire::connect(address, None);
        wire.socket.write_all(&frame(limits::REQUEST_FRAME_BYTES + 1, &[])).unwrap();
        assert_hangs_up(&wire.socket);
    });
}

#[test]
fn a_full_server_says_so_and_has_room_again_when_somebody_leaves() {
    let server = Server::with("--max-connections 2");
    let [mut ann, mut bob] = server.pair(["Ann", "Bob"], "war");
    let run = Home::new().run(&format!("join {} --name Cat", server.address), "");
    run.failed_with("The server is full");

    bob.kill();
    ann.coded("opponent_away");
    server.join("Cat");
}

#[test]
fn a_client_that_never_reads_is_cut_and_can_resume() {
    let server = Server::start();
    let (mut ann, mut bob) = (server.join("Ann"), server.join("Bob"));
    let id = MatchId(seat(&mut ann, &mut bob, "battleships sealed=off"));
    play_until_turn_of(&mut ann, &mut bob, 15);
    bob.kill();
    ann.coded("opponent_away");

    let mut deaf = Wire::connect(&server.address, Some(&bob.home));
    deaf.send(&[
        Request::Login(Login::new(Credential::Name("Bob".into()), LockKey([7; 32]), 1)).encode()
    ]);
    ann.coded("opponent_back");
    deaf.send(&vec![
        Request::Fetch { id, uid: None, from: 0 }.encode();
        limits::QUEUED_NOTICES * 2
    ]);
    ann.coded("opponent_away");

    // The flood also spent his device's rate, which a new connection does not restore.
    std::thread::sleep(std::time::Duration::from_secs(1));
    let mut bob = bob.home.join(&server.address, "Bob");
    bob.event("start");
    play_out(&mut ann, &mut bob);
}

#[cfg(unix)]
#[test]
fn a_server_that_is_frozen_for_longer_than_the_clock_costs_nobody_the_match() {
    use rustix::process::Signal;
    let server = Server::start();
    let mut ann = server.versus_computer("Ann", "war rounds=3 clock=4");
    ann.event("turn");
    server.process.signal(Signal::STOP);
    std::thread::sleep(std::time::Duration::from_secs(5));
    server.process.signal(Signal::CONT);
    ann.send("skip");
    assert_eq!(ann.event("over")["reason"], "rounds");
}

#[cfg(unix)]
#[test]
fn running_out_of_file_descriptors_does_not_stop_the_server() {
    let process = Home::new()
        .spawn_after("ulimit -n 40", &format!("serve --bind {}", crate::harness::ANY_PORT));
    let mut server = Server::listening(process);
    let [mut ann, mut bob] = server.pair(["Ann", "Bob"], "war rounds=12");

    let crowd: Vec<_> = (0..50).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    server.process.log("cannot accept connections");
    play_out(&mut ann, &mut bob);
    drop(crowd);
    server.join("Cat");
}

#[cfg(unix)]
#[test]
fn a_failed_commit_stops_the_server_and_loses_nothing_that_was_heard() {
    // With the signal ignored, a write past the limit fails as it would on a full disk.
    let shell = "trap '' XFSZ && ulimit -f 800";
    let mut server = Server::listening(
        Home::new().spawn_after(shell, &format!("serve --bind {}", crate::harness::ANY_PORT)),
    );
    let mut before = server.versus_computer("Ann", "battleships easy size=16");
    let is_lost = |event: &serde_json::Value| event["code"] == "disconnected";
    while !is_lost(&before.wait_for("turn or loss", |e| e["event"] == "turn" || is_lost(e))) {
        before.play_moves(1);
    }
    before.kill();
    assert!(!before.story().is_empty(), "the limit leaves no room to play");

    let stopped = server.process.exited();
    assert_eq!(stopped.code, Some(1));
    assert!(stopped.stderr.lines().last().unwrap().contains("Cannot save"), "{stopped:?}");

    server.restart();
    let mut after = before.home.join(&server.address, "Ann");
    after.play_to_end();
    assert!(after.story().starts_with(&before.story()));
    crate::harness::assert_sound(&after);
}
