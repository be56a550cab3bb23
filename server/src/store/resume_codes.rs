//! The hashes of guests' resume codes.

use rusqlite::{Connection, OptionalExtension, Result};

use crate::records::{CodeHash, PlayerId};

pub fn add(db: &Connection, guest: PlayerId, hash: CodeHash) -> Result<()> {
    db.prepare_cached("REPLACE INTO resume_codes VALUES (?, ?)")?
        .execute((hash.0, guest.0))
        .map(drop)
}

pub fn owner(db: &Connection, hash: CodeHash) -> Result<Option<PlayerId>> {
    db.prepare_cached("SELECT player FROM resume_codes WHERE hash = ?")?
        .query_row([hash.0], |row| row.get(0).map(PlayerId))
        .optional()
}

pub fn forget(db: &Connection, guest: PlayerId) -> Result<()> {
    db.prepare_cached("DELETE FROM resume_codes WHERE player = ?")?.execute([guest.0]).map(drop)
}
