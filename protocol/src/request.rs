//! What a client asks of a server.

use serde::{Deserialize, Serialize};

use crate::{
    ChallengeId, Export, LockKey, MatchId, MatchUid, Message, Password, Recipient, Sanction,
    Secret, Spec, TournamentId, TournamentSpec,
};

/// From a client to a server.
///
/// Each request but `Ping`, `Move` and `Here` is closed by one [`Reply`](crate::Notice::Reply) or
/// [`Refused`](crate::Notice::Refused), in the order sent. The reply is `Done` unless another is
/// named.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each kind's comment covers its fields")]
pub enum Request {
    /// Asks for a `Pong`, to show that the link is alive.
    Ping,
    /// Takes a name. `Welcome` comes before the reply.
    Login(Login),
    /// Before logging in: asks for a `Preview` of the sender's names, and of what `Join` would do.
    Preview(Option<TableRef>),
    /// Before logging in: asks for the `Overview` that a projector shows, of any `pinned` tournament.
    Overview { password: Option<Password>, pinned: Option<TournamentId> },

    /// Starts a match against the computer, opens a table or sends a challenge.
    NewMatch { spec: Spec, opponent: Opponent },
    /// Sits down at a table. Given a tournament's number, it enters that.
    Join(TableRef),
    /// Starts the match that the sender was challenged to.
    Accept(ChallengeId),
    /// Turns a challenge down, or withdraws the sender's own.
    Decline(ChallengeId),
    /// Agrees to play the finished match `id` again.
    Rematch { id: MatchId },
    /// Goes to the lobby. That closes the sender's table, unless it is a slow one. It is refused in
    /// a match that cannot wait.
    Leave,

    /// Goes to one of the sender's own matches, and the reply is its `Match`, or to their slow
    /// table. Where two share the device, `seat` is the one that now holds it.
    Resume { id: MatchId, seat: Option<crate::Seat> },
    /// Closes a slow table that is the sender's, or is kept for them.
    CloseTable { id: MatchId },
    /// Asks for the sender's `Games`.
    Games,
    /// Asks for the details of a `Match`, running or finished, and leaves any table to see it.
    Find(MatchRef),
    /// Asks for a `Page` of a match's steps, starting at `from`. After the last page, new steps are
    /// sent as they happen. With a `uid`, it is refused as `Recall` would be.
    Fetch { id: MatchId, uid: Option<MatchUid>, from: u32 },
    /// Makes the sender's move `number`, counted from 0. `body` is the game's encoded `Move`.
    /// Sending it again does nothing.
    Move { id: MatchId, number: u32, body: Vec<u8> },
    /// Gives the answer that a sealed match awaits for this `step`. `body` is the step's encoded
    /// `Event`. Sending it again does nothing.
    Answer { id: MatchId, step: u32, body: Vec<u8> },
    /// Opens the sender's sealed fleet, once play has ended. Sending it again does nothing.
    Reveal { id: MatchId, secret: Secret },
    /// Has the server keep an unfinished first move, for a client with no disk of its own.
    SaveDraft { id: MatchId, draft: String },
    /// Gives the match up.
    Resign { id: MatchId },
    /// Calls off a match in which somebody has yet to move. After that it offers to, or accepts.
    Abort { id: MatchId },
    /// Takes the win from an opponent who has been away long enough.
    Claim { id: MatchId },
    /// Gives an idle opponent one more minute to move, in a match with no clock.
    Hurry { id: MatchId },
    /// Says that the player has seen how their match ended. For a rated one, the reply is `Rating`.
    Seen { id: MatchId },
    /// Is refused as `undone` if the server has forgotten this match.
    Recall { id: MatchId, uid: MatchUid },
    /// Says that the sender's sealed fleet has been further in this match than the server has. That
    /// voids it, unless they have moved or answered in it since the server started.
    WentBack { id: MatchId },
    /// Answers `Probe`.
    Here,

