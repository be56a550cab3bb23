//! Plays from the JSON events alone, as an outside script would.

use std::collections::BTreeSet;

use rand::seq::IteratorRandom;
use rand::{RngExt, rngs::ChaCha8Rng};
use serde_json::Value;

#[derive(Default)]
pub struct Bot {
    pub is_named: bool,
    pub is_in_match: bool,
    pub is_challenged: bool,
    /// The latest code that `link` gave it.
    pub link_code: Option<String>,
    turn: Option<Value>,
    fired: BTreeSet<String>,
    ships_may_touch: bool,
    /// The cells of the ships that it has sunk.
    wrecks: Vec<String>,
}

impl Bot {
    /// `shares_name` if another device may move in its place.
    pub fn read(&mut self, event: Value, shares_name: bool) {
        match event["event"].as_str().unwrap() {
            "welcome" => self.is_named = true,
            "challenge" => self.is_challenged = true,
            "link" => self.link_code = event["code"].as_str().map(str::to_owned),
            "start" => {
                self.is_in_match = true;
                self.turn = None;
                self.fired.clear();
                self.wrecks.clear();
                self.ships_may_touch = event["touch"] != false;
            }
            "turn" => {
                let is_second = self.turn.replace(event).is_some();
                assert!(shares_name || !is_second, "a turn was announced twice");
            }
            // A line that was typed ahead of `resume` can make the move.
            "placed" | "count" | "round" => self.turn = None,
            "shot" if event["by"] == "you" => {
                self.turn = None;
                let is_new = self.fired.insert(event["at"].as_str().unwrap().into());
                assert!(is_new, "a shot was told twice");
                let cells = event["cells"].as_array().into_iter().flatten();
                self.wrecks.extend(cells.map(|cell| cell.as_str().unwrap().to_owned()));
            }
            "notice" if event["code"] == "went_back" => self.turn = None,
            "over" | "missed" => {
                assert_ne!(event["verified"], false, "an honest server was called a cheat");
                self.turn = None;
                self.is_in_match = false;
            }
            _ => {}
        }
    }

    fn is_cleared(&self, cell: &str) -> bool {
        let touches =
            |wreck: &String| wreck.bytes().zip(cell.bytes()).all(|(a, b)| a.abs_diff(b) < 2);
        !self.ships_may_touch && self.wrecks.iter().any(touches)
    }

    /// The lines that make its move, if it has one to make.
    pub fn take_turn(&mut self, rng: &mut ChaCha8Rng) -> Option<Vec<String>> {
        let turn = self.turn.take()?;
        Some(match turn["action"].as_str().unwrap() {
            "place" => vec!["random".into(), "ready".into()],
            "fire" => {
                let cells =
                    ('A'..='F').flat_map(|column| (1..=6).map(move |row| format!("{column}{row}")));
                let open =
                    cells.filter(|cell| !self.fired.contains(cell) && !self.is_cleared(cell));
                vec![open.sample(rng, turn["shots"].as_u64().unwrap() as usize).join(" ")]
            }
            "seat" => vec![rng.random_range(1..=turn["seats"].as_u64().unwrap()).to_string()],
            "flip" => vec!["flip".into()],
            action => panic!("the bot cannot {action}"),
        })
    }
}
