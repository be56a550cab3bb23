//! Writing to a folder safely, and keeping it small.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// A file in `folder` with no name of its own yet, which only its owner can read.
pub fn temporary(folder: &Path, text: &str) -> io::Result<NamedTempFile> {
    let mut temporary = NamedTempFile::new_in(folder)?;
    temporary.write_all(text.as_bytes())?;
    Ok(temporary)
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
