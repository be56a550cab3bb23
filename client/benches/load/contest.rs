//! One trivial bot against `hard` on 8×8: in a contest, and through `join` on loopback.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

use crate::process::{Process, new_home};
use crate::{Result, rounded};

const CONTEST_GAMES: u32 = 1000;
const JOINED_GAMES: u32 = 100;

pub fn run() -> Result<Value> {
    let (contest, joined) = (in_a_contest()?, through_join()?);
    Ok(json!({
        "games_a_minute": { "contest": contest.round(), "join": joined.round() },
        "ratio": rounded(contest / joined),
        "two_jobs_against_one": rounded(among_levels(1)? / among_levels(2)?),
    }))
}

pub fn be_the_bot() -> Result<()> {
    sweep(io::stdin().lock(), io::stdout(), || Some(""))
}

/// Fires at every cell in turn. `after_match` gives what to type then, or `None` to stop.
fn sweep(
    events: impl BufRead,
    mut lines: impl Write,
    mut after_match: impl FnMut() -> Option<&'static str>,
) -> Result<()> {
    let mut shots = 0_u8;
    for event in events.lines() {
        let event: Value = serde_json::from_str(&event?)?;
        let answer = if event["action"] == "place" {
            shots = 0;
            "random\nready\n".to_owned()
        } else if event["action"] == "fire" {
            let (column, row) = (char::from(b'A' + shots % 8), shots / 8 + 1);
            shots += 1;
            format!("{column}{row}\n")
        } else if event["event"] == "over" {
            let Some(line) = after_match() else { break };
            line.to_owned()
        } else if event["event"] == "error" {
            return Err(event.to_string().into());
        } else {
            continue;
        };
        lines.write_all(answer.as_bytes())?;
    }
    Ok(())
}

fn in_a_contest() -> Result<f64> {
    let bot = format!("'{}' --bot", std::env::current_exe()?.display());
    let (home, start) = (new_home()?, Instant::now());
    let output = Command::new(env!("CARGO_BIN_EXE_wardroom"))
        .args(["contest", &bot, "hard", "--json", "--games", &CONTEST_GAMES.to_string()])
        .env("WARDROOM_HOME", home.path())
        .output()?;
    // A forfeit would add a line, and so fail here.
    let table: Value = serde_json::from_slice(&output.stdout)?;
    let results = table["results"].as_array().ok_or("no results")?;
    let games: f64 = results.iter().filter_map(|result| result["wins"].as_f64()).sum();
    Ok(games * 60.0 / start.elapsed().as_secs_f64())
}

/// The seconds that a contest of the computer's levels takes.
fn among_levels(jobs: u32) -> Result<f64> {
    let start = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_wardroom"))
        .args([
            "contest",
            "easy",
            "medium",
            "hard",
            "expert",
            "--seed",
            "1",
            "--games",
            "40",
            "--jobs",
            &jobs.to_string(),
        ])
        .output()?;
    if !output.status.success() {
        return Err("the contest failed".into());
    }
    Ok(start.elapsed().as_secs_f64())
}

fn through_join() -> Result<f64> {
    let server = Process::server(new_home()?)?;
    let (home, start) = (new_home()?, Instant::now());
    let mut client = Command::new(env!("CARGO_BIN_EXE_wardroom"))
        .args(["join", &format!("127.0.0.1:{}", server.port), "--json", "--name", "Bot"])
        .env("WARDROOM_HOME", home.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let (mut lines, events) = client.stdin.take().zip(client.stdout.take()).ok_or("no pipes")?;
    lines.write_all(b"play battleships 8 hard\n")?;
    let mut games = 0;
    sweep(BufReader::new(events), lines, || {
        games += 1;
        (games < JOINED_GAMES).then_some("rematch\n")
    })?;
    let seconds = start.elapsed().as_secs_f64();
    client.wait()?;
    Ok(f64::from(games) * 60.0 / seconds)
}
