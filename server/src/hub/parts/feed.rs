//! Who is kept up to date with the lobby, and how often.

use std::collections::BTreeMap;
use std::time::Duration;

use wardroom_protocol::{Lobby, TournamentId};

use crate::hub::ConnectionId;
use crate::limits;

/// Owns the list of connections that follow the lobby, and the last state that any was sent.
#[derive(Default)]
pub struct LobbyFeed {
    followers: BTreeMap<ConnectionId, Follower>,
    latest: Option<Lobby>,
    /// Counts the states that have been `latest`.
    version: u64,
    quiet_until: Duration,
}

#[derive(Default)]
struct Follower {
    /// The version that it was last sent.
    has_seen: u64,
    /// The tournament that it last asked about.
    tournament: Option<TournamentId>,
}

impl LobbyFeed {
    pub fn add(&mut self, connection: ConnectionId) {
        self.followers.entry(connection).or_default();
    }

    pub fn remove(&mut self, connection: ConnectionId) {
        self.followers.remove(&connection);
    }

    /// A client need not keep the lobby while it is elsewhere, so it is sent it on each return.
    pub fn mark_returned(&mut self, connection: ConnectionId) {
        self.followers.entry(connection).and_modify(|it| it.has_seen = 0);
    }

    pub fn followers(&self) -> impl Iterator<Item = ConnectionId> {
        self.followers.keys().copied()
    }

    /// Does nothing for a connection that does not follow the lobby.
    pub fn follow_tournament(&mut self, connection: ConnectionId, id: TournamentId) {
        self.followers.entry(connection).and_modify(|it| it.tournament = Some(id));
    }

    pub fn followers_of(&self, id: TournamentId) -> impl Iterator<Item = ConnectionId> {
        self.followers.iter().filter(move |(_, it)| it.tournament == Some(id)).map(|(&it, _)| it)
    }

    /// When the lobby may next be sent, or `None` if nobody follows it.
    pub fn quiet_until(&self) -> Option<Duration> {
        (!self.followers.is_empty()).then_some(self.quiet_until)
    }

    /// Takes the present state, and returns those of its `readers` who must be sent it.
    pub fn publish(
        &mut self,
        lobby: Option<&Lobby>,
        mut readers: Vec<ConnectionId>,
        now: Duration,
    ) -> Vec<ConnectionId> {
        if lobby.is_some() && lobby != self.latest.as_ref() {
            (self.latest, self.version) = (lobby.cloned(), self.version + 1);
        }
        readers.retain(|reader| {
            let seen = self.followers.get_mut(reader).map(|it| &mut it.has_seen);
            seen.is_some_and(|seen| std::mem::replace(seen, self.version) != self.version)
        });
        self.quiet_until =
            now + limits::LOBBY_GAP + limits::LOBBY_GAP_A_READER * readers.len() as u32;
        readers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_is_sent_the_lobby_less_often() {
        let (mut feed, crowd) = (LobbyFeed::default(), Vec::from_iter((0..100).map(ConnectionId)));
        crowd.iter().for_each(|&reader| feed.add(reader));
        feed.version += 1;
        assert_eq!(feed.publish(None, crowd.clone(), Duration::ZERO), crowd);
        assert_eq!(feed.quiet_until(), Some(limits::LOBBY_GAP + 100 * limits::LOBBY_GAP_A_READER));
    }
}
