//! Other people: who is here, what they say, and challenges.

use serde::Serialize;
use wardroom_protocol::ChallengeId;

use super::setup::Setup;

/// Who hears what the player says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    Lobby,
    /// The players and watchers at the player's table.
    Table,
    /// Chat is turned off, or the game is a solo one.
    Nobody,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chat {
    pub from: String,
    pub text: String,
    pub to: ChatTo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ChatTo {
    Lobby,
    Table,
    /// The player alone.
    You,
}

/// A challenge that the player has made or received.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Challenge {
    pub id: ChallengeId,
    /// The other person.
    pub name: String,
    pub setup: Setup,
    /// Whether the player made it.
    pub is_own: bool,
}
