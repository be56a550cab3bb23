//! What a Wardroom client and server say to each other.
//!
//! A client opens a `Channel`, sends [`Request`]s and receives [`Notice`]s. Moves and their
//! results travel inside them as bytes, to which each game gives a meaning. Both ends must speak
//! the same [`VERSION`].

#![warn(missing_docs, clippy::missing_errors_doc)]

pub mod codes;
pub mod limits;
pub mod text;

#[cfg(feature = "channel")]
mod channel;
mod commitment;
mod encoding;
mod key;
mod lobby;
mod matches;
mod notice;
mod operator;
mod password;
mod people;
mod refusal;
mod request;
mod result;
mod seat;
mod stats;
mod tournament;

#[cfg(feature = "channel")]
pub use channel::{Channel, ChannelError, MAGIC, Purpose, SecretKey, TEXT_GREETING};
pub use commitment::{Commitment, Secret};
pub use encoding::{Malformed, Message, encode};
pub use key::{LockKey, PublicKey};
pub use lobby::{
    History, Invite, Listing, Lobby, Needs, OpenTable, Overview, OwnMatch, OwnTable, PastMatch,
    Preview, Ranking, RunningMatch, Standing,
};
pub use matches::{
    Absence, Awaiting, Level, MatchId, MatchInfo, MatchUid, Sealing, SeatState, Spec, Step,
};
pub use notice::{Notice, Over, Reply, Welcome};
pub use operator::{ByDoor, Export, LastError, Member, Members, Sanction, Status};
pub use password::Password;
pub use people::{
    Activity, Attendance, Challenge, ChallengeEnd, ChallengeId, ChatLine, People, Postgame,
    Presence, Recipient, Whereabouts,
};
pub use refusal::{Code, Refusal, Remedy};
pub use request::{Credential, Login, MatchRef, Opponent, Request, TableRef};
pub use result::{MatchResult, Outcome, Reason, Ruling, Scoring};
pub use seat::{BySeat, Seat};
pub use stats::{BoardRecord, GameRecord, OpponentRecord, Stats, Tally};
pub use tournament::{
    Direction, Entrant, EntrantKind, Fixture, Format, Length, LiveMatch, Matchup, MatchupResult,
    MatchupState, PastTournament, Stage, Tournament, TournamentId, TournamentInfo, TournamentSpec,
};

/// The protocol's version. Any change to a message raises it.
pub const VERSION: u16 = 2;
