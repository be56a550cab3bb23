//! Hands each line, and each piece of news, to the dialog or the screen that it is for.

use std::time::Duration;

use wardroom_protocol::text::Name;
use wardroom_protocol::{
    MatchId, MatchInfo, Preview, Refusal, Request, Ruling, Seat, TableRef, Whereabouts,
};

use super::dialog::{Decision, Dialog, FLEET_ELSEWHERE};
use super::playing::Playing;
use super::screen::Screen;
use crate::Settings;
use crate::error::{not_now, not_understood};
use crate::machine::client_match::MatchNews;
use crate::machine::context::Context;
use crate::machine::ledger::Ledger;
use crate::machine::menu::read_code;
use crate::machine::naming::read_table;
use crate::machine::settings::Intent;
use crate::machine::{Login, company};
use crate::phrase::Phrase;
use crate::sealed::FleetFile;
use crate::view::{Arrival, MatchHeader, News, Outcome, Prompt, Remark, ScreenView, Side};

/// The screen that the player is on, and the dialog in front of it, if any.
#[derive(Default)]
pub struct Screens {
    pub(super) screen: Screen,
    pub(super) dialog: Option<Dialog>,
    /// Whether the match being looked up is to be shown a step at a time.
    pub(super) wants_replay: bool,
    /// Where the server has the player, while a result is shown to them first.
    pub(super) next_place: Option<Whereabouts>,
}

/// What a dialog made of a line.
pub enum DialogReply {
    Taken(Result<(), Refusal>),
    /// The dialog has closed, and the line is still to be run.
    PassedOn,
}

