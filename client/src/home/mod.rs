//! The folder that holds this user's key, saved matches, ledgers and sealed fleets.

mod fleets;
mod folder;
mod ledgers;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use etcetera::BaseStrategy;
use wardroom_console::address::Address;
use wardroom_protocol::text::Name;
use wardroom_protocol::{PublicKey, SecretKey};

use self::fleets::Fleets;
use self::folder::{replace, sweep, sync_folder, temporary};
use self::ledgers::Ledgers;
use crate::failure::Failure;

const FLEETS: &str = "fleets";
const KEY: &str = "key";
const KNOWN_SERVERS: &str = "known-servers";
const LEDGERS: &str = "ledgers";
const NAME_LOCK: &str = "name.lock";
const SERVER_ADDRESS: &str = "server.address";

#[derive(Clone, Debug)]
pub struct Home(PathBuf);

/// No shell expands a `~` that comes from a file of settings.
fn expanded(path: PathBuf) -> Option<PathBuf> {
    match path.strip_prefix("~") {
        Ok(rest) => Some(env::home_dir()?.join(rest)),
        Err(_) => Some(path),
    }
}

fn usual_folder() -> Option<PathBuf> {
    let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
    let data = folders.data_dir().join("wardroom");
    // On Windows that is Roaming AppData, often a network share, where SQLite is not safe. This is
    // Local AppData.
    Some(if cfg!(windows) && !data.exists() { folders.cache_dir().join("wardroom") } else { data })
}

impl Home {
    /// Finds the folder, making it if need be.
    pub fn open() -> Result<Self, Failure> {
        let chosen = env::var_os("WARDROOM_HOME").filter(|path| !path.is_empty());
        let path = chosen.map_or_else(usual_folder, |path| expanded(path.into()));
        let path =
            path.ok_or_else(|| Failure::new("There is no home folder. Set WARDROOM_HOME."))?;
        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(path.join(LEDGERS)).map_err(|e| unusable(&path, &e))?;
        [path.clone(), path.join(LEDGERS), path.join(FLEETS)].iter().for_each(|it| sweep(it));
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Solo matches have their own file, so that they never get in a server's way.
    pub fn solo_store(&self) -> PathBuf {
        self.0.join("solo.db")
    }

    pub fn server_store(&self) -> PathBuf {
        self.0.join("server.db")
    }

    /// This folder's key, made on first use.
    pub fn key(&self) -> Result<SecretKey, Failure> {
        self.key_or(&hex::encode(rand::random::<[u8; 32]>()))
    }

    /// This folder's key. If it has none yet, that is `new`, in hex.
    pub fn key_or(&self, new: &str) -> Result<SecretKey, Failure> {
        let path = self.0.join(KEY);
        if !path.exists() {
            let made = temporary(&self.0, new).and_then(|temporary| {
                temporary.as_file().sync_all()?;
                temporary.persist_noclobber(&path)?;
                sync_folder(&self.0)
            });
            // Losing a race with another process is fine: its key is the key.
            if let Some(error) = made.err().filter(|_| !path.exists()) {
                return Err(unusable(&path, &error));
            }
        }
        read_key(&fs::read(&path).map_err(|error| unusable(&path, &error))?).ok_or_else(|| {
            Failure::new(format!(
                "{} is not a key. Restore it from a backup, or delete it to start as somebody new.",
                path.display()
            ))
        })
    }

    /// The key as it is written, for a backup.
    pub fn key_text(&self) -> io::Result<String> {
        fs::read_to_string(self.0.join(KEY))
    }

    /// Where this folder's server last said that it could be reached. It may have stopped since.
    pub fn server_address(&self) -> Option<String> {
        fs::read_to_string(self.0.join(SERVER_ADDRESS)).ok()
    }

    pub fn remember_server_address(&self, address: SocketAddr) -> io::Result<()> {
        replace(&self.0.join(SERVER_ADDRESS), &address.to_string())
    }

    pub fn last_name(&self) -> Option<Name> {
        Name::new(&fs::read_to_string(self.0.join("name")).ok()?).ok()
    }

    /// Only a convenience, so a failure to save it is not reported.
    pub fn remember_name(&self, name: &str) {
        let _ = replace(&self.0.join("name"), name);
    }

    /// Marks the last name as in use, for as long as the file stays open.
    pub fn use_name(&self) -> Option<fs::File> {
        let file = fs::File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(self.0.join(NAME_LOCK));
        file.ok().filter(|file| file.try_lock_shared().is_ok())
    }

    pub fn is_name_in_use(&self) -> bool {
        let file = fs::File::open(self.0.join(NAME_LOCK));
        file.is_ok_and(|file| matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)))
    }

    pub fn has_bell(&self) -> bool {
        !fs::read_to_string(self.0.join("bell")).is_ok_and(|setting| setting.trim() == "off")
    }

    pub fn remember_bell(&self, is_on: bool) {
        let _ = replace(&self.0.join("bell"), if is_on { "on" } else { "off" });
    }

    /// Whether `address` showed another key than this, when it was last trusted.
    pub fn has_other_key(&self, address: &Address, key: PublicKey) -> bool {
        self.known_servers()
            .get(&address.to_string())
            .is_some_and(|known| *known != key.to_string())
    }

    pub fn remember_key(&self, address: &Address, key: PublicKey) {
        let mut known = self.known_servers();
        if known.insert(address.to_string(), key.to_string()) != Some(key.to_string()) {
            let lines: String =
                known.iter().map(|(address, key)| format!("{address} {key}\n")).collect();
            let _ = replace(&self.0.join(KNOWN_SERVERS), &lines);
        }
    }

    fn known_servers(&self) -> BTreeMap<String, String> {
        let text = fs::read_to_string(self.0.join(KNOWN_SERVERS)).unwrap_or_default();
        let entries = text.lines().filter_map(|line| line.split_once(' '));
        entries.map(|(address, key)| (address.to_owned(), key.to_owned())).collect()
    }

    /// Gives all that is in this folder the folder's owner, for a server that runs as them.
    #[cfg(unix)]
    pub fn adopt_files(&self) -> io::Result<()> {
        use std::os::unix::fs::{MetadataExt, lchown};
        let folder = fs::metadata(&self.0)?;
        for file in fs::read_dir(&self.0)? {
            let (file, metadata) = file.and_then(|file| Ok((file.path(), file.metadata()?)))?;
            // The folder's owner could have linked to a file that is not theirs to have.
            let is_only_here = metadata.is_dir() || metadata.nlink() == 1;
            if metadata.uid() != folder.uid() && is_only_here {
                lchown(file, Some(folder.uid()), Some(folder.gid()))?;
            }
        }
        Ok(())
    }

    pub fn fleets(&self) -> Fleets {
        Fleets(self.0.join(FLEETS))
    }

    pub fn ledgers(&self) -> Ledgers {
        Ledgers(self.0.join(LEDGERS))
    }
}

pub fn read_key(text: &[u8]) -> Option<SecretKey> {
    let mut key = [0; 32];
    hex::decode_to_slice(text.trim_ascii(), &mut key).ok()?;
    Some(SecretKey::new(key))
}

fn unusable(path: &Path, cause: &io::Error) -> Failure {
    let path = path.display();
    Failure::new(format!(
        "Cannot use {path}: {cause}. Set WARDROOM_HOME to a folder that you can write."
    ))
}
