//! Chat: at a table, in the lobby, or to one person.

use wardroom_protocol::text::chat_line;
use wardroom_protocol::{ChatLine, Code, MatchId, Notice, Recipient};

use super::parts::Requester;
use super::{ConnectionId, DONE, Handled, Hub};
use crate::hub::Next;
use crate::records::{Query, Record};

impl Hub {
    /// Only a table's chat is saved.
    pub(super) fn say(&mut self, who: &Requester, to: &Recipient, typed: &str) -> Handled {
        self.moderation.check_may_chat(&who.caller, who.player)?;
        let table = who.place.table().or_else(|| self.sessions.following(who.connection));
        let (mut listeners, to): (Vec<ConnectionId>, _) = match (to, table) {
            (Recipient::Lobby, _) => (self.sessions.in_lobby().collect(), Recipient::Lobby),
            (Recipient::Table, Some(id)) => (self.connections_at(id), Recipient::Table),
            (Recipient::Table, None) => {
                return Err(Code::NotAtTable.refuse("You are at no table, so nobody heard that."));
            }
            (Recipient::Person(name), _) => {
                let player = match self.connected_player(name) {
                    Err(refusal) if refusal.is(Code::NoSuchPlayer) && !who.caller.is_guest() => {
                        let (to, text) = (name.clone(), chat_line(typed)?);
                        return Ok(Next::Ask(Query::Post { from: who.player, to, text }));
                    }
                    found => found?,
                };
                let listener = self.sessions.connection_of(player);
                (listener.into_iter().collect(), Recipient::Person(self.sessions.name_of(player)))
            }
        };
        let (from, text) = (self.sessions.name_of(who.player), chat_line(typed)?);
        if let (Recipient::Table, Some(id)) = (&to, table) {
            let line = ChatLine { from: from.clone(), text: text.clone() };
            self.outbox.save(Record::Said(id, line.clone()));
            self.lobby.chat.add(id, line);
        }
        listeners.push(who.connection);
        listeners.sort_unstable();
        listeners.dedup();
        self.outbox.send_all(listeners, &Notice::Chat { from, to, text });
        DONE
    }

    /// Everybody connected at a table, whether it is open, playing or finished. Some come twice.
    fn connections_at(&self, id: MatchId) -> Vec<ConnectionId> {
        let mut players = self.players_at(id);
        players.extend(
            self.lobby
                .table(id)
                .map(|table| table.owner.id)
                .filter(|&it| self.sessions.is_at(it, id)),
        );
        players.extend(self.sessions.watchers(id));
        let mut connections = Vec::new();
        if let Some(running) = self.matches.get(id) {
            let seated = running.pairing().seated().map(|(_, person)| person.id);
            players.extend(seated.filter(|&it| self.sessions.is_at(it, id)));
            connections.extend(running.followers());
        }
        connections.extend(players.into_iter().filter_map(|it| self.sessions.connection_of(it)));
        connections
    }
}
