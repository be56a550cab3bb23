//! Refusals, and the code of each kind.

use serde::{Deserialize, Serialize};

/// Why something was not done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[error("{text}")]
pub struct Refusal {
    /// For programs, such as `name_taken`. A later release may send one that [`Code`] lacks.
    pub code: String,
    /// For people: the cause, and what to do next.
    pub text: String,
}

impl Refusal {
    /// A refusal with any code. For a known one, use [`Code::refuse`].
    pub fn new(code: &str, text: impl Into<String>) -> Self {
        Self { code: code.to_owned(), text: text.into() }
    }

    /// Whether this refusal has that code.
    pub fn is(&self, code: Code) -> bool {
        self.code == code.as_str()
    }
}

/// The refusal codes of this release. On the wire, each is its name in snake case.
///
/// ```
/// use wardroom_protocol::Code;
///
/// let refusal = Code::NotYourTurn.refuse("It is not your turn.");
/// assert_eq!(refusal.code, "not_your_turn");
/// assert!(refusal.is(Code::NotYourTurn));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// The request is of a kind that the server does not know.
    Unsupported,
    /// The request needs a login first.
    NoName,
    /// The connection is over a rate limit.
    TooFast,
    /// The connection was refused so often that it is being closed.
    TooManyRefusals,
    /// The same player has connected from somewhere else.
    Replaced,
    /// The server has no room for another connection.
    ServerFull,
    /// The caller's address has too many connections.
    TooManyConnections,

    /// The name is empty, too long or reserved, or holds a forbidden character.
    BadName,
    /// The name belongs to another key.
    NameTaken,
    /// The caller's address has registered too many names lately.
    TooManyNames,
    /// The connection has already logged in.
    HasName,
    /// The name is new to the caller's key, and the server wants its password first.
    PasswordNeeded,
    /// That is not the server's password.
    WrongPassword,
    /// The operator has removed the player, who may come back.
    Kicked,
    /// The operator has banned this name, or a name that the caller's key holds.
    Banned,

    /// Only the server's operator may ask that.
    NotOperator,
    /// The operator cannot do that to themselves.
    IsOperator,
    /// There is no such ban or silence to lift.
    NotSanctioned,

    /// There is no such game.
    UnknownGame,
    /// An option is unknown, is out of range or does not apply.
    BadOption,
    /// The player is in a running match.
    InMatch,
    /// The server's store has reached its size limit.
    StoreFull,
    /// The server has too many matches, tournaments or computer moves to take on another.
    Busy,
    /// No rematch is on offer.
    NoRematch,

    /// No open table fits the description.
    NoSuchTable,
    /// A host cannot join their own table.
    OwnTable,
    /// The table code, resume code or link code matches nothing, or has expired.
    WrongCode,
    /// The caller's key or address has tried too many wrong codes or passwords lately.
    TooManyTries,

    /// Nobody with that name is here.
    NoSuchPlayer,
    /// The line begins with the names of two people who are here.
    AmbiguousName,
    /// That person cannot be challenged now.
    NotFree,
    /// That challenge is not open.
    NoChallenge,
    /// A guest has no lasting name, so there is none to link.
    IsGuest,
    /// No tournament has that number, or none is meant.
    NoSuchTournament,
    /// The player's own tournament is in the way.
    InTournament,
    /// The player is in no tournament.
    NotEntered,
    /// The tournament is full, has begun or is over.
    EntryClosed,
    /// Only a tournament's organiser may do that.
    NotOrganiser,
    /// A tournament needs two entrants.
    TooFewEntrants,

    /// No match has that number.
    NoSuchMatch,
    /// Only its players may see that match.
    Private,
    /// The match's saved record breaks its game's rules.
    Damaged,

    /// The player is not in that match, or it is over.
    NotInMatch,
    /// The opponent is connected, or has not been away for long enough.
    CannotClaim,
    /// Both players have moved, so the match cannot be aborted.
    CannotAbort,
    /// The opponent has not been idle for long enough, or is already on a clock.
    CannotHurry,
    /// The move's number skips an earlier move.
    OutOfOrder,
    /// The match is not waiting for this player.
    NotYourTurn,
    /// The move is unreadable, or is the wrong kind for this stage of the game.
    BadMove,
    /// The match is sealed, and the caller's client does not know what that is.
    Sealed,
    /// The player's fleet is sealed on another device, so the match can go on only there.
    FleetElsewhere,

    /// The line is for a table, and the sender is at none.
    NotAtTable,
    /// The server lets nobody but its operator chat.
    NoChat,
    /// The operator has stopped this player's chat.
    Silenced,
    /// The chat line is empty.
    BadChat,
    /// The line or the draft is too long.
    TooLong,

    /// Battleships: the text is not a cell.
    BadCell,
    /// Battleships: the shot or the ship is off the board.
    OffBoard,
    /// Battleships: no ship of that class is left to place.
    NoSuchShip,
    /// Battleships: two ships share a cell.
    Overlap,
    /// Battleships: two ships touch, and the rules forbid it.
    Touching,
    /// Battleships: the fleet lacks a ship.
    Incomplete,
    /// Battleships: the cell has already been fired at.
    RepeatedShot,
    /// Battleships: the turn has the wrong number of shots.
    WrongVolley,
    /// War: there is no such card.
    BadCard,
    /// Josephus: the circle has no such seat.
    BadSeat,
}

impl Code {
    /// The code as it is sent.
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    /// A refusal with this code. `text` gives the cause, and what to do next.
    pub fn refuse(self, text: impl Into<String>) -> Refusal {
        Refusal::new(self.as_str(), text)
    }
}
