//! A person at a real terminal.

use std::thread;
use std::time::Duration;

use crate::harness::{Home, Process, Server, Terminal, picture};

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const CTRL_L: &str = "\x0c";
const CTRL_P: &str = "\x10";
const CTRL_Z: &str = "\x1a";

/// Ann at a terminal and Bob on a pipe, both in the lobby.
fn lobby(server: &Server, home: &Home) -> (Terminal, Process) {
    let mut ann = Terminal::spawn(home, &format!("join {} --name Ann", server.address));
    let mut bob = server.join("Bob");
    ann.enter("say ahoy");
    bob.event("chat");
    ann.await_text("<Ann>");
    ann.await_prompt("");
    (ann, bob)
}

/// A solo game that is waiting at its prompt.
fn solo() -> Terminal {
    let mut ann = Terminal::spawn(&Home::new(), "play battleships --name Ann --fast --seed 1");
    ann.await_text("Your fleet");
    ann.await_prompt("");
    assert!(!ann.is_as_found(), "the screen takes the terminal over");
    ann
}

#[test]
fn a_message_that_arrives_mid_typing_leaves_the_line_intact() {
    let server = Server::start();
    let (mut ann, mut bob) = lobby(&server, &Home::new());
    ann.press("say half a");
    ann.await_prompt("say half a");
    bob.send("say sorry to interrupt");
    ann.await_text("sorry to interrupt");
    ann.await_prompt("say half a");
    assert_eq!(ann.screen().matches("half a").count(), 1, "{}", ann.screen());

    ann.press(" line\r");
    assert_eq!(bob.wait_for("Ann's chat", |event| event["from"] == "Ann")["text"], "half a line");
}

#[test]
fn a_say_line_shows_who_will_hear_it_before_it_is_sent() {
    let server = Server::start();
    let (mut ann, _bob) = lobby(&server, &Home::new());
    ann.press("say anyone");
    ann.await_text("(to the whole lobby)");
    ann.press("\r");
    ann.enter("open war private");
    ann.await_text("Waiting for a friend");
    ann.await_prompt("");
    ann.press("say psst");
    ann.await_text("(to this table only)");
}

#[test]
fn the_bell_setting_is_remembered_by_the_next_run() {
    for (setting, rings) in [("off", false), ("on", true)] {
        let (server, home) = (Server::start(), Home::new());
        let mut earlier = home.join(&server.address, "Ann");
        earlier.send(&format!("bell off\nbell {setting}"));
        earlier.finish().succeeded();

        let (mut ann, mut bob) = lobby(&server, &home);
        ann.enter("open war");
        ann.await_text("Waiting for a friend");
        bob.send("join");
        bob.event("start");
        bob.send("say your move");
        ann.await_text("your move");
        assert_eq!(ann.has_rung(), rings, "bell {setting}");
    }
}

#[test]
fn tab_completes_a_word_and_ctrl_p_recalls_a_line() {
    let mut ann = solo();
    ann.press("ran\t");
    ann.await_prompt("random");
    ann.press("\r");
    ann.await_prompt("");
    ann.press(CTRL_P);
    ann.await_prompt("random");
}

#[test]
fn lines_pasted_at_once_are_all_obeyed() {
    let mut ann = solo();
    ann.press("random\rready\r");
    ann.await_text("Your shot");
}

#[test]
fn a_paste_sends_its_whole_lines_and_leaves_the_rest_to_be_finished() {
    let mut ann = solo();
    ann.press("\x1b[200~random\r\nready\r\nB5\x1b[201~");
    ann.await_text("Your shot");
    ann.await_prompt("B5");
}

#[test]
fn scroll_and_a_dumb_terminal_keep_the_transcript() {
    for (variables, flag) in [(&[][..], "--scroll"), (&[("TERM", "dumb")], "")] {
        let arguments = format!("play battleships --name Ann --fast {flag}");
        let mut ann = Terminal::spawn_with(&Home::new(), variables, &arguments);
        ann.press("random\rready\r");
        ann.await_text("Your shot");
        ann.press("B5\r");
        ann.await_text("You fire at B5");
        assert!(ann.is_as_found(), "{flag}");
    }
}

