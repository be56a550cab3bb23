//! Statements that read matches back.

use std::collections::BTreeMap;

use rusqlite::types::FromSqlError;
use rusqlite::{Connection, OptionalExtension, Result, Row};
use wardroom_games::referee::Salt;
use wardroom_protocol::{BySeat, MatchId, Outcome, PastMatch};

use super::columns::{match_id, row_id, seat, spec};
use super::tournaments;
use crate::limits;
use crate::records::{Answer, Fixture, Pairing, Person, PlayerId, SavedMatch};

/// Selects whole matches for [`saved_match`], from a table `chosen` that has a `match` column.
fn select(chosen: &str, rest: &str) -> String {
    format!(
        "SELECT m.*, r.winner, r.reason, ifnull(r.moves, live.moves) AS moves,
                ifnull(r.rated, 0) AS rated,
                (SELECT draft FROM drafts WHERE match = live.match AND seat = 1) AS first_draft,
                (SELECT draft FROM drafts WHERE match = live.match AND seat = 2) AS second_draft,
                max(0, unixepoch() - r.ended_at) AS seconds_ago,
                a.name AS first_name, a.guest AS first_guest,
                b.name AS second_name, b.guest AS second_guest
         FROM {chosen} AS chosen CROSS JOIN matches AS m ON m.id = chosen.match
         LEFT JOIN results AS r ON r.match = m.id
         LEFT JOIN running AS live ON live.match = m.id
         LEFT JOIN players AS a ON a.id = m.first
         LEFT JOIN players AS b ON b.id = m.second {rest}"
    )
}

fn fixture(row: &Row<'_>) -> Result<Option<Fixture>> {
    let Some(tournament) = row.get::<_, Option<i64>>("tournament")?.map(match_id) else {
        return Ok(None);
    };
    Ok(Some(Fixture {
        tournament,
        tie: row.get::<_, u16>("tie")?.into(),
        round: row.get("round")?,
    }))
}

fn saved_match(row: &Row<'_>) -> Result<SavedMatch> {
    let person = |id: &str, name: &str, guest: &str| -> Result<Option<Person>> {
        let Some(id) = row.get(id)? else { return Ok(None) };
        Ok(Some(Person { id: PlayerId(id), name: row.get(name)?, guest: row.get(guest)? }))
    };
    let pairing = Pairing {
        spec: spec(row)?,
        people: BySeat([
            person("first", "first_name", "first_guest")?,
            person("second", "second_name", "second_guest")?,
        ]),
        score: BySeat([row.get("first_score")?, row.get("second_score")?]),
        fixture: fixture(row)?,
    };
    let winner = row.get::<_, Option<u8>>("winner")?.map(seat).transpose()?;
    Ok(SavedMatch {
        id: match_id(row.get("id")?),
        pairing,
        salt: Salt(row.get("salt")?),
        deal: row.get("deal")?,
        moves: row.get("moves")?,
        outcome: row.get::<_, Option<String>>("reason")?.map(|reason| Outcome { winner, reason }),
        rated: row.get("rated")?,
        drafts: BySeat([row.get("first_draft")?, row.get("second_draft")?]),
        sealing: row.get_ref("sealing")?.as_str()?.parse().map_err(FromSqlError::other)?,
    })
}

/// Every running match that is not shelved, and how many journal lines belong to none of them.
pub fn running(db: &Connection) -> Result<(Vec<SavedMatch>, usize)> {
    let mut matches: BTreeMap<i64, (SavedMatch, String)> = db
        .prepare(&select("running", "WHERE chosen.left_at IS NULL"))?
        .query_map([], |row| {
            saved_match(row).map(|saved| (row_id(saved.id), (saved, String::new())))
        })?
        .collect::<Result<_>>()?;
    let mut dead_lines = 0;
    let mut journal = db.prepare("SELECT match, line FROM journal ORDER BY rowid")?;
    let mut lines = journal.query([])?;
    while let Some(row) = lines.next()? {
        match (matches.get_mut(&row.get(0)?), row.get_ref(1)?.as_str()?) {
            (Some((_, since_shelving)), "") => since_shelving.clear(),
            (Some((_, since_shelving)), line) => since_shelving.push_str(line),
            (None, _) => dead_lines += 1,
        }
    }
    let whole =
        |(saved, later): (SavedMatch, String)| SavedMatch { moves: saved.moves + &later, ..saved };
    Ok((matches.into_values().map(whole).collect(), dead_lines))
}

/// The match, if it is in `table`.
pub fn one(db: &Connection, table: &'static str, id: MatchId) -> Result<Option<SavedMatch>> {
    let mut statement = db.prepare_cached(&select(table, "WHERE chosen.match = ?"))?;
    statement.query_row([row_id(id)], saved_match).optional()
}

pub fn past(db: &Connection, player: PlayerId, game: &str) -> Result<Vec<SavedMatch>> {
    let rest = "WHERE chosen.player = ? AND m.game = ? ORDER BY chosen.match DESC LIMIT ?";
    let mut past: Vec<SavedMatch> = db
        .prepare_cached(&select("appearances", rest))?
        .query_map((player.0, game, wardroom_games::limits::MATCHES_STUDIED), saved_match)?
        .collect::<Result<_>>()?;
    past.reverse();
    Ok(past)
}

pub fn history(db: &Connection, player: PlayerId, page: u32) -> Result<Answer> {
    let rows = limits::PAGE_ROWS as i64;
    let rest = "WHERE chosen.player = ? ORDER BY chosen.match DESC LIMIT ? OFFSET ?";
    let mut matches: Vec<PastMatch> = db
        .prepare_cached(&select("appearances", rest))?
        .query_map((player.0, rows + 1, i64::from(page - 1) * rows), |row| {
            let SavedMatch { id, pairing, outcome, .. } = saved_match(row)?;
            Ok(PastMatch {
                info: pairing.info(id, pairing.seat_of(player)),
                outcome: outcome.ok_or(rusqlite::Error::QueryReturnedNoRows)?,
                seconds_ago: row.get::<_, i64>("seconds_ago")?.cast_unsigned(),
            })
        })?
        .collect::<Result<_>>()?;
    let more = matches.len() > limits::PAGE_ROWS;
    matches.truncate(limits::PAGE_ROWS);
    let tournaments = if page == 1 { tournaments::past(db, player)? } else { Vec::new() };
    Ok(Answer::History { page, more, matches, tournaments })
}

/// The highest number that any match, table or tournament has.
pub fn last_id(db: &Connection) -> Result<u64> {
    let sql = "SELECT max(ifnull((SELECT max(id) FROM matches), 0),
                          ifnull((SELECT max(id) FROM open_tables), 0),
                          ifnull((SELECT max(id) FROM tournaments), 0))";
    db.query_row(sql, [], |row| row.get(0)).map(i64::cast_unsigned)
}

pub fn unix_time(db: &Connection) -> Result<i64> {
    db.prepare_cached("SELECT unixepoch()")?.query_row([], |row| row.get(0))
}

/// Bytes in use, free pages not counted.
pub fn size_bytes(db: &Connection) -> Result<u64> {
    let pragma = |sql: &str| db.prepare_cached(sql)?.query_row([], |row| row.get::<_, i64>(0));
    let pages = pragma("PRAGMA page_count")? - pragma("PRAGMA freelist_count")?;
    Ok((pages * pragma("PRAGMA page_size")?).cast_unsigned())
}
