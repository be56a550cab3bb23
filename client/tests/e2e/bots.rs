//! `contest` and `join --bot`, with bots written in `sh`.

use std::fs;

use rustix::process::{Pid, Signal, test_kill_process};
use serde_json::{Value, json};

use crate::harness::{Finished, Home, Process, Server, eventually};

/// Sweeps an 8×8 board, and takes the first seat in Josephus.
const SWEEPER: &str = r#"
while read -r event; do
  case $event in
    *'"place"'*) set --; for row in 1 2 3 4 5 6 7 8; do for column in A B C D E F G H; do
      set -- "$@" $column$row; done; done; echo random; echo ready;;
    *'"fire"'*) echo "$1"; shift;;
    *'"seat"'*) echo 1;;
  esac
done"#;

/// The command that runs this script, in the home folder.
fn bot(home: &Home, name: &str, script: &str) -> String {
    let path = home.path().join(format!("{name}.sh"));
    fs::write(&path, format!("cd '{}'\n{script}", home.path().display())).unwrap();
    format!("sh '{}'", path.display())
}

fn contest(home: &Home, bots: [&str; 2], flags: &str) -> Finished {
    home.spawn_with(&["contest", bots[0], bots[1]], flags).exited()
}

/// Each bot's wins, losses and forfeits.
fn tallies(finished: &Finished) -> Vec<[u64; 3]> {
    let results = finished.events.last().unwrap()["results"].as_array().unwrap();
    let tally = |it: &Value| ["wins", "losses", "forfeits"].map(|key| it[key].as_u64().unwrap());
    results.iter().map(tally).collect()
}

#[test]
fn one_process_plays_every_match_and_a_seed_repeats_them() {
    let home = Home::new();
    let sweeper = bot(&home, "sweeper", &format!("echo >> starts\n{SWEEPER}"));
    let run = || contest(&home, [&sweeper, "hard"], "--json --games 5 --seed 7").succeeded();
    let (first, second) = (run(), run());
    assert_eq!(first.stdout, second.stdout);
    let [[wins, losses, 0], hards] = tallies(&first)[..] else { panic!("{first:?}") };
    assert_eq!((wins + losses, hards), (5, [losses, wins, 0]));
    let shots = first.events[0]["results"][1]["mean_shots"].as_f64().unwrap();
    assert!((17.0..=64.0).contains(&shots), "{shots}");
    assert_eq!(fs::read_to_string(home.path().join("starts")).unwrap(), "\n\n");
}

#[test]
fn a_bot_that_misbehaves_forfeits_with_its_reason_and_its_last_words() {
    let on_turn = |act| format!("while read -r it; do case $it in *turn*) {act};; esac; done");
    let faults = [
        ("crashed", "exit 3".to_owned(), 60.0),
        ("hung", "read -r it; sleep 0.2; echo random; sleep 600".to_owned(), 1.0),
        ("flooded", "yes ''".to_owned(), 60.0),
        ("illegal_moves", on_turn("echo Z99"), 60.0),
        ("left", on_turn("echo quit"), 60.0),
    ];
    for (reason, script, seconds) in faults {
        let home = Home::new();
        let rogue = bot(&home, "rogue", &format!("echo 'last words' >&2\n{script}"));
        let flags = format!("--json --games 2 --move-seconds {seconds}");
        let finished = contest(&home, [&rogue, "easy"], &flags).succeeded();
        assert_eq!(tallies(&finished), [[0, 2, 2], [2, 0, 0]], "{reason}");
        let forfeit = finished.all("forfeit")[1];
        assert_eq!(
            (&forfeit["reason"], &forfeit["stderr"]),
            (&json!(reason), &json!(["last words"]))
        );
    }
}

#[test]
fn a_bot_is_started_again_after_a_crash_and_plays_another_bot() {
    let home = Home::new();
    let once = bot(&home, "once", &format!("[ -e ran ] || {{ : > ran; exit 1; }}\n{SWEEPER}"));
    let sweeper = bot(&home, "sweeper", SWEEPER);
    let finished = contest(&home, [&once, &sweeper], "--json --games 3").succeeded();
    let [[wins, losses, 1], others] = tallies(&finished)[..] else { panic!("{finished:?}") };
    assert_eq!((wins + losses, others), (3, [losses, wins, 0]));
}

#[test]
fn ctrl_c_ends_a_bot_and_what_it_started_and_prints_the_table_so_far() {
    let home = Home::new();
    let parent = bot(&home, "parent", "sleep 600 & echo $! > child.new; mv child.new child; wait");
    let mut process = home.spawn_with(&["contest", &parent, "easy"], "--move-seconds 600");
    let child = eventually("the child", || fs::read_to_string(home.path().join("child")).ok());
    process.signal(Signal::INT);
    assert!(process.exited().succeeded().stdout.contains("stopped after 0 of 100 games"));
    // With no init to reap it, as in a container, a dead child stays listed.
    let stat = || fs::read_to_string(format!("/proc/{}/stat", child.trim())).unwrap_or_default();
    let pid = Pid::from_raw(child.trim().parse().unwrap()).unwrap();
    eventually("its end", || {
        (test_kill_process(pid).is_err() || stat().contains(") Z")).then_some(())
    });
}

