//! Starts real processes, talks to them, and kills them when a test ends.

mod bot;
#[cfg(target_os = "linux")]
mod lan;
mod page;
#[cfg(unix)]
pub mod picture;
mod process;
mod proxy;
#[cfg(unix)]
mod pty;
mod server;
mod socket;
mod wire;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

pub use bot::{assert_agree, assert_sound, play_out, play_until_turn_of, together};
#[cfg(target_os = "linux")]
pub use lan::Lan;
pub use page::Page;
pub use process::{Finished, Process};
pub use proxy::{Lose, Proxy};
#[cfg(unix)]
pub use pty::Terminal;
pub use server::Server;
pub use socket::Socket;
pub use wire::{Wire, assert_hangs_up};

/// The program as built from the working tree.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_wardroom");
/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// Loopback, on a port of the system's choosing.
pub const ANY_PORT: &str = "127.0.0.1:0";
/// Settings of the person running the tests that would change what the program prints.
const UNSET: [&str; 16] = [
    "WARDROOM_SCROLL",
    "NO_COLOR",
    "CLICOLOR",
    "CLICOLOR_FORCE",
    "RUST_LOG",
    "PORT",
    "WARDROOM_BIND",
    "WARDROOM_NO_ANNOUNCE",
    "WARDROOM_NO_GUESTS",
    "WARDROOM_PASSWORD",
    "WARDROOM_NO_CHAT",
    "WARDROOM_MOTD",
    "WARDROOM_METRICS",
    "WARDROOM_TRUSTED_PROXY",
    "WARDROOM_MAX_CONNECTIONS",
    "WARDROOM_MAX_STORE_MIB",
];

/// A temporary `WARDROOM_HOME`, and so one key. It lasts as long as any process that uses it.
#[derive(Clone)]
pub struct Home(Arc<TempDir>);

impl Home {
    pub fn new() -> Self {
        Self(Arc::new(TempDir::new().unwrap()))
    }

    pub fn copy_of(folder: &Path) -> Self {
        let home = Self::new();
        copy(folder, home.path());
        home
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Whether any file in this folder, or below it, contains `text`.
    pub fn holds(&self, text: &str) -> bool {
        holds(self.path(), text)
    }

    /// Starts `wardroom` with these space-separated arguments.
    pub fn spawn(&self, arguments: &str) -> Process {
        self.start(Command::new(PROGRAM), arguments)
    }

    /// For arguments with spaces in them, which come ahead of the rest.
    #[cfg(unix)]
    pub fn spawn_with(&self, first: &[&str], rest: &str) -> Process {
        let mut command = Command::new(PROGRAM);
        command.args(first);
        self.start(command, rest)
    }

    /// Like [`spawn`](Self::spawn), after shell commands such as `ulimit`.
    #[cfg(unix)]
    pub fn spawn_after(&self, shell: &str, arguments: &str) -> Process {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{shell} && exec \"$0\" \"$@\"")]).arg(PROGRAM);
        self.start(command, arguments)
    }

    /// Runs `wardroom` to its end, with `input` piped in.
    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Finished {
        let mut process = self.spawn(arguments);
        process.write(input.as_ref());
        process.finish()
    }

    /// A `--json` client that has been welcomed.
    pub fn join(&self, address: &str, name: &str) -> Process {
        let mut client = self.spawn(&format!("join {address} --json --name {name}"));
        client.event("welcome");
        client
    }

    fn start(&self, mut command: Command, arguments: &str) -> Process {
        command.args(arguments.split_whitespace()).env("WARDROOM_HOME", self.path());
        for variable in UNSET {
            command.env_remove(variable);
        }
        Process::start(command, arguments, self.clone())
    }
}

/// Looks until there is something to find.
#[cfg(unix)]
pub fn eventually<T>(what: &str, look: impl Fn() -> Option<T>) -> T {
    let deadline = std::time::Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(std::time::Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn copy(from: &Path, to: &Path) {
    let Ok(entries) = fs::read_dir(from) else {
        return fs::write(to, fs::read(from).unwrap()).unwrap();
    };
    fs::create_dir_all(to).unwrap();
    for entry in entries.map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()));
    }
}

fn holds(path: &Path, text: &str) -> bool {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().any(|entry| holds(&entry.path(), text)),
        Err(_) => fs::read(path).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(text)),
    }
}

/// Starts a match between two clients in a lobby, and returns its id.
pub fn seat(opener: &mut Process, guest: &mut Process, game: &str) -> u64 {
    opener.send(&format!("open {game}"));
    guest.send(&format!("join {}", opener.event("table")["id"]));
    let id = opener.event("start")["id"].as_u64().unwrap();
    assert_eq!(guest.event("start")["id"], id);
    id
}

/// The cells of a board, row by row.
pub fn cells(size: usize) -> impl Iterator<Item = String> {
    (1..=size)
        .flat_map(move |row| ('A'..='Z').take(size).map(move |column| format!("{column}{row}")))
}
