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
    stderr_tail: watch::Receiver<Vec<u8>>,
}

/// What came of waiting on a process.
pub enum Activity<'a> {
    Wrote(&'a [u8]),
    /// It has ended, as the system puts it.
    Ended(String),
    Other,
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // So that whatever it starts can be ended with it.
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.kill_on_drop(true).spawn()?;
        let (tail, stderr_tail) = watch::channel(Vec::new());
        if let Some(stderr) = child.stderr.take() {
            tokio::spawn(keep_tail(stderr, tail));
        }
        let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
        let chunk = Vec::with_capacity(CHUNK_BYTES);
        Ok(Self { group: child.id(), child, stdin, stdout, chunk, stderr_tail })
    }

    /// Feeds it some of `input` or, if `is_listening`, hears from it. Cancelling loses nothing.
    pub async fn exchange(&mut self, input: &mut VecDeque<u8>, is_listening: bool) -> Activity<'_> {
        self.chunk.clear();
        let write = async { Some(self.stdin.as_mut()?.write(input.as_slices().0).await) };
        let read = async { Some(self.stdout.as_mut()?.read_buf(&mut self.chunk).await) };
        tokio::select! {
            // What it wrote before it ended still counts.
            biased;
            Some(written) = write, if !input.is_empty() => match written {
                Ok(count) => drop(input.drain(..count)),
                Err(_) => self.stdin = None,
            },
            Some(read) = read, if is_listening => match read {
                Ok(1..) => return Activity::Wrote(&self.chunk),
                Ok(0) | Err(_) => self.stdout = None,
            },
            status = self.child.wait(), if is_listening => {
                return Activity::Ended(status.map_or_else(|it| it.to_string(), |it| it.to_string()));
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

    /// Returns the last lines of its standard error.
    pub async fn kill(&mut self) -> Vec<String> {
        self.kill_group();
        let _ = self.child.kill().await;
        // Waiting for what never comes ends when the pipe does.
        let _ = timeout(LAST_WORDS_TIME, self.stderr_tail.wait_for(|_| false)).await;
        let tail = self.stderr_tail.borrow();
        let text = String::from_utf8_lossy(&tail);
        let lines: Vec<&str> = text.trim_end().lines().collect();
        let first = lines.len().saturating_sub(limits::BOT_STDERR_LINES);
        lines.into_iter().skip(first).map(str::to_owned).collect()
    }

    fn kill_group(&mut self) {
        let group = self.group.take().and_then(|id| i32::try_from(id).ok());
        #[cfg(unix)]
        if let Some(group) = group.and_then(rustix::process::Pid::from_raw) {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
        #[cfg(not(unix))]
        let _ = group;
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill_group();
    }
}

/// Reads to the end, so that a bot's logging never blocks it.
async fn keep_tail(mut stderr: ChildStderr, tail: watch::Sender<Vec<u8>>) {
    let mut chunk = Vec::with_capacity(CHUNK_BYTES);
    while let Ok(1..) = stderr.read_buf(&mut chunk).await {
        tail.send_modify(|tail| {
            tail.append(&mut chunk);
            tail.drain(..tail.len().saturating_sub(limits::BOT_STDERR_BYTES));
        });
    }
}
