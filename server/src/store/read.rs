//! Statements that read matches back.

use std::collections::BTreeMap;

use rusqlite::{Connection, OptionalExtension, Result, Row};
use wardroom_games::referee::Salt;
use wardroom_protocol::{
    BySeat, Fixture, History, MatchId, MatchResult, Outcome, PastMatch, Reason, Ruling, Seat,
};

use super::columns::{damaged, match_id, row_id, seat, spec, tournament_id, word};
use super::tournaments;
use crate::limits;
use crate::records::{MatchupRef, Pairing, Person, PlayerId, SavedMatch};

/// Selects whole matches for [`saved_match`], from a table `chosen` that has a `match` column.
fn select(chosen: &str, rest: &str) -> String {
    format!(
        "SELECT m.*, r.winner, r.reason, r.result, r.scoring, ifnull(r.moves, live.moves) AS moves,
                ifnull(live.is_restored, FALSE) AS is_restored, live.first_due, live.second_due,
                (SELECT draft FROM drafts WHERE match = live.match AND seat = 1) AS first_draft,
                (SELECT draft FROM drafts WHERE match = live.match AND seat = 2) AS second_draft,
                max(0, unixepoch() - r.ended_at) AS seconds_ago,
                (SELECT best_of FROM tournaments WHERE id = m.tournament) AS best_of,
                a.name AS first_name, a.guest AS first_guest,
                b.name AS second_name, b.guest AS second_guest
         FROM {chosen} AS chosen CROSS JOIN matches AS m ON m.id = chosen.match
         LEFT JOIN results AS r ON r.match = m.id
         LEFT JOIN running AS live ON live.match = m.id
         LEFT JOIN players AS a ON a.id = m.first
         LEFT JOIN players AS b ON b.id = m.second {rest}"
    )
}

fn matchup(row: &Row<'_>) -> Result<Option<MatchupRef>> {
    let Some(tournament) = row.get::<_, Option<i64>>("tournament")?.map(tournament_id) else {
        return Ok(None);
    };
    let fixture = Fixture {
        tournament,
        round: row.get("round")?,
        final_round: row.get("final_round")?,
        best_of: row.get::<_, Option<u8>>("best_of")?.unwrap_or(1),
    };
    Ok(Some(MatchupRef { fixture, index: row.get::<_, u16>("tie")?.into() }))
}

/// A match, with its ruling if it has finished.
fn saved_match(row: &Row<'_>) -> Result<SavedMatch> {
    let ruling = row.get::<_, Option<String>>("result")?.map(|name| ruling(row, &name));
    Ok(SavedMatch { ruling: ruling.transpose()?, ..unruled_match(row)? })
}

fn ruling(row: &Row<'_>, result: &str) -> Result<Ruling> {
    let possible = [MatchResult::Drawn, MatchResult::BothLost, MatchResult::Void];
    let mut possible = possible.into_iter().chain(seat_in(row, "winner")?.map(MatchResult::Won));
    let result = possible.find(|it| it.name() == result).ok_or_else(damaged)?;
    Ok(Ruling {
        outcome: Outcome { result, reason: word(row, "reason")? },
        scoring: word(row, "scoring")?,
        spared: seat_in(row, "spared")?,
    })
}

fn seat_in(row: &Row<'_>, column: &str) -> Result<Option<Seat>> {
    row.get::<_, Option<u8>>(column)?.map(seat).transpose()
}

/// For a migration: a finished match that has only a winner and a reason, and their outcome.
pub fn before_ruling(db: &Connection, id: MatchId) -> Result<Option<(SavedMatch, Outcome)>> {
    let read = |row: &Row<'_>| {
        Ok((unruled_match(row)?, word::<Reason>(row, "reason")?.outcome(seat_in(row, "winner")?)))
    };
    db.prepare_cached(&select("results", "WHERE chosen.match = ?"))?
        .query_row([row_id(id)], read)
        .optional()
}

