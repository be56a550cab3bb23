//! The client as a state machine: `(now, typed line | server notice | tick) -> effects`. Pure.
//!
//! Every front end runs this same core. [`Console`] routes each input: a line goes to its row in
//! `commands`, or else to the screen, and a notice goes by way of `incoming`. The screens own the
//! state, and act on the world only through the `context`.

mod arrival;
mod client_match;
mod commands;
mod company;
mod connection;
mod context;
mod exports;
mod host;
mod incoming;
mod input_queue;
mod ledger;
mod login;
mod menu;
mod naming;
mod operator;
mod own_fleet;
mod pacer;
mod people;
mod ports;
mod screens;
mod settings;
mod several;
mod social;
mod tournaments;
mod tracker;

use std::collections::VecDeque;
use std::time::Duration;

pub use commands::{can_be_password, check_not_command, is_quit, operators_commands};
use context::Context;
pub use host::HostInfo;
use input_queue::InputQueue;
pub use ledger::Ledger;
pub use menu::{NameAnswer, read_choice, read_name_answer, unless_back};
pub use ports::{Chore, Cue, Effect, ExportJob, Input, Typed};
use screens::{Dialog, DialogReply, FLEET_ELSEWHERE, Playing, Screens};
pub use settings::{Intent, Login, Mode, RunsOn, Settings};
use wardroom_protocol::text::{fold, nearest, trim_punctuation};
use wardroom_protocol::{ChallengeEnd, Code, Notice, Refusal};

use crate::error::{check_length, not_understood};
use crate::limits;
use crate::view::{Event, Greeting, HelpEntry, News, View, vocabulary};

const ESCAPE: char = '\x1b';

/// Longer input is not quoted back in an error.
const LONGEST_QUOTE: usize = 30;

/// One player's whole client, without its I/O.
///
/// Give it each [`Input`] with [`handle`](Self::handle) and carry out the effects. Then wait for
/// a notice, for a line if it [`wants_input`](Self::wants_input), or for its
/// [`deadline`](Self::deadline).
pub struct Console {
    context: Context,
    input: InputQueue,
    screens: Screens,
}

impl Console {
    pub fn new(settings: Settings) -> Self {
        Self {
            context: Context::new(settings),
            input: InputQueue::default(),
            screens: Screens::default(),
        }
    }

    pub fn handle(&mut self, now: Duration, input: Input) -> Vec<Effect> {
        self.context.now = now;
        match input {
            Input::Typed(typed) => self.enqueue(typed),
            Input::Notice(notice) => self.handle_notice(notice),
            Input::Connected => self.handle_connected(),
            Input::Disconnected => self.handle_disconnected(),
            Input::ServerKeyChanged => self.handle_wrong_server(),
            Input::LedgerLoaded(ledger) => self.screens.restore_ledger(&mut self.context, ledger),
            Input::LedgersPruned(ledgers) => {
                arrival::recall(&mut self.context, ledgers.iter().filter_map(Ledger::of))
            }
            Input::FleetLoaded(file) => self.screens.restore_fleet(file),
            Input::OthersPlaying(count) => self.screens.confirm_quit(&mut self.context, count),
            Input::CoachDone(event) => {
                self.context.finish_coaching(event);
                self.screens.prompt(&mut self.context);
            }
            Input::Exported(result) => {
                self.context.exports.finished();
                self.context.emit(result.map_or_else(Event::Error, Event::Report));
            }
            Input::Stop => self.screens.depart(&mut self.context),
            Input::Tick => self.give_up_if_due(),
        }
        if !self.context.is_leaving()
            && let Some(place) = self.screens.take_next_place(&self.context)
        {
            arrival::after_recap(&mut self.screens, &mut self.context, place);
        }
        self.context.settle();
        loop {
            self.context.show_due(self.screens.is_skipping());
            tournaments::get_ready(&mut self.screens, &mut self.context);
            if self.context.is_leaving() || !self.take_next_step() {
                return self.context.take_effects();
            }
        }
    }

    /// How things stand.
    pub fn view(&self) -> View {
        let cx = &self.context;
        View {
            name: cx.connection.name().map(str::to_owned),
            is_online: cx.connection.is_online(),
            screen: self.screens.view(cx),
            prompt: self.screens.current_prompt(cx),
            audience: self.screens.screen().audience(cx),
            challenge: cx.social.challenge().cloned(),
            has_bell: cx.settings.has_bell,
            is_silenced: cx.social.is_silenced,
            is_operator: cx.settings.is_operator,
            link: cx.link.clone(),
            countdown: cx.tracker.countdown(cx.now),
            tournament: cx.tracker.role().cloned(),
            standings: cx.tracker.standings(),
            lobby: cx.lobby.clone(),
            games: cx.games.clone(),
            kept_link: cx.kept_link.clone(),
            records: cx.records.clone(),
            muted: cx.social.muted(),
        }
    }

