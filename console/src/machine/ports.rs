//! What goes into a console, and what comes out.

use wardroom_protocol::{Notice, Refusal, Request};

use super::ledger::Ledger;
use crate::games::CoachJob;
use crate::sealed::FleetFile;
use crate::view::{Event, Report};

/// What a front end reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    /// From a person: a move out of turn is refused.
    Line(String),
    /// From a form: a name or a password, whatever it says.
    Field(String),
    /// From a script: a move waits for its turn.
    Scripted(String),
    /// Ctrl-C, or Ctrl-D at a terminal.
    Interrupt,
    /// The end of input.
    End,
    /// The player's own link to the front end has dropped. They keep their place.
    Gone,
}

pub enum Input {
    Typed(Typed),
    Notice(Notice),
    Connected,
    Disconnected,
    /// While reconnecting, the server's address answered with another key.
    ServerKeyChanged,
    /// Answers [`Chore::LoadLedger`].
    LedgerLoaded(Option<Ledger>),
    /// Answers [`Chore::PruneLedgers`], with those that it deleted.
    LedgersPruned(Vec<Ledger>),
    /// Answers [`Chore::LoadFleet`].
    FleetLoaded(Option<Box<FleetFile>>),
    /// Answers [`Chore::CountOthers`].
    OthersPlaying(usize),
    /// Answers [`Effect::RunCoach`]; `None` if the job failed.
    CoachDone(Option<Event>),
    /// Answers [`Effect::Export`].
    Exported(Result<Report, Refusal>),
    /// A signal has asked the program to stop at once, as Ctrl-C does outside the line editor.
    Stop,
    /// The console's deadline has come.
    Tick,
}

pub enum Effect {
    Send(Request),
    Show(Vec<Event>),
    /// Call this on another thread until it has a result. There is at most one at a time.
    RunCoach(CoachJob<Event>),
    /// Do this on another thread. There is at most one at a time.
    Export(ExportJob),
    Chore(Chore),
    /// A failure holds its cause and the remedy.
    Exit(Result<(), String>),
    /// End the session, and return to the opening menu.
    GoBack,
}

/// Something for the player's own device to do, before any later effect.
pub enum Chore {
    RememberName(String),
    RememberBell(bool),
    /// Read the ledger with this name.
    LoadLedger(String),
    SaveLedger(String, Ledger),
    DeleteLedger(String),
    /// Read the sealed fleet of the match whose ledger has this name.
    LoadFleet(String),
    /// Put it safely on disk. If that fails, end the session, and carry out no later effect.
    SaveFleet(String, Box<FleetFile>),
    DeleteFleet(String),
    /// Delete this player's ledgers that have this prefix, apart from those to `keep`.
    PruneLedgers {
        prefix: String,
        player: String,
        keep: Vec<String>,
    },
    /// Count the people in matches on the hosted server, apart from the one with this name.
    CountOthers(String),
}

/// Something to copy out of the server's store in the home folder. A file's name is as typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExportJob {
    Backup { file: String },
    Results { file: Option<String> },
}

/// What a line typed now would be for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cue {
    /// The player's move.
    Move,
    /// Anything but a move: they are not in a match.
    Free,
    /// Nothing yet: it is up to the opponent or the server.
    #[default]
    Wait,
}
