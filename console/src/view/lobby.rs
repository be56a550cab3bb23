//! Tables, lists and records.

use core::net::SocketAddr;

use serde::Serialize;
use wardroom_protocol::{self as wire, MatchId};

use super::matches::MatchHeader;
use super::setup::{Setup, title_of};
use super::side::Side;
use super::tournament::{PastTournament, TournamentRow};

/// The player's own table, waiting for a friend.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OwnTable {
    pub id: MatchId,
    pub setup: Setup,
    /// Set for a private table.
    pub code: Option<String>,
}

/// What a host tells a friend.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Invitation {
    /// The address likeliest to work.
    pub address: SocketAddr,
    pub other_addresses: Vec<SocketAddr>,
    /// Whether `wardroom join` finds the server with no address.
    pub is_announced: bool,
    /// For a browser, unless the server turns browsers away.
    pub link: Option<String>,
    /// The code of the host's private table.
    pub code: Option<String>,
    pub has_password: bool,
    /// Where a tournament is shown to the room.
    pub projector: Option<String>,
}

impl Invitation {
    /// Likeliest first.
    pub fn addresses(&self) -> impl Iterator<Item = SocketAddr> {
        [self.address].into_iter().chain(self.other_addresses.iter().copied())
    }
}

/// A server that a search of the local network found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FoundServer {
    pub address: String,
    pub label: String,
}

/// One page of what is going on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    pub page: u32,
    pub pages: u32,
    pub tables: Vec<TableRow>,
    pub matches: Vec<MatchRow>,
    pub people: Vec<String>,
    pub tournaments: Vec<TournamentRow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableRow {
    pub id: MatchId,
    pub host: String,
    pub setup: Setup,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchRow {
    pub id: MatchId,
    pub players: [String; 2],
    pub setup: Setup,
}

impl From<wire::RunningMatch> for MatchRow {
    fn from(running: wire::RunningMatch) -> Self {
        Self { id: running.id, players: running.names.0, setup: Setup::from(&running.spec) }
    }
}

impl From<wire::Listing> for Listing {
    fn from(listing: wire::Listing) -> Self {
        Self {
            page: listing.page,
            pages: listing.pages,
            tables: listing.tables.into_iter().map(TableRow::from).collect(),
            matches: listing.matches.into_iter().map(MatchRow::from).collect(),
            people: listing.people,
            tournaments: Vec::new(),
        }
    }
}

impl From<wire::OpenTable> for TableRow {
    fn from(table: wire::OpenTable) -> Self {
        Self { id: table.id, host: table.host, setup: Setup::from(&table.spec) }
    }
}

/// One page of the player's finished matches, latest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct History {
    pub page: u32,
    pub has_more: bool,
    pub matches: Vec<PastMatch>,
    pub tournaments: Vec<PastTournament>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PastMatch {
    pub header: MatchHeader,
    pub winner: Option<Side>,
    pub reason: String,
    pub seconds_ago: u64,
}

impl From<wire::PastMatch> for PastMatch {
    fn from(past: wire::PastMatch) -> Self {
        let header = MatchHeader::from(&past.info);
        Self {
            winner: past.outcome.winner.map(|seat| header.perspective.side(seat)),
            header,
            reason: past.outcome.reason,
            seconds_ago: past.seconds_ago,
        }
    }
}

/// The best players of one game, best first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ranking {
    pub game: String,
    pub title: String,
    pub of_bots: bool,
    pub players: Vec<Standing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    pub name: String,
    /// `None` in a game that is only tallied, and so is `deviation`.
    pub rating: Option<i32>,
    pub deviation: Option<u32>,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    /// Whether the rating rests on too few matches, or on old ones.
    pub provisional: bool,
}

impl Ranking {
    pub fn new(game: String, of_bots: bool, standings: Vec<wire::Standing>) -> Self {
        let standing = |wire::Standing { name, rating, wins, losses, draws }| {
            let (rating, deviation) = rating.unzip();
            let provisional = deviation > Some(wire::limits::PROVISIONAL_DEVIATION);
            Standing { name, rating, deviation, wins, losses, draws, provisional }
        };
        Self {
            title: title_of(&game),
            game,
            of_bots,
            players: standings.into_iter().map(standing).collect(),
        }
    }
}
