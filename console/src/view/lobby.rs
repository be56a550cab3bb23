//! Tables, lists and records.

use core::net::SocketAddr;

use serde::Serialize;
use wardroom_protocol::{self as wire, MatchId, Presence, Standing};

use super::matches::MatchHeader;
use super::outcome::Outcome;
use super::setup::{Setup, title_of};
use super::stats::Stats;
use super::tournament::{PastTournament, TournamentRow};

/// The player's own table, waiting for a friend.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OwnTable {
    pub id: MatchId,
    pub setup: Setup,
    /// Set for a private table.
    pub code: Option<String>,
    /// Whether it stays open while the player is elsewhere.
    pub is_slow: bool,
}

impl From<&wire::OwnTable> for OwnTable {
    fn from(wire::OwnTable { table, code }: &wire::OwnTable) -> Self {
        Self {
            id: table.id,
            setup: Setup::from(&table.spec),
            code: code.clone(),
            is_slow: table.spec.is_slow(),
        }
    }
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

/// All that is going on now. A list may be shorter than its total.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lobby {
    pub tables: Vec<TableRow>,
    pub total_tables: u32,
    pub matches: Vec<MatchRow>,
    pub total_matches: u32,
    pub people: Vec<Presence>,
    pub total_people: u32,
    pub tournaments: Vec<TournamentRow>,
}

impl From<wire::Lobby> for Lobby {
    fn from(lobby: wire::Lobby) -> Self {
        Self {
            tables: lobby.tables.into_iter().map(TableRow::from).collect(),
            total_tables: lobby.total_tables,
            matches: lobby.matches.into_iter().map(MatchRow::from).collect(),
            total_matches: lobby.total_matches,
            people: lobby.people,
            total_people: lobby.total_people,
            tournaments: lobby.tournaments.into_iter().map(TournamentRow::from).collect(),
        }
    }
}

/// One page of what is going on.
#[derive(Clone, Debug, PartialEq, Eq)]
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
            tournaments: listing.tournaments.into_iter().map(TournamentRow::from).collect(),
        }
    }
}

impl From<wire::OpenTable> for TableRow {
    fn from(table: wire::OpenTable) -> Self {
        Self { id: table.id, host: table.host, setup: Setup::from(&table.spec) }
    }
}

/// The records that the player last asked for, since their last match.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Records {
    History(History),
    Ranking(Ranking),
    Stats(Stats),
}

/// One page of the player's finished matches, latest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct History {
    /// Whose it is, if it is not the player's own.
    pub of: Option<String>,
    pub page: u32,
    pub has_more: bool,
    pub matches: Vec<PastMatch>,
    pub tournaments: Vec<PastTournament>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PastMatch {
    pub header: MatchHeader,
    pub outcome: Outcome,
    pub seconds_ago: u64,
}

impl From<wire::History> for History {
    fn from(history: wire::History) -> Self {
        Self {
            of: history.of,
            page: history.page,
            has_more: history.has_more,
            matches: history.matches.into_iter().map(PastMatch::from).collect(),
            tournaments: history.tournaments.into_iter().map(PastTournament::from).collect(),
        }
    }
}

impl From<wire::PastMatch> for PastMatch {
    fn from(past: wire::PastMatch) -> Self {
        let header = MatchHeader::from(&past.info);
        Self { outcome: Outcome::new(&header, past.ruling), header, seconds_ago: past.seconds_ago }
    }
}

/// The best players of one game, best first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ranking {
    pub game: String,
    pub title: String,
    pub of_bots: bool,
    pub first_place: u32,
    pub next_page: Option<u32>,
    pub players: Vec<Standing>,
}

impl From<wire::Ranking> for Ranking {
    fn from(
        wire::Ranking { game, of_bots, first_place, next_page, players }: wire::Ranking,
    ) -> Self {
        Self { title: title_of(&game), game, of_bots, first_place, next_page, players }
    }
}

/// One of the player's own matches, or a slow table that is theirs or is kept for them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OwnMatch {
    pub id: MatchId,
    pub setup: Setup,
    /// `None` at a table that anybody may join.
    pub opponent: Option<String>,
    pub needs: wire::Needs,
    pub moves: u32,
}

impl From<wire::OwnMatch> for OwnMatch {
    fn from(wire::OwnMatch { id, spec, opponent, needs, moves }: wire::OwnMatch) -> Self {
        let mut setup = Setup::from(&spec);
        // A row does not say who has which seat.
        setup.summary.retain(|phrase| !phrase.starts_with("hints="));
        Self { id, setup, opponent, needs, moves }
    }
}
