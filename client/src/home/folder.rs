//! Upkeep of a folder.

use std::path::Path;
use std::{fs, io};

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
