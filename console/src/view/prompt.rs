//! What the player is being asked, or is waiting for.

use serde::Serialize;
use wardroom_protocol::{self as wire, MatchId};

use super::game::Turn;
use super::lobby::TableRow;
use super::people::Audience;
use super::role::Role;
use super::setup::Setup;
use crate::view::TournamentRow;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Prompt {
    /// Enter gives the `default`.
    Name {
        default: Option<String>,
        /// What the player's link is for.
        invitation: Option<Invite>,
        /// The names that their device holds, if the server has been asked.
        known: Vec<String>,
    },
    /// The server's password. Enter goes back to the name.
    Password,
    Menu(Menu),
    /// The address of a server to join.
    Address,
    /// Whether to go on to a server whose key has changed.
    TrustNewKey,
    /// Whether to go on with an unfinished solo match.
    Resume {
        setup: Setup,
        /// Who shares the device, unless it is against the computer.
        partner: Option<String>,
    },
    ConfirmResign,
    ConfirmCancel,
    /// Whether to resign this match, whose fleet is sealed on another device.
    FleetElsewhere {
        id: MatchId,
    },
    /// Whether to stop the hosted server, on which `others` are playing.
    ConfirmStop {
        others: usize,
    },
    /// The player is free. They may still be at the table of a finished match.
    Lobby {
        audience: Audience,
    },
    /// The lobby of a solo game, where nobody else can come.
    SoloLobby,
    /// A replay has ended in a solo game, and can be reviewed.
    Replayed {
        id: MatchId,
    },
    /// The player is in a tournament, between matches.
    Tournament {
        role: Role,
    },
    /// Enter sits down at the only table.
    SitWithHost {
        host: String,
    },
    /// Enter sits down at a table that has just opened.
    SitAtTable {
        id: MatchId,
    },
    /// Enter challenges the only other person who is free.
    Meet {
        name: String,
    },
    /// Enter accepts this person's challenge.
    Accept {
        name: String,
    },
    /// Whether to sit down with somebody who is waiting for the same game.
    SitInstead {
        host: String,
    },
    WaitForFriend,
    /// For somebody who watches a bot play.
    Onlooker {
        advice: &'static str,
    },
    /// It is the turn of this person, who shares the device.
    HandOver {
        name: String,
    },
    /// Whether only this person can see the screen.
    Curtain {
        name: String,
    },
    Move {
        turn: Turn,
    },
    WaitForMove {
        opponent: String,
    },
    Watching,
    Replaying,
    /// `play` would offer the `friend` another game.
    PlayAgain {
        friend: Option<String>,
    },
    WaitForRematch {
        opponent: String,
    },
}

/// What a link leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Invite {
    Table(TableRow),
    Tournament(TournamentRow),
    Dead { cause: String },
}

impl From<wire::Invite> for Invite {
    fn from(sent: wire::Invite) -> Self {
        match sent {
            wire::Invite::Table(table) => Self::Table(table.into()),
            wire::Invite::Tournament(info) => Self::Tournament(info.into()),
            wire::Invite::Dead(cause) => Self::Dead { cause },
        }
    }
}

/// A question with numbered answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Menu {
    pub question: &'static str,
    /// Empty where the answer is a number of the player's choosing.
    pub choices: Vec<Choice>,
    /// What Enter answers.
    pub default: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    pub name: String,
    pub about: String,
}

impl Choice {
    pub fn new(name: &str, about: &str) -> Self {
        Self { name: name.to_owned(), about: about.to_owned() }
    }
}
