//! Ends the session by the player's own choice.

use wardroom_protocol::Request;

use super::Screens;
use super::dialog::Dialog;
use super::screen::Screen;
use crate::machine::context::Context;
use crate::view::Event;
use crate::{Chore, limits};

impl Screens {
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
}
