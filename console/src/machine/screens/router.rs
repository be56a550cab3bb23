//! Moves the player from screen to screen.

use std::mem::{replace, take};
use std::sync::Arc;
use std::time::Duration;

use wardroom_games::catalog::{MatchConfig, Versus};
use wardroom_protocol::text::Name;
use wardroom_protocol::{
    ChallengeEnd, MatchId, MatchInfo, MatchRef, Opponent, OwnTable, Preview, Refusal, Request,
    Ruling, Seat, Spec, TableRef, Whereabouts,
};

use super::dialog::{Decision, Dialog, FLEET_ELSEWHERE};
use super::game_menu::GameMenu;
use super::playing::Playing;
use super::recap::Recap;
use super::screen::Screen;
use super::watching::Watching;
use crate::error::{not_now, not_understood};
use crate::machine::client_match::{ClientMatch, MatchNews};
use crate::machine::context::Context;
use crate::machine::ledger::Ledger;
use crate::machine::menu::read_code;
use crate::machine::naming::read_table;
use crate::machine::own_fleet::OwnFleet;
use crate::machine::settings::Intent;
use crate::machine::tracker::Readiness;
use crate::machine::{Login, company};
use crate::phrase::Phrase;
use crate::sealed::FleetFile;
use crate::view::{
    Arrival, Event, Listing, MatchHeader, News, Outcome, Prompt, Remark, ScreenView, Side, TableRow,
};
use crate::{Chore, Settings, limits};

/// The screen that the player is on, and the dialog in front of it, if any.
#[derive(Default)]
pub struct Screens {
    pub(super) screen: Screen,
    dialog: Option<Dialog>,
    /// Whether the match being looked up is to be shown a step at a time.
    wants_replay: bool,
    /// Where the server has the player, while a result is shown to them first.
    next_place: Option<Whereabouts>,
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

