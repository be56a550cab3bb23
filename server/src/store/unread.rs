//! What waits for a player who is away: an ending that they missed, a table that lapsed, and the
//! finished matches that lack a fleet of theirs.

use rusqlite::{Connection, Result};
use wardroom_protocol::MatchId;

use super::columns::{match_id, row_id};
use super::{links, read};
use crate::records::{PlayerId, Unread};

/// Only the latest are kept.
pub fn add_missed(db: &Connection, player: PlayerId, id: MatchId) -> Result<()> {
    db.prepare_cached(
        "DELETE FROM unseen WHERE player = ?1 AND match IN (
             SELECT match FROM unseen WHERE player = ?1 ORDER BY match DESC LIMIT -1 OFFSET ?2)",
    )?
    .execute((player.0, crate::limits::WAITING_MATCHES as i64))?;
    db.prepare_cached("REPLACE INTO unseen VALUES (?, ?)")?
        .execute((player.0, row_id(id)))
        .map(drop)
}

pub fn mark_seen(db: &Connection, player: PlayerId, id: MatchId) -> Result<()> {
    db.prepare_cached("DELETE FROM unseen WHERE player = ? AND match = ?")?
        .execute((player.0, row_id(id)))
        .map(drop)
}

pub fn set_last_place(db: &Connection, player: PlayerId, id: Option<MatchId>) -> Result<()> {
    db.prepare_cached("UPDATE players SET last_place = ?2 WHERE id = ?1")?
        .execute((player.0, id.map(row_id)))
        .map(drop)
}

pub fn set_closed_table(db: &Connection, owner: PlayerId, id: MatchId) -> Result<()> {
    db.prepare_cached("UPDATE players SET closed_table = ?2 WHERE id = ?1")?
        .execute((owner.0, row_id(id)))
        .map(drop)
}

pub fn owe_fleet(db: &Connection, player: PlayerId, id: MatchId) -> Result<()> {
    db.prepare_cached("REPLACE INTO owed_fleets VALUES (?, ?)")?
        .execute((player.0, row_id(id)))
        .map(drop)
}

/// Returns `false` if it was not owed.
pub fn settle_fleet(db: &Connection, player: PlayerId, id: MatchId) -> Result<bool> {
    let mut delete = db.prepare_cached("DELETE FROM owed_fleets WHERE player = ? AND match = ?")?;
    Ok(delete.execute((player.0, row_id(id)))? > 0)
}

pub fn forget(db: &Connection, guest: PlayerId) -> Result<()> {
    db.prepare_cached("DELETE FROM owed_fleets WHERE player = ?")?.execute([guest.0]).map(drop)
}

/// Reads it all, and clears the lapsed table. The ending stays until it has been seen.
pub fn take(db: &Connection, player: PlayerId) -> Result<Unread> {
    let (last_place, closed_table): (Option<i64>, Option<i64>) = db
        .prepare_cached("SELECT last_place, closed_table FROM players WHERE id = ?")?
        .query_row([player.0], |row| row.try_into())?;
    if closed_table.is_some() {
        db.prepare_cached("UPDATE players SET closed_table = NULL WHERE id = ?")?
            .execute([player.0])?;
    }
    let missed = read::unseen_by(db, player)?.into_iter();
    Ok(Unread {
        missed: missed.filter_map(|saved| Some((saved.info_for(player), saved.ruling?))).collect(),
        last_place: last_place.map(match_id),
        is_silenced: super::sanctions::has(db, player, crate::records::Restriction::Silence)?,
        letters: super::letters::waiting(db, player)?,
        closed_table: closed_table.map(match_id),
        owed: read::owed_by(db, player)?,
        passed_keys: links::passed_keys(db, player)?,
    })
}
