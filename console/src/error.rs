//! The codes of the refusals that the client makes by itself.

use strum::IntoStaticStr;
use wardroom_protocol::{Code, Refusal};

use crate::limits;

/// Where the server has a code for the same fault, the client uses that
/// [`Code`](wardroom_protocol::Code) instead. Scripts rely on these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum ClientCode {
    /// The line means nothing here. The console adds a suggestion.
    NotUnderstood,
    /// The command does not apply on this screen.
    NotNow,
    /// The line has a question mark, so it was not acted on.
    Question,
    /// The line holds a key that only a line editor would have understood.
    EditingKey,
    Offline,
    /// `admin` found nothing to give its command to.
    NoServer,
    BadAddress,
    BadChoice,
    /// The file is not named, or cannot be written.
    BadFile,
    BadNumber,
    TooMany,
    /// Work on another thread came to nothing.
    Failed,
    NoHints,
    /// No fleet can explain the answers given.
    Impossible,
    WhichShip,
    AllPlaced,
    BadHeading,
    Diagonal,
    WrongLength,
    NoRoom,
    NothingToUndo,
}

impl ClientCode {
    pub fn refuse(self, text: impl Into<String>) -> Refusal {
        Refusal::new(self.into(), text)
    }

    pub fn is_code_of(self, refusal: &Refusal) -> bool {
        refusal.code == <&str>::from(self)
    }
}

/// `advice` finishes a sentence that the console begins by quoting the line.
pub fn not_understood(advice: &str) -> Refusal {
    ClientCode::NotUnderstood.refuse(advice)
}

pub fn not_now(text: &str) -> Refusal {
    ClientCode::NotNow.refuse(text)
}

pub fn check_length(line: &str) -> Result<(), Refusal> {
    let most = limits::LINE_BYTES;
    if line.len() > most {
        return Err(
            Code::TooLong.refuse(format!("That line is too long: the most is {most} bytes."))
        );
    }
    Ok(())
}
