//! Tables and endings outlive sockets and processes.

use std::fs;

use crate::harness::{Home, Page, Server, Socket, play_until_turn_of};

const TOKEN: [u8; 16] = [7; 16];

fn page(server: &Server) -> Page {
    Page::open(&server.address, "Ann", &TOKEN)
}

/// The word after `marker`, such as a code.
#[track_caller]
fn code_after(marker: &str, screen: &str) -> String {
    let (_, rest) = screen.split_once(marker).expect(screen);
    rest.chars().take_while(|&c| c.is_ascii_alphanumeric() || c == '-').collect()
}

fn ledgers(home: &Home) -> usize {
    fs::read_dir(home.path().join("ledgers")).unwrap().count()
}

#[test]
fn a_browsers_private_table_survives_a_closed_socket_and_a_killed_server() {
    let table_code = |ann: &mut Page| {
        let screen = ann.until("Waiting for a friend");
        code_after("join ", screen.split_once("is open").expect(&screen).1)
    };
    let mut server = Server::start();
    let mut ann = page(&server);
    ann.send("open war private");
    let code = table_code(&mut ann);
    drop(ann);

    let mut ann = page(&server);
    assert_eq!(table_code(&mut ann), code);
    server.restart();
    let mut ann = page(&server);
    assert_eq!(table_code(&mut ann), code);

    let mut bob = server.join("Bob");
    bob.send(&format!("join {code}"));
    assert_eq!(bob.event("start")["opponent"], "Ann");
}

#[test]
fn a_guest_resumes_an_open_table_after_a_reset_link() {
    let server = Server::start();
    let mut ann = Socket::open(&server);
    let screen = ann.send("Ann\nopen war\n").until("`resume ");
    let (table, code) = (code_after("Table ", &screen), code_after("`resume ", &screen));
    ann.reset();

    let mut ann = Socket::open(&server);
    ann.send(format!("resume {code}\n")).until(&format!("Table {table} is open"));
    let mut bob = server.join("Bob");
    bob.send(&format!("join {table}"));
    assert_eq!(bob.event("start")["opponent"], "Ann");
}

#[test]
fn the_ledger_of_a_match_that_ended_while_its_client_was_away_is_deleted() {
    let server = Server::start();
    let [mut ann, mut bob] = server.pair(["Ann", "Bob"], "battleships");
    play_until_turn_of(&mut ann, &mut bob, 2);
    ann.kill();
    bob.send("resign");
    bob.event("over");
    assert_eq!(ledgers(&ann.home), 1);

    let mut again = ann.home.join(&server.address, "Ann");
    let missed = again.event("missed");
    assert_eq!((&missed["winner"], &missed["verified"]), (&"you".into(), &true.into()));
    again.finish().succeeded();
    assert_eq!(ledgers(&ann.home), 0);
}

#[test]
fn the_ledger_of_a_match_whose_ending_was_seen_on_another_device_is_deleted() {
    let server = Server::start();
    let [mut ann, mut bob] = server.pair(["Ann", "Bob"], "battleships sealed=off");
    play_until_turn_of(&mut ann, &mut bob, 2);
    ann.send("link");
    let code = ann.event("link")["code"].as_str().unwrap().to_owned();
    ann.kill();
    let mut other = Home::new().spawn(&format!("join {} --json", server.address));
    other.send(&format!("login {code}"));
    other.event("start");
    other.send("resign");
    other.event("over");
    other.finish().succeeded();
    assert_eq!(ledgers(&ann.home), 1);

    ann.home.join(&server.address, "Ann").finish().succeeded();
    assert_eq!(ledgers(&ann.home), 0);
}
