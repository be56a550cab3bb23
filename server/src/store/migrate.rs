//! Brings a file's format up to date, after copying the old file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rusqlite::backup::Progress;
use rusqlite::{Connection, MAIN_DB, Result};
use wardroom_games::catalog::MatchConfig;
use wardroom_games::referee::Salt;
use wardroom_protocol::{Format, Outcome, Reason, Ruling, Scoring, Seat};

use super::columns::{match_id, row_id};
use super::lookalikes::Skeletons;
use super::open::open_private;
use super::{StoreError, read, resume_codes, standings, stats};
use crate::codes;
use crate::records::{PlayerId, SavedMatch};

/// "WRDM", which marks the file as ours.
pub const APPLICATION_ID: u32 = 0x5752_444d;

/// The step from one format to the next.
#[derive(Clone, Copy)]
pub struct Migration {
    pub sql: &'static str,
    /// Works out what the older format did not keep. It runs after the SQL of every step, so it
    /// may use the rest of the store's code.
    pub backfill: fn(&Connection) -> Result<()>,
}

/// Entry `n` takes a file from format `n` to format `n + 1`.
pub const MIGRATIONS: &[Migration] = &[
    Migration { sql: include_str!("format-1.sql"), backfill: |_| Ok(()) },
    Migration { sql: include_str!("format-2.sql"), backfill: backfill_format_2 },
    Migration { sql: include_str!("format-3.sql"), backfill: backfill_format_3 },
];

/// Sets up a blank file, or migrates an older one and returns where it was copied.
///
/// An older file's transaction is left open for [`Store::accept`](super::Store::accept), so a
/// file whose matches are then refused is still in its old format.
pub fn bring_up_to_date(
    db: &Connection,
    path: &Path,
    format: usize,
    migrations: &[Migration],
) -> Result<Option<PathBuf>, StoreError> {
    let failed = |cause| StoreError::from_sqlite(path, &cause);
    if format == migrations.len() {
        return Ok(None);
    }
    if format == 0 {
        begin(db, format, migrations).and_then(|()| db.execute_batch("COMMIT")).map_err(failed)?;
        return Ok(None);
    }
    let copy = path.with_extension(format!("format-{format}.db"));
    if let Err(cause) = copy_to(db, &copy) {
        return Err(StoreError::NotCopied {
            path: path.to_owned(),
            copy,
            cause: cause.to_string(),
        });
    }
    begin(db, format, migrations).map_err(failed)?;
    Ok(Some(copy))
}

/// Copies through SQLite, so that the copy includes whatever a crash left in the WAL. It gets
/// its name only once it is whole.
fn copy_to(db: &Connection, copy: &Path) -> io::Result<()> {
    let partial = copy.with_extension("partial");
    // A crash may have left one behind.
    let _ = fs::remove_file(&partial);
    let write = || {
        open_private(&partial)?;
        db.backup(MAIN_DB, &partial, None::<fn(Progress)>).map_err(io::Error::other)?;
        fs::rename(&partial, copy)
    };
    write().inspect_err(|_| drop(fs::remove_file(&partial)))
}

/// Runs the steps after `format` in a transaction, which it does not commit.
fn begin(db: &Connection, format: usize, migrations: &[Migration]) -> Result<()> {
    let mut steps = migrations.iter().skip(format);
    db.execute_batch("BEGIN")?;
    steps.clone().try_for_each(|step| db.execute_batch(step.sql))?;
    steps.try_for_each(|step| (step.backfill)(db))?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", migrations.len() as u32)
}

fn backfill_format_2(db: &Connection) -> Result<()> {
    let names: Vec<(i64, String)> = db
        .prepare("SELECT id, name FROM players WHERE folded IS NOT NULL")?
        .query_map([], |row| row.try_into())?
        .collect::<Result<_>>()?;
    for (id, name) in names {
        let Skeletons { written, folded } = Skeletons::of(&name);
        db.prepare_cached("UPDATE players SET skeleton = ?, folded_skeleton = ? WHERE id = ?")?
            .execute((written, folded, id))?;
    }

    for_each_result(db, |saved, outcome| {
        // Format 1's rule, under which a match was rated however few moves it had.
        if outcome.reason != Reason::Abandoned && stakes(saved) == Scoring::Rated {
            mark_rated(db, saved)?;
        }
        Ok(())
    })
}

