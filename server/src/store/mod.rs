//! SQLite: players, tables, moves and results.

pub mod backup;
mod chat;
mod columns;
mod error;
mod letters;
mod links;
mod lookalikes;
mod migrate;
mod names;
mod open;
mod operator;
mod places;
mod rating;
mod read;
pub mod results;
mod resume_codes;
mod sanctions;
mod scoresheets;
mod shelf;
mod standings;
mod stats;
mod tables;
#[cfg(test)]
mod tests;
mod tournaments;
mod unread;
mod write;

use std::fs::File;
use std::path::PathBuf;

pub use error::StoreError;
use rusqlite::Connection;
use wardroom_games::catalog::Scoresheet;
use wardroom_protocol::Reply;

use crate::limits::FINISHED_TABLE_AGE;
use crate::records::{
    Answer, NameClaim, Query, Receipt, Record, Recovery, Restriction, SavedMatch, Summary, Work,
};

/// Sweeping reads the whole journal, so it waits until this many lines are dead.
const SWEEP_AFTER_LINES: usize = 50_000;

/// Owns the database and its lock. One thread uses it, to commit the hub's work.
///
/// The calling order is `open`, `recover`, `accept`, then `commit` any number of times.
#[derive(Debug)]
pub struct Store {
    db: Connection,
    path: PathBuf,
    most_bytes: u64,
    full: bool,
    /// Journal lines of matches that have finished or been shelved since the last sweep.
    dead_lines: usize,
    /// A match that finished before this Unix time was too old for its table to be recovered.
    finished_since: i64,
    /// Where the old file was copied, while its migration waits for `accept`.
    old_copy: Option<PathBuf>,
    /// Is sent each match as it finishes.
    scorer: Option<std::sync::mpsc::Sender<Scoresheet>>,
    /// Held for as long as the store is open, and dropped after `db`.
    lock: Option<File>,
}

