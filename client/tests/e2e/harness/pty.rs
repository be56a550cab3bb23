//! One running `wardroom`, on a real 80×24 pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, PtyPair, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use super::{Home, PATIENCE, UNSET};

const ROWS: u16 = 24;
const COLUMNS: u16 = 80;
/// How the note begins that the editor shows after a `say` line.
const ASIDE: &str = "   (to ";
const BELL: u8 = 7;
const POLL: Duration = Duration::from_millis(10);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    pty: PtyPair,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    has_rung: bool,
    modes_at_first: String,
    _home: Home,
}

impl Terminal {
    /// Starts `wardroom` with these space-separated arguments.
    pub fn spawn(home: &Home, arguments: &str) -> Self {
        let size = PtySize { rows: ROWS, cols: COLUMNS, ..PtySize::default() };
        let pty = native_pty_system().openpty(size).unwrap();
        let modes_at_first = modes(&pty);
        let mut command = CommandBuilder::new(super::PROGRAM);
        command.args(arguments.split_whitespace());
        command.cwd(home.path());
        command.env("WARDROOM_HOME", home.path());
        command.env("TERM", "xterm-256color");
        for variable in UNSET {
            command.env_remove(variable);
        }
        let (sender, output) = mpsc::channel();
        let mut reader = pty.master.try_clone_reader().unwrap();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        Self {
            child: pty.slave.spawn_command(command).unwrap(),
            keyboard: pty.master.take_writer().unwrap(),
            pty,
            output,
            emulator: vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0),
            has_rung: false,
            modes_at_first,
            _home: home.clone(),
        }
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Types a line at the next empty prompt, and presses Enter.
    #[track_caller]
    pub fn enter(&mut self, line: &str) {
        self.await_prompt("");
        self.press(line);
        self.await_prompt(line);
        self.press("\r");
    }

    /// Waits until the cursor's row holds the prompt and `typed`, and at most an aside.
    #[track_caller]
    pub fn await_prompt(&mut self, typed: &str) {
        let wanted = format!("> {typed}");
        self.wait_until(&wanted, |screen| {
            let row = screen.rows(0, COLUMNS).nth(screen.cursor_position().0.into());
            let row = row.unwrap_or_default();
            let line = row.split_once(ASIDE).map_or(row.as_str(), |(line, _)| line);
            line.trim_end() == wanted.trim_end()
        });
    }

    /// Waits until `text` is on the screen.
    #[track_caller]
    pub fn await_text(&mut self, text: &str) {
        self.wait_until(text, |screen| screen.contents().contains(text));
    }

    /// Waits for a screen that `fits`. `what` describes it, should it not come.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, fits: impl Fn(&vt100::Screen) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !fits(self.emulator.screen()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.show(&bytes),
                Err(_) => panic!("no {what:?} on the screen:\n{}", self.screen()),
            }
        }
    }

    /// The screen as the last wait left it.
    pub fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Whether the bell had rung by the end of the last wait.
    pub fn has_rung(&self) -> bool {
        self.has_rung
    }

    /// Whether the terminal's modes are those that it had before the program started.
    pub fn is_as_found(&self) -> bool {
        modes(&self.pty) == self.modes_at_first
    }

    /// Sends SIGTERM.
    pub fn terminate(&self) {
        let id = self.child.process_id().unwrap().try_into().unwrap();
        kill_process(Pid::from_raw(id).unwrap(), Signal::TERM).unwrap();
    }

    /// Waits for the program to exit, and returns its status.
    #[track_caller]
    pub fn exited(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status.exit_code();
            }
            assert!(Instant::now() < deadline, "no exit:\n{}", self.screen());
            if let Ok(bytes) = self.output.recv_timeout(POLL) {
                self.show(&bytes);
            }
        }
    }

    fn show(&mut self, bytes: &[u8]) {
        self.has_rung |= bytes.contains(&BELL);
        self.emulator.process(bytes);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

fn modes(pty: &PtyPair) -> String {
    format!("{:?}", pty.master.get_termios().unwrap())
}
