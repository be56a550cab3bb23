//! A question with numbered answers.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Menu {
    pub question: &'static str,
    /// Empty where the answer is a number of the player's choosing.
    pub choices: Vec<Choice>,
    /// What Enter answers.
    pub default: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    pub name: String,
    pub about: String,
}

impl Choice {
    pub fn new(name: &str, about: &str) -> Self {
        Self { name: name.to_owned(), about: about.to_owned() }
    }
}
