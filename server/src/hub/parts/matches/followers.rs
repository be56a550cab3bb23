//! The connections that are sent each new step of a match.

use wardroom_protocol::Seat;

use crate::hub::caller::ConnectionId;

#[derive(Clone, Copy)]
pub struct Follower {
    pub connection: ConnectionId,
    /// The seat whose view it gets, or `None` for a watcher.
    pub seat: Option<Seat>,
    /// `false` for a client of the first release.
    pub is_lasting: bool,
}

#[derive(Default)]
pub struct Followers(Vec<Follower>);

impl Followers {
    pub fn add(&mut self, follower: Follower) {
        self.0.push(follower);
    }

    pub fn remove(&mut self, connection: ConnectionId) {
        self.0.retain(|follower| follower.connection != connection);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn in_seat(&self, seat: Seat) -> Option<Follower> {
        self.0.iter().copied().find(|follower| follower.seat == Some(seat))
    }

    pub fn connections(&self) -> impl Iterator<Item = ConnectionId> {
        self.those(|_| true)
    }

    /// Those that know the notices that came with lasting tables.
    pub fn lasting(&self) -> impl Iterator<Item = ConnectionId> {
        self.those(|follower| follower.is_lasting)
    }

    pub fn of_first_release(&self) -> impl Iterator<Item = ConnectionId> {
        self.those(|follower| !follower.is_lasting)
    }

    pub fn those(&self, test: impl Fn(Follower) -> bool) -> impl Iterator<Item = ConnectionId> {
        self.0.iter().filter(move |&&follower| test(follower)).map(|follower| follower.connection)
    }
}
