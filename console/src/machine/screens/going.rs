//! Takes the player to another screen: the lobby, a table, a match or its result.

use std::mem::{replace, take};
use std::sync::Arc;

use wardroom_games::catalog::{MatchConfig, Versus};
use wardroom_protocol::{
    ChallengeEnd, MatchId, MatchInfo, MatchRef, Opponent, OwnTable, Refusal, Request, Spec,
    Whereabouts,
};

use super::Screens;
use super::dialog::Dialog;
use super::game_menu::GameMenu;
use super::playing::Playing;
use super::recap::Recap;
use super::screen::Screen;
use super::watching::Watching;
use crate::machine::client_match::ClientMatch;
use crate::machine::company;
use crate::machine::context::Context;
use crate::machine::naming::read_table;
use crate::machine::own_fleet::OwnFleet;
use crate::machine::settings::Intent;
use crate::machine::tracker::Readiness;
use crate::view::{Arrival, Event, Listing, News, Prompt, Remark, TableRow};

impl Screens {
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

    /// Starts a match or opens a table, unless somebody is already waiting for just that.
    pub fn begin(&mut self, cx: &mut Context, spec: Spec, versus: Versus) -> Result<(), Refusal> {
        cx.connection.require_online()?;
        match company::table_for(cx, &spec).filter(|_| versus == Versus::Person) {
            Some(table) => self.ask(cx, Dialog::SitInstead { table, spec }),
            None => cx.connection.begin(spec, versus),
        }
        Ok(())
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

    pub fn show_listing(&mut self, cx: &mut Context, listing: Listing) {
        cx.emit(Event::Listing(listing.clone()));
        match listing.tables.as_slice() {
            [only] if listing.page == 1 && self.is_free(cx) => {
                self.offer_seat(cx, Prompt::SitWithHost { host: only.host.clone() });
            }
            _ => self.prompt(cx),
        }
    }

    /// Tells the player of a new table, if they are free to sit down at it.
    pub fn offer_table(&mut self, cx: &mut Context, table: TableRow) {
        if self.is_free(cx) {
            let id = table.id;
            cx.emit(News::TableOpened { table });
            self.offer_seat(cx, Prompt::SitAtTable { id });
        }
    }

    pub fn open_table(&mut self, cx: &mut Context, table: &OwnTable) {
        cx.emit(Event::TableOpened(table.into()));
        self.screen = Screen::Table(table.into());
        self.invite(cx);
        self.offer_chat(cx);
        self.prompt(cx);
    }

    /// Goes from any open or finished table to the lobby, without a word.
    pub fn leave_table(&mut self, cx: &mut Context) {
        if matches!(self.screen, Screen::Table(_) | Screen::Finished(_)) {
            cx.connection.send(Request::Leave);
            self.screen = Screen::default();
            cx.social.left_table();
        }
    }

    /// Shows a host what to tell a friend.
    pub fn invite(&self, cx: &mut Context) {
        let table = self.screen.own_table();
        if let Some(invitation) = cx.settings.mode.host().and_then(|host| host.invitation(table)) {
            cx.emit(Event::Invitation(invitation));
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

    pub fn open_found(&mut self, cx: &mut Context, info: MatchInfo) {
        let arrival =
            if take(&mut self.wants_replay) { Arrival::Replaying } else { Arrival::Watching };
        self.open_match(cx, info, arrival);
    }

    pub fn open_started(&mut self, cx: &mut Context, info: MatchInfo) {
        if info.seat.is_some() {
            self.open_match(cx, info, Arrival::Starting);
        } else if self.screen.finished().is_some() {
            // It is the rematch of the match that the player watched.
            self.open_match(cx, info, Arrival::Watching);
        }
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

    pub(super) fn draw_curtain(&mut self, cx: &mut Context, info: &MatchInfo) {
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
