//! Playing by the arrow keys and the mouse, which only write the line.

use crate::harness::{Home, Terminal, cells};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

fn solo(game: &str) -> Terminal {
    let mut ann = Terminal::spawn(&Home::new(), &format!("play {game} --name Ann --fast --seed 1"));
    ann.await_text("YOUR TURN");
    ann
}

/// Where a cell of the left or the right 8×8 board is, at 80×24.
fn spot(is_right: bool, cell: &str) -> (u16, u16) {
    let [column, row] = cell.as_bytes()[..] else { panic!("{cell}") };
    (6 + 40 * u16::from(is_right) + 4 * u16::from(column - b'A'), 3 + 2 * u16::from(row - b'1'))
}

#[test]
fn a_whole_match_by_the_arrow_keys() {
    let mut ann = solo("battleships");
    ann.enter("undo");
    ann.await_text("Arrows move");
    ann.press(&[UP, LEFT].concat().repeat(8));
    ann.await_prompt("A1 h");
    ann.press(" ");
    ann.await_prompt("A1 v");
    for column in ["B", "C", "D", "E"] {
        ann.press("\r");
        ann.await_prompt("");
        ann.settle();
        ann.press(&RIGHT.repeat(2));
        ann.await_prompt(&format!("{column}1 v"));
    }
    ann.press("\r");
    ann.await_text("Enter to start");
    ann.enter("");
    ann.await_text("Your shot");
    for (cell, index) in cells(8).zip(0..) {
        if ann.screen().contains("Play again?") {
            return;
        }
        // It stops at the edge, so this finds any cell from any other.
        ann.press(&[UP, LEFT].concat().repeat(8));
        ann.press(&[RIGHT.repeat(index % 8), DOWN.repeat(index / 8)].concat());
        ann.await_prompt(&cell);
        ann.press("\r");
        ann.await_shot(&cell);
    }
    ann.await_text("Play again?");
}

#[test]
fn a_whole_match_by_the_mouse_which_is_captured_only_on_a_turn() {
    let mut ann = solo("battleships");
    ann.enter("undo");
    ann.await_text("Arrows move");
    for cell in ["A1", "A2", "A3", "A4", "A5"] {
        ann.click(spot(false, cell));
        ann.await_prompt(&format!("{cell} h"));
        ann.click(spot(false, cell));
        ann.await_prompt("");
        ann.settle();
    }
    ann.drag(spot(false, "B3"), spot(false, "D7"));
    ann.await_prompt("move A3 C7 h");
    ann.press("\r");
    ann.enter("");
    ann.await_text("Your shot");
    assert!(ann.has_mouse());
    let mut targets = cells(8);
    while !ann.screen().contains("Play again?") {
        let cell = targets.next().unwrap();
        ann.click(spot(true, &cell));
        ann.await_prompt(&cell);
        ann.click(spot(true, &cell));
        ann.await_shot(&cell);
    }
    ann.settle();
    assert!(!ann.has_mouse(), "text can be selected again");
}

#[test]
fn a_volley_is_marked_cell_by_cell() {
    let mut ann = solo("battleships salvo 8");
    ann.enter("");
    ann.await_text("Space or a click marks");
    ann.press(&format!("{UP} {RIGHT} {RIGHT}\r{DOWN} {DOWN}"));
    ann.await_prompt("D4 E4 F4 F5 F6");
    ann.press("\r");
    ann.wait_until("the volley", |it| {
        it.contents().contains("of 5 hit") || it.contents().contains("sunk")
    });
}

#[test]
fn typing_takes_the_arrows_back_for_editing() {
    let mut ann = solo("battleships");
    ann.enter("");
    ann.await_text("Your shot");
    ann.press(UP);
    ann.await_prompt("D4");
    ann.press(&format!("hnt{LEFT}{LEFT}i"));
    ann.await_prompt("hint");
}

#[test]
fn josephus_by_the_arrow_keys_and_war_by_typing() {
    let mut ann = solo("josephus 1");
    ann.press(RIGHT);
    ann.wait_until("a seat in brackets", |it| it.contents().contains("( "));
    ann.press("\r");
    ann.await_text("Play again?");
    ann.enter("play war");
    ann.await_text("Enter to flip");
    ann.enter("");
    ann.await_text("Round 1");
    ann.enter("skip");
    ann.await_text("Play again?");
}

#[test]
fn two_at_one_terminal_never_see_each_others_fleet() {
    let mut both = Terminal::spawn(&Home::new(), "play battleships --with Tom --name Ann --fast");
    for (next, first_ship) in [("Tom", "A1 h"), ("Ann", "A1 v")] {
        both.await_text("YOUR TURN");
        both.enter("undo");
        both.enter(first_ship);
        both.enter("random");
        both.enter("ready");
        both.await_text(&format!("pass it to {next}"));
        both.enter("");
        both.await_text(&format!("{next}, type y when only you can see"));
        both.press(UP);
        both.settle();
        assert!(!both.screen().contains("A1"), "{}", both.screen());
        both.enter("y");
    }
    both.await_text("Your shot");
}
