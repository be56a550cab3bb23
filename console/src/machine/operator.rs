//! Acts on the notices that come of the operator's commands, whoever gave them.

use wardroom_protocol::{Notice, Request, Sanction};

use super::context::Context;
use super::screens::Screens;
use crate::view::{News, Report};

/// Gives the notice back if it is of another kind.
pub fn handle_notice(screens: &mut Screens, cx: &mut Context, notice: Notice) -> Option<Notice> {
    match (notice, cx.connection.oldest_open()) {
        (Notice::Status(status), _) => cx.emit(Report::Status(Box::new(status))),
        (Notice::LinkCode { code, seconds }, Some(Request::LinkFor { name })) => {
            cx.emit(Report::LinkCode { name: name.clone(), code, seconds });
        }
        (Notice::Sanctioned { sanction, name }, Some(Request::Sanction { .. })) => {
            cx.emit(Report::Sanctioned { sanction, name });
        }
        (Notice::Sanctioned { sanction: Sanction::Silence, .. }, _) => {
            cx.pacer.interject(News::Silenced);
        }
        (Notice::Sanctioned { sanction: Sanction::Kick | Sanction::Ban, .. }, _) => {
            cx.connection.expect_goodbye();
            if screens.screen().playing().is_some() {
                cx.emit(News::Removed);
            }
        }
        (Notice::Sanctioned { .. }, _) => cx.pacer.interject(News::Unsilenced),
        (Notice::Renamed { from, to }, _) => renamed(screens, cx, from, to),
        (Notice::Announcement { text }, _) => cx.pacer.interject(News::Announcement { text }),
        (Notice::Motd { text }, _) => cx.pacer.interject(News::Motd { text }),
        (other, _) => return Some(other),
    }
    None
}

/// Somebody who has not met the old name is not told it, since it may be a rude one.
pub fn renamed(screens: &mut Screens, cx: &mut Context, from: String, to: String) {
    let is_own = cx.connection.name() == Some(from.as_str());
    if is_own {
        cx.connection.renamed(to.clone());
        cx.remember_name(to.clone());
    }
    let is_on_screen = screens.screen_mut().rename(&from, &to);
    let is_in_challenge = cx.social.rename(&from, &to);
    if is_own || is_on_screen || is_in_challenge || cx.settings.is_operator {
        cx.pacer.interject(News::Renamed { from, to, is_own });
    }
}
