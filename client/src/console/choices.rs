//! What can be typed right now: one list for `help`, completion, suggestions and buttons.

use super::sitting::{Role, Sitting};
use super::{Asking, Console, Rematch, Stage, Venue};
use crate::games::Choice;

impl Console {
    /// Words that tab completes.
    pub fn vocabulary(&self) -> Vec<&'static str> {
        let mut words: Vec<&str> = self.choices().iter().filter_map(Choice::word).collect();
        if let Some(Asking::Game(picker)) = &self.asking {
            words.extend(picker.words());
        }
        words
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
            (None, stage) => Choice::those_that_apply(&[
                (
                    matches!(stage, Stage::After(_, Rematch::Possible)),
                    "rematch",
                    "play again (or `y`; `n` declines)",
                ),
                (
                    matches!(stage, Stage::After(last, _) if last.has_review()),
                    "review [NAME]",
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
        choices.extend(Choice::those_that_apply(&[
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
    choices.extend(Choice::those_that_apply(&[
        (is_replay, "next", "show the next move (or just press Enter)"),
        (has_autopilot, "auto", "move for you, at a pace to watch; Enter stops it"),
        (has_autopilot || is_replay, "skip", "go to the end without pauses"),
        (
            is_replay && sitting.has_review(),
            "review [NAME]",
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
