//! What the console does when the server will not let its player in.

use wardroom_protocol::text::Name;
use wardroom_protocol::{Code, Refusal, Request};

use super::context::Context;
use super::screens::{Dialog, Screens};
use super::settings::Login;
use crate::view::Event;

pub fn is_part_of_login(request: &Request) -> bool {
    use Request::{Login, LoginByCode, Password, Reclaim, ResignAs};
    matches!(
        request,
        Login { .. } | LoginByCode { .. } | Reclaim { .. } | Password(_) | ResignAs { .. }
    )
}

/// A person is asked again. A script that cannot do better is stopped, or its moves would be
/// taken for names and passwords.
pub fn handle_refusal(screens: &mut Screens, cx: &mut Context, request: Request, refusal: Refusal) {
    let is_scripted = cx.settings.is_scripted;
    match request {
        _ if refusal.is(Code::PasswordNeeded) && cx.connection.send_known_password() => {}
        Request::Login { returning: true, .. } => give_up(cx, refusal),
        _ if refusal.is(Code::PasswordNeeded) => {
            // `--json` has no prompts.
            if !cx.settings.has_dialogs {
                cx.emit(refusal);
            }
            screens.ask(cx, Dialog::Password);
        }
        // The notice before this refusal has opened the dialog.
        _ if refusal.is(Code::FleetElsewhere) => {
            cx.connection.login_refused();
            screens.refuse(cx, refusal);
        }
        Request::Password(_) if cx.connection.name().is_some() => give_up(cx, refusal),
        Request::Password(_) if is_scripted && cx.settings.password.is_some() => {
            give_up(cx, refusal);
        }
        Request::Password(_) => {
            cx.connection.password_refused();
            cx.emit(refusal);
            screens.ask(cx, Dialog::Password);
        }
        _ if is_scripted && refusal.is(Code::Banned) => give_up(cx, refusal),
        _ => {
            cx.connection.login_refused();
            cx.emit(refusal);
            screens.ask(cx, Dialog::NAME);
        }
    }
}

/// Logs in, now that no match on another device is in the way.
pub fn after_resigning(cx: &mut Context, name: &str) {
    if let Ok(name) = Name::new(name) {
        cx.connection.log_in(Login::Name(name));
    }
}

/// Ends the session as a failure, for this reason.
pub fn give_up(cx: &mut Context, refusal: Refusal) {
    let cause = refusal.text.clone();
    cx.emit(Event::Dismissed(refusal));
    cx.exit(Err(cause));
}
