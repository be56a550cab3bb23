//! The folder of sealed fleets. Each file is named by its match and its commitment.

use std::path::{Path, PathBuf};
use std::{fs, io};

use wardroom_console::sealed::FleetFile;

use super::folder::{keep_newest, sync_folder, temporary};
use crate::limits;

/// A match is given by the name of its ledger, and has one fleet at most.
#[derive(Clone, Debug)]
pub struct Fleets(pub(super) PathBuf);

impl Fleets {
    /// `None` if there is none, or it is damaged.
    pub fn load(&self, name: &str) -> Option<FleetFile> {
        self.files_of(name).find_map(|path| read(&path).filter(|it| self.path(name, it) == path))
    }

    /// Returns once the file would outlast a power cut.
    pub fn save(&self, name: &str, fleet: &FleetFile) -> io::Result<()> {
        let path = self.path(name, fleet);
        let older = read(&path);
        match &older {
            Some(older) if older == fleet => return Ok(()),
            Some(older) if !fleet.follows(older) => {
                return Err(io::Error::other("another Wardroom is playing with that fleet"));
            }
            Some(_) => {}
            None => self.make_room(name)?,
        }
        let temporary = temporary(&self.0, &fleet.to_json())?;
        temporary.as_file().sync_all()?;
        temporary.persist(path)?;
        sync_folder(&self.0)
    }

    /// A file that is left behind does no harm, so a failure is not reported.
    pub fn delete(&self, name: &str) {
        self.files_of(name).for_each(|path| drop(fs::remove_file(path)));
    }

    /// An earlier fleet for the same match goes, or a host could ask about each of them in turn.
    fn make_room(&self, name: &str) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        self.0.parent().map_or(Ok(()), sync_folder)?;
        self.files_of(name).try_for_each(fs::remove_file)?;
        keep_newest(&self.0, limits::FLEETS - 1)
    }

    fn path(&self, name: &str, fleet: &FleetFile) -> PathBuf {
        self.0.join(format!("{name}-{}.json", fleet.commitment()))
    }

    fn files_of(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        let prefix = format!("{name}-");
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten();
        files
            .filter(move |file| file.file_name().to_string_lossy().starts_with(&prefix))
            .map(|file| file.path())
    }
}

fn read(path: &Path) -> Option<FleetFile> {
    FleetFile::from_json(&fs::read(path).ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_fleet_makes_room_for_itself() {
        let folder = tempfile::tempdir().unwrap();
        (0..limits::FLEETS)
            .for_each(|number| fs::write(folder.path().join(number.to_string()), "").unwrap());
        Fleets(folder.path().to_owned()).make_room("new").unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), limits::FLEETS - 1);
    }
}
