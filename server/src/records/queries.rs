//! What the hub asks the store, and the answers.

use wardroom_protocol::text::Name;
use wardroom_protocol::{MatchId, MatchInfo, PastMatch, PublicKey, Reply, Ruling, TournamentId};

use super::pairing::{Person, PlayerId};
use super::saved::{CodeHash, SavedMatch};
use super::tournaments::SavedTournament;
use crate::records::Letter;

/// What a caller may do about a name that their key does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    /// Take it, if it is free.
    Open,
    /// Take it if it is free, even if the key holds a banned name.
    Operator,
    /// Learn nothing about it.
    NeedsPassword,
    /// Learn whether it is free, but not take it.
    TooManyNames,
}

/// A question for the store.
#[derive(Debug)]
pub enum Query {
    /// Whose name this is, giving it to `key` if it is nobody's and `admission` allows.
    /// Wakes that player's shelved matches.
    Name {
        name: Name,
        key: PublicKey,
        guest: bool,
        /// Whether the name is marked as a bot's from now on.
        is_bot: bool,
        admission: Admission,
    },
    /// Uses up a link code that has not expired by the Unix time `now`, and answers like `Name`.
    /// `key` gets the code's name for good. A guest has none, and gets it for one visit.
    Link {
        hash: CodeHash,
        key: Option<PublicKey>,
        is_operator: bool,
        now: i64,
    },
    /// Answers like `Name`, for the guest whose resume code this is.
    Resume(CodeHash),
    /// Answers like `Name`, for somebody who has already shown that the name is theirs.
    Unread(PlayerId),
    /// Clears the player's missed ending if it is this match's, and asks what the match did to
    /// their rating.
    Seen {
        player: PlayerId,
        id: MatchId,
    },
    /// The names that a key holds.
    NamesOf(PublicKey),
    Stats(PlayerId),
    /// The public part of a member's record: a page of their history, or else their stats.
    RecordOf {
        name: String,
        page: Option<u32>,
    },
    MemberList {
        page: u32,
    },
    /// A finished match. One that is shelved is woken instead.
    LoadMatch(MatchId),
    /// Whoever holds each of these names, unless they are a guest or are banned.
    Members(Vec<String>),
    /// Keeps a line for the member with the name `to`.
    Post {
        from: PlayerId,
        to: String,
        text: String,
    },
    /// Wakes the shelved matches that were left by this Unix time, or whose clock has run out.
    Abandoned {
        left_by: i64,
        run_time: i64,
    },
    /// A player's latest finished matches of one game, oldest first.
    PastMatches {
        player: PlayerId,
        game: String,
    },
    History {
        player: PlayerId,
        page: u32,
    },
    Top {
        game: &'static str,
        of_bots: bool,
        page: u32,
    },
    /// A player's rating in a game, to seed them by in `tournament`.
    Rating {
        player: PlayerId,
        game: String,
        tournament: TournamentId,
    },
    Tournament(TournamentId),
    /// The player that the operator means by `name`. Wakes their match if it is shelved.
    Player {
        name: String,
        operator: PublicKey,
    },
    /// Renames that player, if they could have taken the name `to` themselves.
    Rename {
        name: String,
        to: Name,
        /// Who asks, which comes back in the answer.
        by: String,
    },
    Summary,
}

/// The store's answer to the [`Query`] of the same name.
#[derive(Debug)]
pub enum Answer {
    Name(NameClaim),
    Names(Vec<String>),
    /// The answer to `Seen`, `Stats`, `History` or `Top`, ready to be sent.
    Reply(Reply),
    LoadMatch(Option<Box<SavedMatch>>),
    /// No member has the name that was asked about.
    NoMember(String),
    Abandoned {
        matches: Vec<MatchId>,
        earliest_left: Option<i64>,
        earliest_due: Option<i64>,
    },
    Members(Vec<Option<Person>>),
    /// The member, if there is one, and whether there was room for the line.
    Posted(Option<(Person, bool)>),
    PastMatches(Vec<SavedMatch>),
    Rating {
        tournament: TournamentId,
        rating: i32,
    },
    Tournament(Option<Box<SavedTournament>>),
    Player(Result<PlayerRecord, Unknown>),
    Rename(Result<Renaming, RenameFault>),
    Summary(Summary),
}

/// What the operator's commands need to know about a player.
#[derive(Debug)]
pub struct PlayerRecord {
    pub person: Person,
    /// Whether the name was first taken with the operator's own key.
    pub is_operators: bool,
    pub is_banned: bool,
}

/// Why a typed name is not one player's.
#[derive(Debug)]
pub enum Unknown {
    Nobody,
    /// It is the plain spelling of both of these.
    Either([String; 2]),
}

/// A change of name that has been saved.
#[derive(Debug)]
pub struct Renaming {
    pub from: String,
    pub to: Person,
    pub by: String,
}

#[derive(Debug)]
pub enum RenameFault {
    Unknown(Unknown),
    /// The new name is this player's.
    Taken(String),
    Unfit(Unfit),
}

/// Why nobody may take a name that nobody holds.
#[derive(Debug)]
pub enum Unfit {
    /// It looks like this one, which is a player's.
    Lookalike(String),
    /// It looks like this word, which stands for somebody else in every match.
    Reserved(&'static str),
    /// It shows nothing.
    Invisible,
}

/// The store's part of a server's status.
#[derive(Debug)]
pub struct Summary {
    pub bytes: u64,
    pub most_bytes: u64,
    pub shelved_matches: u32,
    /// The latest names, newest first.
    pub banned: Vec<String>,
    pub silenced: Vec<String>,
}

/// What became of a [`Query::Name`].
#[derive(Debug)]

pub enum NameClaim {
    /// The name is the caller's. `is_new` if it was registered just now.
    Granted {
        person: Person,
        is_new: bool,
        unread: Unread,
    },
    /// The name belongs to another key.
    Taken,
    /// The name is a guest's, who is here or has a seat to come back to.
    TakenByGuest,
    /// The name is free, but the caller may not register another.
    NotCreated,
    Unfit(Unfit),
    /// The name is not the caller's, and they have not given the password.
    NeedsPassword,
    Banned,
    /// The name is not the caller's, and their key holds one that is banned.
    KeyBanned,
    /// The code is wrong, used or expired.
    WrongCode,
    /// The resume code is that of a guest who has gone, after this match.
    Departed(PastMatch),
}

/// What happened while a player was away.
#[derive(Debug, Default)]
pub struct Unread {
    /// The finished matches that they have not seen end, from their own seat, latest first.
    pub missed: Vec<(MatchInfo, Ruling)>,
    /// The match or table that can wait, at which they were last.
    pub last_place: Option<MatchId>,
    /// Oldest first.
    pub letters: Vec<Letter>,
    pub is_silenced: bool,
    /// Their table that lapsed. Reading this clears it.
    pub closed_table: Option<MatchId>,
    /// The finished matches that wait for a fleet of theirs, latest first.
    pub owed: Vec<SavedMatch>,
    /// Each [`Record::KeysPassed`](super::Record::KeysPassed) of theirs, latest first.
    pub passed_keys: Vec<Vec<u8>>,
}
