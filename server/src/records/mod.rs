//! The data that passes between the hub and the store.

mod tournaments;

use std::borrow::Cow;

use wardroom_protocol::text::{COMPUTER, Name};
use wardroom_protocol::{
    BySeat, ChatLine, MatchId, MatchInfo, Outcome, PastMatch, PastTournament, PublicKey, Seat,
    Spec, Standing, Stats,
};

use crate::games::Scoring;
use crate::referee::Salt;
use crate::sealed;
use crate::tournament::{Placing, Tie};

pub use tournaments::{
    Contender, EntrantStatus, Fixture, SavedEntrant, SavedTournament, TournamentHeader,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub i64);

/// A player, as the store knows them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub id: PlayerId,
    pub name: String,
    /// A guest is unrated, and holds the name only while playing.
    pub guest: bool,
}

/// A game, and who plays it in which seat.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub spec: Spec,
    /// `None` is the computer.
    pub people: BySeat<Option<Person>>,
    /// Wins so far in this run of rematches, or in this tie.
    pub score: BySeat<u32>,
    /// Set in a tournament.
    pub fixture: Option<Fixture>,
}

impl Pairing {
    /// A first match, outside any tournament.
    pub fn new(spec: Spec, people: BySeat<Option<Person>>) -> Self {
        Self { spec, people, score: BySeat::default(), fixture: None }
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.people.find(|person| person.as_ref().is_some_and(|person| person.id == player))
    }

    pub fn seated(&self) -> impl Iterator<Item = (Seat, &Person)> {
        Seat::BOTH.into_iter().filter_map(|seat| Some((seat, self.people[seat].as_ref()?)))
    }

    /// Does nothing if that person is not playing.
    pub fn rename(&mut self, renamed: &Person) {
        if let Some(seat) = self.seat_of(renamed.id) {
            self.people[seat] = Some(renamed.clone());
        }
    }

    pub fn computer(&self) -> Option<Seat> {
        self.people.find(Option::is_none)
    }

    /// Who plays a rematch, given who won. People swap seats, so that they take turns to go first.
    /// Against the computer, the person always goes first.
    pub fn into_rematch(mut self, winner: Option<Seat>) -> Self {
        if let Some(winner) = winner {
            self.score[winner] += 1;
        }
        if self.computer().is_none() {
            self.people.0.reverse();
            self.score.0.reverse();
        }
        self
    }

    pub fn names(&self) -> BySeat<String> {
        BySeat::from_fn(|seat| self.people[seat].as_ref().map_or(COMPUTER, |p| &p.name).to_owned())
    }

    pub fn info(&self, id: MatchId, seat: Option<Seat>) -> MatchInfo {
        let (spec, computer) = (self.spec.clone(), self.computer());
        MatchInfo { id, spec, names: self.names(), computer, seat, score: self.score }
    }
}

/// A match as it is kept on disk: enough to referee it again.
#[derive(Clone, Debug)]
pub struct SavedMatch {
    pub id: MatchId,
    pub pairing: Pairing,
    pub salt: Salt,
    pub deal: String,
    /// One [`move_line`] after another.
    pub moves: String,
    pub outcome: Option<Outcome>,
    /// Whether its result changed its players' ratings.
    pub rated: bool,
    /// While it runs: each seat's latest [`Record::Drafted`].
    pub drafts: BySeat<Option<String>>,
    pub sealing: Sealing,
}

impl SavedMatch {
    /// One seat's moves in their saved form, with a revealed fleet as an ordinary placing.
    pub fn played_by(&self, seat: Seat) -> Vec<Cow<'_, str>> {
        let lines = self.moves.lines().filter_map(read_move_line);
        sealed::as_played(lines.filter(|&(by, _)| by == seat).map(|(_, line)| line))
    }
}

/// Whether a match's players may keep their fleets to themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Sealing {
    Off,
    On,
    /// On, in a match that was running when a backup was made. Its players may have answered more
    /// than the backup holds, so it cannot go on.
    Restored,
}

/// A table whose owner is waiting for an opponent.
#[derive(Clone, Debug)]
pub struct SavedTable {
    pub id: MatchId,
    pub owner: Person,
    /// The seat that the owner will have.
    pub seat: Seat,
    pub spec: Spec,
    /// Set for a private table, which can be found only by this code.
    pub code: Option<String>,
    /// The match will have the same salt, so a guest's resume code works from now on.
    pub salt: Salt,
}

/// A place at a table that follows from neither an open table nor a running match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SavedPlace {
    /// A player is still at the table of this finished match.
    Finished { id: MatchId, wants_rematch: bool },
    /// Somebody is watching this match, or is still at its table now that it has finished.
    Watching(MatchId),
}

