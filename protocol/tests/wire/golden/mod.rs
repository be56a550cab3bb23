//! The bytes of every kind of message. A released row never changes: add rows.
//!
//! A new game adds a file of samples, and its three lines to [`tables`].

mod battleships;
mod josephus;
mod notices;
mod requests;
mod war;

use std::any::type_name;
use std::collections::BTreeSet;
use std::fmt::Debug;

use serde::de::value::{Error, U32Deserializer};
use wardroom_protocol::{DecodeError, Message, Secret};

use crate::bytes;

/// Messages, each with its bytes as [`bytes`] reads them.
type Samples<M> = Vec<(M, &'static str)>;

pub fn tables() -> Vec<Table> {
    vec![
        Table::of(requests::samples()),
        Table::of(notices::samples()),
        Table::of(battleships::deals()),
        Table::of(battleships::moves()),
        Table::of(battleships::events()),
        Table::of(war::deals()),
        Table::of(war::moves()),
        Table::of(war::events()),
        Table::of(josephus::deals()),
        Table::of(josephus::moves()),
        Table::of(josephus::events()),
    ]
}

/// One type's samples, with the type erased so that a test can loop over them all.
pub struct Table {
    pub name: &'static str,
    pub kinds: u8,
    pub rows: Vec<Row>,
    /// Decodes a message, and encodes it again.
    pub recode: fn(&[u8]) -> Result<Vec<u8>, DecodeError>,
    /// Asks serde, since `decode` believes `KINDS`.
    has_variant: fn(u8) -> bool,
}

pub struct Row {
    pub golden: Vec<u8>,
    shown: String,
    encoded: Vec<u8>,
    decodes: bool,
}

impl Table {
    fn of<M: Message + Debug + PartialEq>(samples: Samples<M>) -> Self {
        let row = |(message, written): (M, &str)| Row {
            golden: bytes(written),
            shown: format!("{message:?}"),
            encoded: message.encode(),
            decodes: M::decode(&bytes(written)) == Ok(message),
        };
        Self {
            name: type_name::<M>(),
            kinds: M::KINDS,
            rows: samples.into_iter().map(row).collect(),
            recode: |bytes| M::decode(bytes).map(|message| message.encode()),
            has_variant: |kind| {
                let read = M::deserialize(U32Deserializer::<Error>::new(kind.into()));
                !read.is_err_and(|error| error.to_string().contains("variant index"))
            },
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
fn every_kind_has_a_sample() {
    for table in tables() {
        let sampled: BTreeSet<u8> = table.rows.iter().map(|row| row.golden[0]).collect();
        assert_eq!(sampled, (0..table.kinds).collect(), "{}", table.name);
    }
}

#[test]
fn kinds_counts_every_variant() {
    for Table { name, kinds, has_variant, .. } in tables() {
        assert!(has_variant(kinds - 1) && !has_variant(kinds), "{name}");
        assert!(kinds <= 251, "a kind of {name} would not fit in one byte");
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