    /// Chats. A line for somebody who is away is kept for them, and the reply is `Kept`.
    Say { to: Recipient, text: String },
    /// Asks which of these are the `Names` of people who are here, or else of people who are away.
    /// It is refused if none is.
    Lookup { names: Vec<String> },
    /// Asks for a `Listing`. Pages count from 1.
    List { page: u32 },
    /// Asks for a page of the `People` who are connected.
    Who { page: u32 },
    /// Asks to be sent the `Lobby` whenever it changes while the sender is in it, and the
    /// `Standings` that they last asked for whenever those do.
    FollowLobby,
    /// Asks for a page of the sender's `History`, or of the public part of somebody else's.
    History { page: u32, of: Option<String> },
    /// Asks for the `Ranking` of a game's people, or of its bots.
    Top { game: String, of_bots: bool, page: u32 },
    /// Asks for the sender's own `Stats`, or for those of somebody else's public matches.
    Stats { of: Option<String> },
    /// Keeps somebody from the sender's tables until the sender goes, or stops doing so.
    Mute { name: String, is_on: bool },
    /// Asks for a `LinkCode` for the sender's name. The operator may give somebody else's.
    Link { name: Option<String> },

    /// Opens a tournament, with the sender as its organiser.
    OpenTournament(TournamentSpec),
    /// Enters a tournament, or comes back to it. Without `id`, it is the only one that can be.
    Enter { id: Option<TournamentId> },
    /// Leaves the sender's tournament, and forfeits any match of it that they are in.
    Withdraw,
    /// Says that the sender's next tournament match may start. It holds until any match of theirs
    /// starts, or the connection ends.
    Ready,
    /// Asks for a tournament's `Standings`. Without `id`, it is the sender's own or the latest.
    Standings { id: Option<TournamentId> },
    /// For an organiser or the operator. Without `id`, it is their own tournament, or the only one.
    Direct { id: Option<TournamentId>, direction: crate::Direction },

    /// For the operator: asks for the server's `Status`.
    Status,
    /// For the operator: kicks, bans or silences a player, or lifts that. The reply is
    /// `Sanctioned`.
    Sanction { sanction: Sanction, name: String, reason: Option<String> },
    /// For the operator: gives a player another name.
    Rename { name: String, to: String },
    /// For the operator: says something to everybody.
    Announce { text: String },
    /// For the operator: has the server log that they are about to read its store. They do that
    /// themselves, in its home folder.
    Export(Export),
    /// For the operator: asks for a page of `Members`.
    Members { page: u32 },
    /// For the operator: sets the message of the day, or clears it.
    Motd { text: Option<String> },
    /// For the operator: asks for the `PageLink` that opens their page.
    OperatorPage,
    /// Before logging in: uses up that link's code. The sender's key is then the operator's for 12
    /// hours, from its next connection.
    Operate { code: String },
}

impl Message for Request {}

/// Who a client says that its player is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Login {
    /// The name, or something that stands for it.
    pub credential: Credential,
    /// The server's password, once a login has been refused for lack of it.
    pub password: Option<Password>,
    /// Locks any fleet or draft that the server keeps for this device. It must be the same at
    /// each login.
    pub lock_key: LockKey,
    /// Random for each run of a client.
    pub session: u64,
    /// Set when that run reconnects, so that it cannot take its seat back from a newer one.
    pub is_returning: bool,
    /// Whether a program plays under this name.
    pub is_bot: bool,
    /// Gives up any match whose fleet is sealed on another device, which would keep this one out.
    pub resigns: bool,
}

impl Login {
    /// A person's first login in this `session`.
    pub fn new(credential: Credential, lock_key: LockKey, session: u64) -> Self {
        Self {
            credential,
            password: None,
            lock_key,
            session,
            is_returning: false,
            is_bot: false,
            resigns: false,
        }
    }
}

/// What gives a connection its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Credential {
    /// A name that is free, or that the client's key holds.
    Name(String),
    /// A code from `Link`. The client's key then holds that name too.
    LinkCode(String),
    /// A guest's `ResumeCode`.
    ResumeCode(String),
}

/// Who a new match is against.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opponent {
    /// The server's computer player.
    Computer,
    /// Whoever sits down at the table.
    Anybody,
    /// The person with this name, if they accept.
    Person(String),
    /// Somebody who shares the sender's device, and is called this.
    Partner(String),
}

/// The ways to name a table, which are tried in this order. With none, it is the only table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRef {
    /// Its number, or a tournament's.
    pub number: Option<u64>,
    /// Its owner's name.
    pub host: Option<String>,
    /// Whether that name must have its accents and punctuation too.
    pub is_exact: bool,
    /// A private table's code.
    pub code: Option<String>,
}

/// A way to name a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchRef {
    /// By its number.
    Number(MatchId),
    /// The one that the person with this name is playing.
    PlayedBy(String),
}
