//! What the operator has set, and the list of members.

use rusqlite::{Connection, Result};
use wardroom_protocol::{Member, Members, PublicKey};

use crate::limits;

pub fn admit(db: &Connection, key: PublicKey, until: i64) -> Result<()> {
    db.execute("DELETE FROM operators WHERE until < unixepoch()", [])?;
    db.execute("REPLACE INTO operators VALUES (?, ?)", (key.0, until)).map(drop)
}

pub fn admitted(db: &Connection) -> Result<Vec<(PublicKey, i64)>> {
    db.prepare_cached("SELECT key, until FROM operators")?
        .query_map([], |row| Ok((PublicKey(row.get(0)?), row.get(1)?)))?
        .collect()
}

pub fn set_motd(db: &Connection, text: Option<&str>) -> Result<()> {
    db.execute("UPDATE motd SET text = ?", [text]).map(drop)
}

pub fn motd(db: &Connection) -> Result<Option<String>> {
    db.query_row("SELECT text FROM motd", [], |row| row.get(0))
}

pub fn members(db: &Connection, page: u32) -> Result<Members> {
    let rows = limits::PAGE_PEOPLE;
    let mut members: Vec<Member> = db
        .prepare_cached(
            "SELECT name, (SELECT ifnull(max(nth), 0) FROM appearances WHERE player = p.id),
                    EXISTS (SELECT 1 FROM sanctions WHERE kind = 'ban' AND player = p.id),
                    EXISTS (SELECT 1 FROM sanctions WHERE kind = 'silence' AND player = p.id)
             FROM players AS p WHERE folded IS NOT NULL ORDER BY folded LIMIT ? OFFSET ?",
        )?
        .query_map((rows as i64 + 1, i64::from(page - 1) * rows as i64), |row| {
            let (name, matches, banned, silenced) = row.try_into()?;
            Ok(Member { name, matches, banned, silenced })
        })?
        .collect::<Result<_>>()?;
    let more = members.len() > rows;
    members.truncate(rows);
    Ok(Members { page, more, members })
}
