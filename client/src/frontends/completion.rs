//! What Tab offers in the line editor.

use rustyline::Context;
use rustyline::completion::Completer;

use super::jobs::Vocabulary;
use crate::games::{self, GAMES};

pub struct Completion(pub Vocabulary);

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
        let words: Vec<&str> = match earlier.as_slice() {
            [] => self.0.lock().map(|words| words.clone()).unwrap_or_default(),
            ["play" | "open" | "top"] => GAMES.iter().map(|game| game.name).collect(),
            ["play" | "open", game, ..] => (games::entry(game).into_iter())
                .flat_map(|game| game.questions.iter().flat_map(|question| question.choices))
                .map(|&(value, _)| value)
                .collect(),
            _ => Vec::new(),
        };
        let typed = before[start..].to_lowercase();
        Ok((
            start,
            words.into_iter().filter(|word| word.starts_with(&typed)).map(str::to_owned).collect(),
        ))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::Helper for Completion {}