#[test]
fn a_shot_writes_under_4_kib_and_an_idle_screen_writes_nothing() {
    let mut ann = solo();
    ann.enter("");
    ann.await_text("Your shot");
    for cell in ["A1", "B2", "C3", "D4"] {
        let before = ann.settle();
        ann.fire(cell);
        let written = ann.settle() - before;
        assert!(written < 4096, "{written} bytes for {cell} and its answer");
    }
    assert_eq!(ann.settle(), ann.settle());
}

#[test]
fn a_window_that_is_too_small_says_so_and_loses_nothing() {
    let mut ann = solo();
    ann.enter("");
    ann.await_text("Your shot");
    ann.fire("A1");
    ann.press("B");
    ann.settle();
    let before = picture::text(ann.cells());
    for (width, height) in [(2, 2), (200, 2), (3, 60), (36, 12)] {
        ann.resize(width, height);
        ann.settle();
    }
    ann.await_text("too small");
    ann.resize(80, 24);
    ann.wait_until("the match", |screen| picture::text(screen) == before);
    ann.press("2\r");
    ann.await_text("B2 ");
}

#[test]
fn ctrl_z_gives_the_shell_back_and_fg_brings_back_the_match() {
    let mut ann = Terminal::shell(&Home::new());
    ann.press("$W play battleships --name Ann --fast\r");
    ann.await_text("Enter to start");
    ann.press("ran");
    ann.await_prompt("ran");
    ann.press(CTRL_Z);
    ann.await_text("Stopped");
    assert!(ann.is_as_found());
    ann.press("fg\r");
    ann.await_text("Your fleet");
    ann.press("dom\r\r");
    ann.await_text("Your shot");
}

#[test]
fn the_last_result_is_left_in_the_shell() {
    let mut ann = solo();
    ann.enter("");
    ann.await_text("Your shot");
    ann.fire("A1");
    ann.enter("resign");
    ann.enter("y");
    ann.await_text("Play again?");
    ann.enter("quit");
    assert_eq!(ann.exited(), 0);
    assert!(ann.is_as_found());
    assert!(ann.screen().contains("You resigned"), "{}", ann.screen());
}

#[test]
fn a_hosts_terminal_that_stops_reading_does_not_stall_the_server() {
    let (mut ann, address) = Terminal::host(&Home::new(), "Ann");
    // Nothing reads Ann's output from here on, and each of these has the whole screen painted.
    for _ in 0..400 {
        ann.press(CTRL_L);
        thread::sleep(Duration::from_millis(2));
    }
    let [mut bob, mut cat] = ["Bob", "Cat"].map(|name| Home::new().join(&address, name));
    bob.send("join\nrandom\nready");
    bob.event("start");
    cat.send("play war\nskip");
    cat.event("over");
    ann.await_text("Ann v Bob");
}

#[test]
fn another_players_text_cannot_move_the_cursor_or_break_the_layout() {
    let server = Server::start();
    let (mut ann, mut bob) = lobby(&server, &Home::new());
    ann.press("who");
    ann.await_prompt("who");
    ann.settle();
    let frame = |ann: &Terminal| {
        let rows: Vec<String> = picture::text(ann.cells()).lines().map(str::to_owned).collect();
        ([&rows[..18], &rows[22..]].concat(), ann.cells().cursor_position())
    };
    let before = frame(&ann);
    let texts = [
        "\x1b[2J\x1b[H\u{9b}2J",
        "\u{202e}שלום عليكم",
        "👨‍👩‍👧‍👦🏳️‍🌈 ﷽",
        &"一".repeat(45),
        &"e\u{301}".repeat(60),
    ];
    for (number, text) in texts.into_iter().enumerate() {
        bob.send(&format!("say {text} end{number}"));
        ann.await_text(&format!("end{number}"));
        ann.settle();
        assert_eq!(frame(&ann), before, "{text:?}");
    }
}

