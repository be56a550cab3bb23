//! Save, then tell: no notice leaves until every record made before it is on disk.

use std::mem::{replace, take};

use bytes::Bytes;
use wardroom_protocol::{MatchId, Message, Notice};

use crate::hub::caller::ConnectionId;
use crate::records::{PlayerId, Query, Record, Ticket, Work};

/// Enough moves to share the cost of one sync.
const FULL_BATCH: usize = 48;

/// Something to do to a connection.
#[derive(Clone, Debug)]
pub enum Mail {
    /// Send this encoded [`Notice`].
    Notice(Bytes),
    /// The same, but it may wait a moment to share a packet with the next.
    Deferrable(Bytes),
    /// Close it, after what was sent before.
    Close,
}

type MailList = Vec<(ConnectionId, Mail)>;

/// Owns the hub's effects: the next transaction for the store, and the mail that waits for it.
/// Handlers write to it, and the driver takes from it.
#[derive(Debug, Default)]
pub struct Outbox {
    /// Mail from the input being handled, which may yet make a record that it must wait for.
    this_batch: MailList,
    next_work: Work,
    /// Mail that waits for `next_work` to be saved.
    after_next_work: MailList,
    /// Mail that waits for the transaction that the store is saving. `None` if it is saving none.
    after_current_work: Option<MailList>,
    /// Mail that may go out.
    released: MailList,
    /// An emptied list, kept for its capacity.
    spare: MailList,
    /// The matches that moved in the last transaction.
    just_moved: Vec<MatchId>,
    /// Whether `next_work` should be saved without waiting for more moves.
    is_urgent: bool,
    last_ticket: u64,
}

impl Outbox {
    pub fn save(&mut self, record: Record) {
        // Only a move can wait. A match that also moved in the last transaction is being played at
        // full speed, by a bot or by `skip`, and waiting would slow it.
        if !self.is_urgent {
            let can_wait =
                matches!(&record, Record::Moved { id, .. } if !self.just_moved.contains(id));
            self.is_urgent = !can_wait || self.next_work.records.len() >= FULL_BATCH;
        }
        self.next_work.records.push(record);
    }

    pub fn ask(&mut self, query: Query) -> Ticket {
        self.last_ticket += 1;
        self.is_urgent = true;
        let queries = &mut self.next_work.queries;
        // A login that has to ask again keeps its turn, or it would displace a later one.
        let is_asked_again = |query: &Query| matches!(query, Query::Unread(_));
        let at = if is_asked_again(&query) {
            queries.partition_point(|(_, queued)| is_asked_again(queued))
        } else {
            queries.len()
        };
        queries.insert(at, (Ticket(self.last_ticket), query));
        Ticket(self.last_ticket)
    }

    pub fn send(&mut self, to: ConnectionId, notice: &Notice) {
        self.send_all([to], notice);
    }

    pub fn send_all(&mut self, to: impl IntoIterator<Item = ConnectionId>, notice: &Notice) {
        self.post(to, &Mail::Notice(notice.encode().into()));
    }

    /// For a notice that nobody is waiting for, when another is about to follow it.
    pub fn send_deferrable(&mut self, to: impl IntoIterator<Item = ConnectionId>, notice: &Notice) {
        self.post(to, &Mail::Deferrable(notice.encode().into()));
    }

    fn post(&mut self, to: impl IntoIterator<Item = ConnectionId>, mail: &Mail) {
        self.this_batch.extend(to.into_iter().map(|connection| (connection, mail.clone())));
    }

    pub fn close(&mut self, connection: ConnectionId) {
        self.this_batch.push((connection, Mail::Close));
    }

    /// Ends an input. Its mail now waits for the latest transaction that holds any record.
    pub fn end_batch(&mut self) {
        let list = if self.next_work.records.is_empty() {
            self.after_current_work.as_mut().unwrap_or(&mut self.released)
        } else {
            &mut self.after_next_work
        };
        list.append(&mut self.this_batch);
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

    /// Releases the mail that waited for the transaction just saved.
    pub fn mark_saved(&mut self) {
        self.spare = self.after_current_work.take().unwrap_or_default();
        self.released.append(&mut self.spare);
    }

    pub fn take_mail(&mut self) -> impl Iterator<Item = (ConnectionId, Mail)> {
        self.released.drain(..)
    }

    /// Whether a record that the store has yet to see changes what it would say about `player`.
    pub fn has_unsaved_news_for(&self, player: PlayerId) -> bool {
        self.next_work.records.iter().any(|record| match record {
            Record::Finished { unseen_by, owed_by, .. } => {
                unseen_by.contains(&player) || owed_by.contains(&player)
            }
            Record::Amended { by, unseen_by, .. } => *by == player || unseen_by.contains(&player),
            Record::Shelved { players, .. } => players.contains(&player),
            Record::TableLapsed { owner, .. } => *owner == player,
            Record::Entered(id, _)
            | Record::Delivered(id, _)
            | Record::Restricted(id, _)
            | Record::Unrestricted(id, _)
            | Record::Released(id) => *id == player,
            _ => false,
        })
    }

    pub fn work_can_wait(&self) -> bool {
        !self.is_urgent && !self.next_work.records.is_empty()
    }

    /// How much mail is waiting for the disk.
    pub fn held(&self) -> usize {
        self.after_next_work.len() + self.after_current_work.as_ref().map_or(0, Vec::len)
    }
}
