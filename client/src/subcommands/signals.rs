//! Being told to stop from outside.

use std::time::Duration;

/// How long the program has to tidy up after a signal, even if its output is stuck.
pub const GRACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Ctrl-C: the player's own choice.
    Interrupt,
    /// The system's request to end, as at a shutdown or when the terminal closes.
    Terminate,
}

/// Listens from the moment it is called.
#[cfg(unix)]
pub fn stop_requested() -> impl Future<Output = Signal> {
    use tokio::signal::unix::{self, SignalKind};

    async fn received(listener: Option<unix::Signal>) -> Option<()> {
        listener?.recv().await
    }
    let listen = |kind| unix::signal(kind).ok();
    let interrupt = received(listen(SignalKind::interrupt()));
    let terminate = received(listen(SignalKind::terminate()));
    let hangup = received(if dies_of_hangup() { listen(SignalKind::hangup()) } else { None });
    async {
        tokio::select! {
            Some(()) = interrupt => Signal::Interrupt,
            Some(()) = terminate => Signal::Terminate,
            Some(()) = hangup => Signal::Terminate,
            else => std::future::pending().await,
        }
    }
}

/// `false` under `nohup`, which listening for SIGHUP would undo. Only Linux says so without
/// unsafe code, so on other systems the signal is left alone.
#[cfg(unix)]
fn dies_of_hangup() -> bool {
    const HANGUP_BIT: u128 = 1;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    ignored
        .and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok())
        .is_some_and(|mask| mask & HANGUP_BIT == 0)
}

#[cfg(not(unix))]
pub async fn stop_requested() -> Signal {
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending::<()>().await;
    }
    Signal::Interrupt
}
