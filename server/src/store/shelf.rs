//! Shelved matches: running matches that everybody has left, which are kept only on disk.

use rusqlite::{Connection, Result};
use wardroom_protocol::{BySeat, MatchId};

use super::columns::{match_id, row_id};
use super::read;
use crate::records::{PlayerId, SavedMatch};

/// Limits the matches woken by one transaction, so that it does not delay moves for long.
const WOKEN_AT_ONCE: u32 = 100;

/// `players` are those who are still in the match.
pub fn shelve(
    db: &Connection,
    id: MatchId,
    moves: &str,
    left_at: i64,
    players: &[PlayerId],
) -> Result<()> {
    let id = row_id(id);
    db.prepare_cached("UPDATE running SET moves = ?, left_at = ? WHERE match = ?")?
        .execute((moves, left_at, id))?;
    db.prepare_cached("INSERT INTO journal VALUES (?, '')")?.execute([id])?;
    let mut mark = db.prepare_cached("REPLACE INTO shelved_seats (match, player) VALUES (?, ?)")?;
    players.iter().try_for_each(|player| mark.execute((id, player.0)).map(drop))
}

/// Takes a match off the shelf, if it is there.
pub fn wake(db: &Connection, id: MatchId) -> Result<Option<SavedMatch>> {
    let mut wake = db.prepare_cached(
        "UPDATE running SET left_at = NULL WHERE match = ? AND left_at IS NOT NULL",
    )?;
    if wake.execute([row_id(id)])? == 0 {
        return Ok(None);
    }
    unmark_players(db, row_id(id))?;
    let woken = read::one(db, "running", id)?;
    db.prepare_cached("UPDATE running SET is_restored = 0 WHERE match = ?")?
        .execute([row_id(id)])?;
    Ok(woken)
}

/// Takes all of a player's matches off the shelf.
pub fn wake_matches_of(db: &Connection, player: PlayerId) -> Result<Vec<SavedMatch>> {
    let ids = matches(db, "SELECT match FROM shelved_seats WHERE player = ?", [player.0])?;
    ids.into_iter().filter_map(|id| wake(db, id).transpose()).collect()
}

pub fn holds_seat(db: &Connection, player: PlayerId) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM shelved_seats WHERE player = ?")?.exists([player.0])
}

/// Some of the matches that were left at or before this time, and have no clock running.
pub fn left_by(db: &Connection, time: i64) -> Result<Vec<MatchId>> {
    let sql = "SELECT match FROM running WHERE due IS NULL AND left_at <= ? LIMIT ?";
    matches(db, sql, (time, WOKEN_AT_ONCE))
}

/// Some of the shelved matches in which a clock has run out.
pub fn due_by(db: &Connection, run_time: i64) -> Result<Vec<MatchId>> {
    let sql = "SELECT match FROM running INDEXED BY first_due WHERE due <= ? AND left_at IS NOT NULL LIMIT ?";
    matches(db, sql, (run_time, WOKEN_AT_ONCE))
}

fn matches(db: &Connection, sql: &str, values: impl rusqlite::Params) -> Result<Vec<MatchId>> {
    db.prepare_cached(sql)?.query_map(values, |row| row.get(0).map(match_id))?.collect()
}

pub fn earliest_left(db: &Connection) -> Result<Option<i64>> {
    db.prepare_cached("SELECT min(left_at) FROM running WHERE due IS NULL")?
        .query_row([], |row| row.get(0))
}

pub fn earliest_due(db: &Connection) -> Result<Option<i64>> {
    db.prepare_cached("SELECT min(due) FROM running")?.query_row([], |row| row.get(0))
}

pub fn set_due(
    db: &Connection,
    id: MatchId,
    BySeat([first, second]): BySeat<Option<i64>>,
) -> Result<()> {
    db.prepare_cached("UPDATE running SET first_due = ?, second_due = ?, due = ? WHERE match = ?")?
        .execute((first, second, first.into_iter().chain(second).min(), row_id(id)))
        .map(drop)
}

pub fn run_time(db: &Connection) -> Result<i64> {
    db.query_row("SELECT seconds FROM run_time", [], |row| row.get(0))
}

pub fn set_run_time(db: &Connection, seconds: i64) -> Result<()> {
    db.prepare_cached("UPDATE run_time SET seconds = ?")?.execute([seconds]).map(drop)
}

pub fn count(db: &Connection) -> Result<u32> {
    db.prepare_cached("SELECT count(left_at) FROM running")?.query_row([], |row| row.get(0))
}

fn unmark_players(db: &Connection, id: i64) -> Result<()> {
    db.prepare_cached(
        "DELETE FROM shelved_seats WHERE match = ?1 AND player IN (
             SELECT first FROM matches WHERE id = ?1 UNION ALL SELECT second FROM matches WHERE id = ?1)",
    )?
    .execute([id])
    .map(drop)
}
