//! Slips at the keyboard, and lines from a script.

use wardroom_console::layout::Style;
use wardroom_console::view::Event;
use wardroom_console::{HostInfo, Input, Mode, Typed};
use wardroom_games::catalog::{Versus, read_spec};

use super::world::{FLEET, World};

#[test]
fn no_slip_costs_the_turn() {
    let mut world = World::with(&["Ann"]);
    world.types(0, &format!("play battleships\n{FLEET}\nB5"));
    for (slip, cause) in [
        ("Z5", "columns are A–H"),
        ("B9", "rows are 1–8"),
        ("b5", "already fired at B5"),
        ("A1 A2", "one shot this turn, not 2"),
        ("n", "no row number"),
        ("resing", "did you mean `resign`?"),
        ("I resign", "did you mean `resign`?"),
        ("play war", "You are in a match"),
        ("replay x", "a match's number"),
        ("skip", "yours to make"),
        (&"x".repeat(3000), "too long"),
    ] {
        let shown = world.types(0, slip);
        assert!(
            shown.one("error")["message"].as_str().unwrap().contains(cause),
            "{}",
            shown.text()
        );
        assert_eq!(shown.events().count(), 1);
    }
    assert_eq!(world.types(0, "\u{feff} FIRE ６,Ｃ \r").all("shot")[0]["at"], "C6");
}

#[test]
fn ships_can_be_placed_in_every_way_and_taken_back() {
    let mut world = World::with(&["Ann"]);
    world.types(0, "play battleships");
    for (lines, reply) in [
        ("B1-A1", "destroyer is at A1–B1"),
        ("a1 v", "submarine would overlap your destroyer at A1"),
        ("g2 h", "submarine (3) runs off the board at I2"),
        ("a2-b2", "is 2 long, but the submarine is 3"),
        ("a2 c4", "not in one row or column"),
        ("v\n9", "rows are 1–8"),
        ("2\nh", "submarine is at H2–H4"),
        ("carrier\nH8 h", "carrier (5) runs off the board"),
        ("A8 h", "carrier is at A8–E8"),
        ("carrier A7 h", "carrier is at A7–E7"),
        ("c3\nc5", "cruiser is at C3–C5"),
        ("ready", "battleship is not placed"),
        ("undo", "Place your cruiser (size 3)"),
        ("radnom", "did you mean `random`?"),
    ] {
        world.types(0, lines).says(reply);
    }
    let rolls = [world.types(0, "random"), world.types(0, "random")]
        .map(|roll| roll.drawn(Style::Spoken, 80));
    assert_ne!(rolls[0], rolls[1]);
    assert!(
        rolls.iter().all(|roll| roll.contains("destroyer A1–B1, submarine H2–H4, carrier A7–E7"))
    );
    world.types(0, "undo").says("Place your cruiser");
    assert_eq!(world.types(0, "random\nready").one("turn")["action"], "fire");
}

#[test]
fn a_move_out_of_turn_is_refused_from_a_person_but_waits_in_a_script() {
    let mut world = World::with(&["Ann", "Bob"]);
    let [first, second] = world.sit_down("battleships");
    world.types(first, FLEET);
    world.types(second, FLEET);
    assert_eq!(world.types(second, "H8").one("error")["code"], "not_your_turn");
    for typed in [Typed::Scripted("G7".into()), Typed::End] {
        world.input(second, Input::Typed(typed));
    }
    world.settle();
    assert!(world.clients[second].exit.is_none());
    let shown = world.types(first, "A1");
    assert_eq!(shown.all("shot")[1]["at"], "G7");
    assert!(shown.0.contains(&Event::Bell));
    assert_eq!(world.clients[second].exit, Some(Ok(())));
}

#[test]
fn json_output_escapes_every_control_character() {
    let shown = super::world::Shown(vec![Event::Welcome { name: "3\u{7f}\u{9b}".into() }]);
    assert_eq!(shown.json(), "{\"event\":\"welcome\",\"name\":\"3\\u007f\\u009b\"}\n");
}

