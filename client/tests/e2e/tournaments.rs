//! Tournaments on a real server: what the operator and a netcat guest see of them.

use crate::harness::{Server, Socket, play_out};

#[test]
fn a_killed_server_finishes_its_tournament_and_lists_the_places() {
    let mut server = Server::start();
    let (mut ann, mut bob) = (server.join("Ann"), server.join("Bob"));
    ann.send("tournament battleships 6 knockout\nenter");
    bob.coded("tournament_opened");
    bob.send("enter");
    ann.wait_for("two entrants", |it| it["standings"][1].is_object());
    ann.send("begin");
    assert_eq!(bob.event("start")["tournament"], 1);
    server.restart();
    play_out(&mut ann, &mut bob);
    let end = ann.wait_for("the end", |it| it["state"] == "finished");

    let csv = server.admin("results").succeeded().stdout;
    let winner = end["winner"].as_str().unwrap();
    let places: Vec<_> = csv.lines().filter(|row| row.ends_with(",1,,1,1,")).collect();
    assert!(matches!(places[..], [first] if first.contains(winner)), "{csv}");
}

#[test]
fn a_guest_keeps_their_entry_by_a_resume_code_and_the_operator_can_cancel() {
    let mut server = Server::start();
    let mut gus = Socket::open(&server);
    let screen = gus.send("Gus\ntournament war\nenter\n").until("You are in");
    let code = screen.split("`resume ").nth(1).and_then(|it| it.split('`').next());
    let code = code.unwrap_or_else(|| panic!("{screen}"));
    server.restart();

    let mut gus = Socket::open(&server);
    gus.send(format!("resume {code}\n")).until("Gus");
    server.admin("cancel 1").succeeded();
    gus.until("cancelled");
    server.admin("cancel 1").failed_with("Tournament 1 is over");
}
