//! Keys, and the names and seats that belong to them.

use crate::harness::{Home, Server, assert_sound, play_out};

#[test]
fn another_key_is_refused_a_name_and_asked_for_another() {
    let server = Server::start();
    server.join("Ann").finish().succeeded();

    let mut person = Home::new().spawn(&format!("join {} --name ANN", server.address));
    person.line("belongs to somebody else");
    person.line("What is your name?");

    let mut script = Home::new().spawn(&format!("join {} --json --name ann", server.address));
    script.coded("name_taken");
    script.send("Annie");
    assert_eq!(script.event("welcome")["name"], "Annie");
}

#[test]
fn a_newer_client_takes_the_seat_and_the_older_is_told_and_exits() {
    let server = Server::start();
    let [mut older, mut bob] = server.pair(["Ann", "Bob"], "battleships");
    older.event("turn");
    let mut newer = older.home.join(&server.address, "Ann");
    older.coded("replaced");
    older.exited().failed_with("taken over");
    play_out(&mut newer, &mut bob);
}

/// A server with a password, whose address `home` knows with another key.
fn impostor(home: &Home) -> Server {
    let mut known = Server::start();
    home.join(&known.address, "Ann").finish().succeeded();
    known.restart();
    let again = home.run(&format!("join {} --json --name Ann", known.address), "").succeeded();
    assert!(again.events.iter().all(|event| event["code"] != "new_server_key"));
    known.process.kill();
    let serve = format!("serve --bind {} --password sesame", known.address);
    Server::listening(Home::new().spawn(&serve))
}

#[test]
fn a_script_or_a_bot_gives_a_new_key_no_password_until_it_is_trusted() {
    let home = Home::new();
    let server = impostor(&home);
    let join = format!("join {} --json --name Ann", server.address);
    home.run(&join, "sesame\n").failed_with("--trust-new-key");
    let join = format!("{join} --password sesame");
    home.run(&join, "").failed_with("--trust-new-key");
    home.run(&format!("{join} --bot {}", if cfg!(windows) { "cmd" } else { "true" }), "")
        .failed_with("--trust-new-key");
    assert!(!server.admin("who").succeeded().stdout.contains("Ann"));
    home.run(&format!("{join} --trust-new-key"), "").succeeded();
    home.run(&join, "").succeeded();
}

#[cfg(unix)]
#[test]
fn a_terminal_asks_before_it_trusts_a_new_key() {
    let home = Home::new();
    let server = impostor(&home);
    let join = format!("join {} --name Ann --password sesame", server.address);
    let mut terminal = crate::harness::Terminal::spawn(&home, &join);
    terminal.await_text("(y/N)");
    assert!(!server.admin("who").succeeded().stdout.contains("Ann"));
    terminal.enter("y");
    terminal.await_text("lobby");
}

#[test]
fn a_match_resumes_only_with_the_server_key_that_it_began_with() {
    let mut server = Server::start();
    let original = server.process.home.clone();
    let mut ann = server.versus_computer("Ann", "battleships");
    ann.play_moves(3);
    server.replace_with(&Home::new());
    ann.coded("new_server_key");
    assert!(ann.events.iter().all(|event| event["code"] != "reconnected"));

    server.replace_with(&original);
    ann.play_to_end();
    assert_sound(&ann);
}

#[cfg(unix)]
#[test]
fn a_key_is_readable_by_its_owner_alone() {
    use std::os::unix::fs::PermissionsExt;

    let server = Server::start();
    let mut ann = Home::new().spawn_after("umask 0", &format!("join {} --json", server.address));
    ann.send("Ann");
    ann.event("welcome");
    for home in [&server.process.home, &ann.home] {
        let mode = home.path().join("key").metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);
    }
}

#[test]
fn a_host_whose_seat_is_taken_over_goes_on_serving() {
    let home = Home::new();
    let mut host = home.spawn("host --bind 127.0.0.1:0 --json --name Ann");
    let address = format!("127.0.0.1:{}", host.event("hosting")["port"]);
    let mut newer = home.join(&address, "Ann");
    host.coded("still_hosting");
    newer.send("play war rounds=1");
    newer.play_to_end();
    host.finish().succeeded();
}
