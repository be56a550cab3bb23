//! Lines for somebody who is away.

use rusqlite::{Connection, Result};
use wardroom_protocol::ChatLine;

use crate::limits;
use crate::records::{Letter, PlayerId};

const KEPT_SECONDS: i64 = limits::SLOW_WAIT.as_secs().cast_signed();

/// Returns `false` if there is no room for it.
pub fn post(db: &Connection, from: PlayerId, to: PlayerId, text: &str) -> Result<bool> {
    delete_expired(db)?;
    let mut insert = db.prepare_cached(
        "INSERT INTO letters (sender, recipient, text, sent_at) SELECT ?1, ?2, ?3, unixepoch()
         WHERE (SELECT count(*) < ?4 AND total(sender = ?1) < ?5 FROM letters WHERE recipient = ?2)",
    )?;
    Ok(insert.execute((from.0, to.0, text, limits::LETTERS, limits::LETTERS_FROM_ONE))? > 0)
}

pub fn waiting(db: &Connection, to: PlayerId) -> Result<Vec<Letter>> {
    db.prepare_cached(
        "SELECT l.id, name, text FROM letters AS l INDEXED BY letters_to
         CROSS JOIN players AS p ON p.id = sender
         WHERE recipient = ? AND sent_at > unixepoch() - ? ORDER BY l.id",
    )?
    .query_map((to.0, KEPT_SECONDS), |row| {
        Ok(Letter { number: row.get(0)?, line: ChatLine { from: row.get(1)?, text: row.get(2)? } })
    })?
    .collect()
}

pub fn delete_delivered(db: &Connection, to: PlayerId, last: i64) -> Result<()> {
    let mut delete = db.prepare_cached("DELETE FROM letters WHERE recipient = ? AND id <= ?")?;
    delete.execute((to.0, last)).map(drop)
}

pub fn delete_expired(db: &Connection) -> Result<()> {
    let mut delete = db.prepare_cached("DELETE FROM letters WHERE sent_at <= unixepoch() - ?")?;
    delete.execute([KEPT_SECONDS]).map(drop)
}
