//! A backup is a copy of the store with one more table, which holds the server's key.
//! Its running matches are marked and its link codes are gone, however it is put back.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rusqlite::Connection;
use tempfile::{NamedTempFile, TempPath};

use super::migrate::MIGRATIONS;
use super::open;

const MARK: &str =
    "UPDATE running SET is_restored = TRUE; DELETE FROM link_codes; DELETE FROM operators";

/// Copies the store of a running server to `file`, and returns the copy's size.
///
/// # Errors
/// If the copy cannot be made, or `file` exists and is not a backup. `file` is then as it was.
pub fn write(store: &Path, key: &str, file: &Path) -> io::Result<u64> {
    if file.exists() && key_in(file).is_err() {
        return Err(io::Error::other("it exists, and is not an earlier backup"));
    }
    let copy = copy_beside(&open::beside_its_server(store)?, file)?;
    let mark = || {
        let db = Connection::open(&copy)?;
        db.execute_batch(MARK)?;
        db.execute_batch("CREATE TABLE backup (key TEXT NOT NULL) STRICT")?;
        db.execute("INSERT INTO backup VALUES (?)", [key])
    };
    mark().map_err(io::Error::other)?;
    put_in_place(copy, file)?;
    Ok(fs::metadata(file)?.len())
}

/// The key of the server that `file` is a backup of, as its home folder held it.
///
/// # Errors
/// If it is not a backup.
pub fn key_in(file: &Path) -> io::Result<String> {
    fs::metadata(file)?;
    let key = open::read_only(file)
        .and_then(|db| db.query_row("SELECT key FROM backup", [], |row| row.get(0)));
    key.map_err(|_| io::Error::other("it is not a Wardroom backup"))
}

/// Makes the backup in `file` the store. Returns where any store that it replaces was moved to.
///
/// # Errors
/// If a server is using the store, or the backup cannot be opened. The store is then as it was.
pub fn restore(file: &Path, store: &Path) -> io::Result<Option<PathBuf>> {
    let backup = open::read_only(file).map_err(io::Error::other)?;
    open::check(&backup, file, MIGRATIONS.len()).map_err(io::Error::other)?;
    let has_store = store.exists();
    let _lock = open::lock(store).map_err(io::Error::other)?;
    let copy = copy_beside(&backup, store)?;
    // A backup in format 2 has link codes.
    let tidy = Connection::open(&copy)
        .and_then(|db| db.execute_batch("DROP TABLE backup; DELETE FROM link_codes"));
    tidy.map_err(io::Error::other)?;

    let mut names =
        (1..u32::MAX).map(|number| store.with_extension(format!("replaced-{number}.db")));
    let aside = names.find(|path| !path.exists()).filter(|_| has_store);
    // SQLite would apply the old store's log to the new one, so that has to go too.
    for suffix in ["", "-wal", "-shm"] {
        let with_suffix = |path: &Path| {
            let mut name = path.as_os_str().to_owned();
            name.push(suffix);
            PathBuf::from(name)
        };
        match &aside {
            _ if !with_suffix(store).exists() => {}
            Some(aside) => fs::rename(with_suffix(store), with_suffix(aside))?,
            None => fs::remove_file(with_suffix(store))?,
        }
    }
    put_in_place(copy, store)?;
    Ok(aside)
}

/// Copies `db` as it is at one moment, to a file in `target`'s folder that only its owner can read.
fn copy_beside(db: &Connection, target: &Path) -> io::Result<TempPath> {
    let folder = folder_of(target);
    fs::metadata(folder)?;
    let copy = NamedTempFile::with_prefix_in(".partial", folder)?.into_temp_path();
    let name = copy.to_str().ok_or_else(|| io::Error::other("its path is not Unicode"))?;
    db.execute("VACUUM INTO ?", [name]).map_err(io::Error::other)?;
    Ok(copy)
}

/// The file gets its name only once all of it is on disk.
fn put_in_place(copy: TempPath, target: &Path) -> io::Result<()> {
    fs::OpenOptions::new().write(true).open(&copy)?.sync_all()?;
    copy.persist(target)?;
    if cfg!(unix) { fs::File::open(folder_of(target))?.sync_all() } else { Ok(()) }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
impl super::Store {
    /// An empty store in memory. Copying one is far quicker than running the migrations.
    pub fn blank() -> Self {
        use std::sync::{LazyLock, Mutex};

        static BLANK: LazyLock<Mutex<super::Store>> =
            LazyLock::new(|| Mutex::new(super::Store::open(None, u64::MAX).unwrap()));
        BLANK.lock().unwrap().copy(false)
    }

    /// This store as it is now, in memory. Unless it `is_backup`, it is like a copy of its folder.
    pub fn copy(&self, is_backup: bool) -> Self {
        let mut copy = Self::open_with(None, u64::MAX, &[]).unwrap();
        rusqlite::backup::Backup::new(&self.db, &mut copy.db).unwrap().step(-1).unwrap();
        copy.db.execute_batch(if is_backup { MARK } else { "" }).unwrap();
        copy
    }
}