    /// Whether the server has yet to answer a request or a move, and will.
    pub fn is_waiting(&self) -> bool {
        let connection = &self.context.connection;
        let has_move = self.screens.screen().playing().is_some_and(Playing::has_move_in_flight);
        (connection.is_waiting() || has_move) && !connection.expects_goodbye()
    }

    /// Whether a pause is holding events back, so that the view is ahead of what has been told.
    pub fn is_ahead(&self) -> bool {
        self.context.pacer.is_holding()
    }

    pub fn cue(&self) -> Cue {
        let cx = &self.context;
        match self.screens.screen().playing() {
            _ if cx.is_busy() || !cx.connection.is_online() => Cue::Wait,
            Some(playing) if playing.is_my_turn() && !playing.is_on_autopilot() => Cue::Move,
            Some(_) => Cue::Wait,
            None => Cue::Free,
        }
    }

    pub fn is_coaching(&self) -> bool {
        self.context.is_coaching()
    }

    /// What can be typed now, in the order that `help` lists it.
    pub fn commands(&self) -> Vec<HelpEntry> {
        commands::offered(&self.screens, &self.context)
    }

    /// The words that Tab completes.
    pub fn vocabulary(&self) -> Vec<String> {
        let mut commands = self.commands();
        if self.context.settings.is_operator && self.screens.dialog().is_none() {
            commands.extend(operators_commands());
        }
        vocabulary(&commands, self.screens.current_prompt(&self.context).as_ref())
    }

    /// Whether the front end should read another line.
    pub fn wants_input(&self) -> bool {
        !self.context.is_leaving() && self.input.has_room()
    }

    /// The lines that were read ahead and have not run.
    pub fn take_unread(&mut self) -> VecDeque<Typed> {
        self.input.take_all()
    }

    /// When the next [`Input::Tick`] is due.
    pub fn deadline(&self) -> Option<Duration> {
        // A screen does nothing by itself once the player is leaving.
        let screen = self.screens.deadline().filter(|_| !self.context.is_leaving());
        let deadlines = [self.context.deadline(), screen, self.gives_up_at()];
        deadlines.into_iter().flatten().min()
    }

    fn enqueue(&mut self, typed: Typed) {
        // A dead connection takes a while to notice, and `quit` should not wait for that.
        let is_urgent = match &typed {
            Typed::Gone => return self.context.exit(Ok(())),
            Typed::Interrupt => true,
            Typed::Line(line) => self.context.is_busy() && commands::is_quit(line),
            Typed::Field(_) | Typed::Scripted(_) | Typed::End => false,
        };
        if is_urgent {
            self.screens.quit(&mut self.context);
        } else {
            self.input.push(typed);
        }
    }

    /// Runs one waiting line, or lets the screen act by itself. Returns `false` if neither can.
    fn take_next_step(&mut self) -> bool {
        match self.input.pop_ready(&self.screens, &self.context) {
            Some(Typed::Line(line) | Typed::Scripted(line)) => self.handle_line(&line),
            Some(Typed::Field(text)) => {
                if let Err(refusal) = self.screens.fill_in(&mut self.context, &text) {
                    self.screens.refuse(&mut self.context, refusal);
                }
            }
            Some(Typed::End) if matches!(self.screens.dialog(), Some(Dialog::Password)) => {
                let cause = "This server has a password, and the input ended without it.";
                self.context.exit(Err(cause.to_owned()));
            }
            Some(Typed::End)
                if matches!(self.screens.dialog(), Some(Dialog::FleetElsewhere { .. })) =>
            {
                self.context.exit(Err(FLEET_ELSEWHERE.to_owned()));
            }
            Some(_) => self.screens.depart(&mut self.context),
            None => return self.screens.act_unasked(&mut self.context),
        }
        true
    }

    fn handle_line(&mut self, line: &str) {
        if let Err(refusal) = self.run_line(line) {
            let refusal = self.with_suggestion(refusal, line);
            self.screens.refuse(&mut self.context, refusal);
        }
    }

