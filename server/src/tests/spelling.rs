//! Names, codes and ships, as people really write them.

use wardroom_console::games::battleships::Adviser;
use wardroom_games::battleships::coach::Placer;
use wardroom_games::battleships::{BoardConfig, Rules};

use super::world::{FLEET, Shown, World, device};

#[test]
fn a_ship_is_placed_however_its_length_is_given() {
    for (line, reply) in [
        ("destroyer (2) A1 h", "destroyer is at A1–B1"),
        ("Destroyer (size 2): A1 v", "destroyer is at A1–A2"),
        ("destroyer 2 a 1 h", "destroyer is at A1–B1"),
        ("destroyer 2h 3h", "destroyer is at H2–H3"),
        ("carrier A1 h (5)", "carrier is at A1–E1"),
        ("F3 F7", "carrier is at F3–F7"),
        ("a1 a2 a3", "submarine is at A1–A3"),
        ("destroyer (3) A1 h", "is 2 long here, not 3"),
        ("destroyer F3 F7", "is 5 long, but the destroyer is 2"),
        ("a1 a2 a4", "not understood"),
        ("2 A1 h", "not understood"),
    ] {
        World::with(&["Ann"]).types(0, &format!("play battleships\n{line}")).says(reply);
    }
}

#[test]
fn a_letter_of_another_alphabet_is_explained_and_not_mapped() {
    let mut world = World::with(&["Ann"]);
    world.types(0, "play battleships\nа1 h").says("which are Latin");
    world.types(0, FLEET);
    for line in ["а1", "В5", "5 β", "look а1"] {
        let shown = world.types(0, line);
        shown.says("which are Latin");
        assert!(shown.all("shot").is_empty());
    }
}

#[test]
fn a_person_is_found_by_a_plain_spelling() {
    for (name, typed) in [("D’Arcy", "D'Arcy"), ("Zoë", "zoe"), ("Søren-Ł", "soren l")] {
        let mut world = World::with(&[name, "Bob", "Cy"]);
        world.types(1, &format!("tell {typed} - hi?"));
        assert_eq!(world.take(0).one("chat")["text"], "- hi?");
        world.types(1, &format!("challenge {typed}!\nleave"));
        assert_eq!(world.take(0).one("challenge")["from"], "Bob");
        world.types(0, "open war");
        assert_eq!(world.types(1, &format!("join {typed}")).one("start")["opponent"], name);
        assert_eq!(world.types(2, &format!("watch {typed}")).one("start")["game"], "war");
        world.types(1, &format!("mute {typed}"));
        world.types(0, "say ahoy");
        assert!(world.take(1).all("chat").is_empty());
    }
}

#[test]
fn a_spelling_that_two_people_share_is_refused_and_an_exact_one_is_not() {
    let mut world = World::with(&["Zoë", "Zoé", "Bob"]);
    world.types(0, "open war");
    world.types(1, "open war");
    for line in ["join zoe", "tell zoe hi", "challenge zoe", "watch zoe"] {
        assert_eq!(world.types(2, line).one("error")["code"], "ambiguous_name", "{line}");
    }
    assert_eq!(world.types(2, "join zoé").one("start")["opponent"], "Zoé");
}

#[test]
fn a_code_seats_a_friend_with_or_without_join_or_a_name() {
    for (name, lines) in
        [("Bob", "CODE"), ("Bob", "join CODE."), ("", "join CODE\nBob"), ("", "CODE!\nBob")]
    {
        let mut world = World::with(&["Ann", name]);
        let table = world.types(0, "open war private").one("table");
        let lines = lines.replace("CODE", table["code"].as_str().unwrap());
        assert_eq!(world.types(1, &lines).one("start")["opponent"], "Ann", "{lines}");
        assert_eq!(world.take(0).one("start")["opponent"], "Bob");
    }
}

#[test]
fn a_link_code_logs_in_without_login() {
    let mut world = World::with(&["Ann"]);
    let link = world.types(0, "link").one("link");
    let phone = world.arrive_as(device(2), "", |_| {});
    assert_eq!(world.types(phone, link["code"].as_str().unwrap()).one("welcome")["name"], "Ann");
}

/// What the adviser says to the last line. It must accept all the others.
fn advise(lines: &str) -> Shown {
    let (mut adviser, _) =
        Adviser::new(BoardConfig::new(Rules::Classic, 6).unwrap(), Placer::Random);
    let mut last = Shown(Vec::new());
    for line in lines.lines() {
        assert!(last.all("error").is_empty(), "before {line}: {}", last.text());
        last = Shown(adviser.handle_line(line));
    }
    last
}

#[test]
fn the_adviser_takes_a_hit_that_names_its_ship_as_a_hit() {
    for line in ["A1 hit cruiser", "A1: you hit my cruiser!"] {
        assert_eq!(advise(line).one("hint"), advise("A1 hit").one("hint"));
    }
}

#[test]
fn the_adviser_says_what_length_it_assumed_where_two_fit() {
    advise("A1 hit\nB1 hit\nC1 sunk destroyer").says("taken to have 2 cells");
    assert!(advise("A1 hit\nB1 sunk destroyer").all("text").is_empty());
}

#[test]
fn the_adviser_takes_lengths_and_other_editions_names() {
    let cruiser = advise("A1 hit\nB1 hit\nC1 sunk cruiser").one("hint");
    for line in ["C1 sunk 3", "sunk 3 c 1", "1 c sunk 3", "C1 sunk destroyer (3)"] {
        assert_eq!(advise(&format!("A1 hit\nB1 hit\n{line}")).one("hint"), cruiser, "{line}");
    }
    let patrol_boat_first = "A3 hit\nB3 sunk patrol boat\nA1 hit\nB1 hit\nC1 sunk destroyer";
    advise(&format!("{patrol_boat_first}\nsunk 2")).says("Those left: submarine 3, battleship");
    advise("A1 hit\nB1 hit\nC1 sunk 3\nA3 hit\nB3 hit\nC3 sunk cruiser").says("Fire at");
}

#[test]
fn the_adviser_does_not_act_on_a_question() {
    assert_eq!(advise("miss?").one("error")["code"], "question");
    advise("A1 miss!\na1?").says("A1 in their fleet: miss.");
}

#[test]
fn a_command_typed_at_the_name_question_is_not_taken_for_a_name() {
    let mut world = World::with(&["Ann"]);
    let newcomer = world.arrive_as(device(2), "", |_| {});
    for line in ["join", " resign ", "link"] {
        world.types(newcomer, line).says("is a command, and your name comes first");
    }
    assert_eq!(world.types(newcomer, "Link").one("welcome")["name"], "Link");
}
