//! The objects of `--json`, which docs/events.md describes.
//!
//! Scripts rely on every name here, so an object may gain fields but never lose or rename one.

use serde::{Serialize, Serializer};
use wardroom_games::battleships::Cell;
use wardroom_protocol::{
    Code, EntrantKind, Format, MatchId, Presence, Reason, Sanction, Stage, Status, Tally,
    TournamentId,
};

use crate::view::battleships::ShotResult;
use crate::view::{ChatTo, Entrant, FoundServer, Points, ResultKind, Setup, Sides, Standing};

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum JsonEvent<'a> {
    Welcome {
        name: &'a str,
    },
    Table {
        id: MatchId,
        #[serde(skip_serializing_if = "Option::is_none")]
        code: Option<&'a str>,
    },
    Hosting {
        port: u16,
        addresses: Vec<String>,
        link: Option<&'a str>,
    },
    Servers {
        servers: &'a [FoundServer],
    },
    Start {
        id: MatchId,
        game: &'a str,
        opponent: Option<&'a str>,
        resumed: bool,
        options: Options<'a>,
        players: [&'a str; 2],
        score: Pair<u32>,
        tournament: Option<TournamentId>,
        #[serde(flatten)]
        round: Option<Round>,
        #[serde(flatten)]
        rules: Option<RulesInForce>,
    },
    Turn(Action),
    Placed {
        ships: Vec<Ship>,
        sealed: bool,
    },
    Shot {
        by: &'a str,
        at: CellName,
        #[serde(flatten)]
        result: ShotResult,
        #[serde(skip_serializing_if = "Option::is_none")]
        cells: Option<Vec<CellName>>,
    },
    Round {
        winner: Option<&'a str>,
        #[serde(flatten)]
        laid: Pair<Vec<String>>,
        left: Pair<u8>,
    },
    Count {
        winner: Option<&'a str>,
        #[serde(flatten)]
        picks: Pair<u16>,
        order: &'a [u16],
    },
    Over(Over<'a>),
    Missed {
        id: MatchId,
        #[serde(flatten)]
        over: Over<'a>,
    },
    Chat {
        from: String,
        text: String,
        to: ChatTo,
    },
    Who {
        people: &'a [Presence],
        page: u32,
        pages: u32,
    },
    Challenge {
        from: &'a str,
        game: &'a str,
        options: Options<'a>,
    },
    Link {
        code: &'a str,
        link: Option<&'a str>,
    },
    Games {
        matches: Vec<OwnMatch<'a>>,
        tables: Vec<OwnMatch<'a>>,
    },
    Stats {
        games: Vec<GameRecord<'a>>,
        boards: Vec<BoardRecord<'a>>,
        opponents: Vec<OpponentRecord<'a>>,
    },
    Hint {
        at: CellName,
        odds: f64,
        volley: Vec<CellName>,
    },
    Review {
        shots: Vec<ReviewedShot>,
        costliest: Vec<usize>,
        hits: usize,
        expected_hits: f64,
        best_expected_hits: f64,
        luck: f64,
    },
    List {
        page: u32,
        pages: u32,
        tables: Vec<ListedTable<'a>>,
        matches: Vec<ListedMatch<'a>>,
        people: &'a [String],
        tournaments: Vec<ListedTournament<'a>>,
    },
    History {
        page: u32,
        more: bool,
        matches: Vec<PastMatch<'a>>,
        tournaments: Vec<ListedTournament<'a>>,
    },
    Tournament {
        #[serde(flatten)]
        info: ListedTournament<'a>,
        round: u16,
        rounds: u16,
        paused: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        seconds_left: Option<u32>,
        standings: Vec<Placing<'a>>,
        winner: Option<&'a str>,
    },
    Members(&'a wardroom_protocol::Members),
    Page {
        link: &'a str,
    },
    Motd {
        text: Option<&'a str>,
    },
    Top {
        game: &'a str,
        players: &'a [Standing],
    },
    Forfeit {
        name: &'a str,
        reason: &'static str,
        message: String,
        stderr: &'a [String],
        out: bool,
    },
    Contest {
        results: Vec<BotResult<'a>>,
        pairs: &'a [crate::view::PairResult],
    },
    Renamed {
        from: &'a str,
        to: &'a str,
        you: bool,
    },
    Status(&'a Status),
    Sanction {
        sanction: Sanction,
        name: &'a str,
    },
    Results {
        csv: &'a str,
    },
    Saved {
        file: &'a str,
        bytes: u64,
    },
    Text {
        text: String,
    },
    Notice {
        code: &'static str,
        message: String,
    },
    Error {
        code: Code,
        message: String,
    },
}

#[derive(Serialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action {
    Place,
    Fire { shots: usize },
    Flip,
    Seat { seats: u8, start: u16, skip: u8 },
}

#[derive(Serialize)]
pub struct Over<'a> {
    #[serde(flatten)]
    pub outcome: Outcome<'a>,
    pub verified: Option<bool>,
    pub rated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provisional: Option<bool>,
    /// `None` in a game that has no fleets. A fleet that was never placed is `None` too.
    pub fleets: Option<Pair<Option<Vec<Ship>>>>,
}

#[derive(Serialize)]
pub struct Outcome<'a> {
    pub winner: Option<&'a str>,
    pub reason: Reason,
    pub result: ResultKind,
    pub counted: bool,
}

