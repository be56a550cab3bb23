//! What waits for days: slow tables, slow challenges, and lines for somebody who is away.

use wardroom_protocol::{ChatLine, Code, MatchId, Notice, Recipient, Refusal, Remedy, Reply, Spec};

use super::parts::{Place, Requester, Timer, people_of};
use super::{DONE, Handled, Hub, Next};
use crate::limits;
use crate::records::{Letter, Person, PlayerId, Record, SavedTable};

impl Hub {
    /// Gives a table that can wait its whole time, from now.
    pub(super) fn keep_table(&mut self, id: MatchId) {
        if let Some(table) = self.lobby.table(id).filter(|table| table.can_wait()) {
            let end = self.timers.now() + limits::SLOW_WAIT;
            self.timers.set(Timer::Table(id), Some(end));
            self.outbox.save(Record::TableKept { id, until: self.timers.unix_time(end) });
            people_of(table).for_each(|player| self.sessions.touch(player));
        }
    }

    /// Opens a table that only `invitee` can join.
    pub(super) fn keep_challenge(
        &mut self,
        owner: Person,
        invitee: Person,
        spec: Spec,
    ) -> Result<(), Refusal> {
        self.check_room_to_wait(owner.id)?;
        let name = &invitee.name;
        let received = || {
            self.lobby.waiting_for(invitee.id).filter(|it| it.invitee.as_ref() == Some(&invitee))
        };
        if owner.guest || invitee.guest {
            return Err(Code::IsGuest.refuse("A challenge to or from a guest cannot wait."));
        } else if received().any(|it| it.owner.id == owner.id) {
            let text = format!("{name} has yet to answer your last challenge.");
            return Err(Code::NotFree.refuse(text).advising(Remedy::SeeGames));
        } else if received().count() >= limits::WAITING_MATCHES {
            return Err(Code::TooMany.refuse(format!("{name} has too many challenges waiting.")));
        }
        let table = self.new_table(owner, spec);
        self.add_table(SavedTable { invitee: Some(invitee), ..table });
        Ok(())
    }

    pub(super) fn close_own_table(&mut self, who: &Requester, id: MatchId) -> Handled {
        if self.lobby.waiting_for(who.player).all(|table| table.id != id) {
            return Err(Code::NoSuchTable
                .refuse("No slow table of yours has that number.")
                .advising(Remedy::SeeGames));
        }
        self.close_table(id);
        DONE
    }

    /// Closes an open table, wherever its owner is.
    pub(super) fn close_table(&mut self, id: MatchId) {
        let Some(owner) = self.lobby.table(id).map(|table| table.owner.id) else { return };
        if self.sessions.is_at(owner, id) {
            self.move_to(owner, Place::Lobby);
        }
        self.remove_table(id);
        self.lobby.chat.remove(id);
        self.outbox.save(Record::TableClosed(id));
    }

    /// Drops an open or a finished table from memory.
    pub(super) fn remove_table(&mut self, id: MatchId) {
        self.lobby.table(id).into_iter().flat_map(people_of).for_each(|it| self.sessions.touch(it));
        self.timers.set(Timer::Table(id), None);
        self.lobby.remove_table(id);
    }

    pub(super) fn lapse_table(&mut self, id: MatchId) {
        let Some(owner) = self.lobby.table(id).map(|table| table.owner.id) else { return };
        if self.sessions.is_at(owner, id) && self.sessions.connection_of(owner).is_some() {
            return self.keep_table(id);
        }
        self.close_table(id);
        self.outbox.save(Record::TableLapsed { id, owner });
    }

    /// Finishes `Say`, for somebody who is away.
    pub(super) fn posted(
        &mut self,
        who: &Requester,
        name: &str,
        text: String,
        found: Option<(Person, bool)>,
    ) -> Handled {
        let (Person { name, .. }, has_room) = found.ok_or_else(|| self.nobody(name))?;
        if !has_room {
            return Err(
                Code::TooMany.refuse(format!("{name} is away, and has too many lines waiting."))
            );
        }
        let (from, to) = (self.sessions.name_of(who.player), Recipient::Person(name.clone()));
        self.outbox.send(who.connection, &Notice::Chat { from, to, text });
        Ok(Next::Reply(Reply::Kept { name }))
    }

    pub(super) fn deliver(&mut self, player: PlayerId, letters: Vec<Letter>) {
        let Some(last) = letters.last() else { return };
        self.outbox.save(Record::Delivered(player, last.number));
        for Letter { line: ChatLine { from, text }, .. } in letters {
            let to = Recipient::Person(self.sessions.name_of(player));
            self.send_to(player, &Notice::Chat { from, to, text });
        }
    }
}