#[test]
fn a_contest_that_cannot_be_played_names_the_cause() {
    for (arguments, cause) in [
        ("hard", "from 2 to 64 bots"),
        ("hard no-such-bot", "no program called “no-such-bot”"),
        ("hard easy --game chess", "chess"),
        ("hard easy --games 0", "--games"),
        ("hard easy --games 10001", "--games"),
        ("hard easy --move-seconds 0", "--move-seconds"),
        ("hard easy --move-seconds 86401", "--move-seconds"),
        (&"easy ".repeat(65), "from 2 to 64 bots"),
    ] {
        let finished = Home::new().run(&format!("contest {arguments}"), "");
        assert!(finished.code == Some(2) && finished.stderr.contains(cause), "{finished:?}");
    }
}

#[test]
fn who_fires_first_alternates_and_a_level_hides_the_same_fleets_from_everybody() {
    let home = Home::new();
    let noisy = SWEEPER.replace(r#"echo "$1";"#, r#"echo thinking...; echo "$1"; echo H8;"#);
    let (quiet, noisy) = (bot(&home, "quiet", SWEEPER), bot(&home, "noisy", &noisy));
    let folder = home.path().join("games");
    let arguments =
        ["contest", "medium", &quiet, &noisy, "easy", "--save", folder.to_str().unwrap()];
    let finished = home.spawn_with(&arguments, "--json --games 4").exited().succeeded();
    let pairs = finished.events.last().unwrap()["pairs"].as_array().unwrap();
    assert!(
        pairs.len() == 6 && pairs.iter().all(|pair| pair["fired_first"] == json!([2, 2])),
        "{pairs:?}"
    );
    assert_eq!(finished.all("notice").len(), 1);
    assert!(finished.all("forfeit").is_empty());

    let files: Vec<_> = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path()).collect();
    let mediums_fleet = |text: String| {
        let seat = ["first medium", "second medium"].iter().position(|line| text.contains(line))?;
        text.lines()
            .find_map(|line| line.strip_prefix(&format!("{} place", seat + 1)))
            .map(str::to_owned)
    };
    let fleets: std::collections::BTreeSet<_> =
        files.iter().filter_map(|file| mediums_fleet(fs::read_to_string(file).unwrap())).collect();
    assert_eq!((files.len(), fleets.len()), (24, 4));
    for file in files.iter().step_by(5) {
        let replayed =
            home.spawn_with(&["replay", file.to_str().unwrap()], "--json").exited().succeeded();
        assert!(replayed.all("shot").len() > 30 && replayed.all("over")[0]["reason"] == "sunk");
    }
}

#[test]
fn a_seed_gives_the_levels_one_table_whatever_the_jobs() {
    let table = |jobs| {
        Home::new()
            .run(&format!("contest easy medium easy --seed 3 --games 25 --jobs {jobs}"), "")
            .succeeded()
            .stdout
    };
    assert_eq!(table(1), table(3));
    assert!(table(1).contains("cannot yet be told apart") && table(1).contains("Each pair"));
}

#[test]
fn a_class_of_files_just_works_and_each_broken_one_is_explained_once() {
    let home = Home::new();
    fs::create_dir(home.path().join("my bots")).unwrap();
    let files = [
        ("amy.sh", SWEEPER.to_owned()),
        ("ben.sh", "echo oops >&2; exit 1".into()),
        ("cal.sh", SWEEPER.replace('\n', "\r\n")),
    ];
    let paths = files.map(|(name, script)| {
        let path = home.path().join("my bots").join(name);
        fs::write(&path, script).unwrap();
        path.display().to_string()
    });
    let said = home
        .spawn_with(&["contest", &paths[0], &paths[1], &paths[2], "easy"], "--games 6")
        .exited()
        .succeeded()
        .stdout;
    for once in [
        "Playing 36 games",
        "ben is out",
        "oops",
        "cal is out",
        "CRLF",
        "amy 6 – 0 ben",
        "ben 0 – 0 cal",
    ] {
        assert_eq!(said.matches(once).count(), 1, "{once} in {said}");
    }
}

#[test]
fn a_file_that_is_no_saved_match_is_refused_with_its_cause() {
    let home = Home::new();
    for (contents, cause) in
        [(vec![0xff; 9], "not a saved match"), (vec![b'x'; 3 << 20], "over 2 MiB")]
    {
        let path = home.path().join("match.txt");
        fs::write(&path, contents).unwrap();
        let finished = home.spawn_with(&["replay", path.to_str().unwrap()], "--json").exited();
        assert!(finished.code == Some(1) && finished.stderr.contains(cause), "{finished:?}");
    }
}

