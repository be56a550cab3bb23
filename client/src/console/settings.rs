//! What a console is told before it starts.

use wardroom_protocol::{MatchId, Spec, text::Name};
use wardroom_server::Versus;

use super::invitation::Invitation;

/// How one run of the console behaves.
#[derive(Clone, Debug)]
pub struct Settings {
    pub venue: Venue,
    pub intent: Intent,
    /// Logs in with this at once; otherwise asks.
    pub name: Option<Name>,
    pub default_name: Option<Name>,
    /// Menus and confirmations, which `--json` goes without.
    pub asks: bool,
    pub pauses: bool,
    /// Whether the lines come from a pipe.
    pub is_scripted: bool,
    /// What ledgers are filed under. `None` where the server would be checking itself.
    pub ledger_prefix: Option<String>,
    /// Tells this run from any other by the same player.
    pub run: u64,
    pub seed: [u8; 32],
}

#[derive(Clone, Debug)]
pub enum Venue {
    /// Nobody else can come.
    Solo,
    /// The server stops with this client.
    Hosting(Invitation),
    Visiting,
    /// Visiting with no key, and already asked for a name by the front end.
    Guest,
}

/// What to do on arriving, unless there is a match to go back to.
#[derive(Clone, Debug)]
pub enum Intent {
    Lobby,
    /// Sit down at this table.
    Join(String),
    /// See how this match ended.
    Revisit(MatchId),
    /// Ask which game.
    Ask(Versus),
    /// `is_named` if the player chose this game, and it is not just the default.
    Begin {
        spec: Spec,
        versus: Versus,
        is_named: bool,
    },
}
