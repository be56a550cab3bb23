//! Open tables, whose owners are waiting for an opponent.

use rusqlite::{Connection, Result};
use wardroom_protocol::MatchId;

use super::columns::{match_id, person, row_id, seat, seat_number, spec};
use super::{chat, places};
use crate::records::{Person, PlayerId, SavedTable};

pub fn open(db: &Connection, table: &SavedTable) -> Result<()> {
    let SavedTable { id, owner, seat, spec, code, invitee, kept_until } = table;
    let (id, seat, options) = (row_id(*id), seat_number(*seat), spec.options.join(" "));
    db.prepare_cached("REPLACE INTO open_tables VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?
        .execute((
            id,
            owner.id.0,
            seat,
            &spec.game,
            options,
            code,
            invitee.as_ref().map(|it| it.id.0),
            kept_until,
        ))
        .map(drop)
}

pub fn keep(db: &Connection, id: MatchId, until: i64) -> Result<()> {
    let mut update = db.prepare_cached("UPDATE open_tables SET kept_until = ? WHERE id = ?")?;
    update.execute((until, row_id(id))).map(drop)
}

/// Removes an open table, and leaves its chat to the match that has taken its number.
pub fn remove(db: &Connection, id: MatchId) -> Result<()> {
    db.prepare_cached("DELETE FROM open_tables WHERE id = ?")?.execute([row_id(id)]).map(drop)
}

/// Forgets an open or finished table, with its chat and any places at it.
pub fn close(db: &Connection, id: MatchId) -> Result<()> {
    remove(db, id)?;
    places::delete_at(db, id)?;
    chat::delete_at(db, id)
}

pub fn close_owned_by(db: &Connection, owner: PlayerId) -> Result<()> {
    let owned: Vec<MatchId> = db
        .prepare_cached("SELECT id FROM open_tables WHERE owner = ?")?
        .query_map([owner.0], |row| row.get(0).map(match_id))?
        .collect::<Result<_>>()?;
    owned.into_iter().try_for_each(|id| close(db, id))
}

pub fn all(db: &Connection) -> Result<Vec<SavedTable>> {
    db.prepare_cached(
        "SELECT p.id, p.name, p.guest, t.id AS number, seat, game, options, code, invitee, kept_until,
                (SELECT name FROM players WHERE id = invitee) AS invitee_name
         FROM open_tables AS t CROSS JOIN players AS p ON p.id = owner ORDER BY t.id",
    )?
    .query_map([], |row| {
        Ok(SavedTable {
            id: match_id(row.get("number")?),
            owner: person(row)?,
            seat: seat(row.get("seat")?)?,
            spec: spec(row)?,
            code: row.get("code")?, kept_until: row.get("kept_until")?,
            invitee: (row.get::<_, Option<i64>>("invitee")?.zip(row.get("invitee_name")?))
                .map(|(id, name)| Person { id: PlayerId(id), name, guest: false }),
        })
    })?
    .collect()
}