#[test]
fn a_watched_match_shows_the_bots_notes_and_a_saved_one_has_a_review() {
    let home = Home::new();
    bot(&home, "amy", &SWEEPER.replace(r#"echo "$1";"#, r#"echo "aiming at $1" >&2; echo "$1";"#));
    let (script, folder) = (home.path().join("amy.sh"), home.path().join("games"));
    let mut watcher = crate::harness::Terminal::spawn(
        &home,
        &format!("contest {} hard --watch", script.display()),
    );
    watcher.await_text("<amy> aiming at B1");
    watcher.await_text("Your amy v Computer");
    watcher.await_text("Enter pauses");
    watcher.enter("");
    watcher.await_text("Paused.");
    watcher.enter("quit");
    watcher.await_text("stopped after 0 of 100 games");

    home.run(
        &format!("contest {} hard --games 2 --save {}", script.display(), folder.display()),
        "",
    )
    .succeeded();
    // The level fires first in one of them.
    for file in fs::read_dir(folder).unwrap() {
        let replay = format!("replay {}", file.unwrap().path().display());
        let reviewed = home.run(&replay, "review\n").succeeded();
        assert!(reviewed.stdout.contains("amy's costliest shots"), "{reviewed:?}");
    }
}

#[test]
fn an_illegal_move_is_explained_once_and_an_opponents_crash_is_nobody_elses_fault() {
    let home = Home::new();
    bot(&home, "amy", &format!("sleep 0.2\n{SWEEPER}"));
    bot(&home, "ben", &SWEEPER.replace(r#"echo "$1";"#, r#"echo Z9; echo "$1";"#));
    fs::write(home.path().join("cal.sh"), "").unwrap();
    let contest = |other: &str| {
        let [amy, other] = ["amy", other].map(|name| home.path().join(format!("{name}.sh")));
        home.run(&format!("contest {} {} --games 4", amy.display(), other.display()), "").stdout
    };
    let said = contest("ben");
    assert_eq!(said.matches("ben made an illegal move, “Z9”").count(), 1, "{said}");
    let said = contest("cal");
    assert!(said.contains("empty") && !said.contains("amy printed"), "{said}");
}

#[test]
fn only_the_end_of_a_bots_standard_error_is_shown() {
    let home = Home::new();
    let last_words = |script| {
        let finished = contest(&home, [&bot(&home, "amy", script), "easy"], "--json --games 1");
        finished.all("forfeit")[0]["stderr"].as_array().unwrap().clone()
    };
    assert_eq!(last_words("seq 1000 >&2"), Vec::from_iter((991..=1000).map(|it| it.to_string())));
    assert_eq!(last_words("printf %09999d 0 >&2"), ["0".repeat(2048)]);
}

fn visit(server: &Server, script: &str) -> Process {
    let home = Home::new();
    let command = bot(&home, "sweeper", script);
    let mut visitor = home.spawn_with(&["join", &server.address, "--bot", &command], "--json");
    assert_eq!(visitor.event("welcome")["name"], "sweeper");
    visitor
}

#[test]
fn a_joined_bot_is_marked_takes_a_challenge_and_is_ranked_apart() {
    let server = Server::start();
    let visitor = visit(&server, SWEEPER);
    assert!(!visitor.home.path().join("name").exists(), "a person would be offered its name");
    let mut ann = server.join("Ann");
    ann.send("who");
    let people = ann.event("who")["people"].take();
    let bots = people.as_array().unwrap().iter().filter(|it| it["bot"] == true);
    assert_eq!(bots.map(|it| &it["name"]).collect::<Vec<_>>(), ["sweeper"]);
    ann.send("challenge sweeper battleships 8");
    assert_eq!(ann.play_to_end()["reason"], "sunk");
    for (line, name) in [("top", "Ann"), ("top bots", "sweeper")] {
        ann.send(line);
        let top = ann.event("top");
        let names = top["players"].as_array().unwrap().iter().map(|it| &it["name"]);
        assert!(names.clone().all(|it| it == name), "{top}");
        assert!(line == "top" || names.count() == 1, "{top}");
    }
}

#[test]
fn a_joined_bot_enters_a_tournament_and_plays_on_after_a_crash() {
    let server = Server::start();
    let crash_once = "[ -e ran ] || { : > ran; grep -q '\"turn\"'; exit 1; }";
    let mut visitor = visit(&server, &format!("{crash_once}\n{SWEEPER}"));
    let mut ann = server.join("Ann");
    ann.send("tournament battleships 8 league");
    ann.wait_for("the bot's entry", |it| it["standings"][0]["name"] == "sweeper");
    ann.send("add easy\nadd medium\nbegin");
    assert_eq!(visitor.event("forfeit")["reason"], "crashed");
    assert_eq!(visitor.event("over")["winner"], "opponent");
    assert_eq!(visitor.event("over")["reason"], "sunk");
    ann.wait_for("the end", |it| it["state"] == "finished");
}

#[test]
fn a_contest_goes_faster_than_a_shared_server_would_allow() {
    let home = Home::new();
    let chatter = SWEEPER.replace("echo 1;;", "for _ in 1 2 3 4; do echo say hi; done; echo 1;;");
    let flags = "--json --game josephus --games 30";
    let finished = contest(&home, [&bot(&home, "chatter", &chatter), "easy"], flags);
    let [wins, losses, forfeits] = tallies(&finished)[0];
    assert!(wins + losses > 20 && forfeits == 0, "{wins} {losses} {forfeits}");
}
