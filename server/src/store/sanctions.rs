//! Bans and silences.

use rusqlite::{Connection, Result};
use wardroom_protocol::PublicKey;

use crate::limits::SANCTIONS_LISTED;
use crate::records::{PlayerId, Restriction};

fn kind(restriction: Restriction) -> &'static str {
    match restriction {
        Restriction::Ban => "ban",
        Restriction::Silence => "silence",
    }
}

pub fn add(db: &Connection, player: PlayerId, restriction: Restriction) -> Result<()> {
    db.prepare_cached("INSERT OR IGNORE INTO sanctions VALUES (NULL, ?, ?)")?
        .execute((kind(restriction), player.0))
        .map(drop)
}

pub fn lift(db: &Connection, player: PlayerId, restriction: Restriction) -> Result<()> {
    db.prepare_cached("DELETE FROM sanctions WHERE kind = ? AND player = ?")?
        .execute((kind(restriction), player.0))
        .map(drop)
}

pub fn has(db: &Connection, player: PlayerId, restriction: Restriction) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM sanctions WHERE kind = ? AND player = ?")?
        .exists((kind(restriction), player.0))
}

pub fn is_banned(db: &Connection, player: PlayerId) -> Result<bool> {
    has(db, player, Restriction::Ban)
}

/// Whether `key` is the first key of a name under this restriction, or is linked to one.
pub fn covers_key(db: &Connection, key: PublicKey, restriction: Restriction) -> Result<bool> {
    db.prepare_cached(
        "SELECT 1 FROM sanctions WHERE kind = ?2 AND player IN (
             SELECT id FROM players WHERE key = ?1 UNION ALL SELECT player FROM linked_keys WHERE key = ?1)",
    )?
    .exists((key.0, kind(restriction)))
}

pub fn silenced(db: &Connection) -> Result<Vec<PlayerId>> {
    db.prepare_cached("SELECT player FROM sanctions WHERE kind = 'silence'")?
        .query_map([], |row| row.get(0).map(PlayerId))?
        .collect()
}

/// Newest first.
pub fn latest_names(db: &Connection, restriction: Restriction) -> Result<Vec<String>> {
    db.prepare_cached(
        "SELECT name FROM sanctions CROSS JOIN players ON players.id = player
         WHERE kind = ? ORDER BY sanctions.id DESC LIMIT ?",
    )?
    .query_map((kind(restriction), SANCTIONS_LISTED), |row| row.get(0))?
    .collect()
}
