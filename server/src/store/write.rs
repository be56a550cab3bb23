//! Saves each record, and writes the rows of a match from its start to its end.

use rusqlite::{Connection, Result, params};
use wardroom_protocol::{MatchId, Ruling, Seat};

use super::columns::{row_id, seat_number};
use super::{
    chat, links, names, places, read, resume_codes, sanctions, shelf, standings, stats, tables,
    tournaments, unread,
};
use crate::records::{PlayerId, Record, SavedMatch};

pub fn records(db: &Connection, records: &[Record]) -> Result<()> {
    let mut journal = db.prepare_cached("INSERT INTO journal VALUES (?, ?)")?;
    for record in records {
        match record {
            Record::Moved { id, line } => drop(journal.execute((row_id(*id), line))?),
            Record::TableOpened(table) => tables::open(db, table)?,
            Record::TableClosed(id) => tables::close(db, *id)?,
            Record::TableLapsed { id, owner } => {
                tables::close(db, *id)?;
                unread::set_closed_table(db, *owner, *id)?;
            }
            Record::TableKept { id, until } => tables::keep(db, *id, *until)?,
            Record::Forgotten(former) => super::names::forget(db, former)?,
            Record::Operator(key, until) => super::operator::admit(db, *key, *until)?,
            Record::Motd(text) => super::operator::set_motd(db, text.as_deref())?,
            Record::TableMoved { from, to } => chat::move_to(db, *from, *to)?,
            Record::Placed(player, place) => places::set(db, *player, *place)?,
            Record::Said(id, line) => chat::add(db, *id, line)?,
            Record::Entered(player, id) => unread::set_last_place(db, *player, *id)?,
            Record::Due(id, due) => shelf::set_due(db, *id, *due)?,
            Record::Ran(seconds) => shelf::set_run_time(db, *seconds)?,
            Record::Delivered(player, last) => {
                super::letters::delete_delivered(db, *player, *last)?
            }
            Record::Started(saved) => start(db, saved)?,
            Record::Drafted { id, seat, draft } => set_draft(db, *id, *seat, draft)?,
            Record::Finished { id, ruling, moves, unseen_by, owed_by } => {
                finish(db, *id, *ruling, moves)?;
                count(db, *id, *ruling, unseen_by)?;
                owed_by.iter().try_for_each(|&player| unread::owe_fleet(db, player, *id))?;
            }
            Record::Amended { id, by, lines, ruling, unseen_by } => {
                if unread::settle_fleet(db, *by, *id)? {
                    amend(db, *id, lines, *ruling)?;
                    ruling.map_or(Ok(()), |ruling| count(db, *id, ruling, unseen_by))?;
                }
            }
            Record::Shelved { id, moves, left_at, players } => {
                shelf::shelve(db, *id, moves, *left_at, players)?
            }
            Record::LinkOffered { player, hash, expires_at } => {
                links::offer(db, *player, *hash, *expires_at)?;
            }
            Record::Released(player) => names::release(db, *player)?,
            Record::ResumeCode(guest, hash) => resume_codes::add(db, *guest, *hash)?,
            Record::KeysPassed(player, locked) => links::pass_keys(db, *player, locked)?,
            Record::Restricted(player, kind) => sanctions::add(db, *player, *kind)?,
            Record::Unrestricted(player, kind) => sanctions::lift(db, *player, *kind)?,
            Record::Tournament(header) => tournaments::save_header(db, header)?,
            Record::Entrants(id, entrants) => tournaments::save_entrants(db, *id, entrants)?,
            Record::Matchups(id, matchups) => tournaments::save_matchups(db, *id, matchups)?,
            Record::Placings(id, placings) => tournaments::save_placings(db, *id, placings)?,
        }
    }
    Ok(())
}

