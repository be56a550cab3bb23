//! Runs the fixed screen on a real terminal, with one thread for its keys and one to paint it.
//!
//! The session only changes the screen's state. So a terminal that stops reading holds up the
//! painter alone, which then skips to the latest frame.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use ratatui::crossterm::event::{self, Event, MouseEventKind};
use ratatui::crossterm::terminal;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use wardroom_console::Typed;

use super::painter::{Painter, give_back, take_over};
use crate::screen::{Action, Screen};

/// How long Ctrl-C may go unread, as while a server is being called, before it stops the program.
const INTERRUPT_TIME: Duration = Duration::from_millis(300);

pub struct Fixed {
    shared: Arc<Shared>,
    finished: oneshot::Receiver<()>,
}

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
    started: Instant,
}

struct State {
    screen: Screen,
    job: Option<Job>,
}

/// What the painter is to do next. The greater of two stands for both.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Draw,
    Repaint,
    /// Take the terminal over again, after a panic that the program has outlived.
    Return,
    Suspend,
    /// Give the terminal back, and print this.
    Finish(String),
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn order(&self, job: Job) {
        let mut state = self.lock();
        state.job = state.job.take().max(Some(job));
        self.changed.notify_one();
    }
}

impl Fixed {
    /// Fails on a terminal that cannot be taken over. `interrupt` is cancelled by an unread Ctrl-C.
    pub fn start(
        screen: Screen,
        typed: mpsc::Sender<Typed>,
        interrupt: CancellationToken,
    ) -> io::Result<Self> {
        take_over().inspect_err(|_| give_back())?;
        let state = Mutex::new(State { screen, job: Some(Job::Draw) });
        let shared = Arc::new(Shared { state, changed: Condvar::new(), started: Instant::now() });
        let (done, finished) = oneshot::channel();
        let [for_painter, for_keys, for_panics] = [(); 3].map(|()| Arc::clone(&shared));

        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            // This thread may hold the lock.
            let shared = Arc::clone(&for_panics);
            thread::spawn(move || shared.order(Job::Return));
        }));
        let gone = typed.clone();
        thread::spawn(move || {
            let painted = panic::catch_unwind(|| paint(&for_painter));
            if !matches!(painted, Ok(Ok(()))) {
                give_back();
                let _ = gone.try_send(Typed::Gone);
            }
            drop(done);
        });
        thread::spawn(move || {
            let _ = panic::catch_unwind(panic::AssertUnwindSafe(|| {
                read_keys(&for_keys, &typed, &interrupt)
            }));
            // A closed window is not a choice to quit, so the player keeps any table.
            let _ = typed.blocking_send(Typed::Gone);
        });
        Ok(Self { shared, finished })
    }

    pub fn update<T>(&self, change: impl FnOnce(&mut Screen, Duration) -> T) -> T {
        let result = change(&mut self.shared.lock().screen, self.shared.started.elapsed());
        self.shared.order(Job::Draw);
        result
    }

    /// Waits until the terminal is as it was found, with `farewell` printed in it.
    pub async fn close(mut self, farewell: String) {
        self.shared.order(Job::Finish(farewell));
        let _ = (&mut self.finished).await;
    }
}

impl Drop for Fixed {
    /// For an ending that could not wait for the painter, or that is a panic.
    fn drop(&mut self) {
        self.shared.order(Job::Finish(String::new()));
        let deadline = Instant::now() + INTERRUPT_TIME;
        while self.finished.try_recv() == Err(oneshot::error::TryRecvError::Empty)
            && Instant::now() < deadline
        {
            thread::sleep(Duration::from_millis(5));
        }
        let _ = terminal::disable_raw_mode();
    }
}

fn paint(shared: &Shared) -> io::Result<()> {
    let (mut painter, mut stale_at) = (Painter::default(), None::<Duration>);
    loop {
        let patience =
            stale_at.map_or(Duration::MAX, |at| at.saturating_sub(shared.started.elapsed()));
        let waited =
            shared.changed.wait_timeout_while(shared.lock(), patience, |state| state.job.is_none());
        let job = waited.unwrap_or_else(PoisonError::into_inner).0.job.take();
        match &job {
            None | Some(Job::Draw | Job::Repaint) => {}
            Some(Job::Return) => take_over()?,
            Some(Job::Suspend) => suspend()?,
            Some(Job::Finish(farewell)) => {
                give_back();
                return anstream::AutoStream::always(io::stdout()).write_all(farewell.as_bytes());
            }
        }
        if job > Some(Job::Draw) {
            painter = Painter::default();
        }
        let size = terminal::size()?.into();
        let frame = shared.lock().screen.draw(size, shared.started.elapsed());
        stale_at = frame.stale_at;
        painter.paint(frame)?;
    }
}

/// Returns when the terminal or the session has gone.
fn read_keys(
    shared: &Shared,
    typed: &mpsc::Sender<Typed>,
    interrupt: &CancellationToken,
) -> Option<()> {
    loop {
        let event = event::read().ok()?;
        if matches!(event, Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved) {
            continue;
        }
        let actions = shared.lock().screen.handle(event);
        shared.order(Job::Draw);
        for action in actions {
            match action {
                Action::Repaint => shared.order(Job::Repaint),
                Action::Suspend => shared.order(Job::Suspend),
                Action::Send(Typed::Interrupt) => {
                    let _ = typed.try_send(Typed::Interrupt);
                    thread::sleep(INTERRUPT_TIME);
                    if typed.capacity() < typed.max_capacity() {
                        interrupt.cancel();
                    }
                }
                Action::Send(line) => typed.blocking_send(line).ok()?,
            }
        }
    }
}

/// Stops the program as Ctrl-Z would outside raw mode, and returns after `fg`.
#[cfg(unix)]
fn suspend() -> io::Result<()> {
    use rustix::process::{Signal, kill_current_process_group};
    give_back();
    kill_current_process_group(Signal::TSTP)?;
    // Another thread may take the signal, and so stop this one a moment later.
    thread::sleep(Duration::from_millis(100));
    take_over()
}

#[cfg(not(unix))]
fn suspend() -> io::Result<()> {
    Ok(())
}
