//! Opening a store: locking it and checking it.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig::{SQLITE_DBCONFIG_ENABLE_QPSG, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE};
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::migrate::{self, APPLICATION_ID, MIGRATIONS, Migration};
use super::{Store, StoreError, read};

/// A bigger file is checked as it is read, so that start-up does not grow with the archive.
const CHECK_WHOLE_BELOW_BYTES: u64 = 4 << 20;

impl Store {
    /// Opens the file at `path`, making it if need be, or a store in memory for `None`.
    ///
    /// # Errors
    /// If it is in use, corrupt or from a newer release. It is then left untouched, as it
    /// is if it needs a migration and cannot be copied first.
    pub fn open(path: Option<&Path>, most_bytes: u64) -> Result<Self, StoreError> {
        Self::open_with(path, most_bytes, MIGRATIONS)
    }

    /// Deletes what has been played, for a fuzzer's next run.
    ///
    /// # Errors
    /// If SQLite fails.
    #[cfg(fuzzing)]
    pub fn emptied(self) -> rusqlite::Result<Self> {
        let tables = "SELECT name FROM sqlite_schema
                      WHERE type = 'table' AND name NOT IN ('run_time', 'motd')";
        for table in self.db.prepare_cached(tables)?.query_map([], |row| row.get::<_, String>(0))? {
            self.db.prepare_cached(&format!("DELETE FROM {}", table?))?.execute([])?;
        }
        Ok(self)
    }

    pub(super) fn open_with(
        path: Option<&Path>,
        most_bytes: u64,
        migrations: &[Migration],
    ) -> Result<Self, StoreError> {
        let lock = path.map(lock).transpose()?;
        let db = path.map_or_else(Connection::open_in_memory, Connection::open);
        let path = path.unwrap_or(Path::new("memory"));
        let failed = |cause: rusqlite::Error| StoreError::from_sqlite(path, &cause);
        let db = db.map_err(failed)?;
        // Closing would checkpoint the WAL into the file. A file that is refused must stay
        // untouched, so checkpoints on close are off until `accept`.
        checkpoint_on_close(&db, false).map_err(failed)?;
        let format = check(&db, path, migrations.len())?;
        configure(&db).map_err(failed)?;
        let old_copy = migrate::bring_up_to_date(&db, path, format, migrations)?;
        Ok(Self {
            scorer: None,
            db,
            path: path.to_owned(),
            most_bytes,
            full: false,
            dead_lines: 0,
            finished_since: 0,
            old_copy,
            lock,
        })
    }
}

pub fn checkpoint_on_close(db: &Connection, is_on: bool) -> rusqlite::Result<()> {
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !is_on).map(drop)
}

/// Opens a file that only its owner can read: a store holds the fleets of running matches.
pub fn open_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // On Windows, a file that is open only for appending can be neither cut short nor locked.
    options.create(true).truncate(false).write(true).read(true).open(path)
}

/// The system drops the lock when the process dies, however it dies.
pub fn lock(path: &Path) -> Result<File, StoreError> {
    let lock_path = path.with_extension("lock");
    let open = |path| open_private(path).map_err(|cause| StoreError::unwritable(path, cause));
    let mut file = open(&lock_path)?;
    match file.try_lock() {
        Ok(()) => {
            // An empty lock file is new. If the old one was deleted, its holder may still run.
            if file.metadata().is_ok_and(|it| it.len() == 0) && is_open_elsewhere(path) {
                let holder = "its lock file was deleted".to_owned();
                return Err(StoreError::InUse { path: path.to_owned(), holder });
            }
            // The process id is only for the message below, so a failed write is ignored.
            let _ = file.set_len(0).and_then(|()| write!(file, "{}", std::process::id()));
            if !path.exists() {
                open(path)?;
            }
            Ok(file)
        }
        Err(TryLockError::WouldBlock) => {
            let id = fs::read_to_string(&lock_path).ok().and_then(|id| id.parse::<u32>().ok());
            let holder = id.map_or("still running".to_owned(), |id| format!("process {id}"));
            Err(StoreError::InUse { path: path.to_owned(), holder })
        }
        Err(TryLockError::Error(cause)) => Err(StoreError::unwritable(&lock_path, cause)),
    }
}

/// Opens a store that a server is using, to read it. That holds up none of the server's writes.
pub fn beside_its_server(path: &Path) -> io::Result<Connection> {
    let lock = File::open(path.with_extension("lock"));
    if !lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock))) {
        let cause = "the server is not using this home folder, so run this where it is";
        return Err(io::Error::other(cause));
    }
    read_only(path).map_err(io::Error::other)
}

pub fn read_only(path: &Path) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
}

/// In WAL mode every open connection holds a shared lock, which keeps an exclusive one out.
fn is_open_elsewhere(path: &Path) -> bool {
    let read_alone = || {
        let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        checkpoint_on_close(&db, false)?;
        db.busy_timeout(Duration::ZERO)?;
        db.execute_batch("PRAGMA locking_mode = EXCLUSIVE; SELECT count(*) FROM sqlite_schema;")
    };
    read_alone().is_err_and(|error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy))
}

/// Checks the file without changing it, and returns its format.
pub fn check(db: &Connection, path: &Path, newest: usize) -> Result<usize, StoreError> {
    let failed = |cause: rusqlite::Error| StoreError::from_sqlite(path, &cause);
    let number = |sql: &str| db.query_row(sql, [], |row| row.get::<_, u32>(0)).map_err(failed);
    let format = number("PRAGMA user_version")?;
    let is_blank = format == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0;
    if !is_blank && number("PRAGMA application_id")? != APPLICATION_ID {
        return Err(StoreError::corrupt(path, "it is not a Wardroom store"));
    }
    if format as usize > newest {
        return Err(StoreError::TooNew { path: path.to_owned(), format });
    }
    if read::size_bytes(db).map_err(failed)? < CHECK_WHOLE_BELOW_BYTES {
        let verdict: String =
            db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(failed)?;
        if verdict != "ok" {
            return Err(StoreError::corrupt(path, verdict.replace('\n', " ")));
        }
    }
    Ok(format as usize)
}

fn configure(db: &Connection) -> rusqlite::Result<()> {
    // A backup tool may hold the file for a moment.
    db.busy_timeout(Duration::from_secs(5))?;
    db.set_prepared_statement_cache_capacity(256);
    // Otherwise a statement such as `LIMIT ?` is compiled again each time that it is run.
    db.set_db_config(SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    // On macOS a plain sync leaves the data in the drive's cache. Elsewhere `fullfsync` is ignored.
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;")
}
