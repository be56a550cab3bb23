//! A pool of low-priority threads for the computer's moves and the coach's advice.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, LazyLock, Mutex, PoisonError};
use std::thread;

use tokio::sync::oneshot;

type Job = Box<dyn FnOnce() + Send>;

/// A job waits for every job of a higher priority.
#[derive(Clone, Copy, Debug)]
pub enum Priority {
    ComputerMove,
    Advice,
}

/// A queue for each priority. Callers bound them: the hub by `QUEUED_COMPUTER_MOVES`, and each
/// client by having one job at a time.
static QUEUES: Mutex<[VecDeque<Job>; 2]> = Mutex::new([VecDeque::new(), VecDeque::new()]);
static HAS_JOB: Condvar = Condvar::new();

/// Starts the threads, and says whether any started.
static IS_RUNNING: LazyLock<bool> = LazyLock::new(|| {
    let spare_cores = thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
    let start = |_| {
        let spawned = thread::Builder::new().name("think".to_owned()).spawn(work);
        spawned.inspect_err(|error| tracing::error!(%error, "cannot start a thread")).ok()
    };
    (0..spare_cores).filter_map(start).count() > 0
});

/// Calls `step` on a few low-priority threads until it has a result, so that it delays no match
/// between people. `None` if it panicked or no thread could be started.
///
/// Each call goes to the back of the queue, so long work holds up nobody, and stops when dropped.
pub async fn in_background<T: Send + 'static>(
    mut step: impl FnMut() -> Option<T> + Send + 'static,
) -> Option<T> {
    loop {
        match run(Priority::Advice, move || step().ok_or(step)).await? {
            Ok(result) => return Some(result),
            Err(unfinished) => step = unfinished,
        }
    }
}

/// A job that is no longer awaited when its turn comes is not run.
pub async fn run<T: Send + 'static>(
    priority: Priority,
    job: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    if !*IS_RUNNING {
        return None;
    }
    let (reply, result) = oneshot::channel();
    let job = Box::new(move || {
        if !reply.is_closed() {
            let _ = reply.send(job());
        }
    });
    QUEUES.lock().unwrap_or_else(PoisonError::into_inner)[priority as usize].push_back(job);
    HAS_JOB.notify_one();
    result.await.ok()
}

fn work() {
    yield_to_other_threads();
    loop {
        // The job's owner sees the dropped reply, and the thread lives on.
        let _ = catch_unwind(AssertUnwindSafe(next_job()));
    }
}

fn next_job() -> Job {
    let mut queues = QUEUES.lock().unwrap_or_else(PoisonError::into_inner);
    loop {
        if let Some(job) = queues.iter_mut().find_map(VecDeque::pop_front) {
            return job;
        }
        queues = HAS_JOB.wait(queues).unwrap_or_else(PoisonError::into_inner);
    }
}

#[cfg(target_os = "linux")]
fn yield_to_other_threads() {
    // On Linux this applies to the one thread; elsewhere it would slow the whole process.
    let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 10);
}

#[cfg(not(target_os = "linux"))]
fn yield_to_other_threads() {}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_computer_move_does_not_wait_for_advice_that_was_asked_for_first() {
        // More jobs than threads, none of which ends until it is let go.
        let stuck = |_| {
            let (release, released) = mpsc::channel::<()>();
            let mut advice = Box::pin(in_background(move || Some(released.recv())));
            assert!(advice.as_mut().now_or_never().is_none());
            (release, advice)
        };
        let mut advice: Vec<_> = (0..2000).map(stuck).collect();
        let mut computer = Box::pin(run(Priority::ComputerMove, || 7));
        let early = computer.as_mut().now_or_never();
        advice.drain(..1000);
        assert_eq!(if let Some(early) = early { early } else { computer.await }, Some(7));
    }
}
