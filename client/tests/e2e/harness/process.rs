//! One running `wardroom`, on pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use serde_json::Value;

use super::{Home, PATIENCE};

/// Each wait takes up where the last one stopped, and passes over whatever does not fit.
pub struct Process {
    pub home: Home,
    /// Every event read so far, those passed over included.
    pub events: Vec<Value>,
    /// A `turn` that has been read, and that the bot has not answered.
    pub(super) open_turn: Option<Value>,
    child: Child,
    stdout: Receiver<String>,
    stderr: Receiver<String>,
    printed: String,
    transcript: String,
}

/// What a process left behind.
#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    pub events: Vec<Value>,
}

impl Process {
    pub(super) fn start(mut command: Command, arguments: &str, home: Home) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Self {
            home,
            events: Vec::new(),
            open_turn: None,
            stdout: lines_of(child.stdout.take().unwrap()),
            stderr: lines_of(child.stderr.take().unwrap()),
            child,
            printed: String::new(),
            transcript: format!("$ wardroom {arguments}\n"),
        }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Types one line.
    pub fn send(&mut self, line: &str) {
        self.write(format!("{line}\n").as_bytes());
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.transcript += &format!("> {}\n", String::from_utf8_lossy(bytes).trim_end());
        // If it has exited, the next wait says so, with the transcript.
        let _ = self.child.stdin.as_mut().unwrap().write_all(bytes);
    }

    /// Waits for a line of stdout that contains `text`.
    #[track_caller]
    pub fn line(&mut self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.read(deadline) {
                Ok((line, _)) if line.contains(text) => return line,
                Ok(_) => {}
                Err(cause) => panic!("no line with {text:?}: {cause}\n{}", self.transcript),
            }
        }
    }

    /// Waits for a line of stderr that contains `text`.
    #[track_caller]
    pub fn log(&mut self, text: &str) {
        while let Ok(line) = self.stderr.recv_timeout(PATIENCE) {
            self.transcript += &format!("! {line}");
            if line.contains(text) {
                return;
            }
        }
        panic!("nothing logged with {text:?}\n{}", self.transcript);
    }

    /// Waits for an event of this kind.
    #[track_caller]
    pub fn event(&mut self, kind: &str) -> Value {
        self.wait_for(kind, |event| event["event"] == kind)
    }

    /// Waits for a `notice` or an `error` with this code.
    #[track_caller]
    pub fn coded(&mut self, code: &str) -> Value {
        self.wait_for(code, |event| event["code"] == code)
    }

    /// Waits for an event that `fits`. `what` describes it, should it not come.
    #[track_caller]
    pub fn wait_for(&mut self, what: &str, fits: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.read(deadline) {
                Ok((_, Some(event))) if fits(&event) => return event,
                Ok(_) => {}
                Err(cause) => panic!("no {what}: {cause}\n{}", self.transcript),
            }
        }
    }

    /// Ends the input, and waits for the process to exit.
    #[track_caller]
    pub fn finish(&mut self) -> Finished {
        drop(self.child.stdin.take());
        self.exited()
    }

    /// Waits for the process to exit by itself.
    #[track_caller]
    pub fn exited(&mut self) -> Finished {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.read(deadline) {
                Ok(_) => {}
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("no exit\n{}", self.transcript),
            }
        }
        let code = self.child.wait().unwrap().code();
        let stderr: String = self.stderr.iter().collect();
        self.transcript += &stderr;
        Finished { code, stdout: self.printed.clone(), stderr, events: self.events.clone() }
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) {
        let id = rustix::process::Pid::from_child(&self.child);
        rustix::process::kill_process(id, signal).unwrap();
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    fn read(&mut self, deadline: Instant) -> Result<(String, Option<Value>), RecvTimeoutError> {
        let line = self.stdout.recv_timeout(deadline.saturating_duration_since(Instant::now()))?;
        self.printed += &line;
        self.transcript += &line;
        let event = serde_json::from_str(&line).ok().filter(Value::is_object);
        if let Some(event) = &event {
            match event["event"].as_str() {
                Some("turn") => self.open_turn = Some(event.clone()),
                Some("over") => self.open_turn = None,
                _ => {}
            }
            self.events.push(event.clone());
        }
        Ok((line.trim_end().to_owned(), event))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        // The cause of a failure is often in another process than the one waited for.
        if thread::panicking() {
            let unread: String = self.stdout.iter().chain(self.stderr.iter()).collect();
            eprintln!("{}(unread:)\n{unread}", self.transcript);
        }
    }
}

impl Finished {
    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""), "{}", self.stdout);
        self
    }

    /// Checks for status 1 and a single line on stderr, which contains `cause`.
    #[track_caller]
    pub fn failed_with(self, cause: &str) -> Self {
        assert_eq!((self.code, self.stderr.lines().count()), (Some(1), 1), "{self:#?}");
        assert!(self.stderr.contains(cause), "no {cause:?} in {:?}", self.stderr);
        self
    }

    /// The events of this kind.
    pub fn all(&self, kind: &str) -> Vec<&Value> {
        self.events.iter().filter(|event| event["event"] == kind).collect()
    }
}

/// Reads on a thread, so that a process is never held up by a full pipe.
fn lines_of(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        for line in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
            let _ = sender.send(format!("{}\n", String::from_utf8_lossy(&line)));
        }
    });
    lines
}
