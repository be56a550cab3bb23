//! Acts on the notices that come of the operator's commands.

use wardroom_protocol::Sanction;

use super::context::Context;
use super::screens::Screens;
use crate::view::News;

/// Tells the player what the operator has done to them.
pub fn sanctioned(screens: &Screens, cx: &mut Context, sanction: Sanction) {
    cx.social.is_silenced = sanction == Sanction::Silence;
    match sanction {
        Sanction::Silence => cx.pacer.interject(News::Silenced),
        Sanction::Unsilence | Sanction::Unban => cx.pacer.interject(News::Unsilenced),
        Sanction::Kick | Sanction::Ban | Sanction::Forget => {
            cx.connection.expect_goodbye();
            if screens.screen().playing().is_some() {
                cx.emit(News::Removed);
            }
        }
    }
}

/// Tells a player who has just arrived that they were renamed while they were away.
pub fn tell_of_new_name(cx: &mut Context, sent: wardroom_protocol::Login) {
    use wardroom_protocol::text::fold;
    if let wardroom_protocol::Credential::Name(from) = sent.credential
        && let Some(to) =
            cx.connection.name().filter(|to| !sent.is_returning && fold(to) != fold(&from))
    {
        cx.emit_when_settled(News::Renamed { to: to.to_owned(), from, is_own: true }.into());
    }
}

/// Somebody who has not met the old name is not told it, since it may be a rude one.
pub fn renamed(screens: &mut Screens, cx: &mut Context, from: String, to: String) {
    let is_own = cx.connection.name() == Some(from.as_str());
    if is_own {
        cx.connection.set_name(to.clone());
        cx.remember_name(to.clone());
    }
    let is_on_screen = screens.screen_mut().rename(&from, &to);
    let is_in_challenge = cx.social.rename(&from, &to);
    if is_own || is_on_screen || is_in_challenge || cx.settings.is_operator {
        cx.pacer.interject(News::Renamed { from, to, is_own });
    }
}