#[test]
fn a_move_typed_for_one_match_is_not_made_in_the_next() {
    let mut world = World::with(&["Ann"]);
    world.types(0, "play war");
    for line in ["resign", "y", "rematch", "flip"] {
        world.input(0, Input::Typed(Typed::Line(line.into())));
    }
    world.settle();
    let shown = world.take(0);
    assert_eq!((shown.all("start").len(), shown.all("round").len()), (1, 0));
}

#[test]
fn resigning_asks_first() {
    let mut world = World::with(&["Ann"]);
    assert!(world.types(0, "play war\nresign\nn\nresign\n").all("over").is_empty());
    assert_eq!(world.types(0, "resign\nY").one("over")["reason"], "resigned");
}

#[test]
fn a_name_is_asked_for_until_it_is_valid() {
    let mut world = World::new(1);
    world.arrive("", |_| {});
    assert_eq!(world.types(0, "\nabcdefghijklmnopqrstuvwxyz\nComputer").all("error").len(), 3);
    assert_eq!(world.types(0, " Mary  Read ").one("welcome")["name"], "Mary Read");
}

#[test]
fn the_host_is_asked_before_stopping_others_matches() {
    let mut world = World::new(1);
    world.arrive("Ann", |settings| settings.mode = Mode::Host(Default::default()));
    world.arrive("Bob", |_| {});
    world.sit_down("war");
    world.types(0, "quit").says("1 other player is in a match");
    world.types(0, "n");
    assert!(world.clients[0].exit.is_none());
    assert!(!world.types(0, "quit\ny").text().contains("you can lose"));
    assert_eq!(world.clients[0].exit, Some(Ok(())));
}

#[test]
fn an_unfinished_solo_match_is_offered() {
    let mut world = World::new(1);
    world.arrive("Ann", |settings| settings.mode = Mode::Solo);
    world.types(0, "play war\nflip");
    world.restart_client(0);
    world.settle();
    world.take(0).says("unfinished match of War");
    let shown = world.types(0, "");
    assert_eq!(
        (shown.one("start")["resumed"].as_bool(), shown.all("round").len()),
        (Some(true), 1)
    );
}

#[test]
fn a_far_end_at_the_wrong_distance_is_explained() {
    let mut world = World::with(&["Ann"]);
    world.types(0, "play battleships\nC1\nC5").says("C1–C5 is 5 long, but the destroyer is 2");
    world.types(0, "C1\nD4\nD5").says("The destroyer is at D4–D5");
}

#[test]
fn help_lists_a_games_options_and_its_examples_all_work() {
    let mut world = World::with(&["Ann"]);
    let help = world.types(0, "help battleships");
    help.says("6 to 16 (usually 8)");
    help.says("easy, medium, hard, expert (usually medium)");
    help.says("Private table: on or off");
    let text = help.text();
    let examples = text.lines().find(|line| line.starts_with("Options are")).unwrap();
    for example in examples.split('`').skip(1).step_by(2) {
        let words = [example.to_owned()];
        let works = |versus| read_spec(&words, versus).is_ok();
        assert!(works(Versus::Computer) || works(Versus::Person), "{example}");
    }
}

#[test]
fn the_qr_code_is_left_out_without_colour() {
    let mut world = World::new(1);
    let addresses =
        std::sync::Arc::new(std::sync::RwLock::new(vec![([192, 0, 2, 1], 7117).into()]));
    let host = HostInfo { addresses, takes_browsers: true, ..HostInfo::default() };
    world.arrive("Ann", |settings| settings.mode = Mode::Host(host));
    let shown = world.types(0, "open war");
    let has_code = |style| shown.drawn(style, 80).contains('█');
    assert_eq!((has_code(Style::Colour), has_code(Style::Monochrome)), (true, false));
}
