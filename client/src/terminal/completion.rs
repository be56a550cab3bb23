//! What the line editor offers while a line is being typed: completions, and who would hear it.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustyline::Context;
use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use unicode_width::UnicodeWidthStr;
use wardroom_console::view::{Argument, Audience, HelpEntry};
use wardroom_games::catalog::{self, Versus};
use wardroom_games::options::Values;

/// Shared between the session, which updates it, and the editor's thread.
#[derive(Clone, Default)]
pub struct Completion(Arc<Mutex<Known>>);

#[derive(Default)]
pub struct Known {
    pub first_words: Vec<String>,
    pub commands: Vec<HelpEntry>,
    pub audience: Option<Audience>,
    pub is_secret: bool,
}

impl Completion {
    pub fn update(&self, known: Known) {
        *self.known() = known;
    }

    /// Whether the line being typed is a password, which is not shown and which Up must not bring
    /// back.
    pub fn is_secret(&self) -> bool {
        self.known().is_secret
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The words that can follow `earlier` on a line.
    fn words_after(&self, earlier: &[&str]) -> Vec<String> {
        let known = self.known();
        let Some((first, rest)) = earlier.split_first() else { return known.first_words.clone() };
        let mut commands = known.commands.iter().filter_map(HelpEntry::command);
        let argument = commands.find(|(word, _)| word == first).map(|(_, argument)| argument);
        match (argument, rest) {
            (Some(Argument::Game | Argument::GameAndOptions), []) => {
                catalog::games().map(|game| game.name.to_owned()).collect()
            }
            (Some(Argument::GameAndOptions), [game, ..]) => option_values(game),
            _ => Vec::new(),
        }
    }
}

/// The values that the game menu would offer.
fn option_values(game: &str) -> Vec<String> {
    let mut values = Vec::new();
    for option in catalog::describe(game, &[], Versus::Computer).unwrap_or_default() {
        if let (Values::Choice(choices), Some(_)) = (option.values, option.question) {
            values.extend(choices.iter().map(|choice| choice.name.to_owned()));
        }
    }
    values
}

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let before = line.get(..cursor).unwrap_or(line);
        let start = before.rfind(' ').map_or(0, |space| space + 1);
        let earlier: Vec<&str> = before[..start].split_whitespace().collect();
        let typed = before[start..].to_lowercase();
        let mut words = self.words_after(&earlier);
        words.retain(|word| word.starts_with(&typed));
        Ok((start, words))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = Aside;

    fn hint(&self, line: &str, _: usize, _: &Context<'_>) -> Option<Aside> {
        let is_chat = line.trim_start().trim_start_matches('/').to_lowercase().starts_with("say ");
        let audience = self.known().audience;
        Some(Aside(match audience.filter(|_| is_chat)? {
            Audience::Lobby => "   (to the whole lobby)",
            Audience::Table => "   (to this table only)",
        }))
    }
}

/// Shown after the line. Unlike a completion, no key adds it to the line.
pub struct Aside(&'static str);

impl rustyline::hint::Hint for Aside {
    fn display(&self) -> &str {
        self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

/// Masks a password, since the host's screen or a neighbour's may be in full view.
impl Highlighter for Completion {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if self.is_secret() { "*".repeat(line.width()).into() } else { line.into() }
    }

    fn highlight_char(&self, _: &str, _: usize, _: CmdKind) -> bool {
        self.is_secret()
    }
}

impl rustyline::validate::Validator for Completion {}
impl rustyline::Helper for Completion {}

#[cfg(test)]
mod tests {
    use wardroom_console::view::Syntax;

    use super::*;

    #[test]
    fn a_commands_argument_decides_what_follows_it() {
        let entry =
            |word, argument| HelpEntry { syntax: Syntax::Command { word, argument }, about: "" };
        let completion = Completion::default();
        let commands = vec![entry("play", Argument::GameAndOptions), entry("top", Argument::Game)];
        let first_words = vec!["play".into(), "top".into()];
        completion.update(Known { first_words, commands, ..Known::default() });
        assert_eq!(completion.words_after(&[]), ["play", "top"]);
        assert_eq!(completion.words_after(&["top"])[..2], ["battleships", "war"]);
        assert_eq!(completion.words_after(&["play", "war"]), ["classic", "three-down", "coin"]);
        assert!(completion.words_after(&["top", "war"]).is_empty());
    }
}
