//! The store that a transcript's server starts from.
//!
//! `serve` takes no seed, so a transcript cannot repeat a match that the server deals. It writes
//! the deal and the seats into a format-1 store instead, which every later release must open.

use std::fs;

use rusqlite::Connection;
use sha2::{Digest, Sha256};
use wardroom_protocol::SecretKey;

use super::transcript::{Action, Transcript};
use crate::harness::Home;

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../server/tests/fixtures/format-1.db");

/// Keeps the fixture's players, ratings and finished matches, at an age that reads the same on
/// any day, and drops its running matches.
const RESET: &str = "
    DELETE FROM matches WHERE id IN (SELECT match FROM running);
    DELETE FROM running;
    DELETE FROM journal;
    UPDATE players SET shelved = NULL;
    UPDATE results SET ended_at = unixepoch() - 3 * 3600;";

const START_NEW_MATCHES: &str = "
    INSERT INTO running
    SELECT id, NULL, '' FROM matches WHERE id NOT IN (SELECT match FROM results)";

/// The secret key in a caller's home folder.
pub fn secret_key(caller: &str) -> [u8; 32] {
    Sha256::digest(caller).into()
}

/// Writes `server.db`, in which each of the transcript's callers owns the player of that name.
pub fn write(home: &Home, transcript: &Transcript) {
    let path = home.path().join("server.db");
    fs::write(&path, fs::read(FIXTURE).unwrap()).unwrap();
    let store = Connection::open(path).unwrap();
    store.execute_batch(RESET).unwrap();
    let set_key = |name: &str, key: &[u8]| {
        store.execute("UPDATE players SET key = ?1 WHERE name = ?2", (key, name)).unwrap();
    };
    for action in transcript.actions() {
        match action {
            Action::Sql(statement) => store.execute_batch(statement).unwrap(),
            Action::Run { caller, .. } => {
                set_key(caller, &SecretKey::new(secret_key(caller)).public().0);
            }
            Action::Type { .. } => {}
        }
    }
    store.execute_batch(START_NEW_MATCHES).unwrap();
}
