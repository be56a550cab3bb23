//! Connections, as the network layer describes them to the hub.

use core::fmt;
use core::net::{IpAddr, Ipv6Addr};

use wardroom_games::battleships::Sea;
use wardroom_protocol::{Capabilities, Code, PublicKey, Refusal, Spec};

/// Identifies a connection. No two share one while the server runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// Who is at the other end of a connection.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub(super) key: PublicKey,
    pub(super) origin: Origin,
    pub(super) entrance: Entrance,
    pub(super) is_host: bool,
    pub(super) is_operator: bool,
    pub(super) has_given_password: bool,
    pub(super) is_throttled: bool,
    capabilities: Capabilities,
}

impl Caller {
    /// Somebody who has proved `key`, and so keeps their names and ratings.
    pub fn player(key: PublicKey, address: IpAddr) -> Self {
        Self {
            key,
            origin: Origin::of(address),
            entrance: Entrance::Client,
            is_host: false,
            is_operator: false,
            has_given_password: false,
            is_throttled: true,
            capabilities: Capabilities::NONE,
        }
    }

    /// Somebody unrated, who holds a name only while playing. `key` is random for each visit.
    pub fn guest(key: PublicKey, address: IpAddr) -> Self {
        Self { entrance: Entrance::Text, ..Self::player(key, address) }
    }

    /// Like a [`player`](Self::player), for a browser whose cookie stands for `key`.
    pub fn browser(key: PublicKey, address: IpAddr) -> Self {
        Self { entrance: Entrance::Browser, ..Self::player(key, address) }
    }

    /// States what the caller's client understands. Without this, the server treats it as a
    /// client of the first release.
    #[must_use]
    pub fn with_capabilities(self, capabilities: Capabilities) -> Self {
        Self { capabilities, ..self }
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

    /// The same caller, with no limit on how fast they ask. It is for a server that nobody shares.
    pub fn unthrottled(self) -> Self {
        Self { is_throttled: false, ..self }
    }

    pub(super) fn is_guest(self) -> bool {
        self.entrance == Entrance::Text
    }

    /// Whether the caller's client expects [`Capabilities::MODERATION`].
    pub(super) fn knows_moderation(self) -> bool {
        self.capabilities.contains(Capabilities::MODERATION)
    }

    /// Whether the caller's client expects [`Capabilities::TOURNAMENTS`].
    pub(super) fn knows_tournaments(self) -> bool {
        self.is_lasting()
            && self
                .capabilities
                .contains(Capabilities::TOURNAMENTS.union(Capabilities::HOUSE_RULES))
    }

    /// Whether the caller's client expects [`Capabilities::SEALED`].
    pub(super) fn knows_sealing(self) -> bool {
        self.is_lasting() && self.capabilities.contains(Capabilities::SEALED)
    }

    /// Keeps house rules from a client that would take them for the preset that they start from.
    pub(super) fn check_knows_rules(self, spec: &Spec) -> Result<(), Refusal> {
        if self.capabilities.contains(Capabilities::HOUSE_RULES)
            || !Sea::of(spec).is_some_and(|sea| sea.ruleset().has_house_rules())
        {
            return Ok(());
        }
        let text = "That match has house rules, which your Wardroom is too old for. Upgrade it, \
                    or use a browser.";
        Err(Code::Unsupported.refuse(text))
    }

    pub(super) fn is_bot(self) -> bool {
        self.capabilities.contains(Capabilities::BOT)
    }

    /// Whether the caller's client expects [`Capabilities::LASTING_TABLES`].
    pub(super) fn is_lasting(self) -> bool {
        self.capabilities.contains(Capabilities::LASTING_TABLES)
    }
}

/// The door that a caller came in by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entrance {
    Client,
    Browser,
    Text,
}

impl fmt::Display for Entrance {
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
