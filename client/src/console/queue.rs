//! When a typed line may run. A person's runs at once; a script's waits for its moment.

use super::command::Command;
use super::{Asking, Console, Link, Rematch, Stage, Typed};
use crate::limits;

impl Console {
    /// Whether the front end should read another line.
    pub fn wants_input(&self) -> bool {
        !self.is_leaving
            && self.typed.len() < limits::QUEUED_LINES
            && self.typed.back() != Some(&Typed::End)
    }

    pub(super) fn enqueue(&mut self, typed: Typed) {
        let is_quit =
            matches!(&typed, Typed::Line(line) if Command::parse(line) == Ok(Command::Quit));
        match typed {
            Typed::Interrupt if matches!(self.asking, Some(Asking::StopServer(_))) => {
                self.exit(Ok(()))
            }
            Typed::Interrupt => self.quit(),
            // A dead link takes a while to notice, and nobody should have to wait for that.
            _ if is_quit && self.is_busy() => self.quit(),
            _ => self.typed.push_back(typed),
        }
    }

    /// Returns whether there was a line that could run.
    pub(super) fn run_next_line(&mut self) -> bool {
        let may_run = match self.typed.front() {
            Some(Typed::Line(_)) => !self.is_busy(),
            Some(Typed::Scripted(line)) => {
                self.script_may_run(&Command::parse(line).unwrap_or(Command::Other(String::new())))
            }
            Some(Typed::End | Typed::Interrupt) => self.script_may_run(&Command::Quit),
            None => false,
        };
        match self.typed.pop_front_if(|_| may_run) {
            Some(Typed::Line(line) | Typed::Scripted(line)) => self.obey(&line),
            Some(Typed::End | Typed::Interrupt) => self.exit(Ok(())),
            None => {}
        }
        may_run
    }

    /// A move that a person typed for one match must never be made in the next.
    pub(super) fn drop_waiting_moves(&mut self) {
        let is_move = |line: &str| matches!(Command::parse(line), Ok(Command::Other(_)));
        self.typed.retain(|typed| !matches!(typed, Typed::Line(line) if is_move(line)));
    }

    fn is_busy(&self) -> bool {
        self.link == Link::Connecting || !self.open_requests.is_empty() || self.is_thinking
    }

    fn script_may_run(&self, command: &Command) -> bool {
        let sitting = self.own_match();
        if self.is_busy()
            || !self.pacer.is_idle()
            || sitting.is_some_and(|s| s.has_move_in_flight())
        {
            return false;
        }
        let is_on_autopilot = sitting.is_some_and(|sitting| sitting.is_on_autopilot());
        if self.link != Link::Up {
            return *command == Command::Quit && self.interrupted.is_empty() && !is_on_autopilot;
        }
        match (&self.stage, sitting) {
            _ if self.asking.is_some() => true,
            (_, Some(sitting)) if sitting.is_my_turn() && !is_on_autopilot => true,
            // Waiting for the computer too is what makes a seeded run repeat exactly.
            (_, Some(sitting)) if sitting.is_about_to_go_on() => false,
            (_, Some(_)) => {
                command.needs_no_turn() && !(is_on_autopilot && *command == Command::Quit)
            }
            (Stage::Table(..), _) => !command.needs_a_match() && *command != Command::No,
            (Stage::After(_, Rematch::Asked), _) => !command.needs_a_match(),
            _ => true,
        }
    }
}
