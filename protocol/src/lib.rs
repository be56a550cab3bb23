//! What a Wardroom client and server say to each other.
//!
//! A client opens a [`Channel`], sends [`Request`]s and receives [`Notice`]s. Moves and their
//! results travel inside them as bytes, which each game's module gives a meaning.
//!
//! A type that crosses the wire never changes once released. The protocol grows only by new
//! kinds of [`Message`], which an older peer skips or refuses.

#![warn(missing_docs, clippy::missing_errors_doc)]

pub mod codes;
pub mod limits;
pub mod text;

mod capabilities;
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
mod seat;
mod stats;
mod tournament;

pub use capabilities::Capabilities;
#[cfg(feature = "channel")]
pub use channel::SecretKey;
#[cfg(feature = "channel")]
pub use channel::{Channel, ChannelError, MAGIC, Peer, TEXT_GREETING, offer_in};
pub use commitment::{Commitment, Secret};
pub use encoding::{DecodeError, Message};
pub use key::PublicKey;
pub use lobby::{Listing, OpenTable, PastMatch, RunningMatch, Standing};
pub use matches::{MatchId, MatchInfo, Outcome, Reason, Spec, Step};
pub use notice::Notice;
pub use operator::{ByDoor, Export, LastError, Sanction, Status};
pub use password::Password;
pub use people::{Activity, Challenge, ChallengeEnd, ChatLine, Postgame, Presence, Whereabouts};
pub use refusal::{Code, Refusal};
pub use request::Request;
pub use seat::{BySeat, Seat};
pub use stats::{BoardRecord, GameRecord, OpponentRecord, Stats, Tally};
pub use tournament::{
    Entrant, EntrantKind, Format, LiveMatch, PastTournament, Stage, Tie, TieResult, TieState,
    Tournament, TournamentInfo,
};
