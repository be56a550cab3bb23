//! What happened.

use std::sync::Arc;

use serde::Serialize;
use wardroom_protocol::{People, Refusal};

use super::battleships::{Advice, Area, Board, Look, ShipKind};
use super::contest::{Contest, Forfeit};
use super::form::{GameDescription, OptionField};
use super::game::{GameEvent, GameView, Turn};
use super::help::HelpEntry;
use super::lobby::{FoundServer, Invitation, Listing, OwnTable, Records};
use super::matches::{Arrival, Ending, MatchHeader};
use super::news::News;
use super::people::{Challenge, Chat};
use super::prompt::Prompt;
use super::report::Report;
use super::tournament::{Occasion, Tournament};
use crate::view::OwnMatch;

/// One thing to tell the player. Each holds all that is needed to tell it, because a pause may
/// hold it back until the view has moved on. The page gets the view too, so what repeats the view
/// is not serialised.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ConsoleEvent"))]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
pub enum Event {
    Greeting(Greeting),
    /// A search found several servers.
    Servers(Vec<FoundServer>),
    /// The server has confirmed the player's name.
    Welcome {
        name: String,
    },
    Prompt(Prompt),
    /// A line was refused, and nothing changed.
    Error(Refusal),
    News(News),
    Remark(Remark),
    Answer(Answer),
    Report(Report),
    Chat(Chat),
    /// What was said at the player's table while they were not there to hear it.
    EarlierChat(Vec<Chat>),
    #[serde(skip)]
    People(People),
    Challenge(Challenge),
    /// A code that carries the player's name to another device.
    LinkCode {
        code: String,
        seconds: u32,
        link: Option<String>,
    },
    TableOpened(OwnTable),
    Invitation(Invitation),
    #[serde(skip)]
    Listing(Listing),
    /// The answer to `games`.
    #[serde(skip)]
    Games(Vec<OwnMatch>),
    #[serde(skip)]
    Records(Records),
    #[serde(skip)]
    Tournament {
        tournament: Arc<Tournament>,
        occasion: Occasion,
    },
    /// A match is now on screen. `rules` is set if the player should be taught them first.
    MatchOpened {
        #[serde(skip)]
        header: Arc<MatchHeader>,
        arrival: Arrival,
        #[serde(skip)]
        rules: Option<GameView>,
    },
    /// All the steps that were missed have been told, and this is where they lead.
    CaughtUp {
        #[serde(skip)]
        header: Arc<MatchHeader>,
        #[serde(skip)]
        game: GameView,
    },
    /// Once for each move that the player must make.
    Turn(Turn),
    /// Asks for the attention of a player who may be looking elsewhere.
    Bell,
    Game {
        #[serde(skip)]
        header: Arc<MatchHeader>,
        event: GameEvent,
        /// `false` if it is one of many being caught up on.
        #[serde(skip)]
        is_live: bool,
    },
    /// `game` has everything revealed.
    MatchOver {
        #[serde(skip)]
        header: Arc<MatchHeader>,
        #[serde(skip)]
        game: GameView,
        ending: Ending,
    },
    /// The result of a match that ended before the player arrived. `is_missed` unless they saw it.
    MatchRecap {
        #[serde(skip)]
        header: Arc<MatchHeader>,
        #[serde(skip)]
        game: GameView,
        ending: Ending,
        is_missed: bool,
    },
    /// From `wardroom advise`.
    Advice(Advice),
    #[serde(skip)]
    Forfeit(Forfeit),
    #[serde(skip)]
    Contest(Contest),
    /// A guest has turned colour on or off.
    Colour(bool),
    /// The server is closing the connection for good.
    Dismissed(Refusal),
    /// The player has quit. They can lose a running match after `seconds_to_return`.
    Goodbye {
        has_match: bool,
        seconds_to_return: Option<u32>,
    },
}

/// The first words, which differ by the way in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Greeting {
    /// `wardroom` with no subcommand.
    Menu,
    /// A subcommand that goes straight to a game.
    Logo,
    /// Connected, and about to be asked for a name.
    Visitor,
}

/// Feedback that only a person needs. `--json` leaves it out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Remark {
    /// For a host whose invitation has long gone unanswered.
    NobodyHasCome,
    Searching,
    Found(FoundServer),
    /// `help` was typed at a question outside the console.
    AnswerOrQuit,
    AutopilotOn,
    BotArrived {
        name: String,
    },
    Reviewing,
    /// A move was made while the connection was down.
    MoveWaits,
    /// A confirmation was declined.
    CarryingOn,
    /// The player has come to their first table.
    TableChat,
    /// Somebody has come to a small lobby.
    Arrived {
        name: String,
    },
    /// The player has entered a tournament from a match.
    Entered,
    /// Another terminal is playing from this home folder.
    SecondTerminal,
    /// Follows a link code, in a match whose fleet is sealed on this device.
    MatchStaysHere,
    /// Follows the answer to `who`.
    WhatToDoWithPeople,
}

/// The reply to `help`, `rules`, `board`, `look` or `verify`, or an aside from the adviser.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Answer {
    Commands {
        commands: Vec<HelpEntry>,
    },
    Options {
        options: Vec<OptionField>,
    },
    Games {
        games: Vec<GameDescription>,
    },
    Rules {
        game: GameView,
    },
    Board {
        header: Arc<MatchHeader>,
        game: GameView,
    },
    Look {
        header: Arc<MatchHeader>,
        look: Look,
    },
    /// What the player's own device found when it checked a finished match.
    FairPlay {
        ending: Ending,
    },
    AdviserHelp {
        is_salvo: bool,
    },
    AdviserLook {
        areas: Vec<Area>,
        size: u8,
        board: Box<Board>,
    },
    /// Editions differ on this ship's length, and the hits would also fit `other_length`.
    LengthAssumed {
        ship: ShipKind,
        other_length: u8,
    },
}

impl From<Prompt> for Event {
    fn from(prompt: Prompt) -> Self {
        Self::Prompt(prompt)
    }
}

impl From<News> for Event {
    fn from(news: News) -> Self {
        Self::News(news)
    }
}

impl From<Remark> for Event {
    fn from(remark: Remark) -> Self {
        Self::Remark(remark)
    }
}

impl From<Answer> for Event {
    fn from(answer: Answer) -> Self {
        Self::Answer(answer)
    }
}

impl From<Report> for Event {
    fn from(report: Report) -> Self {
        Self::Report(report)
    }
}

impl From<Refusal> for Event {
    fn from(refusal: Refusal) -> Self {
        Self::Error(refusal)
    }
}
