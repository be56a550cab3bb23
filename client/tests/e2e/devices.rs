//! `link` and `login` carry a name, with its running match, between a terminal and a browser.

use crate::harness::{Home, Page, Server, play_out, together};

const TOKEN: [u8; 16] = [7; 16];
/// A coin takes one card a round, so the match lasts for all of its rounds.
const GAME: &str = "war coin rounds=5";

#[test]
fn a_name_and_its_match_go_from_a_terminal_to_a_browser() {
    let server = Server::start();
    let [mut terminal, mut bob] = server.pair(["Ann", "Bob"], GAME);
    together([&mut terminal, &mut bob], |client| client.play_moves(1));
    terminal.event("round");
    terminal.send("link");
    let code = terminal.event("link")["code"].as_str().unwrap().to_owned();

    let mut browser = Page::open(&server.address, "Ann", &TOKEN);
    browser.until("belongs to somebody else");
    browser.send(&format!("login {code}"));
    browser.until("After 1 round");
    terminal.exited().failed_with("taken over");

    // From now on the cookie is enough.
    drop(browser);
    let mut browser = Page::open(&server.address, "Ann", &TOKEN);
    browser.until("After 1 round");
    browser.send("flip");
    bob.play_moves(1);
    browser.until("Round 2");
}

#[test]
fn a_name_and_its_match_go_from_a_browser_to_a_terminal() {
    let server = Server::start();
    let mut bob = server.join("Bob");
    bob.send(&format!("open {GAME}"));
    bob.event("table");
    let mut browser = Page::open(&server.address, "Ann", &TOKEN);
    browser.send("join");
    let id = bob.event("start")["id"].clone();
    browser.send("link");
    let screen = browser.until("It works once");
    let login = screen.lines().map(str::trim).find(|line| line.starts_with("login ")).unwrap();

    let home = Home::new();
    let mut terminal = home.spawn(&format!("join {} --json --name Ann", server.address));
    terminal.coded("name_taken");
    terminal.send(login);
    assert_eq!(terminal.event("welcome")["name"], "Ann");
    assert_eq!(terminal.event("start")["id"], id);
    terminal.await_turn().unwrap();

    // From now on the key is enough.
    terminal.kill();
    let mut terminal = home.join(&server.address, "Ann");
    assert_eq!(terminal.event("start")["id"], id);
    play_out(&mut terminal, &mut bob);
}
