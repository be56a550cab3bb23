//! `wardroom play`, from a pipe.

use crate::harness::{Finished, Home, assert_sound, cells};

fn battleships_script() -> String {
    format!("random\nready\n{}\n", cells(8).collect::<Vec<_>>().join("\n"))
}

fn scripts() -> [(&'static str, String); 2] {
    [("battleships", battleships_script()), ("war rounds=60", "skip\n".to_owned())]
}

fn play(arguments: &str, input: impl AsRef<[u8]>) -> Finished {
    Home::new().run(&format!("play {arguments} --name Ann"), input).succeeded()
}

#[test]
fn a_script_written_in_advance_plays_a_whole_match() {
    for (game, script) in scripts() {
        let run = play(&format!("{game} --json"), script);
        assert_eq!(run.events.len(), run.stdout.lines().count(), "every line is an event");
        let [over] = run.all("over")[..] else { panic!("{}", run.stdout) };
        assert_eq!(over["verified"], true);
    }
}

#[test]
fn a_bot_that_answers_each_turn_plays_a_match_and_then_another() {
    for game in ["battleships salvo", "war rounds=20"] {
        let mut ann = Home::new().spawn(&format!("play {game} --json --name Ann"));
        for answer in ["y", "n"] {
            ann.play_to_end();
            assert_sound(&ann);
            ann.send(answer);
        }
        let run = ann.exited().succeeded();
        assert_ne!(run.all("start")[0]["id"], run.all("start")[1]["id"]);
    }
}

#[test]
fn the_same_seed_and_input_give_the_same_output() {
    for (game, script) in scripts() {
        let output = |seed: u64| play(&format!("{game} --seed {seed}"), &script).stdout;
        let first = output(7);
        assert_eq!(first, output(7));
        assert_ne!(first, output(8));
    }
}

#[test]
fn line_endings_case_and_spelling_make_no_difference() {
    let arguments = "battleships --json --seed 3";
    let tidy = play(arguments, "random\nready\nB5\nC5\nD5\nE5\nF5\n");
    let odd = play(arguments, "\u{feff}RANDOM\r\n  Ready \r\nb5\r\nC 5\r\n5d\r\ne,5\r\nfire f5");
    assert_eq!(tidy.all("shot").len(), 10);
    assert_eq!(odd.stdout, tidy.stdout);
}

#[test]
fn a_slip_is_explained_and_never_costs_the_turn() {
    let arguments = "battleships --json --seed 3";
    let tidy = play(arguments, "random\nready\nB5\nC5\n");
    let slips = play(arguments, b"random\nready\nZ9\nB5\nB5\n\xc3\x28\nC5\n");
    assert_eq!(slips.all("shot"), tidy.all("shot"));
    assert_eq!(slips.all("turn"), tidy.all("turn"));
    assert_eq!(slips.all("error").len(), 3, "{}", slips.stdout);
    assert!(slips.stdout.contains("off the board"));
}

#[test]
fn the_menu_leads_to_a_match_on_enter_alone() {
    let run = Home::new().run("", format!("Ann\n\n\n\n\n\n{}", battleships_script())).succeeded();
    assert!(run.stdout.contains("Play again?"), "{}", run.stdout);
}

#[test]
fn plain_output_has_no_escape_codes_or_grids() {
    let is_grid = |line: &str| line.contains(". . ") || line.contains(".  .");
    assert!(play("battleships", "random\n").stdout.lines().any(is_grid));
    for (game, script) in scripts() {
        let output = play(&format!("{game} --plain"), format!("board\n{script}")).stdout;
        let is_art = |c: char| ('\u{2500}'..='\u{259f}').contains(&c) || "|#\\".contains(c);
        assert!(!output.contains(|c: char| c.is_control() && c != '\n' || is_art(c)), "{output}");
        assert!(!output.lines().any(is_grid), "{output}");
        assert!(output.contains("Play again?"), "{output}");
    }
}

#[test]
fn an_unfinished_match_is_resumed() {
    let home = Home::new();
    let mut before = home.spawn("play battleships --json --name Ann");
    before.play_moves(4);
    before.await_turn().unwrap();
    before.kill();

    let mut after = home.spawn("play --json --name Ann");
    assert_eq!(after.event("start")["resumed"], true);
    after.await_turn().unwrap();
    assert_eq!(after.story(), before.story());
    after.play_to_end();
    assert_sound(&after);
}

#[test]
fn naming_a_game_from_a_pipe_starts_a_new_match() {
    let home = Home::new();
    let run = |input: &str| home.run("play battleships --json --name Ann", input).succeeded();
    let (first, second) = (run("random\nready\nB5\n"), run(""));
    let [start] = second.all("start")[..] else { panic!("{}", second.stdout) };
    assert_eq!(start["resumed"], false);
    assert_ne!(start["id"], first.all("start")[0]["id"]);
    assert!(second.all("shot").is_empty() && second.all("over").is_empty());
}

#[test]
fn a_second_game_in_one_home_plays_and_says_that_it_is_not_saved() {
    let home = Home::new();
    let mut first = home.spawn("play battleships --json --name Ann");
    first.event("turn");
    let mut second = home.spawn("play war rounds=10 --json --name Ann");
    second.coded("not_saved");
    for mut client in [second, first] {
        client.play_to_end();
        assert_sound(&client);
    }
}

#[test]
fn back_leads_from_the_game_menu_to_the_first_question() {
    let script = "Ann\njoin\nback\nplay\nwar\nback\nback\nback\nBea\nplay\nwar\n\n\n";
    let home = Home::new();
    let shown = home.run("", script).succeeded().stdout;
    assert_eq!(shown.matches("What would you like to do?").count(), 4, "{shown}");
    assert!(shown.contains("(Enter for Ann)") && shown.contains("Round 1"), "{shown}");
    assert!(home.run("", "").succeeded().stdout.contains("(Enter for Bea)"));
    let shown = home.run("", "back\n").succeeded().stdout;
    assert!(shown.contains("first question") && !shown.contains("What would you"), "{shown}");
}
