//! Opening a file of format 1.

use std::fs;
use std::path::Path;

use rusqlite::Connection;

use super::*;
use crate::store::open::checkpoint_on_close;
use crate::{Config, Server};

const FIXTURE: &[u8] = include_bytes!("../../../tests/fixtures/format-1.db");

/// The format-1 fixture, as a server leaves it that is killed just after running `sql`.
fn killed_after(sql: &str) -> Folder {
    let folder = Folder::new();
    fs::write(folder.path(), FIXTURE).unwrap();
    let db = Connection::open(folder.path()).unwrap();
    checkpoint_on_close(&db, false).unwrap();
    db.execute_batch(sql).unwrap();
    folder
}

fn copy_in(folder: &Folder) -> PathBuf {
    folder.0.path().join("server.format-1.db")
}

fn number(path: &Path, sql: &str) -> u32 {
    Connection::open(path).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
}

#[test]
fn moves_left_in_the_wal_reach_both_the_new_format_and_the_copy() {
    let folder = killed_after("INSERT INTO journal VALUES (5, '1 last words')");
    assert!(fs::read(folder.path()).unwrap() == FIXTURE, "the move is only in the WAL");
    drop(folder.open());
    for (path, format) in [(folder.path(), 3), (copy_in(&folder), 1)] {
        assert_eq!(number(&path, "PRAGMA user_version"), format);
        assert_eq!(number(&path, "SELECT match FROM journal WHERE line = '1 last words'"), 5);
    }
}

#[test]
fn a_new_file_needs_no_copy() {
    let folder = Folder::new();
    drop(folder.open());
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 2, "the store and its lock");
}

#[test]
fn nothing_is_migrated_if_the_copy_cannot_be_made() {
    let folder = killed_after("");
    fs::create_dir(copy_in(&folder)).unwrap();
    let error = Store::open(Some(&folder.path()), u64::MAX).unwrap_err().to_string();
    assert!(error.contains(&format!("copied to {}", copy_in(&folder).display())), "{error}");
    assert!(!copy_in(&folder).with_extension("partial").exists());
    assert_eq!(number(&folder.path(), "PRAGMA user_version"), 1);
}

#[test]
fn a_file_that_is_refused_stays_in_its_old_format() {
    // The first fails the backfill, and the second the replay of running matches.
    for damage in ["UPDATE matches SET salt = x'00' WHERE id = 1", "UPDATE journal SET line = 'x'"]
    {
        let folder = killed_after(damage);
        let error = Server::start(Config::saving_to(folder.path())).unwrap_err().to_string();
        assert!(error.contains("is corrupt"), "{error}");
        assert!(fs::read(folder.path()).unwrap() == FIXTURE);
        assert_eq!(number(&folder.path(), "PRAGMA user_version"), 1);
    }
}

#[test]
fn only_the_matches_that_changed_a_rating_become_rated() {
    let folder = killed_after("");
    let mut store = folder.open();
    let rated = [1, 2, 3, 7]
        .map(|id| read_back(&mut store, id).unwrap().ruling.unwrap().is_rated_for(None));
    assert_eq!(rated, [true, false, false, false]);
}

#[test]
fn an_old_rating_has_aged_since_its_last_match() {
    let folder = killed_after("UPDATE results SET ended_at = unixepoch() - 100 * 86400");
    let answer =
        ask(&mut folder.open(), Query::Top { game: "battleships", of_bots: false, page: 1 });
    let Answer::Reply(Reply::Ranking(Ranking { players: standings, .. })) = answer else {
        panic!()
    };
    assert_eq!(rating_of(&standings[0]), Some((1662, 308)));
}

#[test]
fn a_new_name_is_checked_against_old_ones() {
    let folder = killed_after("");
    let claim = try_name(&mut folder.open(), name_query("B0b", 9, false, true));
    assert!(matches!(claim, NameClaim::Unfit(Unfit::Lookalike(name)) if name == "Bob"));
}

#[test]
fn old_names_that_would_now_be_refused_keep_working() {
    let names = ["\u{410}nn", "You", "\u{301}"];
    let insert = |name: &str| {
        let (folded, key) = (name.to_lowercase(), "09".repeat(32));
        format!("INSERT INTO players VALUES (NULL, '{name}', '{folded}', x'{key}', 0, NULL);")
    };
    let folder = killed_after(&names.map(insert).concat());
    let mut store = folder.open();
    for (name, key) in names.map(|name| (name, 9)).into_iter().chain([("Ann", 1)]) {
        assert_eq!(claim(&mut store, name, key, false).unwrap().name, name);
    }
}
