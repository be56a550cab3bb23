//! Save, then tell: no notice leaves until every record made before it is on disk.

use std::mem::take;

use bytes::Bytes;
use wardroom_protocol::{Message, Notice};

use super::ConnectionId;
use crate::records::{Query, Record, Ticket, Work};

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
    tickets: u64,
}

impl Outbox {
    pub fn save(&mut self, record: Record) {
        self.next_work.records.push(record);
    }

    pub fn ask(&mut self, query: Query) -> Ticket {
        self.tickets += 1;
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
        self.after_current_work = Some(take(&mut self.after_next_work));
        Some(take(&mut self.next_work))
    }

    pub fn saved(&mut self) {
        self.released.extend(self.after_current_work.take().into_iter().flatten());
    }

    pub fn take_mail(&mut self) -> impl Iterator<Item = (ConnectionId, Mail)> {
        self.released.drain(..)
    }

    pub fn unsaved(&self) -> usize {
        self.next_work.records.len()
    }

    pub fn held(&self) -> usize {
        self.after_next_work.len() + self.after_current_work.as_ref().map_or(0, Vec::len)
    }
}
