//! Refusals: what went wrong, and what could be done about it.

use serde::{Deserialize, Serialize};

use crate::{MatchId, OpenTable, TournamentId};

/// Why something was not done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[error("{text}")]
pub struct Refusal {
    /// For programs.
    pub code: Code,
    /// The cause, for people. A server's names no command, so it suits any device.
    pub text: String,
    /// What to do next, which each front end puts in its own terms.
    pub remedy: Option<Remedy>,
}

impl Refusal {
    /// Whether this refusal has that code.
    pub fn is(&self, code: Code) -> bool {
        self.code == code
    }

    /// Adds what to do next.
    #[must_use]
    pub fn advising(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }
}

/// Something that a player could do about a refusal, with the facts that it needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Remedy {
    /// Get a new code from the device that has the name.
    GetLinkCode,
    /// If the name is theirs, bring it over from the device that has it.
    LinkName,
    /// If the guest is them, come back by their resume code.
    ResumeSeat,
    /// Give up the match that keeps this name on another device.
    ResignFromHere {
        /// That match.
        id: MatchId,
        /// The name to log in with.
        name: String,
    },
    /// Give the match up.
    Resign,
    /// Call the match off.
    Abort,
    /// Open a table, or play the computer.
    OpenTable,
    /// Sit down at this table.
    Join(MatchId),
    /// Say which of these tables is meant.
    ChooseTable(Vec<OpenTable>),
    /// Watch this match.
    Watch(MatchId),
    /// Look at what is going on.
    SeeLobby,
    /// Look at their finished matches and tournaments too.
    SeeHistory,
    /// Look at one's own matches.
    SeeGames,
    /// Look at who is here.
    SeePeople,
    /// Ask that person in chat.
    Tell,
    /// Answer the challenge that they have.
    AnswerChallenge,
    /// Open a tournament.
    OpenTournament,
    /// Say which tournament is meant, such as this one.
    ChooseTournament(TournamentId),
    /// Wait for more entrants, or add the computer.
    AddEntrants,
    /// Withdraw from their tournament.
    Withdraw,
    /// Call their tournament off.
    Cancel,
    /// For the operator: lift the ban.
    Unban,
    /// For the operator: remove the player.
    Kick,
}

/// The kinds of refusal. `--json` and the metrics give each as its name in snake case, and scripts
/// rely on those. The last group is made only by a client.
///
/// ```
/// use wardroom_protocol::Code;
///
/// let refusal = Code::NotYourTurn.refuse("It is not your turn.");
/// assert_eq!(refusal.code.as_str(), "not_your_turn");
/// ```
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Code {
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
    /// The server went back to a copy of its store from before that match began.
    Undone,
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

    /// The line means nothing here. The console adds a suggestion.
    NotUnderstood,
    /// The command does not apply on this screen.
    NotNow,
    /// The line has a question mark, so it was not acted on.
    Question,
    /// The line holds a key that only a line editor would have understood.
    EditingKey,
    /// The command needs the server, and the connection is down.
    Offline,
    /// `admin` found nothing to give its command to.
    NoServer,
    /// The text is not an address.
    BadAddress,
    /// The answer is not on the menu.
    BadChoice,
    /// The file is not named, or cannot be written.
    BadFile,
    /// A number was wanted.
    BadNumber,
    /// A list that the console keeps is full.
    TooMany,
    /// Work on another thread came to nothing.
    Failed,
    /// Hints are off in this match.
    NoHints,
    /// No fleet can explain the answers given.
    Impossible,
    /// The adviser cannot tell which ship sank.
    WhichShip,
    /// Placing: every ship is on the board.
    AllPlaced,
    /// Placing: the direction is missing or unknown.
    BadHeading,
    /// Placing: the two ends are not in line.
    Diagonal,
    /// Placing: no ship that is left has that length.
    WrongLength,
    /// Placing: the other ships no longer fit.
    NoRoom,
    /// Placing: there is no change to take back.
    NothingToUndo,
}

impl Code {
    /// Its name in snake case.
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    /// A refusal with this code, for the cause that `text` gives.
    pub fn refuse(self, text: impl Into<String>) -> Refusal {
        Refusal { code: self, text: text.into(), remedy: None }
    }
}