impl Store {
    /// What a hub needs to carry on from where the last one stopped. Changes nothing.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn recover(&mut self) -> Result<Recovery, StoreError> {
        self.read_recovery().map_err(|cause| StoreError::from_sqlite(&self.path, &cause))
    }

    fn read_recovery(&mut self) -> rusqlite::Result<Recovery> {
        let db = &self.db;
        let unix_time = read::unix_time(db)?;
        let (running, dead_lines) = read::running(db)?;
        self.dead_lines = dead_lines;
        self.full = read::size_bytes(db)? >= self.most_bytes;
        self.finished_since = unix_time - FINISHED_TABLE_AGE.as_secs().cast_signed();

        let tables = tables::all(db)?;
        let places = places::current(db, self.finished_since)?;
        let finished = places::finished_matches(db, self.finished_since)?;
        let matches = running.iter().chain(&finished).map(|saved| saved.id);
        let chat = chat::at(db, tables.iter().map(|table| table.id).chain(matches))?;
        Ok(Recovery {
            running,
            tables,
            places,
            finished,
            chat,
            silenced: sanctions::silenced(db)?,
            operators: operator::admitted(db)?,
            motd: operator::motd(db)?,
            tournaments: tournaments::current(db, unix_time)?,
            unix_time,
            earliest_left: shelf::earliest_left(db)?,
            run_time: shelf::run_time(db)?,
            earliest_due: shelf::earliest_due(db)?,
            last_id: read::last_id(db)?,
            full: self.full,
        })
    }

    /// Starts using a file whose matches have been recovered without fault. It completes any
    /// migration, and deletes what `recover` left out.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn accept(&mut self) -> Result<(), StoreError> {
        self.tidy().map_err(|cause| StoreError::from_sqlite(&self.path, &cause))?;
        if let Some(copy) = self.old_copy.take() {
            let (path, copy) = (self.path.display(), copy.display());
            tracing::warn!(
                "upgraded {path}, which an older Wardroom can no longer open; the old file is kept as {copy}"
            );
        }
        Ok(())
    }

    fn tidy(&self) -> rusqlite::Result<()> {
        let db = &self.db;
        // A migration leaves its transaction open.
        if db.is_autocommit() {
            db.execute_batch("BEGIN")?;
        }
        places::delete_stale(db, self.finished_since)?;
        names::release_idle_guests(db)?;
        chat::delete_orphans(db)?;
        letters::delete_expired(db)?;
        db.execute_batch(
            "UPDATE running SET is_restored = 0 WHERE is_restored AND left_at IS NULL",
        )?;
        links::delete_expired(db, read::unix_time(db)?)?;
        db.execute_batch("COMMIT")?;
        open::checkpoint_on_close(db, true)
    }

    /// Does `work` in one transaction, and returns once it is on disk.
    ///
    /// # Errors
    /// If the disk is full or failing. Nothing of `work` is then saved.
    pub fn commit(&mut self, work: Work) -> Result<Receipt, StoreError> {
        self.transact(work).map_err(|cause| {
            // SQLite may have rolled back already, in which case this fails harmlessly.
            let _ = self.db.execute_batch("ROLLBACK");
            StoreError::from_sqlite(&self.path, &cause)
        })
    }

    pub(crate) fn report_to(&mut self, scorer: Option<std::sync::mpsc::Sender<Scoresheet>>) {
        self.scorer = scorer;
    }

    pub(crate) fn add_first_match(&mut self, sheet: Scoresheet) -> Result<(), StoreError> {
        scoresheets::add(&self.db, sheet)
            .map_err(|cause| StoreError::from_sqlite(&self.path, &cause))
    }

    /// Saves a change that makes no difference, to find out whether a move could be saved.
    ///
    /// # Errors
    /// If it could not. The store may still be used.
    pub fn probe(&mut self) -> Result<(), StoreError> {
        // Writes to a deleted file succeed, and are lost.
        if self.lock.is_some() && !self.path.exists() {
            return Err(StoreError::unwritable(&self.path, "it has been deleted"));
        }
        let written = self.db.pragma_update(None, "application_id", migrate::APPLICATION_ID);
        written.map_err(|cause| StoreError::from_sqlite(&self.path, &cause))
    }

    fn transact(&mut self, work: Work) -> rusqlite::Result<Receipt> {
        let db = &self.db;
        db.prepare_cached("BEGIN")?.execute([])?;
        write::records(db, &work.records)?;
        for record in &work.records {
            if let Record::Finished { moves, .. } | Record::Shelved { moves, .. } = record {
                self.dead_lines += moves.lines().count();
            }
            if let (Record::Finished { id, .. }, Some(scorer)) = (record, &self.scorer) {
                scoresheets::of(db, *id)?.into_iter().for_each(|sheet| drop(scorer.send(sheet)));
            }
        }
        if self.dead_lines >= SWEEP_AFTER_LINES {
            write::sweep_journal(db)?;
            self.dead_lines = 0;
        }
        // Only a new match is ever refused for size, so moves need not pay for measuring.
        if work.records.iter().any(|record| !matches!(record, Record::Moved { .. })) {
            self.full = read::size_bytes(db)? >= self.most_bytes;
        }
        let mut woken = Vec::new();
        let answers = work
            .queries
            .into_iter()
            .map(|(ticket, query)| Ok((ticket, answer(db, query, self.most_bytes, &mut woken)?)));
        let answers = answers.collect::<rusqlite::Result<_>>()?;
        let chat = chat::at(db, woken.iter().map(|saved| saved.id))?;
        db.prepare_cached("COMMIT")?.execute([])?;
        Ok(Receipt { woken, chat, answers, full: self.full })
    }
}

