//! Checks every kind of message against its bytes in `messages.jsonl`, which a client in any
//! language can load. A game's lines never change, because commitments on disk hold those bytes.
//!
//! A new game adds a file of samples, and its three lines to [`tables`].

mod battleships;
mod josephus;
mod notices;
mod requests;
mod war;

use std::collections::BTreeSet;
use std::fmt::Debug;

use serde::Deserialize;
use serde::de::value::{Error, U32Deserializer};
use serde_json::{Value, json};
use wardroom_protocol::{Malformed, Message, Secret};

use crate::bytes;

pub fn tables() -> Vec<Table> {
    vec![
        Table::of("Request", requests::samples()),
        Table::of("Notice", notices::samples()),
        Table::of("battleships::Deal", battleships::deals()),
        Table::of("battleships::Move", battleships::moves()),
        Table::of("battleships::Event", battleships::events()),
        Table::of("war::Deal", war::deals()),
        Table::of("war::Move", war::moves()),
        Table::of("war::Event", war::events()),
        Table::of("josephus::Deal", josephus::deals()),
        Table::of("josephus::Move", josephus::moves()),
        Table::of("josephus::Event", josephus::events()),
    ]
}

/// One line of the file.
#[derive(Deserialize)]
struct Line {
    r#type: String,
    value: Value,
    hex: String,
}

fn lines() -> Vec<Line> {
    include_str!("messages.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// One type's samples, with the type erased so that a test can loop over them all.
pub struct Table {
    pub name: &'static str,
    pub kinds: u8,
    pub rows: Vec<Row>,
    /// Decodes a message, and encodes it again.
    pub recode: fn(&[u8]) -> Result<Vec<u8>, Malformed>,
}

pub struct Row {
    pub golden: Vec<u8>,
    shown: String,
    encoded: Vec<u8>,
    decodes: bool,
}

impl Table {
    fn of<M: Message + Debug + PartialEq>(name: &'static str, samples: Vec<M>) -> Self {
        let lines = lines();
        let row = |message: M| {
            let (value, encoded) = (json!(message), message.encode());
            let Some(line) = lines.iter().find(|it| it.r#type == name && it.value == value) else {
                let line = json!({ "type": name, "value": value, "hex": hex::encode(encoded) });
                panic!("messages.jsonl has no line for a sample. If it is new, add:\n{line}");
            };
            let golden = hex::decode(&line.hex).unwrap();
            let shown = format!("{message:?}");
            Row { decodes: M::decode(&golden) == Ok(message), golden, shown, encoded }
        };
        let has_variant = |kind: &u8| {
            let read = M::deserialize(U32Deserializer::<Error>::new((*kind).into()));
            !read.is_err_and(|error| error.to_string().contains("variant index"))
        };
        Self {
            name,
            kinds: (0..u8::MAX).take_while(has_variant).count() as u8,
            rows: samples.into_iter().map(row).collect(),
            recode: |bytes| M::decode(bytes).map(|message| message.encode()),
        }
    }
}

#[test]
fn every_message_encodes_to_its_golden_bytes_and_back() {
    for row in tables().iter().flat_map(|table| &table.rows) {
        assert_eq!(hex::encode(&row.encoded), hex::encode(&row.golden), "{}", row.shown);
        assert!(row.decodes, "{}", row.shown);
    }
}

#[test]
fn every_line_of_the_file_has_a_sample() {
    let mut sampled: Vec<_> = tables()
        .into_iter()
        .flat_map(|table| table.rows)
        .map(|row| hex::encode(row.golden))
        .collect();
    let mut written: Vec<_> = lines().into_iter().map(|line| line.hex).collect();
    sampled.sort();
    written.sort();
    assert_eq!(sampled, written);
}

#[test]
fn every_kind_has_a_sample() {
    for table in tables() {
        let sampled: BTreeSet<u8> = table.rows.iter().map(|row| row.golden[0]).collect();
        assert_eq!(sampled, (0..table.kinds).collect(), "{}", table.name);
    }
}

#[test]
fn a_commitment_is_the_sha_256_of_the_salt_then_the_body() {
    let salt = std::array::from_fn(|index| index as u8);
    // From Python: hashlib.sha256(bytes(range(32)) + bytes([0, 1, 1, 1, 4, 0])).
    let hash = "321fd560a57bcf598e5f9690ac3773f4e3925e520c957c39343c51d33c6ae1f3";
    for step in [0, 7] {
        let secret = Secret { step, salt, body: bytes("00 01 01 0104 00") };
        assert_eq!(secret.commitment().to_string(), hash);
    }
}
