use serde::{Deserialize, Serialize};

/// Why something was not done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{text}")]
pub struct Refusal {
    /// For programs, such as `name_taken`. New codes may appear.
    pub code: String,
    /// For people: the cause, and what to do next.
    pub text: String,
}

impl Refusal {
    /// A refusal with this code and text.
    pub fn new(code: &str, text: impl Into<String>) -> Self {
        Self { code: code.to_owned(), text: text.into() }
    }
}
