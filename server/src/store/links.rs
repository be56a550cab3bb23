//! Link codes, and the further keys that they have let use a name.

use rusqlite::{Connection, OptionalExtension, Result};
use wardroom_protocol::PublicKey;

use super::columns::person;
use crate::limits::LINKED_KEYS;
use crate::records::{CodeHash, Person, PlayerId};

pub fn offer(db: &Connection, player: PlayerId, hash: CodeHash, expires_at: i64) -> Result<()> {
    db.prepare_cached("REPLACE INTO link_codes VALUES (?, ?, ?)")?
        .execute((player.0, hash.0, expires_at))
        .map(drop)
}

/// Deletes a code, and returns whose it was if it had not expired.
pub fn use_code(db: &Connection, hash: CodeHash, now: i64) -> Result<Option<Person>> {
    delete_expired(db, now)?;
    let owner = db
        .prepare_cached(
            "SELECT id, name, guest FROM link_codes CROSS JOIN players ON id = player
             WHERE hash = ? AND folded IS NOT NULL",
        )?
        .query_row([hash.0], person)
        .optional()?;
    db.prepare_cached("DELETE FROM link_codes WHERE hash = ?")?.execute([hash.0])?;
    Ok(owner)
}

pub fn delete_expired(db: &Connection, now: i64) -> Result<()> {
    db.prepare_cached("DELETE FROM link_codes WHERE expires_at <= ?")?.execute([now]).map(drop)
}

/// Makes `key` the player's newest link, unless it is their first key, which needs none.
pub fn add_key(db: &Connection, player: PlayerId, key: PublicKey) -> Result<()> {
    db.prepare_cached(
        "REPLACE INTO linked_keys (player, key)
         SELECT id, ?2 FROM players WHERE id = ?1 AND key != ?2",
    )?
    .execute((player.0, key.0))?;
    db.prepare_cached(
        "DELETE FROM linked_keys WHERE id IN (
             SELECT id FROM linked_keys WHERE player = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
    )?
    .execute((player.0, LINKED_KEYS))
    .map(drop)
}

pub fn pass_keys(db: &Connection, player: PlayerId, locked: &[u8]) -> Result<()> {
    db.prepare_cached("INSERT INTO passed_keys VALUES (NULL, ?, ?)")?
        .execute((player.0, locked))?;
    db.prepare_cached(
        "DELETE FROM passed_keys WHERE id IN (
             SELECT id FROM passed_keys WHERE player = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
    )?
    .execute((player.0, LINKED_KEYS))
    .map(drop)
}

/// Latest first.
pub fn passed_keys(db: &Connection, player: PlayerId) -> Result<Vec<Vec<u8>>> {
    db.prepare_cached("SELECT locked FROM passed_keys WHERE player = ? ORDER BY id DESC")?
        .query_map([player.0], |row| row.get(0))?
        .collect()
}

pub fn has_key(db: &Connection, player: PlayerId, key: PublicKey) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM linked_keys WHERE player = ? AND key = ?")?
        .exists((player.0, key.0))
}

pub fn forget(db: &Connection, player: PlayerId) -> Result<()> {
    db.prepare_cached("DELETE FROM link_codes WHERE player = ?")?.execute([player.0])?;
    db.prepare_cached("DELETE FROM linked_keys WHERE player = ?")?.execute([player.0]).map(drop)
}
