//! What can be typed.

use serde::Serialize;

use super::prompt::Prompt;

/// One line of `help`. Completion, suggestions and buttons come from the same entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HelpEntry {
    pub syntax: Syntax,
    pub about: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Syntax {
    Command {
        word: &'static str,
        argument: Argument,
    },
    /// A line with no fixed word, like `B5`.
    Example {
        line: &'static str,
    },
}

/// What may follow a command's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "placeholder", rename_all = "snake_case")]
pub enum Argument {
    None,
    Optional(&'static str),
    Required(&'static str),
    /// `on`, `off`, or nothing to switch over.
    Switch,
    /// Anything, though `help` does not say so.
    Unlisted,
    /// A game's name, or nothing.
    Game,
    /// A game's name and its options, or nothing.
    GameAndOptions,
}

impl HelpEntry {
    /// A word that goes on a line by itself.
    pub const fn word(word: &'static str, about: &'static str) -> Self {
        Self { syntax: Syntax::Command { word, argument: Argument::None }, about }
    }

    pub const fn example(line: &'static str, about: &'static str) -> Self {
        Self { syntax: Syntax::Example { line }, about }
    }

    /// The word and its argument, unless this is only an example.
    pub fn command(&self) -> Option<(&'static str, Argument)> {
        match self.syntax {
            Syntax::Command { word, argument } => Some((word, argument)),
            Syntax::Example { .. } => None,
        }
    }
}

/// The words that can begin a line: the commands, then the choices of any menu being asked.
pub fn vocabulary(commands: &[HelpEntry], prompt: Option<&Prompt>) -> Vec<String> {
    let commands = commands.iter().filter_map(HelpEntry::command);
    let mut words: Vec<String> = commands.map(|(word, _)| word.to_owned()).collect();
    if let Some(Prompt::Menu(menu)) = prompt {
        words.extend(menu.choices.iter().map(|choice| choice.name.clone()));
    }
    words
}
