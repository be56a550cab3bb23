//! Each screen of the real program, at 80×24 and 120×40, against its file in `screens/`.
//!
//! `WARDROOM_WRITE_SCREENS=1` writes those files again. `WARDROOM_SHOTS=FOLDER` saves pictures
//! instead, which are in colour unless `NO_COLOR` is set.

use std::path::Path;
use std::{env, fs};

use crate::harness::{ANY_PORT, Home, Process, Server, Terminal, cells, picture};

const LONGEST: &str = "Bartholomew-Fitzhugh";
const WIDEST: &str = "一二三四五六七八九十一二三四五六七八九十";

fn start(home: &Home, arguments: &str) -> Terminal {
    let has_colour = env::var_os("WARDROOM_SHOTS").is_some() && env::var_os("NO_COLOR").is_none();
    let variables = if has_colour { &[][..] } else { &[("NO_COLOR", "1")] };
    Terminal::spawn_with(home, variables, &format!("{arguments} --fast"))
}

/// The screen, without the port that the system chose.
fn text(screen: &vt100::Screen) -> String {
    let mut text = picture::text(screen);
    for (at, address) in text.clone().match_indices("127.0.0.1:") {
        let port = at + address.len();
        if text.get(port..port + 5).is_some_and(|it| it.parse::<u16>().is_ok()) {
            text.replace_range(port..port + 5, "#####");
        }
    }
    text
}

#[track_caller]
fn check(terminal: &mut Terminal, name: &str) {
    for (width, height) in [(120, 40), (80, 24)] {
        terminal.resize(width, height);
        let name = format!("{name}-{width}x{height}");
        let file =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/e2e/screens/{name}.txt"));
        if let Ok(folder) = env::var("WARDROOM_SHOTS") {
            terminal.settle();
            fs::create_dir_all(&folder).unwrap();
            for (look, colours) in [("dark", picture::DARK), ("light", picture::LIGHT)] {
                fs::write(
                    format!("{folder}/{name}-{look}.svg"),
                    picture::svg(terminal.cells(), colours),
                )
                .unwrap();
            }
        } else if env::var_os("WARDROOM_WRITE_SCREENS").is_some() {
            terminal.settle();
            fs::write(file, text(terminal.cells())).unwrap();
        } else {
            let wanted = fs::read_to_string(file).unwrap();
            terminal.wait_until(&name, |screen| text(screen) == wanted);
        }
    }
}

#[test]
fn from_the_first_question_to_a_review_and_a_replay() {
    let mut ann = start(&Home::new(), "--seed 3");
    ann.await_text("What is your name?");
    check(&mut ann, "name");
    ann.enter("Ann");
    ann.await_text("quick");
    check(&mut ann, "menu");
    ann.enter("");
    ann.await_text("Enter to start");
    check(&mut ann, "placing");
    ann.enter("");
    ann.await_text("Your shot");
    let mut targets = cells(8).step_by(2).chain(cells(8).skip(1).step_by(2));
    targets.by_ref().take(22).for_each(|cell| ann.fire(&cell));
    ann.press("d6");
    check(&mut ann, "battle");
    ann.press("\x15");
    ann.enter("hint");
    ann.await_text("Best:");
    check(&mut ann, "hint");
    ann.enter("z9");
    ann.await_text("off the board");
    check(&mut ann, "error");
    ann.enter("help");
    ann.await_text("Esc closes");
    check(&mut ann, "help");
    while !ann.screen().contains("Play again?") {
        ann.fire(&targets.next().unwrap());
    }
    check(&mut ann, "result");
    ann.enter("review");
    ann.await_text("Skill");
    check(&mut ann, "review");
    ann.enter("replay 1");
    ann.await_text("Enter for the next move");
    ann.enter("goto 30");
    ann.await_text("Move 30");
    check(&mut ann, "replay");
}

#[test]
fn war_and_josephus() {
    let mut ann = start(&Home::new(), &format!("play war three-down --seed 2 --name {LONGEST}"));
    ann.await_text("YOUR TURN");
    check(&mut ann, "war-start");
    for round in 1.. {
        ann.enter("");
        ann.wait_until("the next round", |it| {
            it.contents().contains(&format!("Round {round}")) && it.contents().contains("YOUR TURN")
        });
        if ann.screen().contains("10 cards.") {
            break;
        }
    }
    check(&mut ann, "war");

    let mut ann = start(&Home::new(), &format!("play josephus 2 --seed 2 --name {LONGEST}"));
    ann.await_text("YOUR TURN");
    check(&mut ann, "josephus-7");
    ann.enter("4");
    ann.await_text("1–41");
    ann.press("17");
    check(&mut ann, "josephus-41");
    ann.press("\r");
    ann.await_text("Play again?");
    check(&mut ann, "josephus-result");
}

