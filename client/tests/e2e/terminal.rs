//! A person at a real terminal.

use crate::harness::{Home, Process, Server, Terminal};

const UP: &str = "\x1b[A";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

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
    assert!(!ann.is_as_found(), "the line editor puts the terminal in raw mode");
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
    ann.await_text("> say anyone   (to the whole lobby)");
    ann.press("\r");
    ann.enter("open war private");
    ann.await_text("Waiting for a friend");
    ann.await_prompt("");
    ann.press("say psst");
    ann.await_text("> say psst   (to this table only)");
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
fn tab_completes_a_word_and_up_recalls_a_line() {
    let mut ann = solo();
    ann.press("ran\t");
    ann.await_prompt("random");
    ann.press("\r");
    ann.await_prompt("");
    ann.press(UP);
    ann.await_prompt("random");
}

#[test]
fn lines_pasted_at_once_are_all_obeyed() {
    let mut ann = solo();
    ann.press("random\rready\r");
    ann.await_text("Your shot");
}

#[test]
fn both_boards_both_last_results_and_the_prompt_fit_on_one_screen() {
    let mut ann = solo();
    ann.enter("random");
    ann.enter("ready");
    ann.await_text("Your shot");
    for cell in ["B5", "C6", "D7"] {
        ann.enter(cell);
        let own_result = format!("You fire at {cell}");
        ann.wait_until("the next turn", |screen| {
            screen.contents().split_once(&own_result).is_some_and(|(_, s)| s.contains("Your shot"))
        });
        ann.await_prompt("");

        let screen = ann.screen();
        let from_titles = screen.rfind("Your fleet").map(|at| &screen[at..]).expect(&screen);
        assert_eq!(from_titles.lines().next().unwrap().matches("fleet").count(), 2, "{screen}");
        for row in 1..=8 {
            let is_in_both = |line: &str| line.matches(&format!(" {row}")).count() == 2;
            assert!(from_titles.lines().any(is_in_both), "no row {row}:\n{screen}");
        }
        for part in [own_result.as_str(), "fires at", "Your shot"] {
            assert!(from_titles.contains(part), "no {part:?}:\n{screen}");
        }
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
    ann.await_text("Here: ");
    ann.await_prompt("");
    ann.press(&format!("{UP}who"));
    ann.await_prompt("who");
    assert!(!ann.screen().contains("seagull"), "{}", ann.screen());
}
