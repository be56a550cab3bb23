//! Shelved matches: running matches that everybody has left, which are kept only on disk.

use rusqlite::{Connection, Result};
use wardroom_protocol::MatchId;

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
    let mut mark = db.prepare_cached("UPDATE players SET shelved = ? WHERE id = ?")?;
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

/// Takes a player's running match off the shelf, if it is there.
pub fn wake_match_of(db: &Connection, player: PlayerId) -> Result<Option<SavedMatch>> {
    let mut statement = db.prepare_cached("SELECT shelved FROM players WHERE id = ?")?;
    let id: Option<i64> = statement.query_row([player.0], |row| row.get(0))?;
    id.map_or(Ok(None), |id| wake(db, match_id(id)))
}

pub fn holds_seat(db: &Connection, player: PlayerId) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM players WHERE id = ? AND shelved IS NOT NULL")?
        .exists([player.0])
}

/// Some of the matches that were left at or before this time.
pub fn left_by(db: &Connection, time: i64) -> Result<Vec<MatchId>> {
    db.prepare_cached("SELECT match FROM running WHERE left_at <= ? LIMIT ?")?
        .query_map((time, WOKEN_AT_ONCE), |row| row.get(0).map(match_id))?
        .collect()
}

pub fn earliest_left(db: &Connection) -> Result<Option<i64>> {
    db.prepare_cached("SELECT min(left_at) FROM running")?.query_row([], |row| row.get(0))
}

pub fn count(db: &Connection) -> Result<u32> {
    db.prepare_cached("SELECT count(left_at) FROM running")?.query_row([], |row| row.get(0))
}

fn unmark_players(db: &Connection, id: i64) -> Result<()> {
    db.prepare_cached(
        "UPDATE players SET shelved = NULL WHERE shelved = ?1 AND id IN (
             SELECT first FROM matches WHERE id = ?1 UNION ALL SELECT second FROM matches WHERE id = ?1)",
    )?
    .execute([id])
    .map(drop)
}
