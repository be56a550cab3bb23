//! Helping a player: `help`, `rules`, and "did you mean".

use wardroom_protocol::Refusal;
use wardroom_protocol::text::{fold, nearest};

use super::{Console, Stage};
use crate::games::{Choice, GAMES, NOT_UNDERSTOOD};
use crate::render::{Block, Line, Tone};

/// Longer input is not quoted back in an error.
const LONGEST_QUOTE: usize = 30;

impl Console {
    pub(super) fn help(&mut self) {
        let choices = self.choices();
        let width =
            choices.iter().map(|choice| choice.usage.chars().count()).max().unwrap_or(0) + 4;
        let is_choosing = choices.iter().any(|choice| choice.word() == Some("play"));
        self.out.answer(|out| {
            for Choice { usage, about } in choices {
                let label = Line::toned(Tone::Command, format!("  {usage}")).padded(width);
                out.show(Block::Labelled(label, about.into()));
            }
            if is_choosing {
                out.murmur(
                    "Options are words like `size=10`, `hard`, `salvo`, `clock=60` or `private`.",
                );
            }
        });
        self.prompt();
    }

    pub(super) fn rules(&mut self) {
        self.out.answer(|out| match &self.stage {
            Stage::Match(sitting) | Stage::After(sitting, _) => sitting.game.welcome(out),
            Stage::Lobby | Stage::Table(..) => {
                for game in GAMES {
                    let label = Line::toned(Tone::Command, format!("  {}", game.name)).padded(15);
                    out.show(Block::Labelled(label, game.about.into()));
                }
                out.murmur("A game shows its rules in full when it starts.");
            }
        });
        self.prompt();
    }

    pub(super) fn with_suggestion(&self, refusal: Refusal, line: &str) -> Refusal {
        if refusal.code != NOT_UNDERSTOOD {
            return refusal;
        }
        let line = fold(line);
        let word = line.split_whitespace().next().unwrap_or_default();
        let advice = match nearest(word, self.vocabulary()) {
            Some(same) if same == word => format!("`{same}` goes on a line by itself."),
            Some(near) => format!("did you mean `{near}`?"),
            None => refusal.text,
        };
        let quote = if line.chars().count() > LONGEST_QUOTE {
            "That".to_owned()
        } else {
            format!("“{line}”")
        };
        Refusal::new(NOT_UNDERSTOOD, format!("{quote} is not understood here: {advice}"))
    }
}
