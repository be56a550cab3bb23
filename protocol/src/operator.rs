//! What a server's operator may ask for, and is told.

use serde::{Deserialize, Serialize};

/// Something that the operator does to one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Sanction {
    /// Disconnects them, and resigns their match. They may come back.
    Kick,
    /// Removes the player, and then refuses their name, and new names from its keys.
    Ban,
    /// Lifts a ban.
    Unban,
    /// Refuses their chat.
    Silence,
    /// Lets them chat again.
    Unsilence,
    /// Removes their name and their chat for good. Their matches stay, under no name.
    Forget,
}

/// Something that the operator copies out of the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Export {
    /// All of it.
    Backup,
    /// The finished matches.
    Results,
}

/// How a server is doing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Status {
    /// Its release, such as `0.1.0`.
    pub version: String,
    /// How long ago it started.
    pub uptime_seconds: u32,
    /// Who is logged in.
    pub people: ByDoor,
    /// Tables with a free seat, private ones included.
    pub tables: u32,
    /// Matches in progress, apart from the shelved ones.
    pub matches: u32,
    /// Matches that everybody has left, which wait on disk for somebody to come back.
    pub shelved_matches: u32,
    /// The size of its store.
    pub store_bytes: u64,
    /// The size at which it refuses new matches.
    pub most_store_bytes: u64,
    /// Whether a new player must give a password.
    pub has_password: bool,
    /// Whether players may chat.
    pub has_chat: bool,
    /// The latest names to be banned, newest first.
    pub banned: Vec<String>,
    /// The latest names to be silenced, newest first.
    pub silenced: Vec<String>,
    /// The last thing that went wrong since it started.
    pub last_error: Option<LastError>,
}

/// A count of people for each way in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ByDoor {
    /// In a Wardroom client.
    pub client: u32,
    /// In a browser.
    pub browser: u32,
    /// On netcat or telnet.
    pub text: u32,
}

/// Something that went wrong on a server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LastError {
    /// What its log said.
    pub text: String,
    /// When.
    pub seconds_ago: u32,
}

/// One page of everybody who holds a name, in the order of their names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Members {
    /// This page's number, from 1.
    pub page: u32,
    /// Whether there is a later page.
    pub more: bool,
    /// The people.
    pub members: Vec<Member>,
}

/// Somebody who holds a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Member {
    /// The name.
    pub name: String,
    /// How many matches they have finished.
    pub matches: u32,
    /// Whether they are banned.
    pub banned: bool,
    /// Whether they are silenced.
    pub silenced: bool,
}