#[test]
fn ctrl_c_ctrl_d_and_quit_leave_the_terminal_as_found() {
    for keys in [CTRL_C, CTRL_D, "quit\r"] {
        let mut ann = solo();
        ann.press(keys);
        assert_eq!(ann.exited(), 0, "{keys:?}");
        assert!(ann.is_as_found(), "{keys:?}");
        ann.await_text("Goodbye");
    }
}

#[test]
fn sigterm_mid_typing_leaves_the_terminal_as_found() {
    let mut ann = solo();
    ann.press("ran");
    ann.await_prompt("ran");
    ann.terminate();
    assert_eq!(ann.exited(), 0);
    assert!(ann.is_as_found());
}

#[test]
fn being_taken_over_mid_typing_leaves_the_terminal_as_found() {
    let (server, home) = (Server::start(), Home::new());
    let (mut ann, _bob) = lobby(&server, &home);
    ann.press("say hal");
    ann.await_prompt("say hal");
    let _newer = home.join(&server.address, "Ann");
    assert_eq!(ann.exited(), 1);
    assert!(ann.is_as_found());
    ann.await_text("taken over");
}

#[test]
fn no_key_holds_up_a_message_or_eats_the_next_letter() {
    const TAB: &str = "\t";
    const ESCAPE: &str = "\x1b";
    const CTRL_R: &str = "\x12";
    const CTRL_V: &str = "\x16";
    let server = Server::start();
    let (mut ann, mut bob) = lobby(&server, &Home::new());
    for (number, key) in [TAB, ESCAPE, CTRL_V].into_iter().enumerate() {
        ann.press(key);
        bob.send(&format!("say message {number}"));
        ann.await_text(&format!("message {number}"));
    }
    ann.press("who");
    ann.await_prompt("who");
    ann.press(CTRL_R);
    bob.send("say the last");
    ann.await_text("the last");
}

#[test]
fn the_adviser_asks_a_person_who_placed_the_fleet_and_never_a_script() {
    let home = Home::new();
    let first_odds = |options: &str| {
        let finished = home.run(&format!("advise 8 --json {options}"), "").succeeded();
        finished.all("hint")[0]["odds"].as_f64().unwrap()
    };
    let (random, people) = (first_odds(""), first_odds("expect=people"));
    let told = |odds: f64| format!("is {:.0}% to hit", odds * 100.0);
    assert!(random > people, "{random}, {people}");
    assert_ne!(told(random), told(people));
    for (typed, meant) in
        [("expect=random", random), ("Expect = People", people), ("people", people)]
    {
        assert_eq!(first_odds(typed), meant, "{typed}");
    }
    for (typed, cause) in
        [("expect=robots", "use people, random"), ("expect", "`expect=people` or `expect=random`")]
    {
        let refused = home.run(&format!("advise {typed}"), "");
        assert!(refused.code == Some(2) && refused.stderr.contains(cause), "{refused:?}");
    }

    let mut ann = Terminal::spawn(&home, "advise 8");
    ann.await_text("Who placed the fleet");
    ann.await_prompt("");
    ann.enter("");
    ann.await_text(&told(people));
}

#[test]
fn a_password_is_masked_and_is_not_recalled() {
    let server = Server::with("--password seagull");
    let mut ann = Terminal::spawn(&Home::new(), &format!("join {} --name Ann", server.address));
    ann.await_text("password");
    ann.await_prompt("");
    ann.press("seagull");
    ann.await_prompt("*******");
    ann.press("\r");
    ann.await_text("Ann in the lobby");
    ann.await_prompt("");
    ann.press(&format!("{CTRL_P}who"));
    ann.await_prompt("who");
    assert!(!ann.screen().contains("seagull"), "{}", ann.screen());
}
