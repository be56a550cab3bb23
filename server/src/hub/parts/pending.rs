//! Requests that are waiting for the store.

use std::collections::HashMap;

use wardroom_protocol::{Code, Refusal, Request};

use crate::hub::caller::ConnectionId;
use crate::limits;
use crate::records::Ticket;

/// Requests not yet handled, oldest first.
type Backlog = Vec<Request>;

/// Owns each request that has asked the store something, and those that its connection has sent
/// since. The hub holds those back, so that a connection's requests are answered in order.
#[derive(Debug, Default)]
pub struct PendingRequests {
    asked: HashMap<Ticket, (ConnectionId, Request)>,
    /// Has an entry for exactly the connections in `asked`.
    backlogs: HashMap<ConnectionId, Backlog>,
}

impl PendingRequests {
    /// Keeps `request` until the store answers `ticket`.
    pub fn wait(&mut self, ticket: Ticket, connection: ConnectionId, request: Request) {
        self.asked.insert(ticket, (connection, request));
        self.backlogs.insert(connection, Backlog::new());
    }

    pub fn is_waiting(&self, connection: ConnectionId) -> bool {
        self.backlogs.contains_key(&connection)
    }

    /// Queues a request behind the one that is waiting. Refuses it if the queue is full.
    pub fn queue(&mut self, connection: ConnectionId, request: Request) -> Result<(), Refusal> {
        let Some(backlog) = self.backlogs.get_mut(&connection) else { return Ok(()) };
        if backlog.len() >= limits::QUEUED_REQUESTS {
            let text = "Too many requests were sent without waiting for their answers.";
            return Err(Code::TooFast.refuse(text));
        }
        backlog.push(request);
        Ok(())
    }

    /// Ends a wait. Returns the connection, the request that asked, and those queued behind it.
    pub fn resume(&mut self, ticket: Ticket) -> Option<(ConnectionId, Request, Backlog)> {
        let (connection, request) = self.asked.remove(&ticket)?;
        Some((connection, request, self.backlogs.remove(&connection).unwrap_or_default()))
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.asked.is_empty() && self.backlogs.is_empty()
    }
}
