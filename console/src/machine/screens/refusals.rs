//! What a refusal from the server means for the screen that the player is on.

use wardroom_protocol::{Code, Refusal, Request};

use super::router::Screens;
use super::screen::Screen;
use crate::machine::client_match::MatchNews;
use crate::machine::context::Context;
use crate::view::News;

impl Screens {
    /// Acts on the server's refusal of `request`.
    pub fn handle_refusal(&mut self, cx: &mut Context, request: Option<Request>, refusal: Refusal) {
        match (request, &mut self.screen) {
            // The player did not ask for these, and loses nothing that they can mend.
            (Some(Request::Seen { .. } | Request::SaveDraft { .. } | Request::Leave), _) => {}
            (Some(Request::Decline { .. } | Request::Ready), _) => {}
            (Some(Request::Recall { id, .. }), _) if refusal.is(Code::Undone) => {
                cx.emit(News::Undone { id });
            }
            (Some(Request::Recall { .. }), _) => {}
            (Some(Request::Fetch { id, .. }), _) if refusal.is(Code::Undone) => {
                self.hear(cx, id, MatchNews::Undone);
            }
            // If the table is gone, `Join` will say so.
            (Some(Request::Preview { .. }), _) => self.prompt(cx),
            // The match ended first, and its result says all that there is to say.
            (
                Some(
                    Request::Resign { .. }
                    | Request::Claim { .. }
                    | Request::Abort { .. }
                    | Request::Hurry { .. }
                    | Request::Answer { .. }
                    | Request::Reveal { .. }
                    | Request::WentBack { .. },
                ),
                _,
            ) if refusal.is(Code::NotInMatch) => {}
            (Some(Request::Join(table)), _) if table.is_exact && refusal.is(Code::NoSuchTable) => {
                let text =
                    "That is a question, so you have not sat down. Leave out the `?` to join.";
                self.refuse(cx, Code::NoSuchTable.refuse(text));
            }
            (Some(Request::Resume { .. }), Screen::Curtain(_)) => {
                cx.emit(refusal);
                self.enter_lobby(cx);
            }
            (Some(Request::Rematch { .. }), Screen::Finished(finished)) => {
                if let Err(refusal) = finished.rematch_refused(cx, refusal) {
                    self.refuse(cx, refusal);
                }
            }
            (Some(Request::Fetch { .. }), Screen::Recap(recap)) => {
                cx.connection.mark_seen(recap.current().id());
                cx.emit(refusal);
                self.screen = Screen::default();
            }
            (Some(Request::Fetch { id, .. }), screen)
                if screen.shown_match().is_some_and(|it| it.id() == id) =>
            {
                cx.emit(refusal);
                self.enter_lobby(cx);
            }
            _ => self.refuse(cx, refusal),
        }
    }
}

/// A transcript would keep both fleets in view.
pub fn needs_a_screen() -> Refusal {
    Code::NotNow.refuse("Two on one device need a browser, or a terminal's own screen: no pipe, --plain or --scroll.")
}
