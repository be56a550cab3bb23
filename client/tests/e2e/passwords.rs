//! `--password` through each door, and the flags as variables.

use crate::harness::{ANY_PORT, Home, Page, Server, Socket};

const PASSWORD: &str = "sesame-4711";

fn locked() -> Server {
    Server::with(&format!("--password {PASSWORD}"))
}

#[test]
fn a_client_gives_it_once_and_nobody_writes_it_down() {
    let mut server = locked();
    let (home, join) = (Home::new(), format!("join {} --name Ann", server.address));
    home.run(&join, "").failed_with("password");
    home.run(&format!("{join} --password wrong"), "").failed_with("password");
    let typed = home.run(&join, format!("{PASSWORD}\n")).succeeded();
    assert!(typed.stdout.contains("Here: "), "{typed:?}");
    home.join(&server.address, "Ann");
    Home::new()
        .run(&format!("join {} --name Bob --password {PASSWORD}", server.address), "")
        .succeeded();
    server.admin("status").succeeded();

    server.process.kill();
    assert!(!server.process.exited().stderr.contains(PASSWORD));
    assert!(!home.holds(PASSWORD) && !server.process.home.holds(PASSWORD));
}

#[test]
fn a_browser_is_asked_once_and_netcat_each_time() {
    let server = locked();
    let open = || Page::open(&server.address, "Cy", &[7; 16]);
    let mut page = open();
    page.until("password");
    page.send(PASSWORD);
    page.until("to the lobby");
    drop(page);
    open().until("to the lobby");

    let mut socket = Socket::open(&server);
    socket.until("name");
    socket.send("Di\n").until("password");
    socket.send("guess\n").until("not the password");
    socket.send(format!("{PASSWORD}\r\n")).until("Here: ");
}

#[cfg(unix)]
#[test]
fn each_flag_of_serve_can_be_a_variable() {
    let variables = format!(
        "export WARDROOM_BIND={ANY_PORT} WARDROOM_PASSWORD={PASSWORD} WARDROOM_MOTD='Be kind' \
         WARDROOM_NO_CHAT=1 WARDROOM_METRICS=true WARDROOM_NO_GUESTS=0 WARDROOM_NO_ANNOUNCE=yes"
    );
    let server = Server::listening(Home::new().spawn_after(&variables, "serve"));
    assert!(server.get("/metrics").contains("wardroom_connections"));
    let mut ann = Home::new().spawn(&format!("join {} --json --name Ann", server.address));
    ann.coded("password_needed");
    ann.send(PASSWORD);
    assert!(ann.coded("motd")["message"].as_str().unwrap().contains("Be kind"));
    ann.send("say hello");
    ann.coded("no_chat");

    let help = Home::new().run("serve --help", "").succeeded().stdout;
    let mut flags = help.split_whitespace().filter_map(|word| word.strip_prefix("--"));
    let lacks_one = |flag: &&str| {
        !help.contains(&format!("WARDROOM_{}", flag.to_uppercase().replace('-', "_")))
    };
    let is_for_players =
        |flag: &&str| ["name", "json", "plain", "fast", "seed", "help"].contains(flag);
    assert_eq!(flags.find(|flag| lacks_one(flag) && !is_for_players(flag)), None);
}

#[test]
fn an_empty_password_is_refused() {
    let refused = Home::new().run(&format!("serve --bind {ANY_PORT} --password="), "");
    assert_eq!(refused.code, Some(2), "{refused:?}");
}
