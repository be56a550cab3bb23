//! Connections, as the hub is told of them.

use core::net::IpAddr;

use wardroom_protocol::PublicKey;

use super::allowance::Origin;

/// Names a connection for as long as the server runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// Who is at the other end of a connection.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub(super) key: PublicKey,
    pub(super) origin: Origin,
    pub(super) guest: bool,
}

impl Caller {
    /// Somebody who has proved `key`, and so keeps their names and ratings.
    pub fn player(key: PublicKey, address: IpAddr) -> Self {
        Self { key, origin: Origin::of(address), guest: false }
    }

    /// Somebody unrated, who holds a name only while playing. `key` is random for each visit.
    pub fn guest(key: PublicKey, address: IpAddr) -> Self {
        Self { guest: true, ..Self::player(key, address) }
    }
}
