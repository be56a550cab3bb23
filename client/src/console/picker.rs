//! The menu that chooses a game and its options.

use wardroom_protocol::{Refusal, Spec};
use wardroom_server::{Versus, check_game};

use super::pick;
use crate::games::{Entry, GAMES, Question};
use crate::render::Script;

pub struct Picker {
    pub versus: Versus,
    game: Option<&'static Entry>,
    /// As `key=value`, one for each question answered.
    answers: Vec<String>,
}

fn games() -> Vec<(&'static str, &'static str)> {
    GAMES.iter().map(|game| (game.name, game.about)).collect()
}

impl Picker {
    pub fn new(versus: Versus) -> Self {
        Self { versus, game: None, answers: Vec::new() }
    }

    pub fn ask(&self, out: &mut Script) {
        match self.question() {
            Some((question, default)) => pick::ask(question.text, question.choices, &default, out),
            None => pick::ask("Which game?", &games(), GAMES[0].name, out),
        }
    }

    /// Takes an answer, and returns the game once there are no more questions.
    pub fn answer(&mut self, line: &str) -> Result<Option<Spec>, Refusal> {
        if let Some((question, default)) = self.question() {
            let value = match question.choices {
                [] if line.trim().is_empty() => &default,
                [] => line.trim(),
                choices => choices[pick::read(line, choices, &default)?].0,
            };
            self.answers.push(format!("{}={value}", question.key));
        } else {
            self.game = Some(&GAMES[pick::read(line, &games(), GAMES[0].name)?]);
        }
        let spec = self.spec().inspect_err(|_| drop(self.answers.pop()))?;
        Ok(self.question().is_none().then_some(spec))
    }

    /// What can be typed, for completion.
    pub fn words(&self) -> Vec<&'static str> {
        let choices = self.question().map_or_else(games, |(question, _)| question.choices.to_vec());
        choices.into_iter().map(|(name, _)| name).collect()
    }

    /// The answers to offer as buttons: every choice, or a number's default and its neighbours.
    pub fn answers(&self) -> Vec<String> {
        match self.question().and_then(|(_, default)| default.parse::<u32>().ok()) {
            Some(default) => (0..4).map(|more| (default + 2 * more).to_string()).collect(),
            None => self.words().into_iter().map(str::to_owned).collect(),
        }
    }

    fn spec(&self) -> Result<Spec, Refusal> {
        check_game(self.game.unwrap_or(&GAMES[0]).name, &self.answers, self.versus)
    }

    /// The next option that applies, with its default.
    fn question(&self) -> Option<(&'static Question, String)> {
        let spec = self.spec().ok()?;
        let with_default =
            |question: &'static Question| Some((question, spec.option(question.key)?.to_owned()));
        self.game?.questions.iter().filter_map(with_default).nth(self.answers.len())
    }
}
