//! The data that passes between the hub and the store.

mod changes;
mod pairing;
mod queries;
mod saved;
mod tournaments;

pub use changes::{Record, Restriction};
pub use pairing::{MatchupRef, Pairing, Person, PlayerId};
pub use queries::{
    Admission, Answer, NameClaim, PlayerRecord, Query, RenameFault, Renaming, Summary, Unfit,
    Unknown, Unread,
};
pub use saved::{CodeHash, Letter, SavedMatch, SavedPlace, SavedTable, move_line, read_move_line};
pub use tournaments::{Contender, EntrantStatus, SavedEntrant, SavedTournament, TournamentHeader};
use wardroom_protocol::{ChatLine, MatchId};

/// Pairs a [`Query`] with its [`Answer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket(pub u64);

/// One transaction: the records first, then the queries.
#[derive(Debug, Default)]
pub struct Work {
    pub records: Vec<Record>,
    pub queries: Vec<(Ticket, Query)>,
}

/// Proof that a [`Work`] is on disk.
#[derive(Debug)]
pub struct Receipt {
    /// Matches taken off the shelf, which the hub must hold before it reads the answers.
    pub woken: Vec<SavedMatch>,
    /// Those matches' chat, oldest first.
    pub chat: Vec<(MatchId, ChatLine)>,
    pub answers: Vec<(Ticket, Answer)>,
    /// Whether the store has reached its size limit.
    pub full: bool,
}

/// What a hub starts from.
#[derive(Debug)]
pub struct Recovery {
    /// The running matches that are not shelved.
    pub running: Vec<SavedMatch>,
    pub tables: Vec<SavedTable>,
    /// The browsers that are the operator's, each until a Unix time.
    pub operators: Vec<(wardroom_protocol::PublicKey, i64)>,
    pub motd: Option<String>,
    pub places: Vec<(Person, SavedPlace)>,
    /// The finished matches that any of those places is at.
    pub finished: Vec<SavedMatch>,
    /// The chat of all those tables and matches, oldest first.
    pub chat: Vec<(MatchId, ChatLine)>,
    pub silenced: Vec<PlayerId>,
    /// Those that are open or running, or have just ended.
    pub tournaments: Vec<SavedTournament>,
    pub unix_time: i64,
    /// The earliest Unix time at which any shelved match was left.
    pub earliest_left: Option<i64>,
    /// How many seconds the server has run in all, and the first at which a slow clock runs out.
    pub run_time: i64,
    pub earliest_due: Option<i64>,
    /// The highest number that any match, table or tournament has.
    pub last_id: u64,
    pub full: bool,
}
