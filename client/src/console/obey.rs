//! What the console does with a typed line.

use wardroom_protocol::text::{chat_line, fold, printable};
use wardroom_protocol::{Refusal, Request};
use wardroom_server::Versus;

use super::command::Command;
use super::picker::Picker;
use super::sitting::{Autopilot, Role};
use super::{Asking, Console, Effect, Link, Rematch, Stage, Venue};
use crate::games::{GAMES, Pace, not_understood};

pub(super) type Obeyed = Result<(), Refusal>;

fn not_now(text: &str) -> Refusal {
    Refusal::new("not_now", text)
}

impl Console {
    pub(super) fn obey(&mut self, line: &str) {
        let obeyed = match (Command::parse(line), self.asking.take()) {
            (Ok(Command::Quit), Some(Asking::StopServer(_))) => return self.exit(Ok(())),
            (Ok(Command::Quit), asking) => {
                self.asking = asking;
                return self.quit();
            }
            (Ok(Command::Help), asking) => {
                self.asking = asking;
                return self.help();
            }
            (command, Some(asking)) => self.answer(asking, line, command.ok()),
            (command, None) => command.and_then(|command| self.run(command, line)),
        };
        if let Err(refusal) = obeyed {
            self.complain(&self.with_suggestion(refusal, line));
        }
    }

    /// Says why not, and asks again.
    pub(super) fn complain(&mut self, refusal: &Refusal) {
        if self.pacer.is_idle() {
            self.out.error(refusal);
            self.prompt();
        } else {
            self.interject(|out| out.error(refusal));
        }
    }

    pub(super) fn run(&mut self, command: Command, line: &str) -> Obeyed {
        match command {
            Command::Help => self.help(),
            Command::Quit => self.quit(),
            Command::Rules => self.rules(),
            Command::Say(text) => self.send(Request::Say { text: chat_line(&text)? })?,
            Command::Mute(name) => self.mute(&name, true)?,
            Command::Unmute(name) => self.mute(&name, false)?,
            Command::Invite if matches!(self.settings.venue, Venue::Hosting(_)) => self.invite(),
            Command::Invite => return Err(not_now("Only the host has an invitation to show.")),
            Command::List(page) => self.send(Request::List { page })?,
            Command::History(page) => self.send(Request::History { page })?,
            Command::Top(game) if game.is_empty() => {
                self.send(Request::Top { game: GAMES[0].name.to_owned() })?
            }
            Command::Top(game) => self.send(Request::Top { game })?,
            _ if self.own_match().is_some() => self.run_in_match(command, line)?,
            _ => self.run_outside_match(command)?,
        }
        Ok(())
    }

    fn run_in_match(&mut self, command: Command, line: &str) -> Obeyed {
        let Stage::Match(sitting) = &mut self.stage else { return Ok(()) };
        let id = sitting.info.id;
        let line = match command {
            Command::Board => return self.show_board(),
            Command::Hint if sitting.is_my_turn() && self.pacer.is_idle() => {
                return sitting.game.hint().map(|job| self.think(job));
            }
            Command::Hint => {
                return Err(Refusal::new("not_your_turn", "Ask for a hint when it is your turn."));
            }
            Command::Review(_) => return Err(not_now("A review is for after the match.")),
            Command::Claim => return self.send(Request::Claim { id }),
            Command::Resign if !self.settings.asks => return self.resign(),
            Command::Resign => {
                self.pacer.hurry();
                self.ask(Asking::Resign);
                return Ok(());
            }
            Command::Auto | Command::Skip if sitting.game.only_move().is_some() => {
                let is_paced = command == Command::Auto;
                sitting.autopilot = if is_paced { Autopilot::Paced } else { Autopilot::Skipping };
                self.out.murmur("Playing for you. Press Enter to stop.");
                return Ok(());
            }
            Command::Auto | Command::Skip => {
                return Err(not_now("In this game the choices are yours to make."));
            }
            Command::Begin(..)
            | Command::Join(_)
            | Command::Watch(_)
            | Command::Replay(_)
            | Command::Leave => {
                return Err(not_now("You are in a match: finish it, or `resign` first."));
            }
            // `n` may be a column.
            _ => fold(&printable(line)),
        };
        if line.is_empty() && (sitting.is_on_autopilot() || !self.pacer.is_idle()) {
            self.pacer.hurry();
            if std::mem::replace(&mut sitting.autopilot, Autopilot::Off) != Autopilot::Off {
                sitting.prompt(&mut self.out);
            }
        } else if sitting.is_my_turn() && self.pacer.is_idle() {
            let request = sitting.typed(&line, &mut self.rng, &mut self.out)?;
            // While the link is down the move is held, and goes when it is back.
            self.effects.extend(request.filter(|_| self.link == Link::Up).map(Effect::Send));
        } else if !line.is_empty() {
            let text = "It is not your turn, so nothing was done with that. To chat, use `say`.";
            return Err(Refusal::new("not_your_turn", text));
        }
        Ok(())
    }

