//! Connections, as the network layer describes them to the hub.

use core::fmt;
use core::net::{IpAddr, Ipv6Addr};

use wardroom_protocol::PublicKey;

/// Identifies a connection. No two share one while the server runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// Who is at the other end of a connection.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub(super) key: PublicKey,
    pub(super) origin: Origin,
    pub(super) kind: ClientKind,
    pub(super) is_host: bool,
    pub(super) is_operator: bool,
    /// Whether a program plays, as its login says.
    pub(super) is_bot: bool,
    pub(super) is_throttled: bool,
}

impl Caller {
    /// Somebody who has proved `key`, and so keeps their names and ratings.
    pub fn player(key: PublicKey, address: IpAddr) -> Self {
        Self {
            key,
            origin: Origin::of(address),
            kind: ClientKind::Client,
            is_host: false,
            is_operator: false,
            is_bot: false,
            is_throttled: true,
        }
    }

    /// Somebody unrated, who holds a name only while playing. `key` is random for each visit.
    pub fn guest(key: PublicKey, address: IpAddr) -> Self {
        Self { kind: ClientKind::Text, ..Self::player(key, address) }
    }

    /// Like a [`player`](Self::player), for a browser whose cookie stands for `key`.
    pub fn browser(key: PublicKey, address: IpAddr) -> Self {
        Self { kind: ClientKind::Browser, ..Self::player(key, address) }
    }

    /// Marks the caller as the person in whose own client the server runs, who is its operator.
    #[must_use]
    pub fn hosting(self) -> Self {
        Self { is_host: true, ..self.operating() }
    }

    /// Marks the caller as the server's operator. Over a socket, that is whoever proves the
    /// server's own key.
    #[must_use]
    pub fn operating(self) -> Self {
        Self { is_operator: true, ..self }
    }

    /// Lifts the limits on how fast the caller asks. It is for a server that nobody shares.
    pub fn unthrottled(self) -> Self {
        Self { is_throttled: false, ..self }
    }

    /// What their rates belong to. A guest's key is new at each visit, so their address stands in.
    pub(super) fn device(self) -> PublicKey {
        let address = match self.origin.0 {
            _ if !self.is_guest() => return self.key,
            IpAddr::V4(address) => address.to_ipv6_mapped().octets(),
            IpAddr::V6(address) => address.octets(),
        };
        PublicKey(std::array::from_fn(|at| address[at % address.len()]))
    }

    /// Whether the caller is on another machine than the server's.
    pub(super) fn is_remote(self) -> bool {
        !self.origin.is_loopback()
    }

    pub(super) fn is_guest(self) -> bool {
        self.kind == ClientKind::Text
    }
}

/// What a caller plays in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClientKind {
    Client,
    Browser,
    Text,
}

impl fmt::Display for ClientKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Client => "client",
            Self::Browser => "browser",
            Self::Text => "text",
        })
    }
}

/// An address, as rate limits count it. One IPv6 subscriber has a whole /64, so that is one origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin(IpAddr);

impl Origin {
    pub fn of(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(v6) if !v6.is_loopback() => Ipv6Addr::from(v6.to_bits() >> 64 << 64).into(),
            other => other,
        })
    }

    pub fn is_loopback(self) -> bool {
        self.0.is_loopback()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
