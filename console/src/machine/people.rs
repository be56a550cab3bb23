//! Acts on the notices that come from other people.

use wardroom_protocol::{self as wire, ChatLine, Recipient, Request};

use super::context::Context;
use super::screens::Screens;
use crate::view::{Chat, ChatTo, Event, News};

pub fn handle_chat(cx: &mut Context, from: String, to: Recipient, text: String) {
    match to {
        Recipient::Table => {
            cx.social.heard_at_table(ChatLine { from: from.clone(), text: text.clone() });
            show(cx, Chat { from, text, to: ChatTo::Table });
        }
        Recipient::Lobby => show(cx, Chat { from, text, to: ChatTo::Lobby }),
        Recipient::Person(name) if cx.connection.name() == Some(name.as_str()) => {
            show(cx, Chat { from, text, to: ChatTo::You })
        }
        Recipient::Person(name) => cx.pacer.interject(News::Told { name, text }),
    }
}

/// Shows whatever was said at the player's table that they have not heard.
pub fn catch_up_on_chat(cx: &mut Context, lines: Vec<ChatLine>) {
    let chat = |ChatLine { from, text }| Chat { from, text, to: ChatTo::Table };
    let lines: Vec<Chat> = cx.social.catch_up(lines).into_iter().map(chat).collect();
    if !lines.is_empty() {
        cx.emit_when_settled(Event::EarlierChat(lines));
    }
}

fn show(cx: &mut Context, chat: Chat) {
    if !cx.social.is_muted(&chat.from) {
        cx.pacer.interject(Event::Chat(chat));
    }
}

pub fn challenged(screens: &Screens, cx: &mut Context, challenge: wire::Challenge) {
    let is_own = cx.connection.name() == Some(challenge.from.as_str());
    if !is_own && cx.social.is_muted(&challenge.from) {
        return cx.connection.send(Request::Decline(challenge.id));
    }
    let challenge = cx.social.challenged(challenge, is_own).clone();
    cx.emit(Event::Challenge(challenge));
    if cx.settings.is_at_terminal {
        screens.prompt(cx);
    }
    if !is_own {
        cx.ring();
    }
}
