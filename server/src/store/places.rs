//! Who is watching a match, or is still at the table of one that has finished.
//!
//! `since` is a Unix time. A place at a match that finished before it is stale.

use rusqlite::{Connection, Result};
use wardroom_protocol::MatchId;

use super::columns::{match_id, person, row_id};
use super::read;
use crate::records::{Person, PlayerId, SavedMatch, SavedPlace};

/// The condition on a row of `places` that is not stale, given `since`.
const IS_CURRENT: &str = "(
    EXISTS (SELECT 1 FROM results WHERE match = places.match AND ended_at >= ?)
    OR wants_rematch IS NULL AND EXISTS (SELECT 1 FROM running WHERE match = places.match))";

pub fn set(db: &Connection, player: PlayerId, place: Option<SavedPlace>) -> Result<()> {
    let (id, wants_rematch) = match place {
        Some(SavedPlace::Finished { id, wants_rematch }) => (id, Some(wants_rematch)),
        Some(SavedPlace::Watching(id)) => (id, None),
        None => {
            let mut delete = db.prepare_cached("DELETE FROM places WHERE player = ?")?;
            return delete.execute([player.0]).map(drop);
        }
    };
    db.prepare_cached("REPLACE INTO places VALUES (?, ?, ?)")?
        .execute((player.0, row_id(id), wants_rematch))
        .map(drop)
}

pub fn current(db: &Connection, since: i64) -> Result<Vec<(Person, SavedPlace)>> {
    db.prepare_cached(&format!(
        "SELECT id, name, guest, match, wants_rematch FROM places CROSS JOIN players ON id = player
         WHERE folded IS NOT NULL AND {IS_CURRENT} ORDER BY player"
    ))?
    .query_map([since], |row| {
        let id = match_id(row.get("match")?);
        let place = match row.get("wants_rematch")? {
            Some(wants_rematch) => SavedPlace::Finished { id, wants_rematch },
            None => SavedPlace::Watching(id),
        };
        Ok((person(row)?, place))
    })?
    .collect()
}

/// The finished matches that the current places are at.
pub fn finished_matches(db: &Connection, since: i64) -> Result<Vec<SavedMatch>> {
    db.prepare_cached(&format!(
        "SELECT DISTINCT match FROM places WHERE {IS_CURRENT} ORDER BY match"
    ))?
    .query_map([since], |row| read::one(db, "results", match_id(row.get(0)?)))?
    .filter_map(Result::transpose)
    .collect()
}

pub fn delete_stale(db: &Connection, since: i64) -> Result<()> {
    db.execute(&format!("DELETE FROM places WHERE NOT {IS_CURRENT}"), [since]).map(drop)
}

pub fn delete_at(db: &Connection, id: MatchId) -> Result<()> {
    db.prepare_cached("DELETE FROM places WHERE match = ?")?.execute([row_id(id)]).map(drop)
}
