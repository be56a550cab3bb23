//! What goes into a console, and what comes out.

use wardroom_protocol::{Notice, Request};

use super::ledger::Ledger;
use crate::games::Job;
use crate::render::{Block, Script};

/// What a front end reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    /// From a person: a move out of turn is refused.
    Line(String),
    /// From a script: a move waits for its turn.
    Scripted(String),
    /// Ctrl-C, or Ctrl-D at a terminal.
    Interrupt,
    End,
}

pub enum Input {
    Typed(Typed),
    Connected,
    Disconnected,
    /// The server's address answered with another server's key.
    Stranger,
    Notice(Notice),
    /// Answers [`Effect::Recall`].
    Recalled(Option<Ledger>),
    /// Answers [`Effect::CountOthers`].
    OthersPlaying(usize),
    /// Answers [`Effect::Think`]; `None` if the job failed.
    Thought(Option<Script>),
    Tick,
}

pub enum Effect {
    Send(Request),
    Show(Vec<Block>),
    /// There is at most one at a time.
    Think(Job),
    RememberName(String),
    /// Read the ledger with this name.
    Recall(String),
    /// Save the ledger with this name, or delete it for `None`.
    Keep(String, Option<Ledger>),
    /// Count the people in matches on the hosted server, other than this one.
    CountOthers(String),
    /// With the cause and the remedy, if it is a failure.
    Exit(Result<(), String>),
}