impl Screens {
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    pub fn screen_mut(&mut self) -> &mut Screen {
        &mut self.screen
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    pub fn view(&self, cx: &Context) -> ScreenView {
        self.screen.view(cx)
    }

    pub fn is_skipping(&self) -> bool {
        self.screen.playing().is_some_and(Playing::is_skipping)
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.screen.playing().and_then(Playing::deadline)
    }

    pub fn current_prompt(&self, cx: &Context) -> Option<Prompt> {
        match &self.dialog {
            Some(dialog) => Some(dialog.prompt()),
            None if self.is_arriving() || cx.connection.expects_goodbye() => None,
            None => self.screen.prompt(cx),
        }
    }

    /// Says what is wanted now.
    pub fn prompt(&self, cx: &mut Context) {
        if let Some(prompt) = self.current_prompt(cx) {
            cx.emit(prompt);
        }
    }

    /// Says why a line was refused, and asks again.
    pub fn refuse(&self, cx: &mut Context, refusal: Refusal) {
        if cx.pacer.is_paused() {
            cx.pacer.interject(refusal);
        } else {
            cx.emit(refusal);
            self.prompt(cx);
        }
    }

    /// Opens a dialog whose question has already been asked.
    pub fn open_dialog(&mut self, dialog: Dialog) {
        self.dialog = Some(dialog);
    }

    pub fn close_dialog(&mut self) {
        self.dialog = None;
    }

    pub fn close_game_menu(&mut self) {
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Game(_)));
    }

    /// For a login that has gone through, as when the server came back without its password.
    pub fn close_password_dialog(&mut self) {
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Password));
    }

    pub fn ask(&mut self, cx: &mut Context, dialog: Dialog) {
        self.open_dialog(dialog);
        self.prompt(cx);
    }

    /// `None` if there is no dialog. After a refusal, the dialog stays.
    pub fn answer_dialog(&mut self, cx: &mut Context, line: &str) -> Option<DialogReply> {
        let decision = match self.dialog.as_mut()?.answer(line) {
            Ok(decision) => decision,
            Err(refusal) => return Some(DialogReply::Taken(Err(refusal))),
        };
        let is_opening_menu = matches!(&self.dialog, Some(Dialog::Game(menu)) if menu.is_opening());
        if !matches!(decision, Decision::AskNext | Decision::JoinWhenNamed(_)) {
            self.close_dialog();
        }
        let mut result = Ok(());
        match decision {
            Decision::LogIn(login) => cx.connection.log_in(login),
            Decision::GivePassword(password) => cx.connection.give_password(password),
            Decision::AskName => {
                cx.connection.login_refused();
                self.ask_name(cx, None);
            }
            Decision::JoinWhenNamed(table) => result = join_when_named(cx, table),
            Decision::AskNext => self.prompt(cx),
            Decision::Begin(spec, versus) => result = self.begin(cx, spec, versus),
            Decision::Send(request) => result = cx.connection.try_send(request),
            Decision::Resume(info) => self.open_match(cx, info, Arrival::Resuming),
            Decision::StepOut => self.step_out(cx),
            Decision::Resign => result = self.screen.playing()?.resign(cx),
            Decision::ResignAs(name) => {
                result = Name::new(&name).and_then(|name| cx.connection.log_in_resigning(name))
            }
            Decision::StayOut if cx.settings.is_scripted => {
                cx.exit(Err(FLEET_ELSEWHERE.to_owned()))
            }
            Decision::StayOut => self.ask_name(cx, None),
            Decision::Stop => self.confirm_quit(cx, 0),
            Decision::LeaveMenu if is_opening_menu => cx.go_back(),
            Decision::LeaveMenu => self.prompt(cx),
            Decision::Cancel => {
                cx.emit(Remark::CarryingOn);
                self.prompt(cx);
            }
            Decision::CancelAndRun => {
                cx.emit(Remark::CarryingOn);
                return Some(DialogReply::PassedOn);
            }
        }
        Some(DialogReply::Taken(result))
    }

    /// Takes a line that is no command: a move, Enter alone, or a slip.
    pub fn handle_line(&mut self, cx: &mut Context, line: &str) -> Result<(), Refusal> {
        let phrase = Phrase::new(line);
        let line = phrase.words();
        let enter_sits_down = !cx.settings.mode.is_solo()
            && cx.tracker.current_role().is_none()
            && self.screen.is_free()
            && self.screen.finished().is_none_or(|finished| finished.is_seat_offered());
        match &mut self.screen {
            Screen::Playing(playing) if line.is_empty() && playing.is_to_be_handed_over() => {
                let info = playing.current().info();
                let next = MatchInfo { seat: info.seat.map(Seat::other), ..info.clone() };
                self.draw_curtain(cx, &next);
            }
            // Not Enter alone, or one press too many would show the other's fleet.
            Screen::Curtain(header) if ["y", "yes"].contains(&phrase.order()?) => {
                let seat = Some(header.perspective.seat(Side::Near));
                cx.connection.try_send(Request::Resume { id: header.id, seat })?;
            }
            Screen::Playing(playing) => return playing.handle_line(cx, phrase.order()?),
            Screen::Finished(finished) if !line.is_empty() && finished.can_ask_for_rematch() => {
                return Err(not_understood("the match is over. Answer `y` or `n`."));
            }
            _ if !line.is_empty() => {
                return Err(not_understood("`help` shows what you can type now."));
            }
            Screen::Watching(watching) if watching.is_replay() => {
                watching.step(cx);
                self.finish_if_over(cx);
            }
            Screen::Lobby if let Some((_, request)) = company::offer(cx) => {
                cx.connection.try_send(request)?
            }
            Screen::Finished(_)
                if let Some((Prompt::Accept { .. }, request)) = company::offer(cx) =>
            {
                cx.connection.try_send(request)?
            }
            _ if enter_sits_down => cx.connection.try_send(Request::Join(TableRef::default()))?,
            _ if cx.pacer.is_paused() => cx.pacer.skip_pauses(),
            _ => self.prompt(cx),
        }
        Ok(())
    }

    /// Lets the match act with no line typed. Returns `false` if it had nothing to do.
    pub fn act_unasked(&mut self, cx: &mut Context) -> bool {
        match &mut self.screen {
            Screen::Playing(playing) => playing.act_unasked(cx),
            _ => false,
        }
    }

    pub fn restore_ledger(&mut self, cx: &mut Context, mut ledger: Option<Ledger>) {
        let uid = self.screen.shown_match().map(|shown| shown.info().uid);
        // It is then of another match, whose number a restored server has used again.
        if let Some((id, _)) = ledger.as_ref().and_then(Ledger::of).filter(|it| Some(it.1) != uid) {
            cx.emit(News::Undone { id });
            ledger = None;
        }
        match &mut self.screen {
            Screen::Playing(playing) => playing.restore_ledger(ledger),
            Screen::Recap(recap) => recap.restore_ledger(ledger),
            _ => {}
        }
    }

    pub fn restore_fleet(&mut self, file: Option<Box<FleetFile>>) {
        match &mut self.screen {
            Screen::Playing(playing) => playing.restore_fleet(file),
            Screen::Recap(recap) => recap.restore_fleet(file),
            _ => {}
        }
    }

    /// Brings the screen up to date after a lost connection. `is_kept` if the server still has
    /// the player at its table.
    pub fn catch_up(&mut self, cx: &mut Context, is_kept: bool) {
        match &mut self.screen {
            Screen::Playing(playing) => playing.catch_up(cx),
            Screen::Watching(watching) => watching.catch_up(cx),
            Screen::Finished(finished) => finished.catch_up(cx, is_kept),
            Screen::Table(_) if is_kept || cx.connection.has_interrupted() => {}
            Screen::Table(_) => self.enter_lobby(cx),
            Screen::Lobby | Screen::Recap(_) | Screen::Curtain(_) => {}
        }
    }

    /// The place to go on to, once the result that was shown on arrival is complete.
    pub fn take_next_place(&mut self, cx: &Context) -> Option<Whereabouts> {
        let is_complete = cx.connection.is_online()
            && !cx.connection.is_waiting()
            && !matches!(self.screen, Screen::Recap(_));
        self.next_place.take_if(|_| is_complete)
    }

    pub fn forget_next_place(&mut self) {
        self.next_place = None;
    }

    /// Whether the player is still being shown what happened while they were away.
    pub fn is_arriving(&self) -> bool {
        self.next_place.is_some()
    }

    /// Passes on news of the match `id`, if that is the one on screen.
    pub fn hear(&mut self, cx: &mut Context, id: MatchId, news: MatchNews) {
        if self.screen.shown_match().is_none_or(|shown| shown.id() != id) {
            return;
        }
        match &mut self.screen {
            Screen::Playing(playing) => playing.hear(cx, news),
            Screen::Watching(watching) => watching.hear(cx, news),
            Screen::Recap(recap) => recap.hear(cx, news),
            Screen::Finished(finished) => {
                if finished.hear(cx, news) {
                    self.prompt(cx);
                }
            }
            Screen::Lobby | Screen::Table(_) | Screen::Curtain(_) => {}
        }
        self.finish_if_over(cx);
    }

    /// Asks for a name, and says what it is for.
    pub fn show_preview(&mut self, cx: &mut Context, Preview { names, invite }: Preview) {
        if let Some(Dialog::Name { default, invitation, known }) = &mut self.dialog {
            if default.is_none() && cx.settings.is_at_terminal {
                *default = names.first().and_then(|name| Name::new(name).ok());
            }
            (*invitation, *known) = (invite.map(Into::into), names);
        }
        self.prompt(cx);
    }

    /// Asks for a name, once the server has said which this device holds and what its link is for.
    pub fn ask_name(&mut self, cx: &mut Context, default: Option<Name>) {
        let Settings { draws_view, is_at_terminal, intent, .. } = &cx.settings;
        let offers_names = (*draws_view || *is_at_terminal) && default.is_none();
        self.open_dialog(Dialog::Name { default, invitation: None, known: Vec::new() });
        match intent {
            Intent::Join(table) => cx.connection.send(Request::Preview(Some(read_table(table)))),
            _ if offers_names => cx.connection.send(Request::Preview(None)),
            _ => self.prompt(cx),
        }
    }

    /// Takes the text of a field, which answers the question of a name or a password and is never a
    /// command.
    pub fn fill_in(&mut self, cx: &mut Context, text: &str) -> Result<(), Refusal> {
        match self.dialog {
            Some(Dialog::Name { .. }) => {
                let login = read_code(Phrase::new(text).words());
                cx.connection.log_in(login.map_or_else(|| Name::new(text).map(Login::Name), Ok)?);
                self.close_dialog();
            }
            Some(Dialog::Password) => {
                if let Some(DialogReply::Taken(result)) = self.answer_dialog(cx, text) {
                    result?;
                }
            }
            // The question has been answered already.
            _ => {}
        }
        Ok(())
    }

    /// Tells the player the final result of a match that they left early.
    pub fn show_settled(&mut self, cx: &mut Context, info: &MatchInfo, ruling: Ruling) {
        let header = MatchHeader::from(info);
        let outcome = Outcome::new(&header, ruling);
        if let Screen::Finished(finished) = &mut self.screen {
            finished.settle(info.id, outcome.clone());
        }
        cx.emit(News::Settled { id: info.id, opponent: header.names.far, outcome });
        cx.connection.mark_seen(info.id);
    }
}

/// The name is asked for again when the server has said whose table it is.
fn join_when_named(cx: &mut Context, table: String) -> Result<(), Refusal> {
    if cx.settings.mode.is_solo() || cx.settings.mode.host().is_some() {
        return Err(not_now(
            "That table is on a friend's server: `quit`, then run `wardroom join`.",
        ));
    }
    cx.connection.try_send(Request::Preview(Some(read_table(&table))))?;
    cx.settings.intent = Intent::Join(table);
    Ok(())
}
