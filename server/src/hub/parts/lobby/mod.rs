//! What goes on around matches: tables before and after play, their chat, and challenges.

mod challenges;
mod chat;

use std::collections::{BTreeMap, BTreeSet, HashMap};

pub use challenges::{Challenges, OpenChallenge};
use chat::TableChat;
use wardroom_games::referee::Salt;
use wardroom_protocol::{MatchId, OpenTable, OwnTable, Sealing, Seat, text};

use crate::records::{Pairing, Person, PlayerId, SavedTable};

/// Owns the open tables and the finished ones. Who is at each is for `Sessions` to say.
#[derive(Default)]
pub struct Lobby {
    open: BTreeMap<MatchId, SavedTable>,
    /// The tables that can wait, by their owners and their invitees.
    waiting: BTreeSet<(PlayerId, MatchId)>,
    finished: HashMap<MatchId, FinishedTable>,
    pub chat: TableChat,
    pub challenges: Challenges,
}

/// The table of a match that has ended. It lasts until its players and watchers have all left.
pub struct FinishedTable {
    /// Who sat where in that match.
    pub pairing: Pairing,
    pub winner: Option<Seat>,
    pub salt: Salt,
    pub sealing: Sealing,
}

/// An open table as it is listed.
pub fn table_row(table: &SavedTable) -> OpenTable {
    OpenTable { id: table.id, host: table.owner.name.clone(), spec: table.spec.clone() }
}

pub fn people_of(table: &SavedTable) -> impl Iterator<Item = PlayerId> {
    [&table.owner].into_iter().chain(&table.invitee).map(|person| person.id)
}

pub fn own_table(table: &SavedTable) -> OwnTable {
    OwnTable { table: table_row(table), code: table.code.clone() }
}

impl Lobby {
    pub fn open_table(&mut self, table: SavedTable) {
        self.waiting
            .extend(people_of(&table).filter(|_| table.can_wait()).map(|it| (it, table.id)));
        self.open.insert(table.id, table);
    }

    /// The tables that can wait, and are the player's own or are kept for them.
    pub fn waiting_for(&self, player: PlayerId) -> impl Iterator<Item = &SavedTable> {
        let own = self.waiting.range((player, MatchId(0))..=(player, MatchId(u64::MAX)));
        own.filter_map(|&(_, id)| self.table(id))
    }

    pub fn table(&self, id: MatchId) -> Option<&SavedTable> {
        self.open.get(&id)
    }

    /// The tables that anybody may join, oldest first.
    pub fn public_tables(&self) -> impl Iterator<Item = &SavedTable> + Clone {
        self.open.values().filter(|table| table.is_public())
    }

    pub fn public_table(&self, id: MatchId) -> Option<&SavedTable> {
        self.table(id).filter(|table| table.is_public())
    }

    pub fn public_table_of(&self, owner_name: &str) -> Option<&SavedTable> {
        let folded = text::fold(owner_name);
        self.public_tables().find(|table| text::fold(&table.owner.name) == folded)
    }

    pub fn private_table(&self, code: &str) -> Option<&SavedTable> {
        self.open.values().find(|table| table.code.as_deref() == Some(code))
    }

    pub fn open_count(&self) -> usize {
        self.open.len()
    }

    /// Puts a player's new name on every table that has the old one.
    pub fn rename(&mut self, renamed: &Person) {
        let people = self
            .open
            .values_mut()
            .flat_map(|it| [&mut it.owner].into_iter().chain(&mut it.invitee));
        people.filter(|it| it.id == renamed.id).for_each(|it| *it = renamed.clone());
        self.finished.values_mut().for_each(|table| table.pairing.rename(renamed));
    }

    pub fn add_finished(&mut self, id: MatchId, table: FinishedTable) {
        self.finished.insert(id, table);
    }

    pub fn finished(&self, id: MatchId) -> Option<&FinishedTable> {
        self.finished.get(&id)
    }

    /// Removes an open or a finished table, but not its chat.
    pub fn remove_table(&mut self, id: MatchId) {
        for player in self.open.remove(&id).iter().flat_map(people_of) {
            self.waiting.remove(&(player, id));
        }
        self.finished.remove(&id);
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
            && self.finished.is_empty()
            && self.chat.is_empty()
            && self.challenges.is_empty()
    }
}
