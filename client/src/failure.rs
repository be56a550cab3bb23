//! Why the program has to stop.

use std::process::ExitCode;
use std::{fmt, io};

use wardroom_console::session::Stop;
use wardroom_protocol::text::printable;
use wardroom_server::StoreError;

/// One line for stderr, giving the cause and the remedy.
#[derive(Debug)]
pub struct Failure {
    text: String,
    is_usage: bool,
}

impl Failure {
    pub fn new(cause: impl ToString) -> Self {
        Self { text: cause.to_string(), is_usage: false }
    }

    /// The command line was wrong.
    pub fn usage(cause: impl ToString) -> Self {
        Self { text: cause.to_string(), is_usage: true }
    }

    /// A reader that has seen enough and closed the pipe is no failure.
    pub fn of_printing(result: io::Result<()>) -> Result<(), Self> {
        match result {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(Self::new(format!("Cannot print: {cause}.")))
            }
            _ => Ok(()),
        }
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(if self.is_usage { 2 } else { 1 })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.text))
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::new(error.to_string())
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::ServerGone => Self::new("The server has stopped. Start it again to go on."),
            Stop::Failed(cause) => Self::new(cause),
        }
    }
}
