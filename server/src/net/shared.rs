//! What all of a server's tasks hold in common.

use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::admission::Admission;
use super::wire::Outlet;
use crate::hub::{Caller, ConnectionId, Input};
use crate::limits;

/// For the task that owns the hub.
pub enum Command {
    Attach(ConnectionId, Caller, Outlet),
    Hub(Input),
    CountOthers(String, oneshot::Sender<usize>),
}

#[derive(Debug)]
pub struct Shared {
    pub commands: mpsc::Sender<Command>,
    pub admission: Admission,
    pub stopping: CancellationToken,
    /// The connections' tasks.
    pub tasks: TaskTracker,
    connections: AtomicU64,
}

impl Shared {
    /// Comes with the far end of `commands`.
    pub fn new(most_connections: usize) -> (Self, mpsc::Receiver<Command>) {
        let (commands, inbox) = mpsc::channel(limits::QUEUED_INPUTS);
        let (stopping, tasks, connections) = Default::default();
        let admission = Admission::new(most_connections);
        (Self { commands, admission, stopping, tasks, connections }, inbox)
    }

    pub fn next_connection(&self) -> ConnectionId {
        ConnectionId(self.connections.fetch_add(1, Ordering::Relaxed))
    }
}