    fn run_line(&mut self, line: &str) -> Result<(), Refusal> {
        let (screens, cx) = (&mut self.screens, &mut self.context);
        if let Some(command) = commands::find(line, screens, cx) {
            return command.run(screens, cx);
        }
        if matches!(screens.dialog(), Some(Dialog::Name { .. })) && !cx.settings.is_scripted {
            check_not_command(line)?;
        }
        match screens.answer_dialog(cx, line) {
            Some(DialogReply::Taken(result)) => result,
            // The dialog has closed, so the line now means what it would have without it.
            Some(DialogReply::PassedOn) => self.run_line(line),
            None if let Err(too_long) = check_length(line) => Err(too_long),
            // Up and then `5` would otherwise be read as `[A5`, which is a cell.
            None if line.contains(ESCAPE) => Err(Code::EditingKey.refuse(
                "That line has an arrow key or Esc in it, so nothing was done. \
                 Only Backspace edits a line here: type it again.",
            )),
            None => screens.handle_line(cx, line),
        }
    }

    /// Quotes a line that was not understood, and names the word that may have been meant.
    fn with_suggestion(&self, refusal: Refusal, line: &str) -> Refusal {
        if !refusal.is(Code::NotUnderstood) && !refusal.is(Code::NotYourTurn) {
            return refusal;
        }
        let known = self.vocabulary();
        let line = fold(line);
        let mut words = line.split_whitespace().map(trim_punctuation);
        let first = words.next().unwrap_or_default();
        let commands = self.commands();
        let is_command =
            |&word: &&str| commands.iter().filter_map(HelpEntry::command).any(|it| it.0 == word);
        let near = nearest(first, known.iter().map(String::as_str));
        if refusal.is(Code::NotYourTurn) {
            return match near.filter(|near| *near != first && is_command(near)) {
                Some(near) => {
                    Code::NotYourTurn.refuse(format!("It is not your turn. Did you mean `{near}`?"))
                }
                None => refusal,
            };
        }
        let advice = match near {
            Some(same) if same == first => format!("`{same}` goes on a line by itself."),
            Some(near) => format!("did you mean `{near}`?"),
            // As in `I resign`. A longer line is more likely to be chat.
            None if let (Some(last), None) = (words.next().filter(is_command), words.next()) => {
                format!("did you mean `{last}`?")
            }
            None => refusal.text,
        };
        let is_long = line.chars().count() > LONGEST_QUOTE;
        let quote = if is_long { "That".to_owned() } else { format!("“{line}”") };
        not_understood(&format!("{quote} is not understood here: {advice}"))
    }

    fn handle_notice(&mut self, notice: Notice) {
        let (screens, cx) = (&mut self.screens, &mut self.context);
        let was_in_match = screens.screen().is_in_match();
        incoming::handle_notice(screens, cx, notice);
        if was_in_match && !screens.screen().is_in_match() {
            self.input.drop_typed_moves(screens, cx);
        }
    }

    fn handle_connected(&mut self) {
        let cx = &mut self.context;
        if cx.connection.connected() || cx.settings.mode.is_admin() {
            return;
        }
        if self.screens.dialog().is_some() {
            self.screens.prompt(cx);
        } else if cx.settings.mode.is_guest() {
            // The gateway asked for a name when it greeted the caller.
            self.screens.open_dialog(Dialog::NAME);
        } else {
            cx.emit(Event::Greeting(Greeting::Visitor));
            self.screens.ask_name(cx, cx.settings.default_name.clone());
        }
    }

    fn handle_disconnected(&mut self) {
        let cx = &mut self.context;
        let has_match = self.screens.screen().playing().is_some();
        cx.pacer.interject(News::Disconnected { has_match, is_closed: cx.connection.is_closing() });
        cx.exports.not_allowed();
        cx.tracker.disconnected();
        if cx.connection.disconnected(cx.now) {
            cx.emit(News::ChatLost);
        }
        if let Some(news) = cx.social.end_challenge(None, ChallengeEnd::Unavailable) {
            cx.emit(news);
        }
    }

    fn handle_wrong_server(&mut self) {
        let cx = &mut self.context;
        if self.screens.screen().playing().is_none() {
            let cause = "A server with another key has taken that address. Join again to use it.";
            cx.exit(Err(cause.to_owned()));
        } else if cx.connection.met_wrong_server() {
            cx.pacer.interject(News::WrongServer);
        }
    }

    /// When a script that has nothing more to say stops waiting for a lost server.
    fn gives_up_at(&self) -> Option<Duration> {
        let since = self.context.connection.offline_since()?;
        let is_stuck = !self.input.has_room() && !self.context.is_leaving();
        is_stuck.then_some(since + limits::SCRIPT_PATIENCE)
    }

    fn give_up_if_due(&mut self) {
        if self.gives_up_at().is_some_and(|at| at <= self.context.now) {
            let cause = "The server has not come back. Any match is saved: join again when it has.";
            self.context.exit(Err(cause.to_owned()));
        }
    }
}