/// Gives each finished match its result, and counts them all again.
fn backfill_format_3(db: &Connection) -> Result<()> {
    for_each_result(db, |saved, outcome| {
        let was_rated = db
            .prepare_cached("SELECT 1 FROM results WHERE match = ? AND scoring = 'rated'")?
            .exists([row_id(saved.id)])?;
        let has_begun = Seat::BOTH.into_iter().all(|seat| !saved.played_by(seat).is_empty());
        let by_rule = Ruling::new(outcome, stakes(saved).min(Scoring::Tally), has_begun);
        let ruling =
            if was_rated { Ruling { scoring: Scoring::Rated, ..by_rule } } else { by_rule };
        db.prepare_cached("UPDATE results SET result = ?, scoring = ? WHERE match = ?")?
            .execute((outcome.result.name(), <&str>::from(ruling.scoring), row_id(saved.id)))?;
        standings::count(db, saved, ruling)?;
        stats::add(db, saved, ruling)
    })?;
    db.execute_batch("DELETE FROM standings WHERE wins + losses + draws = 0 AND rating IS NULL")?;

    let mut knockouts = db.prepare(
        "SELECT id, count(*) FROM tournaments CROSS JOIN entrants ON tournament = id
         WHERE format = 'knockout' GROUP BY id",
    )?;
    for knockout in knockouts.query_map([], |row| <(i64, u16)>::try_from(row))? {
        let (id, entrants) = knockout?;
        let final_round = crate::tournament::rounds(Format::Knockout, entrants.into());
        db.execute("UPDATE matches SET final_round = ? WHERE tournament = ?", (final_round, id))?;
    }
    hash_resume_codes(db)
}

/// Keeps the resume codes of format 2 working. Each followed from a salt.
fn hash_resume_codes(db: &Connection) -> Result<()> {
    let mut places = db.prepare(
        "WITH places (player, number, salt, seat, is_entrant) AS (
             SELECT first, id, salt, 0, FALSE FROM matches UNION ALL
             SELECT second, id, salt, 1, FALSE FROM matches UNION ALL
             SELECT owner, id, salt, seat - 1, FALSE FROM open_tables UNION ALL
             SELECT player, id, salt, 0, TRUE FROM entrants CROSS JOIN tournaments ON id = tournament)
         SELECT places.* FROM places CROSS JOIN players ON id = player WHERE guest",
    )?;
    for place in places.query_map([], |row| <(i64, i64, [u8; 32], u32, bool)>::try_from(row))? {
        let (player, number, salt, seat, is_entrant) = place?;
        let salt = if is_entrant { Salt(salt).derive("entrant", player as u32) } else { salt };
        let code =
            format!("{number}-{}", codes::in_groups(&Salt(salt).derive("resume", seat)[..12]));
        resume_codes::add(db, PlayerId(player), codes::resume_hash(&code))?;
    }
    db.execute_batch("ALTER TABLE open_tables DROP salt; ALTER TABLE tournaments DROP salt")
}

/// Visits each finished match, oldest first, with the outcome that its winner and reason make.
fn for_each_result(
    db: &Connection,
    visit: impl Fn(&SavedMatch, Outcome) -> Result<()>,
) -> Result<()> {
    let mut matches = db.prepare("SELECT id FROM matches")?;
    for id in matches.query_map([], |row| row.get(0).map(match_id))? {
        if let Some((saved, outcome)) = read::before_ruling(db, id?)? {
            visit(&saved, outcome)?;
        }
    }
    Ok(())
}

fn stakes(saved: &SavedMatch) -> Scoring {
    MatchConfig::from_spec(&saved.pairing.spec)
        .map_or(Scoring::Nothing, |it| saved.pairing.stakes(&it))
}

fn mark_rated(db: &Connection, saved: &SavedMatch) -> Result<()> {
    let ended_at: i64 = db
        .prepare_cached("UPDATE results SET scoring = 'rated' WHERE match = ? RETURNING ended_at")?
        .query_row([row_id(saved.id)], |row| row.get(0))?;
    let mut date = db.prepare_cached(
        "UPDATE standings SET rated_at = max(rated_at, ?) WHERE game = ? AND player = ?",
    )?;
    for (_, person) in saved.pairing.seated() {
        date.execute((ended_at, &saved.pairing.spec.game, person.id.0))?;
    }
    Ok(())
}
