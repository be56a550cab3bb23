//! Writing to a folder safely, and keeping it small.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

/// Begins the name of a file that has none of its own yet.
const TEMPORARY: &str = ".tmp";

/// A file in `folder` with no name of its own yet, which only its owner can read.
pub fn temporary(folder: &Path, text: &str) -> io::Result<NamedTempFile> {
    let mut temporary = NamedTempFile::with_prefix_in(TEMPORARY, folder)?;
    // The lock ends with this process, which tells `sweep` that the file has been left behind.
    let _ = temporary.as_file().try_lock();
    temporary.write_all(text.as_bytes())?;
    Ok(temporary)
}

/// Deletes the temporary files that a killed Wardroom left in `folder`.
pub fn sweep(folder: &Path) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        // One that is empty may be about to be locked.
        if file.file_name().to_string_lossy().starts_with(TEMPORARY)
            && file.metadata().is_ok_and(|it| it.len() > 0 || is_old(&it))
            && fs::File::open(file.path()).is_ok_and(|it| it.try_lock().is_ok())
        {
            let _ = fs::remove_file(file.path());
        }
    }
}

fn is_old(file: &fs::Metadata) -> bool {
    file.modified().is_ok_and(|at| at.elapsed().is_ok_and(|age| age > Duration::from_secs(2)))
}

/// A reader sees the old text or the new, never half of either.
pub fn replace(file: &Path, text: &str) -> io::Result<()> {
    temporary(file.parent().unwrap_or(file), text)?.persist(file)?;
    Ok(())
}

/// A new file's name is in its folder, so a power cut can lose it until that is synced.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { fs::File::open(folder)?.sync_all() } else { Ok(()) }
}

/// Deletes all but the `count` files in `folder` that were written last.
pub fn keep_newest(folder: &Path, count: usize) -> io::Result<()> {
    let files = fs::read_dir(folder)?.flatten();
    let dated =
        files.filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file.path())));
    let mut dated: Vec<_> = dated.collect();
    dated.sort();
    dated.iter().rev().skip(count).try_for_each(|(_, path)| fs::remove_file(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_deletes_only_the_temporary_files_that_nobody_is_writing() {
        let folder = tempfile::tempdir().unwrap();
        let in_use = temporary(folder.path(), "fleet").unwrap();
        let (_, left) = temporary(folder.path(), "fleet").unwrap().keep().unwrap();
        fs::write(folder.path().join("key"), "mine").unwrap();
        sweep(folder.path());
        assert!(in_use.path().exists() && folder.path().join("key").exists() && !left.exists());
    }
}
