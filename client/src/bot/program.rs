//! A bot's command line.

use std::io;
use std::path::Path;

use tokio::process::Command;
use wardroom_protocol::text::Name;

use super::process::Process;
use crate::failure::Failure;

/// A command line, split as a shell would split it.
#[derive(Clone, Debug)]
pub struct Program {
    path: String,
    arguments: Vec<String>,
}

impl Program {
    pub fn parse(command: &str) -> Result<Self, Failure> {
        let unclosed = || Failure::usage(format!("The bot {command:?} has a quote left open."));
        let mut words = shlex::split(command).ok_or_else(unclosed)?.into_iter();
        let empty =
            || Failure::usage("A bot is a command, like \"python3 bot.py\", and one is empty.");
        Ok(Self { path: words.next().ok_or_else(empty)?, arguments: words.collect() })
    }

    /// A name for it on a server: `hunter`, for `python3 bots/hunter.py`.
    pub fn name(&self) -> Option<Name> {
        let script = self.arguments.iter().map(Path::new).find(|word| word.is_file());
        Name::new(script.unwrap_or(Path::new(&self.path)).file_stem()?.to_str()?).ok()
    }

    /// The error gives the cause and the remedy.
    pub fn start(&self) -> Result<Process, String> {
        Process::spawn(Command::new(&self.path).args(&self.arguments))
            .map_err(|cause| self.explain(&cause))
    }

    fn explain(&self, cause: &io::Error) -> String {
        let path = self.path.escape_debug();
        if Path::new(&self.path).is_file() {
            format!(
                "Cannot run “{path}”: {cause}. Give its whole command, like \"python3 bot.py\" or ./bot."
            )
        } else if cause.kind() == io::ErrorKind::NotFound {
            format!("There is no program called “{path}”.")
        } else {
            format!("Cannot run “{path}”: {cause}.")
        }
    }
}
