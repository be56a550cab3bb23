//! The feature bits that each end sends in its hello.

/// A set of protocol features that a peer understands.
///
/// A change to what a peer may expect takes a bit, and applies to a connection only if both ends
/// offered that bit.
///
/// ```
/// use wardroom_protocol::Capabilities;
///
/// let agreed = Capabilities::from_bits(0b110);
/// assert!(agreed.contains(Capabilities::from_bits(0b010)));
/// assert!(!agreed.contains(Capabilities::from_bits(0b011)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Capabilities(u32);

impl Capabilities {
    /// No bits, which is what the first release offers.
    pub const NONE: Self = Self(0);
    /// A player's place at a table outlives their connection, and `Arrived` says where it is.
    /// A match may end as `aborted`, a watcher follows a rematch, and challenges are answered.
    pub const LASTING_TABLES: Self = Self(1);
    /// A client can give a password, and shows announcements, renames and silences. Without it,
    /// those come as chat.
    pub const MODERATION: Self = Self(2);
    /// The caller is only here to operate the server. A full server then does the handshake, and
    /// hangs up unless the caller has its key. It changes nothing else, so no server offers it.
    pub const OPERATOR: Self = Self(4);
    /// A client can follow a tournament: it says when it is `Ready`, and knows a `forfeit`. It
    /// counts only together with [`LASTING_TABLES`](Self::LASTING_TABLES) and
    /// [`HOUSE_RULES`](Self::HOUSE_RULES).
    pub const TOURNAMENTS: Self = Self(8);

    /// A program plays for the caller, and is marked as a bot. A server offers it besides
    /// [`SUPPORTED`](Self::SUPPORTED).
    pub const BOT: Self = Self(16);

    /// A client can play, watch and check a match of Battleships in which fleets stay with their
    /// owners. It counts only together with [`LASTING_TABLES`](Self::LASTING_TABLES).
    pub const SEALED: Self = Self(32);

    /// A client can follow a match of Battleships with the options `fleet`, `touch` and `again`.
    pub const HOUSE_RULES: Self = Self(64);

    /// Every bit that this release's own client and server understand. It grows with each
    /// release, so another program should offer just the bits that it handles.
    pub const SUPPORTED: Self = Self::LASTING_TABLES
        .union(Self::MODERATION)
        .union(Self::TOURNAMENTS)
        .union(Self::SEALED)
        .union(Self::HOUSE_RULES);

    /// The set with exactly these bits.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The set as it is sent.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether every bit of `other` is in this set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The bits that are in either set.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The bits that are in both sets.
    #[must_use]
    pub(crate) const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
