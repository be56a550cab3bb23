//! Save, then tell: no notice leaves until every record made before it is on disk.

use std::mem::{replace, take};

use bytes::Bytes;
use wardroom_protocol::{MatchId, Message, Notice};

use super::ConnectionId;
use crate::records::{Query, Record, Ticket, Work};

/// Enough moves to share the cost of one sync.
const FULL_BATCH: usize = 48;

/// Something to do to a connection.
#[derive(Clone, Debug)]
pub enum Mail {
    /// Send this encoded [`Notice`].
    Notice(Bytes),
    /// Close it, after what was sent before.
    Close,
}

type Bag = Vec<(ConnectionId, Mail)>;

#[derive(Debug, Default)]
pub struct Outbox {
    /// Written during the current input, which may yet make a record.
    unsorted: Bag,
    next_work: Work,
    after_next_work: Bag,
    /// `Some` while the store has a transaction in hand.
    after_current_work: Option<Bag>,
    released: Bag,
    /// An emptied bag, kept for its capacity.
    spare: Bag,
    /// The matches that moved in the last transaction.
    just_moved: Vec<MatchId>,
    is_urgent: bool,
    tickets: u64,
}

impl Outbox {
    pub fn save(&mut self, record: Record) {
        // A match that moves again at once is a bot's or a `skip`, and waiting would slow it.
        self.is_urgent = self.is_urgent
            || self.next_work.records.len() >= FULL_BATCH
            || !matches!(&record, Record::Moved { id, .. } if !self.just_moved.contains(id));
        self.next_work.records.push(record);
    }

    pub fn ask(&mut self, query: Query) -> Ticket {
        (self.tickets, self.is_urgent) = (self.tickets + 1, true);
        self.next_work.queries.push((Ticket(self.tickets), query));
        Ticket(self.tickets)
    }

    pub fn send(&mut self, to: ConnectionId, notice: &Notice) {
        self.send_all([to], notice);
    }

    pub fn send_all(&mut self, to: impl IntoIterator<Item = ConnectionId>, notice: &Notice) {
        let mail = Mail::Notice(notice.encode().into());
        self.unsorted.extend(to.into_iter().map(|connection| (connection, mail.clone())));
    }

    pub fn close(&mut self, connection: ConnectionId) {
        self.unsorted.push((connection, Mail::Close));
    }

    /// Puts the current input's mail behind the last transaction that it may depend on.
    pub fn sort(&mut self) {
        let bag = if self.next_work.records.is_empty() {
            self.after_current_work.as_mut().unwrap_or(&mut self.released)
        } else {
            &mut self.after_next_work
        };
        bag.append(&mut self.unsorted);
    }

    pub fn take_work(&mut self) -> Option<Work> {
        let is_empty = self.next_work.records.is_empty() && self.next_work.queries.is_empty();
        if is_empty || self.after_current_work.is_some() {
            return None;
        }
        self.after_current_work = Some(replace(&mut self.after_next_work, take(&mut self.spare)));
        self.is_urgent = false;
        self.just_moved.clear();
        for record in &self.next_work.records {
            if let Record::Moved { id, .. } = record {
                self.just_moved.push(*id);
            }
        }
        let records = Vec::with_capacity(self.next_work.records.len());
        Some(replace(&mut self.next_work, Work { records, queries: Vec::new() }))
    }

    pub fn saved(&mut self) {
        self.spare = self.after_current_work.take().unwrap_or_default();
        self.released.append(&mut self.spare);
    }

    pub fn take_mail(&mut self) -> impl Iterator<Item = (ConnectionId, Mail)> {
        self.released.drain(..)
    }

    pub fn work_can_wait(&self) -> bool {
        !self.is_urgent && !self.next_work.records.is_empty()
    }

    pub fn held(&self) -> usize {
        self.after_next_work.len() + self.after_current_work.as_ref().map_or(0, Vec::len)
    }
}
