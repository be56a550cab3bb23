//! What the player is being asked, or is waiting for.

use serde::Serialize;
use wardroom_protocol::MatchId;

use super::game::Turn;
use super::lobby::TableRow;
use super::menu::Menu;
use super::people::Audience;
use super::role::Role;
use super::setup::Setup;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Prompt {
    /// Enter gives the `default`.
    Name {
        default: Option<String>,
        /// The table that the player has followed a link to.
        invitation: Option<TableRow>,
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
