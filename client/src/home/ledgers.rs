//! The folder of ledgers. Without its ledger a resumed match is simply not called verified, so no
//! failure here is reported.

use std::fs;
use std::path::PathBuf;

use wardroom_console::Ledger;

use super::folder::{keep_newest, replace};
use crate::limits;

#[derive(Clone, Debug)]
pub struct Ledgers(pub(super) PathBuf);

impl Ledgers {
    pub fn load(&self, name: &str) -> Option<Ledger> {
        serde_json::from_slice(&fs::read(self.path(name)).ok()?).ok()
    }

    pub fn save(&self, name: &str, ledger: &Ledger) {
        if let Ok(json) = serde_json::to_string(ledger) {
            let _ = replace(&self.path(name), &json);
        }
    }

    pub fn delete(&self, name: &str) {
        // A ledger stays behind if its player never goes back to that server.
        let drop_oldest = |()| keep_newest(&self.0, limits::LEDGERS);
        let _ = fs::remove_file(self.path(name)).and_then(drop_oldest);
    }

    /// Deletes the ledgers that `player` has with one server, apart from those to `keep`, and
    /// returns them.
    pub fn prune(&self, prefix: &str, player: &str, keep: &[String]) -> Vec<Ledger> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let names = files.filter_map(|file| Some(file.path().file_stem()?.to_str()?.to_owned()));
        let delete = |name: String| {
            let ledger = self.load(&name).filter(|it| it.player.as_deref() == Some(player))?;
            fs::remove_file(self.path(&name)).ok().and(Some(ledger))
        };
        names
            .filter(|name| name.starts_with(prefix) && !keep.contains(name))
            .filter_map(delete)
            .collect()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}.json"))
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn the_end_of_a_match_drops_the_oldest_ledgers_beyond_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let ledgers = Ledgers(folder.path().to_owned());
        let names: Vec<String> = (0..limits::LEDGERS + 2).map(|n| n.to_string()).collect();
        names.iter().for_each(|name| ledgers.save(name, &Ledger::default()));
        let stale = fs::File::options().write(true).open(ledgers.path("7")).unwrap();
        stale.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
        drop(stale);

        ledgers.delete("3");
        let gone: Vec<_> = names.iter().filter(|name| ledgers.load(name).is_none()).collect();
        assert_eq!(gone, ["3", "7"]);
    }
}
