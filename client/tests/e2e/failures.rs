//! Failing to start: the exit status, and the one line that says why.

use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::{fs, thread};

use crate::harness::{ANY_PORT, Finished, Home, Server};

fn join(address: impl std::fmt::Display) -> Finished {
    Home::new().run(&format!("join {address} --name Ann"), "")
}

#[test]
fn a_refused_connection_is_named() {
    // The near end of a connection has a port on which nothing listens, or can start to.
    let listener = TcpListener::bind(ANY_PORT).unwrap();
    let near = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let address = near.local_addr().unwrap();
    join(address).failed_with(&format!("Connection refused at {address}"));
}

#[test]
fn an_unknown_host_is_named() {
    // A label this long cannot be put in a DNS query, so none is sent.
    join("x".repeat(300)).failed_with("Cannot find the host");
}

#[test]
fn a_port_in_use_is_named() {
    let listener = TcpListener::bind(ANY_PORT).unwrap();
    let address = listener.local_addr().unwrap();
    for command in ["serve", "host --name Ann"] {
        let run = Home::new().run(&format!("{command} --bind {address}"), "");
        run.failed_with(&format!("Port {} is already in use", address.port()));
    }
}

#[test]
fn a_server_that_is_not_wardroom_is_named() {
    for reply in ["HTTP/1.1 400 Bad Request\r\n\r\n", "SSH-2.0-Mock\r\n", ""] {
        let listener = TcpListener::bind(ANY_PORT).unwrap();
        let address = listener.local_addr().unwrap();
        thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            if !reply.is_empty() {
                stream.write_all(reply.as_bytes()).unwrap();
                let _ = io::copy(&mut stream, &mut io::sink());
            }
        });
        join(address).failed_with("not a Wardroom server");
    }
}

#[test]
fn wrong_usage_is_status_2() {
    for arguments in [
        "dance",
        "play --loud",
        "play chess",
        "play battleships size=99",
        "play --seed x",
        "join 127.0.0.1:99999",
        "join 127.0.0.1:1 --move-time 5",
        "serve --bind 127.0.0.1:99999",
        "serve --bind 127.0.0.1:0 --seed 1",
    ] {
        let run = Home::new().run(arguments, "");
        assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""), "{arguments}");
        assert!(!run.stderr.is_empty(), "{arguments}");
    }
}

#[test]
fn a_second_server_on_one_folder_is_refused_and_the_first_goes_on() {
    let server = Server::start();
    for command in ["serve", "host --name Ann"] {
        let run = server.process.home.run(&format!("{command} --bind {ANY_PORT}"), "");
        let run = run.failed_with("in use by another Wardroom");
        // On Windows the lock keeps others from reading who holds it.
        assert!(cfg!(windows) || run.stderr.contains(&format!("process {}", server.process.id())));
    }
    server.join("Ann");
}

#[cfg(unix)]
#[test]
fn a_second_server_is_refused_even_if_the_lock_file_was_deleted() {
    let server = Server::start();
    let home = &server.process.home;
    fs::remove_file(home.path().join("server.lock")).unwrap();
    for _ in 0..2 {
        home.run(&format!("serve --bind {ANY_PORT}"), "").failed_with("in use by another Wardroom");
    }
    server.versus_computer("Ann", "war");
}

#[test]
fn a_corrupt_store_is_named_and_left_untouched() {
    let rubbish = "This is not a database. ".repeat(400);
    for (file, arguments) in
        [("server.db", "serve --bind 127.0.0.1:0"), ("solo.db", "play --name Ann")]
    {
        let home = Home::new();
        let path = home.path().join(file);
        fs::write(&path, &rubbish).unwrap();
        home.run(arguments, "").failed_with(&format!("{file} is corrupt"));
        assert_eq!(fs::read_to_string(&path).unwrap(), rubbish);
    }
}

#[test]
fn a_store_cut_short_is_named_and_left_untouched() {
    let home = Home::new();
    home.run("play --name Ann", "random\nready\nB5\n").succeeded();
    let path = home.path().join("solo.db");
    let mut bytes = fs::read(&path).unwrap();
    bytes.truncate(bytes.len() / 2);
    fs::write(&path, &bytes).unwrap();
    home.run("play --name Ann", "").failed_with("solo.db is corrupt");
    assert!(fs::read(&path).unwrap() == bytes);
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_a_failure() {
    let mut process = Home::new().spawn_after("exec >/dev/full", "play --json --name Ann");
    process.finish().failed_with("Cannot print");
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_ends_the_program_even_if_nobody_reads_its_output() {
    let home = Home::new();
    // `dd` fails once the pipe is full.
    let stuck = "cd $WARDROOM_HOME && mkfifo out && exec 1<>out \
        && ! dd if=/dev/zero of=out oflag=nonblock 2>/dev/null";
    let mut process = home.spawn_after(stuck, "play --name Ann");
    process.send("bell off");
    crate::harness::eventually("the last line", || home.path().join("bell").exists().then_some(()));
    process.signal(rustix::process::Signal::TERM);
    process.exited().succeeded();
}

#[cfg(unix)]
#[test]
fn variables_are_read_as_a_file_of_settings_leaves_them() {
    let home = Home::new();
    let folder = home.path().display();
    let settings = format!(
        "export WARDROOM_NO_CHAT= WARDROOM_SCROLL= WARDROOM_BIND= HOME='{folder}' WARDROOM_HOME='~/moved'"
    );
    let _server = Server::listening(home.spawn_after(&settings, "serve --bind localhost:0"));
    assert!(home.path().join("moved/server.db").exists());

    let refused =
        home.spawn_after("export WARDROOM_NO_CHAT=maybe", "serve --bind 127.0.0.1:0").exited();
    assert!(
        refused.code == Some(2) && refused.stderr.contains("for 'WARDROOM_NO_CHAT'"),
        "{refused:?}"
    );
}
