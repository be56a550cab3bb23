//! Carries log lines to a thread that writes them, at a limited rate. A log that nobody reads then
//! cannot stall the server, and a flood of callers cannot fill its disk.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use tracing::{Level, Metadata};
use tracing_subscriber::fmt::MakeWriter;
use wardroom_server::OPERATOR_LOG;

use crate::limits;

/// How often to say that lines were left out.
const REPORT_EVERY: Duration = Duration::from_secs(5);
/// How long an exit waits for the last lines.
const FLUSH_TIME: Duration = Duration::from_secs(1);

enum Entry {
    Line(Vec<u8>),
    /// Dropped once all before it is written.
    Mark(SyncSender<()>),
}

pub struct LogQueue {
    entries: SyncSender<Entry>,
    budget: Arc<Mutex<Budget>>,
}

/// Waits for the queued lines when it is dropped.
pub struct Flush(SyncSender<Entry>);

/// Counts the lines of one period.
struct Budget {
    since: Instant,
    spent: usize,
    left_out: usize,
}

impl Budget {
    fn spend(&mut self, now: Instant) -> bool {
        if now >= self.since + limits::LOG_PERIOD {
            (self.since, self.spent) = (now, 0);
        }
        self.spent += 1;
        self.spent <= limits::LOG_LINES
    }
}

fn lock(budget: &Mutex<Budget>) -> MutexGuard<'_, Budget> {
    budget.lock().unwrap_or_else(PoisonError::into_inner)
}

impl LogQueue {
    pub fn start(mut output: impl Write + Send + 'static) -> (Self, Flush) {
        let (entries, queued) = mpsc::sync_channel(limits::QUEUED_LOG_LINES);
        let budget = Arc::new(Mutex::new(Budget { since: Instant::now(), spent: 0, left_out: 0 }));
        let counts = Arc::clone(&budget);
        let mut reported_at = Instant::now();
        thread::spawn(move || {
            loop {
                match queued.recv_timeout(REPORT_EVERY) {
                    Ok(Entry::Line(line)) => drop(output.write_all(&line)),
                    Ok(Entry::Mark(written)) => drop(written),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                if reported_at.elapsed() >= REPORT_EVERY {
                    reported_at = Instant::now();
                    let lines = std::mem::take(&mut lock(&counts).left_out);
                    if lines > 0 {
                        tracing::info!(lines, "too much to log, so some was left out");
                    }
                }
            }
        });
        (Self { entries: entries.clone(), budget }, Flush(entries))
    }
}

impl Drop for Flush {
    fn drop(&mut self) {
        let (mark, written) = mpsc::sync_channel(0);
        if self.0.try_send(Entry::Mark(mark)).is_ok() {
            let _ = written.recv_timeout(FLUSH_TIME);
        }
    }
}

/// Takes one whole line.
pub struct LineWriter<'a> {
    queue: &'a LogQueue,
    is_limited: bool,
}

impl<'a> MakeWriter<'a> for LogQueue {
    type Writer = LineWriter<'a>;

    fn make_writer(&'a self) -> LineWriter<'a> {
        LineWriter { queue: self, is_limited: true }
    }

    /// Strangers can cause only infos and warnings. They must not crowd out the operator's actions.
    fn make_writer_for(&'a self, line: &Metadata<'_>) -> LineWriter<'a> {
        let is_limited = [Level::INFO, Level::WARN].contains(line.level())
            && ![OPERATOR_LOG, module_path!()].contains(&line.target());
        LineWriter { queue: self, is_limited }
    }
}

impl Write for LineWriter<'_> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut budget = lock(&self.queue.budget);
        let is_allowed = !self.is_limited || budget.spend(Instant::now());
        if !is_allowed || self.queue.entries.try_send(Entry::Line(line.to_vec())).is_err() {
            budget.left_out += 1;
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn a_flood_is_cut_short_but_the_operator_is_still_heard() {
        let log = tempfile::NamedTempFile::new().unwrap();
        let (queue, flush) = LogQueue::start(log.reopen().unwrap());
        let subscriber = tracing_subscriber::fmt().with_writer(queue).finish();
        tracing::subscriber::with_default(subscriber, || {
            (0..2 * limits::LOG_LINES).for_each(|_| tracing::info!(target: "hub", "arrived"));
            tracing::info!(target: OPERATOR_LOG, "ban");
        });
        drop(flush);
        let mut text = String::new();
        log.as_file().read_to_string(&mut text).unwrap();
        assert_eq!(text.matches("arrived").count(), limits::LOG_LINES);
        assert!(text.ends_with("ban\n"));
    }

    #[test]
    fn each_period_has_a_budget_of_its_own() {
        let start = Instant::now();
        let mut budget = Budget { since: start, spent: limits::LOG_LINES, left_out: 0 };
        assert!(!budget.spend(start + limits::LOG_PERIOD / 2));
        assert!(budget.spend(start + limits::LOG_PERIOD));
    }

    #[test]
    fn a_log_that_nobody_reads_holds_nothing_up() {
        let (entries, _unread) = mpsc::sync_channel(limits::QUEUED_LOG_LINES);
        let budget = Arc::new(Mutex::new(Budget { since: Instant::now(), spent: 0, left_out: 0 }));
        let queue = LogQueue { entries, budget };
        let mut writer = LineWriter { queue: &queue, is_limited: false };
        (0..limits::QUEUED_LOG_LINES + 3).for_each(|_| writer.write_all(b"ban").unwrap());
        assert_eq!(lock(&queue.budget).left_out, 3);
    }
}
