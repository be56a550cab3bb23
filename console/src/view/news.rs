//! Things that happen around the play itself.

use serde::Serialize;
use wardroom_protocol::{ChallengeEnd, MatchId};

use super::lobby::TableRow;
use super::matches::RatingChange;
use super::people::Challenge;
use super::tournament::TournamentRow;
use super::{Objection, Outcome};
use crate::view::OwnMatch;

/// `--json` reports each of these as a `notice`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum News {
    /// `is_closed` if the host has stopped the server.
    Disconnected {
        has_match: bool,
        is_closed: bool,
    },
    Reconnected,
    /// The connection dropped before the server confirmed a chat line.
    ChatLost,
    /// A server has a different key than on the last visit.
    NewServerKey {
        address: String,
    },
    /// While reconnecting, a different server answered at the address.
    WrongServer,
    /// The host's own session has ended, for `cause`, but the server goes on.
    StillHosting {
        cause: String,
    },
    /// The solo store is in use, so this game runs in memory.
    NotSaved,
    /// A bot has printed something that is no legal move. It has a `reason` if it was meant as one.
    StrayLine {
        name: String,
        line: String,
        reason: Option<String>,
    },
    /// `claim_in_seconds` is `None` unless the match waits for them, and the viewer could claim it.
    PlayerAway {
        name: String,
        claim_in_seconds: Option<u32>,
    },
    /// The match has started while the opponent is away.
    PlayerNotHere {
        name: String,
    },
    PlayerBack {
        name: String,
    },
    Claimable {
        opponent: String,
    },
    /// The opponent has been idle for long enough to be hurried.
    CanHurry {
        opponent: String,
    },
    /// `name` is `None` if it is the player who was hurried.
    Hurried {
        name: Option<String>,
        seconds: u32,
    },
    /// One of the two has offered to call the match off.
    AbortOffered {
        opponent: String,
        is_own: bool,
    },
    /// The server has gone back to before a match that the player was in.
    Undone {
        id: MatchId,
    },
    /// The player's fleet is locked with a key that this device lacks.
    FleetHidden,
    /// Another device made this move first, and made a different one.
    MoveDropped,
    /// The server has lost moves that it had confirmed.
    WentBack {
        to_move: Option<u32>,
    },
    /// The server has lost moves of a sealed match, which ends it.
    SealedWentBack,
    /// The player's client answers no more for their sealed fleet.
    Objection {
        objection: Objection,
    },
    /// The file with the player's sealed fleet is missing or damaged.
    FleetLost,
    /// The player's shot is saved, and the opponent's client has yet to answer it.
    ShotWaits {
        opponent: String,
    },
    /// For a watcher: only the reveals are left.
    PlayEnded,
    /// The final result of a match whose win was unconfirmed.
    Settled {
        id: MatchId,
        opponent: String,
        outcome: Outcome,
    },
    /// A match has ended while the player was elsewhere.
    Ended {
        id: MatchId,
        opponent: String,
        outcome: Outcome,
    },
    /// A match that the player is not at has come to need them, or a challenge has been kept.
    Waiting {
        game: OwnMatch,
    },
    /// The player's line is kept for somebody who is away.
    LineKept {
        name: String,
    },
    /// The player's link is to this table, and must wait for their match to end.
    LinkKept {
        table: String,
    },
    DraftRestored,
    Rating(RatingChange),
    ClockRunningOut {
        seconds: u32,
    },
    /// The computer has learned from this many of the player's matches.
    Studied {
        matches: u32,
    },
    ResumeCode {
        code: String,
    },
    TableOpened {
        table: TableRow,
    },
    RematchOffered {
        opponent: String,
    },
    OpponentLeft {
        opponent: String,
    },
    /// The table of a finished match was not kept while the connection was down.
    TableClosed,
    TournamentOpened {
        tournament: TournamentRow,
    },
    /// A tournament match is due, and the player is in another.
    MatchDue {
        opponent: String,
    },
    /// The player's open table closed, because they were away for too long.
    TableLapsed {
        id: MatchId,
    },
    ChallengeOff {
        challenge: Challenge,
        reason: ChallengeEnd,
    },
    /// The player's own line to one person has been delivered.
    Told {
        name: String,
        text: String,
    },
    Bell {
        is_on: bool,
    },
    Muted {
        name: String,
    },
    Unmuted {
        name: String,
    },
    /// From the operator, to everybody.
    Announcement {
        text: String,
    },
    /// The server's message of the day.
    Motd {
        text: String,
    },
    /// The operator has changed a name. `is_own` if it is the player's.
    Renamed {
        from: String,
        to: String,
        is_own: bool,
    },
    /// The host is removing the player from the server, in the middle of a match.
    Removed,
    Silenced,
    Unsilenced,
}
