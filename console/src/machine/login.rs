//! What the console does when the server will not let its player in.

use wardroom_protocol::{Code, Login, Refusal, Remedy};

use super::context::Context;
use super::screens::{Dialog, Screens};
use crate::error::{NEW_KEY, in_full};
use crate::view::Event;

/// A person is asked again. A script that cannot do better is stopped, or its moves would be
/// taken for names and passwords.
pub fn handle_refusal(screens: &mut Screens, cx: &mut Context, login: &Login, refusal: Refusal) {
    let is_scripted = cx.settings.is_scripted;
    let is_about_password = login.password.is_some()
        && matches!(refusal.code, Code::WrongPassword | Code::TooManyTries);
    match refusal.code {
        Code::PasswordNeeded if cx.settings.withholds_password => cx.exit(Err(NEW_KEY.to_owned())),
        Code::PasswordNeeded if cx.connection.send_known_password() => {}
        _ if login.is_returning => give_up(cx, refusal),
        Code::PasswordNeeded => {
            // `--json` has no prompts.
            if !cx.settings.has_dialogs {
                cx.emit(refusal);
            }
            screens.ask(cx, Dialog::Password);
        }
        _ if is_about_password && is_scripted && cx.settings.password.is_some() => {
            give_up(cx, refusal)
        }
        _ if is_about_password => {
            cx.connection.password_refused();
            cx.emit(refusal);
            screens.ask(cx, Dialog::Password);
        }
        Code::Banned if is_scripted => give_up(cx, refusal),
        _ => {
            let remedy = refusal.remedy.clone();
            cx.connection.login_refused();
            cx.emit(refusal);
            match remedy {
                Some(Remedy::ResignFromHere { id, name }) => {
                    screens.ask(cx, Dialog::FleetElsewhere { id, name });
                }
                _ => screens.ask_name(cx, None),
            }
        }
    }
}

/// Ends the session as a failure, for this reason.
pub fn give_up(cx: &mut Context, refusal: Refusal) {
    let cause = in_full(&refusal);
    cx.emit(Event::Dismissed(refusal));
    cx.exit(Err(cause));
}