/// Where in a tournament a match belongs.
#[derive(Serialize)]
pub struct Round {
    pub round: u16,
    pub round_name: String,
}

#[derive(Serialize)]
pub struct Ship {
    pub ship: &'static str,
    pub cells: Vec<CellName>,
}

#[derive(Serialize)]
pub struct GameRecord<'a> {
    pub game: &'a str,
    pub level: Option<&'a str>,
    #[serde(flatten)]
    pub tally: Tally,
}

#[derive(Serialize)]
pub struct BoardRecord<'a> {
    pub options: Options<'a>,
    pub wins: u32,
    pub mean_shots: f64,
}

#[derive(Serialize)]
pub struct OpponentRecord<'a> {
    pub name: &'a str,
    #[serde(flatten)]
    pub tally: Tally,
}

#[derive(Serialize)]
pub struct Pair<T> {
    pub you: T,
    pub opponent: T,
}

#[derive(Serialize)]
pub struct ListedTable<'a> {
    pub id: MatchId,
    pub host: &'a str,
    pub game: &'a str,
    pub options: Options<'a>,
}

#[derive(Serialize)]
pub struct ListedMatch<'a> {
    pub id: MatchId,
    pub players: &'a [String; 2],
    pub game: &'a str,
    pub options: Options<'a>,
}

#[derive(Serialize)]
pub struct PastMatch<'a> {
    pub id: MatchId,
    pub game: &'a str,
    pub opponent: &'a str,
    #[serde(flatten)]
    pub outcome: Outcome<'a>,
    pub seconds_ago: u64,
}

#[derive(Serialize)]
pub struct ReviewedShot {
    pub number: usize,
    pub at: CellName,
    pub hit: bool,
    pub odds: f64,
    pub best: CellName,
    pub best_odds: f64,
}

/// The rules of a match of Battleships, whether they come from a preset or from house rules.
#[derive(Serialize)]
pub struct RulesInForce {
    pub size: u8,
    /// The ships' lengths, longest first.
    pub fleet: Vec<u8>,
    pub touch: bool,
    pub again: bool,
}

/// An object with a string for each option.
pub struct Options<'a>(pub &'a Setup);

impl Serialize for Options<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.options.iter().map(|(key, value)| (key, value)))
    }
}

/// A string like `"B5"`.
pub struct CellName(pub Cell);

impl Serialize for CellName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<T> From<Sides<T>> for Pair<T> {
    fn from(sides: Sides<T>) -> Self {
        Self { you: sides.near, opponent: sides.far }
    }
}

#[derive(Serialize)]
pub struct ListedTournament<'a> {
    pub id: TournamentId,
    pub state: Stage,
    pub format: Format,
    pub bestof: u8,
    pub organiser: &'a str,
    pub game: &'a str,
    pub options: Options<'a>,
    pub entrants: u16,
    /// The player's own, in their history.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<u16>,
}

#[derive(Serialize)]
pub struct Placing<'a> {
    rank: u16,
    name: &'a str,
    points: Points,
    tie_break: Points,
    kind: EntrantKind,
    withdrawn: bool,
    pub removed: bool,
}

impl<'a> From<&'a Entrant> for Placing<'a> {
    fn from(entrant: &'a Entrant) -> Self {
        let &Entrant { rank, ref name, points, tie_break, kind, is_withdrawn, is_removed, .. } =
            entrant;
        Self { rank, name, points, tie_break, kind, withdrawn: is_withdrawn, removed: is_removed }
    }
}

#[derive(Serialize)]
pub struct BotResult<'a> {
    pub name: &'a str,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub forfeits: u32,
    pub score: Option<f64>,
    pub score_error: Option<f64>,
    pub mean_shots: Option<f64>,
    pub mean_shots_error: Option<f64>,
}

#[derive(Serialize)]
pub struct OwnMatch<'a> {
    pub id: MatchId,
    pub game: &'a str,
    pub opponent: Option<&'a str>,
    pub your_turn: bool,
}
