//! What the hub tells the store to save.

use wardroom_protocol::{BySeat, ChatLine, MatchId, PublicKey, Ruling, Seat, TournamentId};

use super::pairing::{Person, PlayerId};
use super::saved::{CodeHash, SavedMatch, SavedPlace, SavedTable};
use super::tournaments::{SavedEntrant, TournamentHeader};
use crate::tournament::{Matchup, Placing};

/// A change to save.
#[derive(Debug)]
pub enum Record {
    TableOpened(Box<SavedTable>),
    /// A slow table waits until this Unix time.
    TableKept {
        id: MatchId,
        until: i64,
    },
    /// Nobody is left at this open or finished table, so it is forgotten with its chat.
    TableClosed(MatchId),
    /// An open table has closed because its owner stayed away. They are told at their next login.
    TableLapsed {
        id: MatchId,
        owner: PlayerId,
    },
    /// A rematch has begun, and takes over the chat of the finished match `from`.
    TableMoved {
        from: MatchId,
        to: MatchId,
    },
    /// Replaces a player's place. `None` clears it.
    Placed(PlayerId, Option<SavedPlace>),
    /// A line was said at a table. Only each table's latest lines are kept.
    Said(MatchId, ChatLine),
    /// The player has gone to this match or table that can wait, or has left one.
    Entered(PlayerId, Option<MatchId>),
    /// Replaces a slow match's [`due`](SavedMatch::due).
    Due(MatchId, BySeat<Option<i64>>),
    /// The server has run for this many seconds in all.
    Ran(i64),
    /// The player has been given their letters, up to this one.
    Delivered(PlayerId, i64),
    /// It replaces any open table with its number, whose chat it keeps.
    Started(Box<SavedMatch>),
    /// Replaces a seat's unfinished first move. It is deleted when the match ends.
    Drafted {
        id: MatchId,
        seat: Seat,
        draft: String,
    },
    Moved {
        id: MatchId,
        line: String,
    },
    Finished {
        id: MatchId,
        ruling: Ruling,
        moves: String,
        /// The players who must be shown this ending, until they have seen it.
        unseen_by: Vec<PlayerId>,
        /// The players whose fleets it still waits for.
        owed_by: Vec<PlayerId>,
    },
    /// A finished match has stopped waiting for a player's fleet.
    Amended {
        id: MatchId,
        by: PlayerId,
        /// To go after its moves.
        lines: String,
        /// Replaces an unconfirmed one.
        ruling: Option<Ruling>,
        unseen_by: Vec<PlayerId>,
    },
    /// Everybody left at this Unix time, and the hub has dropped the match from memory.
    Shelved {
        id: MatchId,
        moves: String,
        left_at: i64,
        players: Vec<PlayerId>,
    },
    /// Replaces the player's link code. `expires_at` is a Unix time.
    LinkOffered {
        player: PlayerId,
        hash: CodeHash,
        expires_at: i64,
    },
    /// A guest has gone, so their name is free, unless it is banned or still has a seat.
    Released(PlayerId),
    /// Adds to a guest's resume codes.
    ResumeCode(PlayerId, CodeHash),
    /// One of the player's devices has been given another's lock keys, encrypted under its own.
    KeysPassed(PlayerId, Vec<u8>),
    Restricted(PlayerId, Restriction),
    Unrestricted(PlayerId, Restriction),
    /// Removes a player's name and chat. They go by this name from now on.
    Forgotten(Person),
    /// A browser's key is the operator's until this Unix time.
    Operator(PublicKey, i64),
    Motd(Option<String>),
    /// Adds a tournament, or replaces its header.
    Tournament(Box<TournamentHeader>),
    /// Replaces all of a tournament's entrants.
    Entrants(TournamentId, Vec<SavedEntrant>),
    /// Adds or replaces the tournament's matchups that have these indexes.
    Matchups(TournamentId, Vec<(usize, Matchup)>),
    /// A finished tournament's standings.
    Placings(TournamentId, Vec<Placing>),
}

/// A sanction that lasts until the operator lifts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restriction {
    Ban,
    Silence,
}
