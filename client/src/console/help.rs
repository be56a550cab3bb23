//! What can be typed right now: for the prompt, `help`, completion and suggestions.

use serde::Serialize;
use wardroom_protocol::text::{fold, nearest};
use wardroom_protocol::{MatchId, Refusal};

use super::sitting::{Role, Sitting};
use super::{Asking, Console, Rematch, Stage, Venue, ask_name, lists};
use crate::games::{Choice, GAMES, NOT_UNDERSTOOD};
use crate::render::{Block, Line, Tone, counted};

/// Longer input is not quoted back in an error.
const LONGEST_QUOTE: usize = 30;

/// What a front end with more than lines shows round them.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Status {
    name: Option<String>,
    is_my_turn: bool,
    /// The match whose boards belong on screen.
    viewing: Option<MatchId>,
    playing: Option<MatchId>,
    /// Lines that can be typed now. One that ends in a space is only a beginning.
    buttons: Vec<String>,
}

fn those_that_apply(all: &[(bool, &'static str, &'static str)]) -> Vec<Choice> {
    all.iter()
        .filter(|(applies, ..)| *applies)
        .map(|&(_, usage, about)| Choice::new(usage, about))
        .collect()
}

impl Console {
    pub(super) fn ask(&mut self, asking: Asking) {
        self.asking = Some(asking);
        self.prompt();
    }

    /// Says what is wanted now.
    pub(super) fn prompt(&mut self) {
        let out = &mut self.out;
        match (&self.asking, &self.stage) {
            (Some(Asking::Name), _) => ask_name(self.settings.default_name.as_ref(), out),
            (Some(Asking::Game(picker)), _) => picker.ask(out),
            (Some(Asking::Resume(info)), _) => {
                out.say(format!(
                    "You have an unfinished match of {}.",
                    lists::describe(&info.spec)
                ));
                out.ask("Go on with it? (Y/n)");
            }
            (Some(Asking::Resign), _) => out.ask("Resign this match? (y/n)"),
            (Some(Asking::StopServer(others)), _) => {
                let (others, verb) =
                    (counted(*others, "other player"), if *others == 1 { "is" } else { "are" });
                out.say(format!(
                    "{others} {verb} in a match here. Matches go on when you host again."
                ));
                out.ask("Stop the server? (y/n)");
            }
            (None, Stage::Match(sitting)) => sitting.prompt(out),
            (None, Stage::Table(..)) => {
                out.murmur("Waiting for a friend to sit down. `leave` closes the table.")
            }
            (None, Stage::After(_, Rematch::Possible)) => out.ask("Play again? (y/n)"),
            (None, Stage::After(sitting, Rematch::Asked)) if sitting.info.computer.is_some() => {}
            (None, Stage::After(sitting, Rematch::Asked)) => {
                out.murmur(&format!("Waiting for {} to agree…", sitting.opponent()));
            }
            _ if matches!(self.settings.venue, Venue::Solo) => {
                out.ask("Type `play`, `history` or `quit`:")
            }
            _ => out.ask("`play` the computer, `open` a table, `join` one, or see `help`:"),
        }
    }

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

    pub fn status(&self) -> Status {
        let button = |choice: &Choice| {
            let needs_more =
                choice.usage.split(' ').nth(1).is_some_and(|next| !next.starts_with('['));
            Some(format!("{}{}", choice.word()?, if needs_more { " " } else { "" }))
        };
        let mut buttons = if let Some(Asking::Game(picker)) = &self.asking {
            picker.answers()
        } else {
            Vec::new()
        };
        buttons.extend(self.choices().iter().filter_map(button));
        Status {
            name: self.name.clone(),
            is_my_turn: self
                .own_match()
                .is_some_and(|own| own.is_my_turn() && !own.is_on_autopilot())
                && self.pacer.is_idle(),
            viewing: match &self.stage {
                Stage::Match(sitting) | Stage::After(sitting, _) => Some(sitting.info.id),
                Stage::Lobby | Stage::Table(..) => None,
            },
            playing: self.own_match().map(|sitting| sitting.info.id),
            buttons,
        }
    }

    /// Words that tab completes.
    pub fn vocabulary(&self) -> Vec<&'static str> {
        let mut words: Vec<&str> = self.choices().iter().filter_map(Choice::word).collect();
        if let Some(Asking::Game(picker)) = &self.asking {
            words.extend(picker.words());
        }
        words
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

    pub(super) fn choices(&self) -> Vec<Choice> {
        let has_company = !matches!(self.settings.venue, Venue::Solo);
        let mut choices = match (&self.asking, &self.stage) {
            (Some(Asking::Name), _) => {
                vec![Choice::new("NAME", "1 to 20 characters, in any script")]
            }
            (Some(Asking::Game(_)), _) => {
                vec![Choice::new("NUMBER", "choose; Enter takes the default")]
            }
            (Some(_), _) => vec![Choice::new("yes", "or `y`"), Choice::new("no", "or `n`")],
            (None, Stage::Match(sitting)) => match_choices(sitting),
            (None, stage) => those_that_apply(&[
                (
                    matches!(stage, Stage::After(_, Rematch::Possible)),
                    "rematch",
                    "play again (or `y`; `n` declines)",
                ),
                (
                    matches!(stage, Stage::After(last, _) if last.game.review().is_some()),
                    "review",
                    "set each shot against the expert's",
                ),
                (true, "play [GAME OPTION…]", "play the computer"),
                (has_company, "open [GAME OPTION…]", "open a table for a person"),
                (has_company, "join [TABLE]", "sit down, by number, host's name or code"),
                (has_company, "list [PAGE]", "tables, matches, and who is here"),
                (has_company, "watch NUMBER", "follow a match"),
                (has_company, "top [GAME]", "the best players"),
                (true, "history [PAGE]", "your finished matches"),
                (true, "replay NUMBER", "step through one"),
                (!matches!(stage, Stage::Lobby), "leave", "back to the lobby"),
            ]),
        };
        let is_free = self.asking.is_none();
        choices.extend(those_that_apply(&[
            (is_free && has_company, "say TEXT", "chat"),
            (is_free && has_company, "mute NAME", "hide somebody's chat; `unmute` undoes it"),
            (
                is_free && matches!(self.settings.venue, Venue::Hosting(_)),
                "invite",
                "what to tell a friend",
            ),
            (matches!(self.settings.venue, Venue::Guest), "colour", "turn colour on or off"),
            (is_free, "rules", "how the game goes"),
            (true, "help", "this list"),
            (true, "quit", "leave Wardroom; a running match is kept"),
        ]));
        choices
    }
}

fn match_choices(sitting: &Sitting) -> Vec<Choice> {
    let (is_playing, is_replay) = (sitting.seat().is_some(), sitting.role == Role::Replaying);
    let has_autopilot = is_playing && sitting.game.only_move().is_some();
    let mut choices = if sitting.is_my_turn() { sitting.game.choices() } else { Vec::new() };
    choices.extend(those_that_apply(&[
        (is_replay, "next", "show the next move (or just press Enter)"),
        (has_autopilot, "auto", "move for you, at a pace to watch; Enter stops it"),
        (has_autopilot || is_replay, "skip", "go to the end without pauses"),
        (
            is_replay && sitting.game.review().is_some(),
            "review",
            "go to the end, and set each shot against the expert's",
        ),
        (true, "board", "show where things stand"),
        (
            sitting.is_opponent_away,
            "claim",
            "take the win, once your opponent has been away a minute",
        ),
        (is_playing, "resign", "give the match up"),
        (!is_playing, "leave", "back to the lobby"),
    ]));
    choices
}
