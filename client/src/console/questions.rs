//! Answers to the console's own questions: a name, a menu, "are you sure?".

use wardroom_protocol::Request;

use super::command::Command;
use super::obey::Obeyed;
use super::sitting::Role;
use super::{Asking, Console, Effect, Link, Venue, read_name};
use crate::games::not_understood;

impl Console {
    pub(super) fn quit(&mut self) {
        match (&self.settings.venue, &self.name) {
            (Venue::Hosting(_), Some(name)) if self.settings.asks => {
                self.effects.push(Effect::CountOthers(name.clone()));
                self.is_leaving = true;
            }
            _ => self.quit_unless_missed(0),
        }
    }

    pub(super) fn quit_unless_missed(&mut self, others_playing: usize) {
        self.is_leaving = false;
        if others_playing > 0 {
            self.pacer.hurry();
            return self.ask(Asking::StopServer(others_playing));
        }
        self.out.say(match self.own_match() {
            Some(_) => "Goodbye! Come back under the same name to go on with this match.",
            None => "Goodbye!",
        });
        self.exit(Ok(()));
    }

    pub(super) fn answer(
        &mut self,
        mut asking: Asking,
        line: &str,
        command: Option<Command>,
    ) -> Obeyed {
        let is_enter = line.trim().is_empty();
        let answered = match (&mut asking, command) {
            (Asking::Name, Some(Command::Resume(code)))
                if matches!(self.settings.venue, Venue::Guest) =>
            {
                self.send(Request::Reclaim { code })
            }
            (Asking::Name, _) => read_name(line, self.settings.default_name.as_ref()).map(|name| {
                self.settings.name = Some(name.clone());
                if self.link == Link::Up {
                    self.log_in(name.to_string());
                }
            }),
            (Asking::Game(picker), _) => match picker.answer(line) {
                Ok(Some(spec)) => self.online().map(|()| self.begin(spec, picker.versus)),
                Ok(None) => {
                    self.ask(asking);
                    return Ok(());
                }
                Err(refusal) => Err(refusal),
            },
            (Asking::Resume(info), command) if is_enter || command == Some(Command::Yes) => {
                self.sit(info.clone(), Role::Resuming);
                Ok(())
            }
            (Asking::Resume(info), Some(Command::No)) => {
                self.give_up_for_new(info);
                Ok(())
            }
            (Asking::Resume(_), _) => Err(not_understood("answer `y` or `n`.")),
            (Asking::Resign, Some(Command::Yes | Command::Resign)) => return self.resign(),
            (Asking::StopServer(_), Some(Command::Yes)) => {
                self.quit_unless_missed(0);
                Ok(())
            }
            // Anything but yes is no, and a line that means something else is still obeyed.
            (Asking::Resign | Asking::StopServer(_), command) => {
                self.out.murmur("Carrying on.");
                match command.filter(|command| !is_enter && *command != Command::No) {
                    Some(command) => return self.run(command, line),
                    None => self.prompt(),
                }
                Ok(())
            }
        };
        answered.inspect_err(|_| self.asking = Some(asking))
    }
}
