//! Arriving, losing the connection, and carrying on.

use std::mem::{replace, take};
use std::time::Duration;

use serde_json::json;
use wardroom_protocol::{MatchInfo, Request, Spec};
use wardroom_server::Versus;

use super::picker::Picker;
use super::sitting::Role;
use super::{Asking, Console, Effect, Intent, Link, Rematch, Stage, Venue};
use crate::limits;

impl Console {
    pub(super) fn connected(&mut self) {
        self.link = Link::Up;
        match self.name.clone().or(self.settings.name.as_ref().map(ToString::to_string)) {
            Some(name) => self.log_in(name),
            None if matches!(self.settings.venue, Venue::Guest) => self.asking = Some(Asking::Name),
            None => {
                if self.asking.is_none() {
                    self.out.say("Welcome aboard! `help` shows what you can type, at any time.");
                }
                self.ask(Asking::Name);
            }
        }
    }

    pub(super) fn log_in(&mut self, name: String) {
        let returning = self.name.is_some();
        self.request(Request::Login { name, session: self.settings.run, returning });
    }

    pub(super) fn disconnected(&mut self) {
        self.link = Link::Down { since: self.now, has_met_stranger: false };
        let text = match self.own_match() {
            Some(_) => "The connection is lost. Your match is safe; reconnecting…",
            None => "The connection is lost. Reconnecting…",
        };
        self.interject(|out| out.notice("disconnected", text));
        for request in take(&mut self.open_requests) {
            match request {
                Request::Login { .. } | Request::Fetch { .. } | Request::Leave => {}
                Request::Say { .. } => {
                    self.out.notice("chat_lost", "Your last chat line may not have got through.")
                }
                request => self.interrupted.push(request),
            }
        }
    }

    pub(super) fn met_stranger(&mut self) {
        if self.own_match().is_none() {
            let cause = "A server with another key has taken that address. Join again to use it.";
            return self.exit(Err(cause.to_owned()));
        }
        if let Link::Down { has_met_stranger, .. } = &mut self.link
            && !replace(has_met_stranger, true)
        {
            let text = "A server with another key has that address now. Still waiting for the one with your match.";
            self.interject(|out| out.notice("new_server_key", text));
        }
    }

    /// When a script that has nothing more to say stops waiting for a lost server.
    pub(super) fn patience_ends(&self) -> Option<Duration> {
        let Link::Down { since, .. } = self.link else { return None };
        (!self.wants_input() && !self.is_leaving).then_some(since + limits::SCRIPT_PATIENCE)
    }

    pub(super) fn check_patience(&mut self) {
        if self.patience_ends().is_some_and(|at| at <= self.now) {
            let cause = "The server has not come back. Any match is saved: join again when it has.";
            self.exit(Err(cause.to_owned()));
        }
    }

    pub(super) fn welcomed(&mut self, name: String, playing: Option<MatchInfo>) {
        if self.name.replace(name.clone()).is_some() {
            return self.carry_on(playing);
        }
        self.out.event(json!({"event": "welcome", "name": name}));
        self.effects.push(Effect::RememberName(name));
        let is_scripted = self.settings.is_scripted;
        match (playing, &self.settings.venue, &self.settings.intent) {
            (None, ..) => self.follow_intent(),
            (Some(info), Venue::Solo, Intent::Begin { is_named: true, .. }) if is_scripted => {
                self.give_up_for_new(&info);
            }
            (Some(info), Venue::Solo, _) if self.settings.asks && !is_scripted => {
                self.ask(Asking::Resume(info));
            }
            (Some(info), ..) => self.sit(info, Role::Resuming),
        }
        if self.sitting().is_some() {
            self.invite();
        }
    }

    pub(super) fn give_up_for_new(&mut self, unfinished: &MatchInfo) {
        self.request(Request::Resign { id: unfinished.id });
        self.follow_intent();
    }

    fn follow_intent(&mut self) {
        match self.settings.intent.clone() {
            Intent::Lobby => self.enter_lobby(),
            Intent::Join(table) => self.request(Request::Join { table }),
            Intent::Revisit(id) => self.request(Request::Find { id }),
            Intent::Ask(versus) => self.ask(Asking::Game(Picker::new(versus))),
            Intent::Begin { spec, versus, .. } => self.begin(spec, versus),
        }
    }

    pub(super) fn begin(&mut self, Spec { game, options }: Spec, versus: Versus) {
        self.request(match versus {
            Versus::Computer => Request::Play { game, options },
            Versus::Person => Request::Open { game, options },
        });
    }

    pub(super) fn enter_lobby(&mut self) {
        self.stage = Stage::Lobby;
        if self.settings.asks
            && self.link == Link::Up
            && !matches!(self.settings.venue, Venue::Solo)
        {
            self.request(Request::List { page: 1 });
        } else {
            self.prompt();
        }
    }

    /// Picks up from where the lost connection left off.
    fn carry_on(&mut self, playing: Option<MatchInfo>) {
        self.interject(|out| out.notice("reconnected", "Connected again."));
        let is_playing = playing.is_some();
        match (&mut self.stage, playing) {
            (Stage::Match(sitting), playing)
                if playing.as_ref().is_none_or(|info| info.id == sitting.info.id) =>
            {
                let fetch = sitting.fetch();
                self.request(fetch);
            }
            (_, Some(info)) => self.sit(info, Role::Late),
            (Stage::Table(table), None) if self.interrupted.is_empty() => {
                let spec = table.spec.clone();
                self.begin(spec, Versus::Person);
            }
            (Stage::After(sitting, _), None) if sitting.info.computer.is_some() => {}
            (Stage::After(_, rematch), None) if *rematch != Rematch::Off => {
                *rematch = Rematch::Off;
                self.out
                    .notice("no_rematch", "The table has closed. `open` another to play again.");
            }
            _ => {}
        }
        for request in take(&mut self.interrupted) {
            use Request::{Find, Join, Open, Play, Rematch};
            let is_for_a_match = matches!(
                request,
                Play { .. } | Open { .. } | Join { .. } | Rematch { .. } | Find { .. }
            );
            if !(is_playing && is_for_a_match) {
                self.request(request);
            }
        }
    }
}