fn answer(
    db: &Connection,
    query: Query,
    most_bytes: u64,
    woken: &mut Vec<SavedMatch>,
) -> rusqlite::Result<Answer> {
    Ok(match query {
        Query::Name { name, key, guest, is_bot, admission } => {
            let claim = names::claim(db, &name, key, guest, admission)?;
            if let NameClaim::Granted { person, .. } = &claim {
                standings::mark_bot(db, person.id, is_bot)?;
            }
            log_in(db, claim, woken)?
        }
        Query::Link { hash, key, is_operator, now } => {
            log_in(db, names::claim_by_link(db, hash, key, is_operator, now)?, woken)?
        }
        Query::Resume(hash) => log_in(db, names::claim_by_resume_code(db, hash)?, woken)?,
        Query::Unread(player) => log_in(db, names::confirm(db, player)?, woken)?,
        Query::Seen { player, id } => {
            unread::mark_seen(db, player, id)?;
            Answer::Reply(standings::rating_change(db, player, id)?.unwrap_or(Reply::Done))
        }
        Query::NamesOf(key) => Answer::Names(names::held_by(db, key)?),
        Query::Stats(player) => Answer::Reply(Reply::Stats(stats::of(db, player)?)),
        Query::RecordOf { name, page } => match (names::member(db, &name)?, page) {
            (None, _) => Answer::NoMember(name),
            (Some(member), Some(page)) => {
                Answer::Reply(Reply::History(read::public_history(db, member, page.max(1))?))
            }
            (Some(member), None) => Answer::Reply(Reply::Stats(stats::public(db, member)?)),
        },
        Query::MemberList { page } => {
            Answer::Reply(Reply::Members(operator::members(db, page.max(1))?))
        }
        Query::LoadMatch(id) => {
            woken.extend(shelf::wake(db, id)?);
            Answer::LoadMatch(read::one(db, "results", id)?.map(Box::new))
        }
        Query::Members(wanted) => Answer::Members(
            wanted.iter().map(|name| names::member(db, name)).collect::<Result<_, _>>()?,
        ),
        Query::Post { from, to, text } => Answer::Posted(match names::member(db, &to)? {
            Some(to) => Some((to.clone(), letters::post(db, from, to.id, &text)?)),
            None => None,
        }),
        Query::Abandoned { left_by, run_time } => {
            let matches = shelf::left_by(db, left_by)?;
            for &id in matches.iter().chain(&shelf::due_by(db, run_time)?) {
                woken.extend(shelf::wake(db, id)?);
            }
            Answer::Abandoned {
                matches,
                earliest_left: shelf::earliest_left(db)?,
                earliest_due: shelf::earliest_due(db)?,
            }
        }
        Query::PastMatches { player, game } => Answer::PastMatches(read::past(db, player, &game)?),
        Query::History { player, page } => {
            Answer::Reply(Reply::History(read::history(db, player, page.max(1))?))
        }
        Query::Top { game, of_bots, page } => {
            Answer::Reply(Reply::Ranking(standings::page(db, game, of_bots, page)?))
        }
        Query::Rating { player, game, tournament } => {
            Answer::Rating { tournament, rating: standings::rating(db, player, &game)? }
        }
        Query::Tournament(id) => Answer::Tournament(tournaments::one(db, id)?.map(Box::new)),
        Query::Player { name, operator } => {
            let found = names::record(db, &name, operator)?;
            if let Ok(record) = &found {
                woken.extend(shelf::wake_matches_of(db, record.person.id)?);
            }
            Answer::Player(found)
        }
        Query::Rename { name, to, by } => Answer::Rename(names::rename(db, &name, &to, by)?),
        Query::Summary => Answer::Summary(Summary {
            bytes: read::size_bytes(db)?,
            most_bytes,
            shelved_matches: shelf::count(db)?,
            banned: sanctions::latest_names(db, Restriction::Ban)?,
            silenced: sanctions::latest_names(db, Restriction::Silence)?,
        }),
    })
}

/// Answers a claim to a name, and wakes the matches of a player who has come back.
fn log_in(
    db: &Connection,
    claim: NameClaim,
    woken: &mut Vec<SavedMatch>,
) -> rusqlite::Result<Answer> {
    if let NameClaim::Granted { person, is_new: false, .. } = &claim {
        woken.extend(shelf::wake_matches_of(db, person.id)?);
    }
    Ok(Answer::Name(claim))
}