/// A hash of a link code, so that the store holds nothing that would log anybody in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkHash(pub [u8; 32]);

/// A move as it is saved: the seat's number, then the game's own words.
pub fn move_line(seat: Seat, saved: &str) -> String {
    [if seat == Seat::First { "1 " } else { "2 " }, saved, "\n"].concat()
}

pub fn read_move_line(line: &str) -> Option<(Seat, &str)> {
    match line.split_once(' ')? {
        ("1", saved) => Some((Seat::First, saved)),
        ("2", saved) => Some((Seat::Second, saved)),
        _ => None,
    }
}

/// A change to save.
#[derive(Debug)]
pub enum Record {
    TableOpened(Box<SavedTable>),
    /// Nobody is left at this open or finished table, so it is forgotten with its chat.
    TableClosed(MatchId),
    /// The same, where it closed because its owner stayed away. They are told at their next login.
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
    /// It replaces any open table with its number, whose chat it keeps. Its players' missed
    /// endings are cleared.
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
        outcome: Outcome,
        moves: String,
        /// `Nothing` for a match that never really began or was abandoned.
        scoring: Scoring,
        /// The players who must be shown this ending, until they have [`Query::Seen`] it.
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
        hash: LinkHash,
        expires_at: i64,
    },
    /// A guest has gone, so their name is free, unless it is banned or in a tournament.
    Released(PlayerId),
    /// A player has left a sealed match that has no result yet, and will be named in that result.
    LeftEarly(PlayerId),
    Restricted(PlayerId, Restriction),
    Unrestricted(PlayerId, Restriction),
    /// Adds a tournament, or replaces its header.
    Tournament(Box<TournamentHeader>),
    /// Replaces all of a tournament's entrants.
    Entrants(MatchId, Vec<SavedEntrant>),
    /// Adds or replaces the tournament's ties that have these indexes.
    Ties(MatchId, Vec<(usize, Tie)>),
    /// A finished tournament's standings.
    Placings(MatchId, Vec<Placing>),
}

/// A sanction that lasts until the operator lifts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restriction {
    Ban,
    Silence,
}

/// What a caller may do about a name that their key does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    /// Take it, if it is free.
    Open,
    /// The same, even if the key holds a banned name.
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
    /// Wakes that player's match if it is shelved.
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
        hash: LinkHash,
        key: Option<PublicKey>,
        is_operator: bool,
        now: i64,
    },
    /// Answers like `Name`, for somebody whose name has just been granted.
    Unread(PlayerId),
    /// Clears the player's missed ending if it is this match's, and asks what the match did to
    /// their rating.
    Seen {
        player: PlayerId,
        id: MatchId,
    },
    Stats(PlayerId),
    /// A finished match. One that is shelved is woken instead.
    LoadMatch(MatchId),
    /// Wakes the shelved matches that were left by this Unix time.
    Abandoned {
        left_by: i64,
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
    },
    /// A player's rating in a game, to seed them by.
    Rating {
        player: PlayerId,
        game: String,
    },
    Tournament(MatchId),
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
    /// The rating before and after, if the match was rated.
    Seen {
        id: MatchId,
        rating: Option<(i32, i32)>,
    },
    Stats(Stats),
    LoadMatch(Option<Box<SavedMatch>>),
    Abandoned {
        matches: Vec<MatchId>,
        earliest_left: Option<i64>,
    },
    PastMatches(Vec<SavedMatch>),
    History {
        page: u32,
        more: bool,
        matches: Vec<PastMatch>,
        /// Only the first page has any.
        tournaments: Vec<PastTournament>,
    },
    Top {
        game: &'static str,
        standings: Vec<Standing>,
    },
    Rating(i32),
    Tournament(Option<Box<SavedTournament>>),
    Player(Result<Dossier, Unknown>),
    Rename(Result<Renaming, RenameFault>),
    Summary(Summary),
}

/// What the operator's commands need to know about a player.
#[derive(Debug)]
pub struct Dossier {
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
    /// The link code is wrong, used or expired.
    WrongCode,
}

/// What happened while a player was away.
#[derive(Debug, Default)]
pub struct Unread {
    /// A finished match that they have not seen end, from their own seat.
    pub missed: Option<MatchInfo>,
    /// Their table that lapsed. Reading this clears it.
    pub closed_table: Option<MatchId>,
}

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
    /// The highest number that any match, table or tournament has.
    pub last_id: u64,
    pub full: bool,
}
