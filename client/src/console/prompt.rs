//! Saying what is wanted now.

use super::{Asking, Console, Rematch, Stage, Venue, ask_name, lists};
use crate::render::counted;

impl Console {
    pub(super) fn ask(&mut self, asking: Asking) {
        self.asking = Some(asking);
        self.prompt();
    }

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
}
