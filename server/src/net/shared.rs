//! What all of a server's tasks hold in common.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::{Notify, mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::health::{Health, ProbeReply};
use super::limiter::ConnectionLimiter;
use super::metrics::Metrics;
use super::shared_channel::WriterHandle;
use crate::hub::{Caller, ConnectionId, Input};
use crate::limits;

/// With this many commands waiting, waking the driver costs little for each.
const WORTH_WAKING: usize = 16;

/// A message to the task that owns the hub.
pub enum Command {
    Attach(ConnectionId, Caller, WriterHandle),
    Hub(Input),
    CountOthers(String, oneshot::Sender<usize>),
    EncodeMetrics(oneshot::Sender<String>),
    Probe(ProbeReply),
}

/// The state behind every `Handle`, which each connection's task also holds.
#[derive(Debug)]
pub struct Shared {
    commands: mpsc::Sender<Command>,
    /// Wakes the driver while it waits to commit, when it does not watch `commands`.
    pub doorbell: Notify,
    pub limiter: ConnectionLimiter,
    pub metrics: Arc<Metrics>,
    pub health: Health,
    pub stopping: CancellationToken,
    /// The connections' tasks.
    pub tasks: TaskTracker,
    next_connection_id: AtomicU64,
}

impl Shared {
    /// Also returns the receiving end of `commands`, for the driver.
    pub fn new(most_connections: usize, is_tunnelled: bool) -> (Self, mpsc::Receiver<Command>) {
        let (commands, inbox) = mpsc::channel(limits::QUEUED_INPUTS);
        let (doorbell, health, stopping, tasks, next_connection_id) = Default::default();
        let metrics = Arc::new(Metrics::new());
        let limiter = ConnectionLimiter::new(most_connections, is_tunnelled, Arc::clone(&metrics));
        (
            Self {
                commands,
                doorbell,
                limiter,
                metrics,
                health,
                stopping,
                tasks,
                next_connection_id,
            },
            inbox,
        )
    }

    /// If the hub has stopped, this drops the command.
    pub async fn send(&self, command: Command) {
        let _ = self.commands.send(command).await;
        self.doorbell.notify_one();
    }

    /// Sends a command that may wait for as long as the next commit does.
    pub async fn send_unhurried(&self, command: Command) {
        let _ = self.commands.send(command).await;
        if self.commands.max_capacity() - self.commands.capacity() >= WORTH_WAKING {
            self.doorbell.notify_one();
        }
    }

    /// Sends a command for a caller that cannot wait. If the hub has too much to do, this drops it.
    pub fn try_send(&self, command: Command) {
        let _ = self.commands.try_send(command);
    }

    pub fn next_connection(&self) -> ConnectionId {
        ConnectionId(self.next_connection_id.fetch_add(1, Ordering::Relaxed))
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_connection_waits_while_the_hub_has_too_many_inputs() {
        let (shared, mut inbox) = Shared::new(1, false);
        let is_taken = || shared.send(Command::Hub(Input::Tick)).now_or_never().is_some();
        assert!((0..limits::QUEUED_INPUTS).all(|_| is_taken()));
        assert!(!is_taken());
        assert!(inbox.try_recv().is_ok() && is_taken());
    }
}
