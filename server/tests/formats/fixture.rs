//! Starts a server from a copy of a store that a release wrote.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use wardroom_server::{Config, Server};

fn path_of(format: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/format-{format}.db"))
}

/// Starts a server on a copy whose dates are moved to the present, so that nothing in it has aged.
/// `redate` does that for the dates that format 1 lacks.
pub fn open_a_copy(format: u32, redate: &str) -> (Server, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("server.db");
    fs::write(&path, fs::read(path_of(format)).unwrap()).unwrap();
    let sql = format!(
        "UPDATE running SET left_at = unixepoch() WHERE left_at IS NOT NULL;
         UPDATE results SET ended_at = unixepoch(); {redate}"
    );
    rusqlite::Connection::open(&path).unwrap().execute_batch(&sql).unwrap();
    (Server::start(Config::saving_to(path)).unwrap(), folder)
}