#[test]
fn the_adviser_and_a_hosts_table() {
    let mut ann = start(&Home::new(), "advise 10 expect=random");
    for (answer, mark) in [("miss", " - "), ("hit", " X ")] {
        ann.await_text("Fire at");
        ann.enter(answer);
        ann.await_text(mark);
    }
    check(&mut ann, "adviser");

    let mut ann = start(&Home::new(), &format!("host --name Ann --bind {ANY_PORT}"));
    ann.await_text("Waiting for a friend");
    check(&mut ann, "table");
    ann.enter("status");
    ann.await_text("Last error");
}

/// Seats both at a table until the one at the terminal has the first shot.
fn seat_first(ann: &mut Terminal, bob: &mut Process, game: &str) {
    loop {
        bob.send(&format!("open {game}"));
        bob.event("table");
        ann.enter(&format!("join {WIDEST}"));
        let is_first = bob.event("start")["players"][0] == LONGEST;
        ann.await_text("Enter to start");
        if is_first {
            return;
        }
        bob.send("abort");
        ann.await_text("Play again?");
        bob.event("over");
    }
}

#[test]
fn the_largest_board_and_fleet_with_the_longest_names() {
    let server = Server::start();
    let mut ann = start(&Home::new(), &format!("join {} --name {LONGEST}", server.address));
    let mut bob = server.join(WIDEST);
    seat_first(&mut ann, &mut bob, "battleships 16 fleet=5,5,5,4,4,4,3,3,3,2,2,2,1,1,1");
    // It fills the news, which would otherwise show how many tables that took.
    (0..3).for_each(|_| bob.send(&format!("say {}", "good luck ".repeat(40))));
    let places = "P1 h;P2 h;O1 h;A16 h;C16 h;A15 h;E16 h;H14 v;I14 v;A1 h;A2 h;E1 v;F1 v;G1 v;A8 h";
    ann.enter("undo");
    for place in places.split(';') {
        ann.enter(place);
        bob.send(place);
    }
    ann.await_text("Enter to start");
    check(&mut ann, "largest-placing");
    ann.enter("ready");
    bob.send("ready");
    for (own, other) in [("P1", "A16"), ("A1", "B16"), ("H8", "F2"), ("A16", "K9")] {
        ann.await_text("Your shot");
        ann.enter(own);
        ann.await_text(&format!("{own} "));
        bob.send(other);
        ann.await_text(&format!("{other} "));
    }
    check(&mut ann, "largest");

    let mut cat = start(&Home::new(), &format!("join {} --name Cat", server.address));
    cat.await_text("watch");
    cat.enter(&format!("watch {LONGEST}"));
    cat.await_text("K9 miss");
    check(&mut cat, "watching");
}

#[test]
fn the_lobby_and_a_tournament() {
    let server = Server::start();
    let mut others = ["Bob", WIDEST, "Dée", "Eve", "Fay"].map(|name| server.join(name));
    for (other, game) in others.iter_mut().zip(["battleships salvo 12", "war"]) {
        other.send(&format!("open {game}"));
        other.event("table");
    }
    let [_, _, dee, eve, fay] = &mut others;
    eve.send("play josephus");
    eve.event("start");
    dee.send("tournament war league");
    dee.event("tournament");
    let mut ann = start(&Home::new(), &format!("join {} --name {LONGEST}", server.address));
    ann.await_text("join 1");
    fay.send("say anybody for a game?");
    ann.await_text("anybody for a game?");
    ann.press("\x1b[B");
    check(&mut ann, "lobby");

    ann.press("\x15");
    ann.enter("enter");
    ann.await_text("Entered:");
    for entrant in [&mut *fay, dee] {
        entrant.send("enter");
        entrant.event("tournament");
    }
    ann.await_text("Fay, Dée");
    dee.send("begin");
    ann.await_text("round 1 of 3");
    check(&mut ann, "tournament");
    for entrant in [fay, dee] {
        entrant.send("withdraw");
    }
    ann.await_text("champion");
}