    /// Starts a match or opens a table, unless somebody is already waiting for just that.
    pub fn begin(&mut self, cx: &mut Context, spec: Spec, versus: Versus) -> Result<(), Refusal> {
        cx.connection.require_online()?;
        match company::table_for(cx, &spec).filter(|_| versus == Versus::Person) {
            Some(table) => self.ask(cx, Dialog::SitInstead { table, spec }),
            None => cx.connection.begin(spec, versus),
        }
        Ok(())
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

    /// Tells the player of a new table, if they are free to sit down at it.
    pub fn offer_table(&mut self, cx: &mut Context, table: TableRow) {
        if self.is_free(cx) {
            let id = table.id;
            cx.emit(News::TableOpened { table });
            self.offer_seat(cx, Prompt::SitAtTable { id });
        }
    }

    /// Goes from any open or finished table to the lobby, without a word.
    pub fn leave_table(&mut self, cx: &mut Context) {
        if matches!(self.screen, Screen::Table(_) | Screen::Finished(_)) {
            cx.connection.send(Request::Leave);
            self.screen = Screen::default();
            cx.social.left_table();
        }
    }

    pub fn enter_lobby(&mut self, cx: &mut Context) {
        self.screen = Screen::default();
        cx.social.left_table();
        self.show_lobby(cx);
    }

    /// Lists what is going on, for a person who cannot see it, or else only says what can be typed.
    pub fn show_lobby(&self, cx: &mut Context) {
        let wants_list = cx.settings.has_dialogs && !cx.settings.draws_view;
        if wants_list && cx.connection.is_online() && !cx.settings.mode.is_solo() {
            cx.connection.send(Request::List { page: 1 });
        } else {
            self.prompt(cx);
        }
    }

    /// Asks the server for a match to look at.
    pub fn find_match(
        &mut self,
        cx: &mut Context,
        wanted: MatchRef,
        as_replay: bool,
    ) -> Result<(), Refusal> {
        self.wants_replay = as_replay;
        cx.connection.try_send(Request::Find(wanted))
    }

    /// Goes on to the result, if the match on screen has reached it.
    pub fn finish_if_over(&mut self, cx: &mut Context) {
        let finished = match take(&mut self.screen) {
            Screen::Playing(playing) if playing.current().has_result() => playing.finish(cx),
            Screen::Watching(watching) if watching.is_over() => watching.finish(cx),
            Screen::Recap(recap) if recap.current().has_result() => recap.finish(cx),
            unchanged => {
                self.screen = unchanged;
                return;
            }
        };
        if let Some(finished) = finished {
            self.screen = Screen::Finished(Box::new(finished));
        }
        if let Some(table) = cx.kept_link.clone() {
            cx.emit(News::LinkKept { table });
        }
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::ConfirmResign));
        self.prompt(cx);
    }

    /// Shows a host what to tell a friend.
    pub fn invite(&self, cx: &mut Context) {
        let table = self.screen.own_table();
        if let Some(invitation) = cx.settings.mode.host().and_then(|host| host.invitation(table)) {
            cx.emit(Event::Invitation(invitation));
        }
    }

    /// A host's server stops too, so the console first finds out who else is playing on it.
    pub fn quit(&mut self, cx: &mut Context) {
        let asks_first = cx.settings.mode.host().is_some() && cx.settings.has_dialogs;
        if matches!(self.dialog, Some(Dialog::ConfirmStop { .. })) {
            self.depart(cx);
        } else if asks_first && let Some(name) = cx.connection.name() {
            cx.chore(Chore::CountOthers(name.to_owned()));
            cx.set_leaving(true);
        } else {
            self.confirm_quit(cx, 0);
        }
    }

    /// Quits, or asks first if `others` are playing on the player's own server.
    pub fn confirm_quit(&mut self, cx: &mut Context, others: usize) {
        if others > 0 {
            cx.set_leaving(false);
            cx.pacer.skip_pauses();
            self.ask(cx, Dialog::ConfirmStop { others });
        } else {
            let playing = self.screen.playing();
            // No time passes for a match whose server stops too.
            let goes_on = playing.filter(|_| cx.settings.mode.host().is_none());
            let seconds_to_return = goes_on.and_then(|playing| playing.seconds_to_return(cx));
            cx.emit(Event::Goodbye { has_match: playing.is_some(), seconds_to_return });
            self.depart(cx);
        }
    }

    /// Ends the session by the player's own choice, which gives up any place but a seat in a match.
    pub fn depart(&mut self, cx: &mut Context) {
        let is_logged_in = cx.connection.is_online() && cx.connection.name().is_some();
        let patience = match &self.screen {
            // `Leave` is refused then, but any question about the fleet comes before that does.
            Screen::Playing(playing) => playing.current().sealed().map(|_| limits::ANSWER_TIME),
            // The player will want to come back to it.
            screen if screen.can_wait() => None,
            Screen::Recap(_) => Some(limits::ANSWER_TIME),
            Screen::Lobby if !cx.connection.is_waiting() => None,
            _ => Some(limits::LEAVING_TIME),
        };
        if let Some(patience) = patience.filter(|_| is_logged_in) {
            cx.connection.send(Request::Leave);
            cx.exit_when_settled(patience);
        } else {
            cx.exit(Ok(()));
        }
    }

    /// Does what the player came to do. That is done only once.
    pub fn follow_intent(&mut self, cx: &mut Context) {
        match replace(&mut cx.settings.intent, Intent::Lobby) {
            Intent::Lobby => self.enter_lobby(cx),
            Intent::Join(table) => cx.connection.send(Request::Join(read_table(&table))),
            Intent::Choose(versus) => self.ask(cx, Dialog::Game(GameMenu::opening(versus))),
            Intent::Begin { spec, versus, .. } => cx.connection.begin(spec, versus),
            Intent::Share { spec, partner } => cx
                .connection
                .send(Request::NewMatch { spec, opponent: Opponent::Partner(partner.to_string()) }),
        }
    }

    /// Leaves the match that the server has the player at, to do what they came for.
    pub fn step_out(&mut self, cx: &mut Context) {
        cx.connection.send(Request::Leave);
        self.follow_intent(cx);
    }

    pub fn replace_match(&mut self, cx: &mut Context, unfinished: MatchId) {
        cx.connection.send(Request::Resign { id: unfinished });
        cx.connection.mark_seen(unfinished);
        self.follow_intent(cx);
    }

    pub fn open_table(&mut self, cx: &mut Context, table: &OwnTable) {
        cx.emit(Event::TableOpened(table.into()));
        self.screen = Screen::Table(table.into());
        self.invite(cx);
        self.offer_chat(cx);
        self.prompt(cx);
    }

    /// Shows the result of a finished match, and then goes on to the player's `place`.
    pub fn open_recap(
        &mut self,
        cx: &mut Context,
        info: MatchInfo,
        is_missed: bool,
        place: Whereabouts,
    ) {
        self.next_place = Some(place);
        let id = info.id;
        match ClientMatch::new(info) {
            Some(opened) => {
                self.screen = Screen::Recap(Box::new(Recap::open(cx, opened, is_missed)))
            }
            None => cx.connection.mark_seen(id),
        }
    }

    pub fn open_started(&mut self, cx: &mut Context, info: MatchInfo) {
        if info.seat.is_some() {
            self.open_match(cx, info, Arrival::Starting);
        } else if self.screen.finished().is_some() {
            // It is the rematch of the match that the player watched.
            self.open_match(cx, info, Arrival::Watching);
        }
    }

    pub fn open_found(&mut self, cx: &mut Context, info: MatchInfo) {
        let arrival =
            if take(&mut self.wants_replay) { Arrival::Replaying } else { Arrival::Watching };
        self.open_match(cx, info, arrival);
    }

    /// Opens a match that the player has asked for. `is_lifted` if that was from behind its curtain.
    pub fn resume(&mut self, cx: &mut Context, info: MatchInfo, is_lifted: bool) {
        if is_lifted {
            self.show_match(cx, info, Arrival::Resuming)
        } else {
            self.open_match(cx, info, Arrival::Resuming)
        }
    }

    /// Nobody knows who holds a shared device on coming back to it, so that match opens hidden.
    pub fn open_match(&mut self, cx: &mut Context, info: MatchInfo, arrival: Arrival) {
        let has_secrets = || MatchConfig::from_spec(&info.spec).is_some_and(|it| it.has_choices);
        if info.is_shared && matches!(arrival, Arrival::Late | Arrival::Resuming) && has_secrets() {
            self.draw_curtain(cx, &info);
        } else {
            self.show_match(cx, info, arrival);
        }
    }

    fn draw_curtain(&mut self, cx: &mut Context, info: &MatchInfo) {
        if !cx.settings.draws_view {
            cx.emit(super::refusals::needs_a_screen());
            cx.connection.send(Request::Leave);
            return self.enter_lobby(cx);
        }
        cx.pacer.skip_pauses();
        (self.screen, self.dialog, self.next_place) =
            (Screen::Curtain(Arc::new(info.into())), None, None);
        cx.last_left = Some(info.id);
        self.prompt(cx);
    }

    fn show_match(&mut self, cx: &mut Context, info: MatchInfo, arrival: Arrival) {
        let game = info.spec.game.clone();
        let Some(mut opened) = ClientMatch::new(info) else {
            let cause =
                format!("This Wardroom cannot show that {game} match. Upgrade, or use a browser.");
            return cx.exit(Err(cause));
        };
        self.next_place = None;
        cx.records = None;
        let last_spec = self.screen.finished().map(|finished| &finished.last().info().spec);
        let has_had_rules = opened.header().perspective.is_seated
            && opened.header().fixture.is_some_and(|it| !cx.tracker.sit_down(it));
        let teaches_rules = matches!(arrival, Arrival::Starting | Arrival::Late)
            && !has_had_rules
            && last_spec != Some(&opened.info().spec);
        let rules = teaches_rules.then(|| opened.game().view());
        cx.emit(Event::MatchOpened { header: opened.header().clone(), arrival, rules });
        if !opened.is_alone() && arrival != Arrival::Replaying {
            self.offer_chat(cx);
        }
        if arrival != Arrival::Starting {
            opened.fetch(cx);
        }

        self.dialog = None;
        self.screen = match arrival {
            Arrival::Watching | Arrival::Replaying => {
                Screen::Watching(Box::new(Watching::new(opened, arrival == Arrival::Replaying)))
            }
            Arrival::Starting | Arrival::Late | Arrival::Resuming => {
                cx.social.end_challenge(None, ChallengeEnd::Unavailable);
                cx.last_left = Some(opened.id());
                if !opened.info().can_wait {
                    cx.tracker.set_readiness(Readiness::Untold);
                }
                // A server holds a console for each browser, and most are in a match.
                cx.lobby = None;
                let playing = Playing::new(opened);
                if arrival == Arrival::Resuming {
                    playing.load_ledger(cx);
                }
                // Even at a start, since a server could start the same match over again.
                OwnFleet::load(cx, playing.current());
                Screen::Playing(Box::new(playing))
            }
        };
    }

    pub fn show_listing(&mut self, cx: &mut Context, listing: Listing) {
        cx.emit(Event::Listing(listing.clone()));
        match listing.tables.as_slice() {
            [only] if listing.page == 1 && self.is_free(cx) => {
                self.offer_seat(cx, Prompt::SitWithHost { host: only.host.clone() });
            }
            _ => self.prompt(cx),
        }
    }

    /// At the player's first table.
    fn offer_chat(&self, cx: &mut Context) {
        if cx.has_chat && !std::mem::replace(&mut cx.social.knows_of_chat, true) {
            cx.emit(Remark::TableChat);
        }
    }

    /// Whether the player could sit down at somebody's table.
    fn is_free(&self, cx: &Context) -> bool {
        self.screen.is_free() && cx.tracker.current_role().is_none()
    }

    fn offer_seat(&mut self, cx: &mut Context, offer: Prompt) {
        // Enter would answer the question that is open.
        if self.dialog.is_some() {
            return self.prompt(cx);
        }
        if let Screen::Finished(finished) = &mut self.screen {
            finished.offer_seat();
        }
        cx.emit(offer);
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
