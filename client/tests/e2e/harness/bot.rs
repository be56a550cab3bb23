//! A player for any `--json` client, and checks on what it heard.
//!
//! In Battleships it sweeps the board, which suits `classic` and `salvo` but not `russian`.

use std::collections::HashSet;
use std::thread;

use serde_json::Value;

use super::{Process, cells};

impl Process {
    /// Waits for a turn without taking it. The error is the `over` event, if that comes first.
    #[track_caller]
    pub fn await_turn(&mut self) -> Result<Value, Value> {
        if let Some(turn) = &self.open_turn {
            return Ok(turn.clone());
        }
        let event = self.wait_for("turn or end", |event| {
            assert_ne!(event["event"], "error", "the bot was refused: {event}");
            event["event"] == "turn" || event["event"] == "over"
        });
        if event["event"] == "turn" { Ok(event) } else { Err(event) }
    }

    /// Waits for a turn and sends a legal move, without waiting for its result.
    #[track_caller]
    pub fn play_move(&mut self) -> Result<(), Value> {
        let turn = self.await_turn()?;
        self.open_turn = None;
        let line = match turn["action"].as_str() {
            Some("place") => "random\nready".to_owned(),
            Some("fire") => self.volley(turn["shots"].as_u64().unwrap() as usize),
            Some("flip") => "flip".to_owned(),
            Some("seat") => turn["seats"].as_u64().unwrap().to_string(),
            _ => panic!("the bot cannot answer {turn}"),
        };
        self.send(&line);
        Ok(())
    }

    /// Makes this many moves of a match that must outlast them.
    #[track_caller]
    pub fn play_moves(&mut self, count: usize) {
        for _ in 0..count {
            self.play_move().expect("the match ended early");
        }
    }

    /// Plays until the match ends, and returns the `over` event.
    #[track_caller]
    pub fn play_to_end(&mut self) -> Value {
        loop {
            if let Err(over) = self.play_move() {
                return over;
            }
        }
    }

    /// The shots, rounds and counts heard in the latest match.
    pub fn story(&self) -> Vec<Value> {
        let start = self.events.iter().rposition(|event| event["event"] == "start").unwrap();
        let is_play =
            |event: &&Value| matches!(event["event"].as_str(), Some("shot" | "round" | "count"));
        self.events[start..].iter().filter(is_play).cloned().collect()
    }

    fn volley(&self, shots: usize) -> String {
        let fired = self.story().iter().filter(|shot| shot["by"] == "you").count();
        let size = self.last("start")["options"]["size"].as_str().unwrap().parse().unwrap();
        cells(size).skip(fired).take(shots).collect::<Vec<_>>().join(" ")
    }

    fn last(&self, kind: &str) -> &Value {
        self.events.iter().rfind(|event| event["event"] == kind).expect(kind)
    }
}

/// Runs `act` on all the clients at once, since each may be waiting for another.
pub fn together<'a>(
    clients: impl IntoIterator<Item = &'a mut Process>,
    act: impl Fn(&mut Process) + Sync,
) {
    thread::scope(|scope| {
        for client in clients {
            scope.spawn(|| act(client));
        }
    });
}

/// Has two opponents make about this many moves each, and stops at a turn of `next`'s.
#[track_caller]
pub fn play_until_turn_of(next: &mut Process, other: &mut Process, moves: usize) {
    together([&mut *next, &mut *other], |client| client.play_moves(moves));
    // The server draws lots for who goes first.
    let start = next.last("start");
    if start["players"][0] == start["opponent"] {
        other.play_moves(1);
    }
    next.await_turn().expect("the match ended early");
}

/// Plays two opponents to the end of their match, and checks that they agree.
#[track_caller]
pub fn play_out(one: &mut Process, other: &mut Process) {
    together([&mut *one, &mut *other], |client| drop(client.play_to_end()));
    assert_agree(one, other);
}

/// Checks that the match just ended was verified, with no move lost or heard twice.
#[track_caller]
pub fn assert_sound(client: &Process) {
    let (story, over) = (client.story(), client.last("over"));
    assert_eq!(over["verified"], true, "{over}");
    assert!(!story.is_empty());

    let shots: Vec<&Value> = story.iter().filter(|event| event["event"] == "shot").collect();
    let distinct: HashSet<_> = shots.iter().map(|shot| (&shot["by"], &shot["at"])).collect();
    assert_eq!(distinct.len(), shots.len(), "a shot was heard twice");
    if !shots.is_empty() {
        let hits = shots.iter().filter(|s| s["by"] == over["winner"] && s["result"] != "miss");
        assert_eq!(hits.count(), 17);
    }

    let mut held = 26;
    for round in story.iter().filter(|event| event["event"] == "round") {
        let laid = |side: &str| round[side].as_array().unwrap().len();
        match round["winner"].as_str() {
            Some("you") => held += laid("opponent"),
            Some(_) => held -= laid("you"),
            None => break,
        }
        assert_eq!(round["left"]["you"], held, "a round was lost or heard twice");
    }
}

/// Checks that two opponents heard the same sound match, each from its own side.
#[track_caller]
pub fn assert_agree(one: &Process, other: &Process) {
    assert_sound(one);
    assert_sound(other);
    let told = |client: &Process| [client.story(), vec![client.last("over").clone()]].concat();
    assert_eq!(told(one), told(other).iter().map(mirrored).collect::<Vec<_>>());
}

fn mirrored(value: &Value) -> Value {
    let swap = |word: &str| match word {
        "you" => "opponent".to_owned(),
        "opponent" => "you".to_owned(),
        "won" => "lost".to_owned(),
        "lost" => "won".to_owned(),
        _ => word.to_owned(),
    };
    match value {
        Value::String(word) => swap(word).into(),
        Value::Object(fields) => fields.iter().map(|(k, v)| (swap(k), mirrored(v))).collect(),
        _ => value.clone(),
    }
}
