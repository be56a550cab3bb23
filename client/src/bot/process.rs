//! One run of a bot's program.

use std::collections::VecDeque;
use std::io;
use std::process::Stdio;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::sync::watch;
use tokio::time::timeout;

use crate::limits;

const CHUNK_BYTES: usize = 8 << 10;
/// How long a program has to tidy up once its input has ended.
const FINISHING_TIME: Duration = Duration::from_secs(1);
/// How long to wait for the last of a killed program's standard error.
const LAST_WORDS_TIME: Duration = Duration::from_millis(500);

/// A running program. Dropping this kills it, and whatever it has started.
pub struct Process {
    child: Child,
    /// `None` once the group has been killed, after which its number may be another's.
    group: Option<u32>,
    /// `None` once closed.
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    chunk: Vec<u8>,
    stderr_tail: watch::Receiver<Tail>,
    /// How many bytes of its standard error have been taken.
    stderr_taken: usize,
}

/// The end of a stream.
#[derive(Default)]
struct Tail {
    bytes: Vec<u8>,
    /// The length of all of it.
    total: usize,
}

/// What came of waiting on a process.
pub enum Activity<'a> {
    Wrote(&'a [u8]),
    /// It has ended, as the system puts it.
    Ended(Option<String>),
    Other,
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // So that whatever it starts can be ended with it.
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.kill_on_drop(true).spawn()?;
        let (tail, stderr_tail) = watch::channel(Tail::default());
        if let Some(stderr) = child.stderr.take() {
            tokio::spawn(keep_tail(stderr, tail));
        }
        let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
        let chunk = Vec::with_capacity(CHUNK_BYTES);
        Ok(Self { group: child.id(), child, stdin, stdout, chunk, stderr_tail, stderr_taken: 0 })
    }

    /// Hears from it, or feeds it some of `input`. Its end is noticed only if it `is_needed`.
    /// Cancelling loses nothing.
    pub async fn exchange(&mut self, input: &mut VecDeque<u8>, is_needed: bool) -> Activity<'_> {
        self.chunk.clear();
        let write = async { Some(self.stdin.as_mut()?.write(input.as_slices().0).await) };
        let read = async { Some(self.stdout.as_mut()?.read_buf(&mut self.chunk).await) };
        tokio::select! {
            // What it has written is no answer to what it is about to be sent, and still counts if
            // it has ended since.
            biased;
            Some(read) = read => match read {
                Ok(1..) => return Activity::Wrote(&self.chunk),
                Ok(0) | Err(_) => self.stdout = None,
            },
            Some(written) = write, if !input.is_empty() => match written {
                Ok(count) => drop(input.drain(..count)),
                Err(_) => self.stdin = None,
            },
            status = self.child.wait(), if is_needed => {
                return Activity::Ended(match status {
                    Ok(status) => (!status.success()).then(|| status.to_string()),
                    Err(cause) => Some(cause.to_string()),
                });
            }
            else => std::future::pending().await,
        }
        Activity::Other
    }

    /// Ends its input, and gives it a moment to end by itself.
    pub async fn finish(mut self, input: &mut VecDeque<u8>) {
        let finished = async {
            if let Some(mut stdin) = self.stdin.take() {
                let _ = stdin.write_all(input.make_contiguous()).await;
            }
            self.child.wait().await
        };
        let _ = timeout(FINISHING_TIME, finished).await;
        self.kill().await;
    }

    /// The whole lines of its standard error that are new, as far as they have been kept.
    pub fn take_stderr(&mut self) -> Vec<String> {
        let tail = self.stderr_tail.borrow();
        let new = &tail.bytes[tail.bytes.len().saturating_sub(tail.total - self.stderr_taken)..];
        let whole = new.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        self.stderr_taken = tail.total - (new.len() - whole);
        String::from_utf8_lossy(&new[..whole]).lines().map(str::to_owned).collect()
    }

    /// Returns the last lines of its standard error.
    pub async fn kill(&mut self) -> Vec<String> {
        self.kill_group();
        let _ = self.child.kill().await;
        // Waiting for what never comes ends when the pipe does.
        let _ = timeout(LAST_WORDS_TIME, self.stderr_tail.wait_for(|_| false)).await;
        let tail = self.stderr_tail.borrow();
        let text = String::from_utf8_lossy(&tail.bytes);
        let lines: Vec<&str> = text.trim_end().lines().collect();
        let first = lines.len().saturating_sub(limits::BOT_STDERR_LINES);
        lines.into_iter().skip(first).map(str::to_owned).collect()
    }

    fn kill_group(&mut self) {
        let Some(group) = self.group.take() else { return };
        #[cfg(unix)]
        if let Some(group) = group.try_into().ok().and_then(rustix::process::Pid::from_raw) {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
        // Once it has been waited for, its number may be another's.
        #[cfg(windows)]
        if self.child.id().is_some() {
            let _ = std::process::Command::new("taskkill")
                .args(["/T", "/F", "/PID", &group.to_string()])
                .output();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill_group();
    }
}

/// Reads to the end, so that a bot's logging never blocks it.
async fn keep_tail(mut stderr: ChildStderr, tail: watch::Sender<Tail>) {
    let mut chunk = Vec::with_capacity(CHUNK_BYTES);
    while let Ok(1..) = stderr.read_buf(&mut chunk).await {
        tail.send_modify(|tail| {
            tail.total += chunk.len();
            tail.bytes.append(&mut chunk);
            tail.bytes.drain(..tail.bytes.len().saturating_sub(limits::BOT_STDERR_BYTES));
        });
    }
}
