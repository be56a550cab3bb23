//! What a client of the first release is told, where it would misread the truth.

use wardroom_protocol::{Notice, Outcome, Reason};

use super::caller::Caller;

/// Too long to be any player's name.
const OPERATOR: &str = "The server's operator";

/// Chat is the only way to put words on that client's screen.
pub fn from_operator(text: &str) -> Notice {
    Notice::Chat { from: OPERATOR.to_owned(), text: text.to_owned(), at_table: true }
}

/// `notice` for a client that can show it, and otherwise `words` from the operator.
pub fn or_chat(caller: Caller, notice: Notice, words: &str) -> Notice {
    if caller.knows_moderation() { notice } else { from_operator(words) }
}

/// That client's audit takes a reason that it does not know for cheating.
pub fn outcome(outcome: Outcome) -> Outcome {
    match outcome.known_reason() {
        Some(Reason::Aborted) => Reason::Abandoned.outcome(None),
        Some(Reason::Forfeit | Reason::Lied | Reason::Unrevealed) => match outcome.winner {
            None => Reason::Abandoned.outcome(None),
            winner => Reason::Resigned.outcome(winner),
        },
        _ => outcome,
    }
}
