//! One running `wardroom`, on a real 80×24 pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, PtyPair, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use super::{ANY_PORT, Home, PATIENCE, UNSET};

const ROWS: u16 = 24;
const COLUMNS: u16 = 80;
/// What stands between the line and the note at the right of its row.
const ASIDE: &str = "   ";
/// A screen that has not changed for this long is taken to be finished.
const QUIET: Duration = Duration::from_millis(400);
const BELL: u8 = 7;
const POLL: Duration = Duration::from_millis(10);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    pty: PtyPair,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    has_rung: bool,
    bytes_read: usize,
    modes_at_first: String,
    _home: Home,
}

impl Terminal {
    /// Starts `wardroom` with these space-separated arguments.
    pub fn spawn(home: &Home, arguments: &str) -> Self {
        Self::spawn_with(home, &[], arguments)
    }

    /// Like [`spawn`](Self::spawn), with these environment variables.
    pub fn spawn_with(home: &Home, variables: &[(&str, &str)], arguments: &str) -> Self {
        let mut command = CommandBuilder::new(super::PROGRAM);
        command.args(arguments.split_whitespace());
        Self::start(home, variables, command)
    }

    /// Starts `host`, and returns it with its address.
    pub fn host(home: &Home, name: &str) -> (Self, String) {
        let mut host = Self::spawn(home, &format!("host --name {name} --fast --bind {ANY_PORT}"));
        host.await_text("?join=");
        let screen = host.screen();
        let address = screen.split_whitespace().find(|word| word.starts_with("127.0.0.1:"));
        (host, address.unwrap().to_owned())
    }

    /// Starts a shell with job control, in which `$W` is the program.
    pub fn shell(home: &Home) -> Self {
        let mut command = CommandBuilder::new("sh");
        command.arg("-i");
        Self::start(home, &[("W", super::PROGRAM), ("PS1", "shell$ "), ("ENV", "")], command)
    }

    fn start(home: &Home, variables: &[(&str, &str)], mut command: CommandBuilder) -> Self {
        let size = PtySize { rows: ROWS, cols: COLUMNS, ..PtySize::default() };
        let pty = native_pty_system().openpty(size).unwrap();
        let modes_at_first = modes(&pty);
        command.cwd(home.path());
        command.env("WARDROOM_HOME", home.path());
        command.env("TERM", "xterm-256color");
        for variable in UNSET {
            command.env_remove(variable);
        }
        variables.iter().for_each(|(name, value)| command.env(name, value));
        // A test that takes no output is a terminal that has stopped reading.
        let (sender, output) = mpsc::sync_channel(0);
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
            bytes_read: 0,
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

    /// Fires at the computer, and waits for its answer.
    #[track_caller]
    pub fn fire(&mut self, cell: &str) {
        self.enter(cell);
        self.await_shot(cell);
    }

    #[track_caller]
    pub fn await_shot(&mut self, cell: &str) {
        self.wait_until("the next turn", |screen| {
            let text = screen.contents();
            let titles = text.lines().find(|row| row.contains("Computer's")).unwrap_or_default();
            let far = titles.split("Computer's").nth(1).unwrap_or_default();
            far.contains(&format!("{cell} ")) && text.contains("YOUR TURN")
                || text.contains("Play again?")
        });
    }

    /// Waits until the cursor's row holds the prompt and `typed`, and at most an aside.
    #[track_caller]
    pub fn await_prompt(&mut self, typed: &str) {
        let wanted = format!("> {typed}");
        self.wait_until(&wanted, |screen| {
            let row = screen.rows(0, u16::MAX).nth(screen.cursor_position().0.into());
            let row = row.unwrap_or_default();
            row.trim().split(ASIDE).next() == Some(wanted.trim_end())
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

    /// Whether the terminal is as it was before the program started, once its output has ended.
    pub fn is_as_found(&mut self) -> bool {
        self.settle();
        let screen = self.emulator.screen();
        let is_taken =
            screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste();
        modes(&self.pty) == self.modes_at_first && !is_taken && !self.has_mouse()
    }

    pub fn has_mouse(&self) -> bool {
        self.emulator.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None
    }

    /// Waits until the output pauses, and returns how many bytes have come in all.
    pub fn settle(&mut self) -> usize {
        while let Ok(bytes) = self.output.recv_timeout(QUIET) {
            self.show(&bytes);
        }
        self.bytes_read
    }

    pub fn cells(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.emulator.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.pty.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    /// Presses the left button at one place, and lets go at another. Each is a column and a row.
    pub fn drag(&mut self, (x, y): (u16, u16), (to_x, to_y): (u16, u16)) {
        self.press(&format!("\x1b[<0;{};{}M", x + 1, y + 1));
        if (x, y) != (to_x, to_y) {
            self.press(&format!("\x1b[<32;{};{}M", to_x + 1, to_y + 1));
        }
        self.press(&format!("\x1b[<0;{};{}m", to_x + 1, to_y + 1));
    }

    pub fn click(&mut self, at: (u16, u16)) {
        self.drag(at, at);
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
        self.bytes_read += bytes.len();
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
