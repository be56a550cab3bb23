//! The words that Tab completes.

use wardroom_console::view::{Argument, HelpEntry};
use wardroom_games::catalog::{self, Versus};
use wardroom_games::options::Values;

#[derive(Default)]
pub struct Vocabulary {
    pub first_words: Vec<String>,
    pub commands: Vec<HelpEntry>,
}

impl Vocabulary {
    /// The words that could finish `line`, and the letters that all of them would add.
    pub fn complete(&self, line: &str) -> (Vec<String>, String) {
        let (earlier, last) = line.rsplit_once(' ').unwrap_or(("", line));
        let last = last.to_lowercase();
        let mut words = self.words_after(&earlier.split_whitespace().collect::<Vec<_>>());
        words.retain(|word| word.starts_with(&last));
        words.sort();
        words.dedup();
        let rest = |word: Option<&String>| {
            word.map_or(Vec::new(), |it| it[last.len()..].chars().collect())
        };
        let pairs = rest(words.first()).into_iter().zip(rest(words.last()));
        let shared =
            pairs.take_while(|(one, other)| one == other).map(|(letter, _)| letter).collect();
        (words, shared)
    }

    fn words_after(&self, earlier: &[&str]) -> Vec<String> {
        let Some((first, rest)) = earlier.split_first() else { return self.first_words.clone() };
        let mut commands = self.commands.iter().filter_map(HelpEntry::command);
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

#[cfg(test)]
mod tests {
    use wardroom_console::view::Syntax;

    use super::*;

    #[test]
    fn a_commands_argument_decides_what_follows_it() {
        let entry =
            |word, argument| HelpEntry { syntax: Syntax::Command { word, argument }, about: "" };
        let known = Vocabulary {
            commands: vec![entry("play", Argument::GameAndOptions), entry("top", Argument::Game)],
            first_words: ["play", "top", "tournament"].map(String::from).into(),
        };
        assert_eq!(known.complete("T"), (vec!["top".into(), "tournament".into()], "o".into()));
        assert_eq!(known.complete("top b").1, "attleships");
        assert_eq!(known.complete("play war c").0, ["classic", "coin"]);
        assert!(known.complete("top war ").0.is_empty());
    }
}