fn start(db: &Connection, saved: &SavedMatch) -> Result<()> {
    let SavedMatch { id, pairing, salt, deal, .. } = saved;
    let player = |seat: Seat| pairing.people[seat].as_ref().map(|person| person.id.0);
    db.prepare_cached(
        "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, unixepoch(), ?, ?, ?, ?, ?, ?, ?)",
    )?
    .execute(params![
        row_id(*id),
        pairing.spec.game,
        pairing.spec.options.join(" "),
        player(Seat::First),
        player(Seat::Second),
        pairing.score[Seat::First],
        pairing.score[Seat::Second],
        salt.0,
        deal,
        pairing.tournament().map(super::columns::tournament_row),
        pairing.matchup.map(|matchup| matchup.index as i64),
        pairing.matchup.map(|matchup| matchup.fixture.round),
        <&str>::from(saved.sealing),
        pairing.matchup.and_then(|matchup| matchup.fixture.final_round),
        pairing.spared.map(seat_number),
        pairing.partner,
    ])?;
    db.prepare_cached("INSERT INTO running (match, moves) VALUES (?, '')")?
        .execute([row_id(*id)])?;
    tables::remove(db, *id)
}

fn set_draft(db: &Connection, id: MatchId, seat: Seat, draft: &str) -> Result<()> {
    db.prepare_cached("REPLACE INTO drafts SELECT match, ?2, ?3 FROM running WHERE match = ?1")?
        .execute((row_id(id), seat_number(seat), draft))
        .map(drop)
}

fn finish(
    db: &Connection,
    id: MatchId,
    Ruling { outcome, scoring, .. }: Ruling,
    moves: &str,
) -> Result<()> {
    let row = row_id(id);
    db.prepare_cached("INSERT INTO results VALUES (?, ?, ?, unixepoch(), ?, ?, ?)")?.execute((
        row,
        outcome.winner().map(seat_number),
        outcome.reason.as_str(),
        moves,
        outcome.result.name(),
        <&str>::from(scoring),
    ))?;
    db.prepare_cached("DELETE FROM running WHERE match = ?")?.execute([row])?;
    db.prepare_cached("DELETE FROM drafts WHERE match = ?")?.execute([row])?;
    db.prepare_cached(
        "INSERT INTO appearances (player, match, nth, nth_public)
         SELECT p.id, m.id, (SELECT ifnull(max(nth), 0) + 1 FROM appearances WHERE player = p.id),
                iif(instr(options, 'private=on') OR partner IS NOT NULL, NULL,
                    (SELECT ifnull(max(nth_public), 0) + 1 FROM appearances WHERE player = p.id))
         FROM matches AS m CROSS JOIN players AS p ON p.id IN (first, second) WHERE m.id = ?",
    )?
    .execute([row])
    .map(drop)
}

fn amend(db: &Connection, id: MatchId, lines: &str, ruling: Option<Ruling>) -> Result<()> {
    db.prepare_cached("UPDATE results SET moves = moves || ? WHERE match = ?")?
        .execute((lines, row_id(id)))?;
    let Some(Ruling { outcome, scoring, .. }) = ruling else { return Ok(()) };
    db.prepare_cached(
        "UPDATE results SET winner = ?, reason = ?, result = ?, scoring = ? WHERE match = ?",
    )?
    .execute((
        outcome.winner().map(seat_number),
        outcome.reason.as_str(),
        outcome.result.name(),
        <&str>::from(scoring),
        row_id(id),
    ))
    .map(drop)
}

/// Adds a saved result to the records that it counts in, and keeps it for those yet to see it.
fn count(db: &Connection, id: MatchId, ruling: Ruling, unseen_by: &[PlayerId]) -> Result<()> {
    let saved = read::one(db, "results", id)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
    standings::count(db, &saved, ruling)?;
    standings::rate(db, &saved, ruling, read::unix_time(db)?)?;
    stats::add(db, &saved, ruling)?;
    unseen_by.iter().try_for_each(|&player| unread::add_missed(db, player, id))
}

pub fn sweep_journal(db: &Connection) -> Result<()> {
    db.execute_batch(
        "DELETE FROM journal WHERE match NOT IN (SELECT match FROM running WHERE left_at IS NULL)",
    )
}