    fn run_outside_match(&mut self, command: Command) -> Obeyed {
        let is_solo = matches!(self.settings.venue, Venue::Solo);
        let is_enter = command == Command::Other(String::new());
        // One Enter too many at the end of a match or a replay must not start another.
        let enter_sits =
            self.is_free_to_sit() && (self.is_seat_offered || matches!(self.stage, Stage::Lobby));
        match (command, &mut self.stage) {
            (Command::Begin(Versus::Person, _) | Command::Join(_), _) if is_solo => {
                return Err(not_now(
                    "Nobody else can come to a solo game: `quit`, then run `wardroom host`.",
                ));
            }
            (Command::Begin(versus, words), _) => self.ask_for_game(versus, words)?,
            (Command::Join(table), _) => self.send(Request::Join { table })?,
            (ref command @ (Command::Watch(id) | Command::Replay(id)), _) => {
                let can_step = self.settings.asks && !self.settings.is_scripted;
                self.wants_replay = can_step && matches!(command, Command::Replay(_));
                self.send(Request::Find { id })?;
            }
            (Command::Board, _) => self.show_board()?,
            (Command::Yes, Stage::After(sitting, rematch)) if sitting.seat().is_some() => {
                let id = sitting.info.id;
                if self.link == Link::Up {
                    *rematch = Rematch::Asked;
                }
                self.send(Request::Rematch { id })?;
                self.prompt();
            }
            (Command::No, Stage::After(sitting, _)) if is_solo && sitting.seat().is_some() => {
                self.quit()
            }
            (Command::Leave, Stage::Lobby) => {
                return Err(not_now("You are in the lobby. `quit` leaves Wardroom."));
            }
            (Command::Leave, _) | (Command::No, Stage::After(..)) => {
                if self.link == Link::Up {
                    self.request(Request::Leave);
                }
                self.enter_lobby();
            }
            (command @ (Command::Skip | Command::Review(_)), Stage::Match(sitting))
                if sitting.role == Role::Replaying =>
            {
                while sitting.show_next(Pace::CatchingUp, &mut self.out) {}
                self.end_match();
                if command != Command::Skip {
                    return self.run_outside_match(command);
                }
            }
            (Command::Review(name), Stage::After(sitting, _)) => {
                let job = sitting.game.review(sitting.seat_named(&name)?);
                let job = job.ok_or_else(|| not_now("This game has no reviews."))?;
                self.out.murmur("Going over the shots…");
                self.think(job);
            }
            (Command::Review(_), _) => {
                return Err(not_now(
                    "A review is of a finished match: `replay` one from `history`.",
                ));
            }
            (_, Stage::Match(sitting)) if is_enter && sitting.role == Role::Replaying => {
                self.replay_next()
            }
            _ if is_enter && enter_sits && !is_solo => {
                self.send(Request::Join { table: String::new() })?
            }
            _ if is_enter && !self.pacer.is_idle() => self.pacer.hurry(),
            _ if is_enter => self.prompt(),
            (Command::Other(_), Stage::After(_, Rematch::Possible)) => {
                return Err(not_understood("the match is over. Answer `y` or `n`."));
            }
            (Command::Other(_), _) => {
                return Err(not_understood("`help` shows what you can type now."));
            }
            _ => {
                return Err(not_now(
                    "You are not playing a match. `help` shows what you can type now.",
                ));
            }
        }
        Ok(())
    }

    fn ask_for_game(&mut self, versus: Versus, words: Vec<String>) -> Obeyed {
        self.online()?;
        if words.is_empty() && self.settings.asks && !self.settings.is_scripted {
            self.ask(Asking::Game(Picker::new(versus)));
        } else {
            self.begin(crate::games::read_spec(&words, versus)?, versus);
        }
        Ok(())
    }

    fn replay_next(&mut self) {
        let Stage::Match(sitting) = &mut self.stage else { return };
        let before = self.out.0.len();
        while self.out.0.len() == before {
            if !sitting.show_next(Pace::Brisk, &mut self.out) {
                return self.end_match();
            }
        }
        sitting.prompt(&mut self.out);
    }

    fn show_board(&mut self) -> Obeyed {
        let (Stage::Match(sitting) | Stage::After(sitting, _)) = &self.stage else {
            return Err(not_now("There is no board until a match starts."));
        };
        self.out.answer(|out| sitting.game.draw(out));
        self.prompt();
        Ok(())
    }

    pub(super) fn resign(&mut self) -> Obeyed {
        self.own_match()
            .map(|sitting| sitting.info.id)
            .map_or(Ok(()), |id| self.send(Request::Resign { id }))
    }

    pub(super) fn online(&self) -> Obeyed {
        let offline = || {
            Refusal::new("offline", "That needs the server. Try again once the connection is back.")
        };
        if self.link == Link::Up { Ok(()) } else { Err(offline()) }
    }

    pub(super) fn send(&mut self, request: Request) -> Obeyed {
        self.online().map(|()| self.request(request))
    }
}
