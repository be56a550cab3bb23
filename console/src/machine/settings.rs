//! What a console is told before it starts.

use wardroom_games::catalog::Versus;
use wardroom_protocol::text::Name;
use wardroom_protocol::{Credential, LockKey, MatchId, MatchUid, Password, Spec};

use super::host::HostInfo;

/// How one run of the console behaves.
#[derive(Clone, Debug)]
pub struct Settings {
    pub mode: Mode,
    pub intent: Intent,
    /// The console logs in with this at once. Without it, it asks for a name.
    pub login: Option<Login>,
    /// What Enter answers when it asks.
    pub default_name: Option<Name>,
    /// Given if the server asks for one. Without it, the console asks the player.
    pub password: Option<Password>,
    /// Set if the server may not be the one that the password is for.
    pub withholds_password: bool,
    /// It must be the same at each visit, or a fleet that it has locked stays hidden.
    pub lock_key: LockKey,
    /// The match that the front end was last playing, if it outlives its consoles.
    pub last_match: Option<(MatchId, MatchUid)>,
    /// Whether to offer the operator's commands. The server decides whether they work.
    pub is_operator: bool,
    /// Whether there are menus and confirmations, which `--json` goes without.
    pub has_dialogs: bool,
    pub has_pauses: bool,
    pub has_bell: bool,
    /// Whether the name is offered to the next person who runs Wardroom from this home folder.
    pub remembers_name: bool,
    /// Whether the lines come from a pipe.
    pub is_scripted: bool,
    /// Whether a program plays, and is ranked apart from people.
    pub is_bot: bool,
    /// Whether the front end draws the view, so that the lobby needs no listing.
    pub draws_view: bool,
    /// Whether a person is at this program's own terminal. They are spared the questions and the
    /// long lists that a script's lines depend on.
    pub is_at_terminal: bool,
    /// Whether the player came by the opening menu, and so can go back to it.
    pub has_opening_menu: bool,
    pub runs_on: RunsOn,
    /// Tells this run from any other by the same player.
    pub session_id: u64,
    pub seed: [u8; 32],
}

impl Settings {
    /// For a person who comes to the lobby, and of whom nothing is known.
    pub fn new(mode: Mode, session_id: u64, seed: [u8; 32]) -> Self {
        Self {
            mode,
            intent: Intent::Lobby,
            login: None,
            default_name: None,
            password: None,
            withholds_password: false,
            lock_key: LockKey::derive(&seed, b"console"),
            last_match: None,
            is_operator: false,
            has_dialogs: true,
            has_pauses: true,
            has_bell: true,
            remembers_name: true,
            is_scripted: false,
            is_bot: false,
            draws_view: false,
            is_at_terminal: false,
            has_opening_menu: false,
            runs_on: RunsOn::Server,
            session_id,
            seed,
        }
    }

    /// For a program, which needs no menus and no pauses.
    pub fn for_bot(session_id: u64, seed: [u8; 32]) -> Self {
        Self {
            has_dialogs: false,
            has_pauses: false,
            remembers_name: false,
            is_scripted: true,
            is_bot: true,
            ..Self::new(Mode::Join, session_id, seed)
        }
    }

    /// Whether the server is asked to send the lobby as it changes.
    pub(super) fn follows_lobby(&self) -> bool {
        (self.draws_view || self.is_at_terminal) && !self.mode.is_solo()
    }

    /// Whether a person is there to answer a menu that a script did not ask for.
    pub(super) fn is_interactive(&self) -> bool {
        self.has_dialogs && !self.is_scripted
    }
}

/// Whose machine the console runs on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunsOn {
    /// The player's own. It audits each match, seals fleets, and keeps drafts from the host.
    OwnDevice {
        /// Begins the name of each file that is kept for a match on this server.
        ledger_prefix: String,
    },
    /// The server, for a browser or netcat. It keeps nothing, and would only be checking itself.
    Server,
}

/// How the player says who they are.
#[derive(Clone, Debug)]
pub enum Login {
    Name(Name),
    /// From `link` on another device.
    Code(String),
    /// A guest's code for their place.
    Resume(String),
}

impl From<Login> for Credential {
    fn from(login: Login) -> Self {
        match login {
            Login::Name(name) => Self::Name(name.to_string()),
            Login::Code(code) => Self::LinkCode(code),
            Login::Resume(code) => Self::ResumeCode(code),
        }
    }
}

/// How the player reaches the server.
#[derive(Clone, Debug)]
pub enum Mode {
    /// It is in this process, and nobody else can come.
    Solo,
    /// It is in this process, and stops when the player quits.
    Host(HostInfo),
    /// It is somebody else's.
    Join,
    /// By netcat or telnet, with no key.
    Guest,
    /// By `wardroom admin`, with no name and only the operator's commands.
    Admin,
}

impl Mode {
    pub(super) fn is_solo(&self) -> bool {
        matches!(self, Self::Solo)
    }

    pub(super) fn is_guest(&self) -> bool {
        matches!(self, Self::Guest)
    }

    pub(super) fn is_admin(&self) -> bool {
        matches!(self, Self::Admin)
    }

    pub(super) fn host(&self) -> Option<&HostInfo> {
        if let Self::Host(host) = self { Some(host) } else { None }
    }
}

/// What to do on arriving, unless there is a place to go back to.
#[derive(Clone, Debug)]
pub enum Intent {
    Lobby,
    /// Sit down at this table.
    Join(String),
    /// Play somebody on the same device.
    Share {
        spec: Spec,
        partner: Name,
    },
    /// Ask which game.
    Choose(Versus),
    /// `is_named` if the player chose this game, and it is not just the default.
    Begin {
        spec: Spec,
        versus: Versus,
        is_named: bool,
    },
}
