//! What a handler leaves for the hub to route.

use wardroom_protocol::{MatchId, Outcome, Refusal};

use crate::records::{Pairing, Person, PlayerId, Query, Unread};

/// What remains of a request that was not refused.
pub enum Next {
    Done,
    /// Ask the store, and go on with the request when it has answered.
    Ask(Query),
    Start(NewMatch),
    Finish(Ending),
    /// See whether this sealed match has its result.
    Review(MatchId),
    /// Resign this player's match, and take them out of it at once.
    Resign(PlayerId),
    LogIn(Login),
    /// Close the connection, giving this reason.
    Dismiss(Refusal),
    /// Resign this player's match, and send them away with this reason.
    Remove(PlayerId, Refusal),
}

/// A match that is ready to start.
pub struct NewMatch {
    pub id: MatchId,
    pub pairing: Pairing,
    pub source: Source,
}

/// Where a new match comes from.
pub enum Source {
    /// `Play` or a challenge, with no table before it.
    Request,
    /// The open table with the match's own number.
    Table,
    /// The table of this finished match.
    Rematch(MatchId),
}

/// A running match that is now over.
pub struct Ending {
    pub id: MatchId,
    pub outcome: Outcome,
}

/// A login that has passed every check.
pub struct Login {
    pub person: Person,
    /// The random number by which the client identifies this run of itself.
    pub session_id: u64,
    /// Whether that run has been here before.
    pub is_reconnecting: bool,
    pub unread: Unread,
}
