//! What a newcomer at a terminal meets first.

use crate::harness::{Home, Server, Terminal};

fn join(home: &Home, address: &str) -> Terminal {
    Terminal::spawn(home, &format!("join {address} --fast"))
}

fn named(address: &str, name: &str) -> Terminal {
    let mut player = join(&Home::new(), address);
    player.await_text("What is your name?");
    player.enter(name);
    player.await_text(&format!("{name} in the lobby"));
    player
}

#[test]
fn a_name_and_two_enters_lead_to_the_first_shot_and_no_leads_back_to_the_menu() {
    let mut ann = Terminal::spawn(&Home::new(), "--fast");
    ann.await_text("What is your name?");
    ann.enter("random");
    ann.await_text("> random");
    ann.enter("Ann");
    ann.await_text("Enter for quick");
    ann.enter("");
    for part in ["Enter to start", "destroyer 2", "X hit", "17 hits"] {
        ann.await_text(part);
    }
    ann.enter("");
    ann.await_text("Your shot");
    ann.fire("A1");
    ann.enter("resign");
    ann.enter("y");
    ann.await_text("Play again?");
    assert!(!ann.screen().contains("Fair play"), "{}", ann.screen());
    ann.enter("n");
    ann.await_text("Enter for quick");
}

#[test]
fn a_second_terminal_on_the_hosts_machine_takes_a_second_name_and_hears_the_host_close() {
    let home = Home::new();
    let (mut ann, address) = Terminal::host(&home, "Ann");
    let mut bob = join(&home, &address);
    bob.await_text("What is your name?");
    assert!(!bob.screen().contains("Enter for Ann"), "{}", bob.screen());
    bob.enter("Bob");
    bob.await_text("Press Enter");
    bob.enter("");
    ann.await_text("Ann v Bob");
    ann.enter("quit");
    ann.await_text("Stop the server?");
    ann.enter("y");
    assert_eq!(ann.exited(), 0);
    bob.await_text("SERVER CLOSED");
    bob.await_text("saved");
}

#[test]
fn two_who_join_a_server_meet_with_one_key_each_and_can_go_on_to_another_game() {
    let server = Server::start();
    let [mut cat, mut dan] = ["Cat", "Dan"].map(|name| named(&server.address, name));
    cat.await_text("Press Enter to play Battleships with Dan");
    cat.enter("");
    dan.await_text("Press Enter to play Cat");
    dan.enter("");
    cat.await_text("Cat v Dan · Battleships");
    cat.enter("abort");
    cat.await_text("Play again?");
    cat.enter("play war");
    dan.await_text("challenges you to War");
    dan.await_text("Press Enter to play Cat");
    dan.enter("");
    dan.await_text("Dan v Cat · War");
}

#[test]
fn a_name_after_play_is_a_challenge_and_a_games_name_starts_one() {
    let server = Server::start();
    let [mut cat, mut dan] = ["Cat", "Dan"].map(|name| named(&server.address, name));
    cat.await_text("Dan");
    cat.enter("play dan");
    dan.await_text("Press Enter to play Cat");
    dan.enter("decline");
    dan.enter("josephus");
    dan.await_text("Dan v Computer · Josephus");
}

#[test]
fn a_second_table_of_the_same_kind_offers_the_first() {
    let server = Server::start();
    let [mut cat, mut dan] = ["Cat", "Dan"].map(|name| named(&server.address, name));
    cat.enter("open war");
    dan.await_text("Cat: War");
    dan.enter("open war");
    dan.await_text("Sit down there?");
    dan.enter("");
    cat.await_text("Cat v Dan · War");
}

#[test]
fn help_is_short_and_offers_no_chat_where_there_is_none() {
    let server = Server::with("--no-chat");
    let mut cat = named(&server.address, "Cat");
    cat.enter("help");
    cat.await_text("help all");
    let screen = cat.screen();
    assert!(screen.lines().filter(|row| row.starts_with('│')).count() <= 8, "{screen}");
    assert!(!screen.contains("say"), "{screen}");
}

#[test]
fn a_commands_help_shows_only_its_own_flags() {
    let help = |command: &str| Home::new().run(&format!("{command} --help"), "").succeeded().stdout;
    let (serve, play) = (help("serve"), help("play"));
    for flag in ["--seed", "--fast", "--scroll"] {
        assert!(play.contains(flag) && !serve.contains(flag), "{flag}");
    }
}

#[test]
fn a_link_is_shown_whole_in_the_middle_of_a_battle() {
    let server = Server::start();
    let mut cat = named(&server.address, "Cat");
    cat.enter("battleships");
    cat.await_text("Enter to start");
    cat.enter("");
    cat.await_text("Your shot");
    cat.enter("link");
    cat.await_text("It works once");
    let screen = cat.screen();
    let after = |lead| screen.split_once(lead).and_then(|(_, rest)| rest.split(' ').next());
    assert_eq!(after("login "), after("/#/login/"), "{screen}");
    assert_eq!(after("login ").unwrap().split('-').count(), 5, "{screen}");
}
