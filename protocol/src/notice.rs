//! What a server tells a client.

use serde::{Deserialize, Serialize};

use crate::{
    Awaiting, BySeat, Challenge, ChallengeEnd, ChallengeId, ChatLine, History, Listing, Lobby,
    MatchId, MatchInfo, Message, OpenTable, Overview, OwnTable, People, Postgame, Ranking,
    Recipient, Refusal, Ruling, Sanction, SeatState, Secret, Stats, Status, Step, Tournament,
    TournamentInfo, Whereabouts,
};

/// From a server to a client. Each makes sense alone, and carries a whole state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each kind's comment covers its fields")]
pub enum Notice {
    /// Answers `Ping`.
    Pong,
    /// The oldest open request was carried out.
    Reply(Reply),
    /// The oldest open request was not carried out.
    Refused(Refusal),
    /// The server is closing this connection, and the client should not reconnect by itself.
    Goodbye(Refusal),
    /// You are logged in.
    Welcome(Box<Welcome>),
    /// For a guest: the code that gives them their name and their place back.
    ResumeCode { code: String },

    /// Your table is open.
    Seated(OwnTable),
    /// Your match begins, and its steps follow without a `Fetch`. For a watcher, it is the rematch
    /// of the one that they watched.
    Started(Box<MatchInfo>),
    /// The next step of a match.
    Step { id: MatchId, step: Step },
    /// Your move `number` was not made, and the turn is as it was.
    MoveRefused { id: MatchId, number: u32, refusal: Refusal },
    /// The clocks, and who is away. Until the first of these, no clock runs and both are here.
    Seats { id: MatchId, seats: BySeat<SeatState> },
    /// A sealed match waits for something other than a move.
    Awaiting { id: MatchId, what: Awaiting },
    /// The computer has learned something from this many of your finished `matches`.
    Studied { id: MatchId, matches: u32 },
    /// Follows a match's last step.
    Over(Over),
    /// The result of a match that you were told was unconfirmed.
    Settled { info: Box<MatchInfo>, ruling: Ruling },
    /// A match of yours has ended while you were elsewhere.
    Ended { info: Box<MatchInfo>, ruling: Ruling },
    /// Your matches and slow tables, apart from any that you are at, whenever those change.
    Games(Vec<crate::OwnMatch>),
    /// Your opponent in the finished match `id` has asked for a rematch, gone or come back.
    Postgame { id: MatchId, table: Postgame },

    /// A chat line, your own included.
    Chat { from: String, to: Recipient, text: String },
    /// A challenge, sent to both of its people.
    Challenged(Challenge),
    /// That challenge will not be played.
    ChallengeOff { id: ChallengeId, reason: ChallengeEnd },
    /// Somebody else opened a table.
    TableOpened(OpenTable),
    /// Somebody else opened a tournament.
    TournamentOpened(TournamentInfo),
    /// After `FollowLobby`: how the lobby stands.
    Lobby(Box<Lobby>),
    /// A tournament that you organise or are in, after a login and whenever it has changed.
    Tournament(Box<Tournament>),
    /// After `FollowLobby`: a change in the tournament that you last asked about.
    Standings(Box<Tournament>),

    /// The operator says this to everybody.
    Announcement { text: String },
    /// The operator has done this to you.
    Sanctioned(Sanction),
    /// The operator has changed somebody's name, which may be yours.
    Renamed { from: String, to: String },

    /// Asks for `Here` at once, since something hangs on whether your link is alive.
    Probe,
    /// The host is stopping the server. Every match and table is saved.
    Closing,
}

impl Message for Notice {}

/// What a request that was carried out gives back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each kind's comment covers its fields")]
pub enum Reply {
    /// Nothing.
    Done,
    /// Answers `Preview`.
    Preview(Box<crate::Preview>),
    /// Answers `Overview`.
    Overview(Box<Overview>),
    /// Answers `Find` and `Resume`.
    Match(Box<MatchInfo>),
    /// Ends a page of steps. With `more`, `Fetch` again. Without, you are up to date.
    Page { more: bool },
    /// Answers `Seen`: what that match did to your rating, and your tally in the ranking.
    Rating { before: i32, after: i32, tally: crate::Tally },
    /// Answers `Lookup`: for each name in turn, that person's own spelling of it.
    Names(Vec<Option<String>>),
    /// Answers `Games`.
    Games(Vec<crate::OwnMatch>),
    /// Answers `Say`, for somebody who is away and has this name.
    Kept { name: String },
    /// Answers `List`.
    Listing(Box<Listing>),
    /// Answers `Who`.
    People(People),
    /// Answers `History`.
    History(History),
    /// Answers `Top`.
    Ranking(Ranking),
    /// Answers `Stats`.
    Stats(Stats),
    /// Answers `Link`: a code that works once, within `seconds`, and a browser's `link` to it.
    LinkCode { code: String, seconds: u32, link: Option<String> },
    /// Answers `Members`.
    Members(crate::Members),
    /// Answers `OperatorPage`.
    PageLink(String),
    /// Answers `Standings`.
    Standings(Box<Tournament>),
    /// Answers `Status`.
    Status(Box<Status>),
    /// Answers `Sanction`, with the player's own spelling of their name.
    Sanctioned { name: String },
}

/// All that a player needs to know on logging in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    /// Their name, as the server has it.
    pub name: String,
    /// Where they are.
    pub place: Whereabouts,
    /// Each running match in which they have a seat.
    pub running: Vec<MatchInfo>,
    /// The latest match whose ending they have not `Seen`. Any others follow as `Ended`.
    pub missed: Option<MatchInfo>,
    /// A match in which play has ended, and that awaits this device's `Reveal`. Fetch it first.
    pub owed: Option<MatchInfo>,
    /// A table of theirs that closed because they stayed away.
    pub closed_table: Option<MatchId>,
    /// The latest lines said at their table, oldest first.
    pub chat: Vec<ChatLine>,
    /// The message of the day, unless they are returning.
    pub motd: Option<String>,
    /// `false` if chat is turned off, for all but the operator.
    pub has_chat: bool,
    /// Whether the operator has silenced them.
    pub is_silenced: bool,
    /// Whether they may give the operator's commands.
    pub is_operator: bool,
    /// The link to give to others, if the way that this client came is of no use to them.
    pub link: Option<String>,
}

/// The end of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Over {
    /// The match.
    pub id: MatchId,
    /// Its result.
    pub ruling: Ruling,
    /// Set while the winner's fleet is sealed or locked, and so missing from `secrets`.
    pub is_fleet_to_come: bool,
    /// All that was committed to.
    pub secrets: Vec<Secret>,
    /// How its table stands.
    pub table: Postgame,
}