fn unruled_match(row: &Row<'_>) -> Result<SavedMatch> {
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
        matchup: matchup(row)?,
        spared: seat_in(row, "spared")?,
        partner: row.get("partner")?,
    };
    Ok(SavedMatch {
        id: match_id(row.get("id")?),
        pairing,
        salt: Salt(row.get("salt")?),
        deal: row.get("deal")?,
        moves: row.get("moves")?,
        ruling: None,
        drafts: BySeat([row.get("first_draft")?, row.get("second_draft")?]),
        sealing: word(row, "sealing")?,
        is_restored: row.get("is_restored")?,
        due: BySeat([row.get("first_due")?, row.get("second_due")?]),
    })
}

/// Every running match that is not shelved, and how many journal lines belong to none of them.
pub fn running(db: &Connection) -> Result<(Vec<SavedMatch>, usize)> {
    let mut matches: BTreeMap<i64, (SavedMatch, String)> = db
        .prepare_cached(&select("running", "WHERE chosen.left_at IS NULL"))?
        .query_map([], |row| {
            saved_match(row).map(|saved| (row_id(saved.id), (saved, String::new())))
        })?
        .collect::<Result<_>>()?;
    let mut dead_lines = 0;
    let mut journal = db.prepare_cached("SELECT match, line FROM journal ORDER BY rowid")?;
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

/// The finished matches that wait for a fleet of the player's. Those that are unconfirmed come
/// first, and then the latest.
pub fn owed_by(db: &Connection, player: PlayerId) -> Result<Vec<SavedMatch>> {
    let rest =
        "WHERE chosen.player = ? ORDER BY r.scoring != 'unconfirmed', chosen.match DESC LIMIT ?";
    db.prepare_cached(&select("owed_fleets", rest))?
        .query_map((player.0, limits::OWED_FLEETS), saved_match)?
        .collect()
}

/// The latest to end comes first.
pub fn unseen_by(db: &Connection, player: PlayerId) -> Result<Vec<SavedMatch>> {
    let rest = "WHERE chosen.player = ? ORDER BY r.ended_at DESC, chosen.match DESC";
    db.prepare_cached(&select("unseen", rest))?.query_map([player.0], saved_match)?.collect()
}

pub fn history(db: &Connection, player: PlayerId, page: u32) -> Result<History> {
    history_by(db, player, page, "nth")
}

/// What anybody may see of a member's.
pub fn public_history(db: &Connection, member: Person, page: u32) -> Result<History> {
    Ok(History { of: Some(member.name), ..history_by(db, member.id, page, "nth_public")? })
}

/// `nth` is the column of `appearances` that numbers the matches.
fn history_by(db: &Connection, player: PlayerId, page: u32, nth: &str) -> Result<History> {
    let rows = limits::PAGE_ROWS as i64;
    let rest = &format!(
        "WHERE chosen.player = ?1 AND {nth} <= (SELECT max({nth}) FROM appearances WHERE player = ?1) - ?3
         ORDER BY {nth} DESC LIMIT ?2"
    );
    let mut matches: Vec<PastMatch> = db
        .prepare_cached(&select("appearances", rest))?
        .query_map((player.0, rows + 1, i64::from(page - 1) * rows), |row| {
            let saved = saved_match(row)?;
            Ok(PastMatch {
                info: saved.info_for(player),
                ruling: saved.ruling.ok_or(rusqlite::Error::QueryReturnedNoRows)?,
                seconds_ago: row.get::<_, i64>("seconds_ago")?.cast_unsigned(),
            })
        })?
        .collect::<Result<_>>()?;
    let has_more = matches.len() > limits::PAGE_ROWS;
    matches.truncate(limits::PAGE_ROWS);
    let tournaments = if page == 1 { tournaments::past(db, player)? } else { Vec::new() };
    Ok(History { of: None, page, has_more, matches, tournaments })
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
