//! What happened while a player was away: an ending that they missed, and a table that lapsed.

use rusqlite::{Connection, Result};
use wardroom_protocol::MatchId;

use super::columns::{match_id, row_id};
use super::read;
use crate::records::{PlayerId, Unread};

pub fn set_missed(db: &Connection, player: PlayerId, id: Option<MatchId>) -> Result<()> {
    db.prepare_cached("UPDATE players SET missed = ?2 WHERE id = ?1 AND missed IS NOT ?2")?
        .execute((player.0, id.map(row_id)))
        .map(drop)
}

pub fn mark_seen(db: &Connection, player: PlayerId, id: MatchId) -> Result<()> {
    db.prepare_cached("UPDATE players SET missed = NULL WHERE id = ? AND missed = ?")?
        .execute((player.0, row_id(id)))
        .map(drop)
}

pub fn set_closed_table(db: &Connection, owner: PlayerId, id: MatchId) -> Result<()> {
    db.prepare_cached("UPDATE players SET closed_table = ?2 WHERE id = ?1")?
        .execute((owner.0, row_id(id)))
        .map(drop)
}

/// Reads both, and clears the lapsed table. The ending stays until it has been seen.
pub fn take(db: &Connection, player: PlayerId) -> Result<Unread> {
    let (missed, closed_table): (Option<i64>, Option<i64>) = db
        .prepare_cached("SELECT missed, closed_table FROM players WHERE id = ?")?
        .query_row([player.0], |row| row.try_into())?;
    if closed_table.is_some() {
        db.prepare_cached("UPDATE players SET closed_table = NULL WHERE id = ?")?
            .execute([player.0])?;
    }
    let missed = missed.map_or(Ok(None), |id| read::one(db, "results", match_id(id)))?;
    Ok(Unread {
        missed: missed.map(|saved| saved.info_for(player)),
        closed_table: closed_table.map(match_id),
    })
}
