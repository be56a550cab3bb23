//! The front end for a bot on somebody's server. It takes every game that it is offered, so that
//! the program need only move.

use std::collections::VecDeque;
use std::io;

use wardroom_console::phrase::Phrase;
use wardroom_console::session::Frontend;
use wardroom_console::view::{Challenge, Event, News, Occasion};
use wardroom_console::{Console, Cue, Typed};
use wardroom_protocol::{Refusal, Stage, TournamentId};

use super::player::Bot;

/// A program that also answers an offer would otherwise be typing that in its match.
const ANSWERS: [&str; 2] = ["accept", "rematch"];

/// `log` words the events for the person who runs the bot, on standard output.
pub struct JoinedBot<'a, Log> {
    bot: &'a mut Bot,
    log: Log,
    unprinted: String,
    cue: Cue,
    state: State,
    /// Lines to type on the bot's behalf once it is free.
    errands: VecDeque<String>,
    /// The latest tournament that it has tried to enter. A bot that withdraws stays out.
    entered: Option<TournamentId>,
}

#[derive(PartialEq, Eq)]
enum State {
    Arriving,
    TurnedAway(Refusal),
    Free,
    Playing,
    Resigning,
}

impl<'a, Log> JoinedBot<'a, Log> {
    pub fn new(bot: &'a mut Bot, log: Log) -> Self {
        let errands = VecDeque::new();
        Self {
            bot,
            log,
            unprinted: String::new(),
            cue: Cue::Wait,
            state: State::Arriving,
            errands,
            entered: None,
        }
    }

    /// Why the server would not let the bot in, if that is what ended its session.
    pub fn turned_away(self) -> Option<Refusal> {
        if let State::TurnedAway(refusal) = self.state { Some(refusal) } else { None }
    }

    fn follow(&mut self, event: &Event) {
        match event {
            Event::Error(refusal) if self.state == State::Arriving => {
                self.state = State::TurnedAway(refusal.clone());
            }
            Event::MatchOpened { .. } => self.state = State::Playing,
            // Tournaments are announced only to those who are there and free.
            Event::Welcome { .. } | Event::MatchOver { .. } => {
                self.state = State::Free;
                self.add_errand("list".to_owned());
            }
            Event::Tournament { tournament, occasion: Occasion::NewStage }
                if matches!(tournament.info.stage, Stage::Finished | Stage::Cancelled) =>
            {
                self.entered = None;
                self.add_errand("list".to_owned());
            }
            Event::News(News::TournamentOpened { tournament }) => self.enter(tournament.id),
            Event::Listing(listing) => {
                if let Some(open) = listing.tournaments.iter().find(|it| it.stage == Stage::Open) {
                    self.enter(open.id);
                }
            }
            Event::Challenge(Challenge { is_own: false, .. }) => {
                self.add_errand("accept".to_owned())
            }
            Event::News(News::RematchOffered { .. }) => self.add_errand("rematch".to_owned()),
            _ => {}
        }
    }

    fn enter(&mut self, tournament: TournamentId) {
        if self.entered.replace(tournament) != Some(tournament) {
            self.add_errand(format!("enter {tournament}"));
        }
    }

    fn add_errand(&mut self, line: String) {
        if !self.errands.contains(&line) {
            self.errands.push_back(line);
        }
    }
}

impl<'b, Log: Fn(&[Event]) -> String> Frontend for JoinedBot<'b, Log> {
    async fn read(&mut self) -> Typed {
        loop {
            match (&self.state, self.cue) {
                (State::TurnedAway(_), _) => return Typed::Gone,
                (State::Resigning, Cue::Move) => return Typed::Line("resign".to_owned()),
                (_, Cue::Free) if let Some(errand) = self.errands.pop_front() => {
                    return Typed::Line(errand);
                }
                _ => {}
            }
            match self.bot.line().await {
                Ok(line)
                    if ANSWERS.contains(&Phrase::new(&line).words()) && self.cue == Cue::Move => {}
                Ok(line) => return Typed::Line(line),
                Err(forfeit) => {
                    if self.state == State::Playing {
                        self.state = State::Resigning;
                    }
                    self.unprinted += &(self.log)(&[Event::Forfeit(forfeit)]);
                }
            }
        }
    }

    fn show<'a>(
        &'a mut self,
        events: Vec<Event>,
        console: &Console,
    ) -> impl Future<Output = io::Result<()>> + use<'a, 'b, Log> {
        events.iter().for_each(|event| self.follow(event));
        let is_in = !matches!(self.state, State::Arriving | State::TurnedAway(_));
        self.cue = if is_in { console.cue() } else { Cue::Wait };
        self.bot.tell(&events, self.cue);
        let stray = self.bot.take_slip().map(Event::News);
        if is_in {
            self.unprinted.extend([(self.log)(stray.as_slice()), (self.log)(&events)]);
        }
        let text = std::mem::take(&mut self.unprinted);
        async move { if text.is_empty() { Ok(()) } else { crate::terminal::print(text).await } }
    }
}
