//! The operator's commands, through `wardroom admin` and at the host's prompt.

use serde_json::json;

use crate::harness::{ANY_PORT, Home, Page, Server, Socket};

const ORDERS: [&str; 11] = [
    "status",
    "kick Bob",
    "ban Bob",
    "unban Bob",
    "silence Bob",
    "unsilence Bob",
    "rename Bob to Rob",
    "link Bob",
    "announce hello",
    "results",
    "backup stolen.db",
];

fn netcat(server: &Server, name: &str) -> Socket {
    let mut socket = Socket::open(server);
    socket.until("name");
    socket.send(format!("{name}\n")).until("Here: ");
    socket
}

fn browser(server: &Server, name: &str) -> Page {
    let mut page = Page::open(&server.address, name, &[7; 16]);
    page.until("to the lobby");
    page
}

#[test]
fn admin_says_when_no_server_is_running() {
    Home::new().run("admin status", "").failed_with("No server is running");
    let mut server = Server::start();
    server.process.kill();
    server.admin("status").failed_with("No server is running");
    let refused = server.admin("status --json");
    assert_eq!((refused.code, &refused.events[0]["code"]), (Some(1), &json!("no_server")));
}

#[test]
fn admin_finds_the_server_after_it_has_moved() {
    let home = Home::new();
    drop(Server::start_in(&home));
    let server = Server::start_in(&home);
    let _people =
        (server.pair(["Ann", "Bob"], "war"), browser(&server, "Cy"), netcat(&server, "Di"));

    let [status] = &server.admin("--json status").succeeded().events[..] else { panic!() };
    assert_eq!(status["people"], json!({"client": 2, "browser": 1, "text": 1}));
    assert_eq!((&status["matches"], &status["last_error"]), (&json!(1), &json!(null)));
    assert_eq!(status["version"], env!("CARGO_PKG_VERSION"));
    let [who] = &server.admin("--json who").succeeded().events[..] else { panic!() };
    assert_eq!(who["people"].as_array().unwrap().len(), 4);
    server.admin("kick Zed").failed_with("Nobody on this server is called");
    assert_eq!(server.admin("kik Bob").code, Some(2));
}

#[test]
fn loopback_is_not_enough_through_any_door() {
    let server = Server::start();
    let (mut bob, mut page, mut socket) =
        (server.join("Bob"), browser(&server, "Cy"), netcat(&server, "Di"));
    for order in ORDERS {
        let at = &server.address;
        bob.home.run(&format!("admin --at {at} {order}"), "").failed_with("Only its operator");
        bob.send(order);
        bob.coded("not_operator");
        page.send(order);
        page.until("Only this");
        socket.send(format!("{order}\n")).until("Only this");
    }
}

#[test]
fn a_removed_player_is_told_through_every_door_and_the_log_says_by_whom() {
    let mut server = Server::start();
    let (mut bob, mut page, mut socket) =
        (server.join("Bob"), browser(&server, "Cy"), netcat(&server, "Di"));
    for order in ["ban Bob", "ban Cy", "kick Di"] {
        server.admin(order).succeeded();
    }
    bob.exited().failed_with("banned you");
    page.until("banned you");
    assert!(socket.rest().contains("removed you"));
    server.process.log(r#"ban name="Bob" by="the operator at 127.0.0.1""#);

    server.restart();
    let join = |name| format!("join {} --name {name}", server.address);
    bob.home.run(&join("Bob"), "").failed_with("banned");
    bob.home.run(&join("Bobby"), "").failed_with("banned");
    Page::open(&server.address, "Cyril", &[7; 16]).until("banned");
    server.join("Eve");
    server.admin("unban Bob").succeeded();
    bob.home.join(&server.address, "Bob");
}

#[test]
fn a_renamed_player_comes_back_under_the_new_name_to_the_same_match() {
    let mut server = Server::start();
    let [mut ann, mut bob] = server.pair(["Ann", "Bob"], "war rounds=8");
    bob.kill();
    server.admin("rename Bob to Robert").succeeded();
    assert_eq!(ann.event("renamed")["to"], "Robert");
    server.restart();
    let mut bob = bob.home.spawn(&format!("join {} --json --name Bob", server.address));
    assert_eq!(bob.event("welcome")["name"], "Robert");
    crate::harness::play_out(&mut ann, &mut bob);
}

#[test]
fn the_host_gives_orders_at_their_own_prompt_and_admin_works_beside_it() {
    let home = Home::new();
    let mut host = home.spawn(&format!("host --bind {ANY_PORT} --json --name Ann --no-chat"));
    let address = format!("127.0.0.1:{}", host.event("hosting")["port"]);
    let mut bob = Home::new().join(&address, "Bob");
    bob.send("say boo");
    bob.coded("no_chat");
    home.run("admin announce Lunch", "").succeeded();
    assert!(bob.coded("announcement")["message"].as_str().unwrap().contains("Lunch"));
    home.run("admin ban Ann", "").failed_with("operator's own name");
    host.send("kick Bob");
    bob.exited().failed_with("removed you");
}

#[test]
fn the_operator_gets_into_a_full_server_and_nobody_else_does() {
    let server = Server::with("--max-connections 1");
    let _bob = server.join("Bob");
    let stranger = Home::new().run(&format!("admin --at {} status", server.address), "");
    assert_eq!(stranger.code, Some(1), "{stranger:?}");
    server.admin("kick Bob").succeeded();
}
