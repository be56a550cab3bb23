//! A half-placed fleet is kept: in a terminal player's home folder, or for a browser by the server.

use serde_json::json;

use crate::harness::{Page, Process, Server};

const TOKEN: [u8; 16] = [7; 16];
/// One ship, as it is typed and as a draft is saved.
const CARRIER: &str = "carrier B2 v";
const RESTORED: &str = "The ships that you had placed are still there.";

/// Has Ann finish her fleet through `send`. Bob then resigns, to see where her carrier was.
fn assert_carrier_stayed(bob: &mut Process, mut send: impl FnMut(&str)) {
    bob.play_moves(1);
    send("random");
    send("ready");
    // The server has her fleet by the time that it passes this on.
    send("say placed");
    bob.wait_for("Ann's chat", |event| event["text"] == "placed");
    bob.send("resign");
    let over = bob.event("over");
    let ships = over["fleets"]["opponent"].as_array().unwrap();
    let carrier = json!({"ship": "carrier", "cells": ["B2", "B3", "B4", "B5", "B6"]});
    assert!(ships.contains(&carrier), "{over}");
}

#[test]
fn a_terminals_half_placed_fleet_survives_a_restart_and_never_reaches_the_server() {
    let server = Server::start();
    let [mut ann, mut bob] = server.pair(["Ann", "Bob"], "battleships");
    ann.await_turn().unwrap();
    ann.send(CARRIER);
    ann.send("say one down");
    ann.event("chat");
    ann.kill();
    assert!(ann.home.holds(CARRIER));
    assert!(!server.process.home.holds(CARRIER));

    let mut ann = ann.home.join(&server.address, "Ann");
    ann.coded("draft_restored");
    assert_carrier_stayed(&mut bob, |line| ann.send(line));
}

#[test]
fn a_browsers_half_placed_fleet_survives_a_closed_socket_and_a_killed_server() {
    let page = |server: &Server| Page::open(&server.address, "Ann", &TOKEN);
    let mut server = Server::start();
    let mut bob = server.join("Bob");
    bob.send("open battleships");
    bob.event("table");
    let mut ann = page(&server);
    ann.send("join");
    ann.until("destroyer");
    ann.send(CARRIER);
    ann.send("say one down");
    ann.until("one down");
    drop(ann);
    assert!(!server.process.home.holds(CARRIER));

    page(&server).until(RESTORED);
    server.restart();
    bob.coded("reconnected");
    let mut ann = page(&server);
    ann.until(RESTORED);
    assert_carrier_stayed(&mut bob, |line| ann.send(line));
}
