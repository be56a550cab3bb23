//! All that a console tells the outside: [`Event`]s for what happened, and a [`View`] for how
//! things stand.
//!
//! Both are plain data. Terminal text, `--plain`, `--json` and the browser are made from these two
//! and nothing else.

pub mod battleships;
pub mod josephus;
pub mod war;

mod contest;
mod event;
mod form;
mod game;
mod help;
mod lobby;
mod matches;
mod names;
mod news;
mod outcome;
mod overview;
mod people;
mod prompt;
mod report;
mod role;
mod sealed;
mod setup;
mod side;
mod stats;
mod tournament;

use std::sync::Arc;

pub use contest::{BotResult, Contest, Fault, Forfeit, Mean, PairResult};
pub use event::{Answer, Event, Greeting, Remark};
pub use form::{Form, FormFor, GameDescription, GameEntry, OptionField, OptionValues};
pub use game::{GameEvent, GameView, Turn};
pub use help::{Argument, HelpEntry, Syntax, vocabulary};
pub use lobby::{
    FoundServer, History, Invitation, Listing, Lobby, OwnMatch, OwnTable, PastMatch, Ranking,
    Records, TableRow,
};
pub use matches::{
    Abort, Arrival, Autopilot, Ending, MatchHeader, MatchView, Phase, RatingChange, Rematch,
    Remedies,
};
pub use names::Names;
pub use news::News;
pub use outcome::{Outcome, ResultKind};
pub use overview::{LiveMatch, Overview, TopMatch};
pub use people::{Audience, Challenge, Chat, ChatTo};
pub use prompt::{Choice, Invite, Menu, Prompt};
pub use report::Report;
pub use role::{Next, Role};
pub use sealed::{Objection, Revealed};
use serde::Serialize;
pub use setup::{Setup, title_of};
pub use side::{Perspective, Side, Sides};
pub use stats::Stats;
pub use tournament::{
    Countdown, Entrant, Fixture, Matchup, MatchupState, Occasion, PastTournament, Points,
    Tournament, TournamentRound, TournamentRow,
};
pub use wardroom_games::referee::Verdict;
pub use wardroom_protocol::{People, Standing};

/// How things stand now. It is enough to draw a whole screen, with no earlier event.
///
/// Events wait out the console's pauses and the view does not, so it can be ahead of them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    /// The player's name, once the server has confirmed it.
    pub name: Option<String>,
    pub is_online: bool,
    pub screen: ScreenView,
    /// What the player is being asked, or is waiting for.
    pub prompt: Option<Prompt>,
    /// Who would hear `say`.
    pub audience: Audience,
    pub challenge: Option<Challenge>,
    pub has_bell: bool,
    /// Whether the operator has stopped the player's chat.
    pub is_silenced: bool,
    pub is_operator: bool,
    /// The link to give to others, if the page's own will not do.
    pub link: Option<String>,
    /// The time of the player's tournament, while it runs and has one or is paused.
    pub countdown: Option<Countdown>,
    /// The player's part in their tournament.
    pub tournament: Option<Role>,
    /// How that tournament stands, and the one that they last asked about.
    pub standings: Vec<Arc<Tournament>>,
    /// What is going on, for a console that follows the lobby.
    pub lobby: Option<Arc<Lobby>>,
    /// The player's matches that they are not at, most pressing first.
    pub games: Vec<OwnMatch>,
    /// The table of a link that could not be followed yet.
    pub kept_link: Option<String>,
    pub records: Option<Arc<Records>>,
    /// The names that the player has muted.
    pub muted: Vec<String>,
}

/// Where the player is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ScreenView {
    Lobby,
    /// Waiting for a friend to sit down.
    Table(OwnTable),
    /// Hides a match while its device changes hands. The near side is who comes next.
    Curtain {
        header: std::sync::Arc<MatchHeader>,
    },
    Match(Box<MatchView>),
}
