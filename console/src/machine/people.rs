//! Acts on the notices that come from other people, and on the answers that list them.

use wardroom_protocol::{self as wire, ChallengeEnd, ChatLine, Notice, Request};

use super::context::Context;
use crate::view::{Chat, ChatTo, Event, News, People, Remark};

/// Gives the notice back if it is for a screen.
pub fn handle_notice(cx: &mut Context, notice: Notice) -> Option<Notice> {
    match notice {
        Notice::Chat { from, text, at_table: true } => {
            cx.social.heard_at_table(ChatLine { from: from.clone(), text: text.clone() });
            show(cx, Chat { from, text, to: ChatTo::Table });
        }
        Notice::Chat { from, text, .. } => show(cx, Chat { from, text, to: ChatTo::Lobby }),
        Notice::Told { from, to, text } if cx.connection.name() == Some(to.as_str()) => {
            show(cx, Chat { from, text, to: ChatTo::You });
        }
        Notice::Told { to, text, .. } => cx.pacer.interject(News::Told { name: to, text }),
        Notice::EarlierChat { lines } => {
            let chat = |ChatLine { from, text }| Chat { from, text, to: ChatTo::Table };
            let lines: Vec<Chat> = cx.social.catch_up(lines).into_iter().map(chat).collect();
            if !lines.is_empty() {
                cx.emit_when_settled(Event::EarlierChat(lines));
            }
        }
        Notice::People { page, pages, people } => {
            cx.emit(Event::People(People { page, pages, people }));
            if cx.connection.name().is_some() {
                cx.emit(Remark::WhatToDoWithPeople);
            }
        }
        Notice::Challenged(challenge) => challenged(cx, challenge),
        Notice::ChallengeOff { id, reason } => {
            let reason = reason.parse().unwrap_or(ChallengeEnd::Unavailable);
            if let Some(news) = cx.social.end_challenge(Some(id), reason) {
                cx.emit(news);
            }
        }
        other => return Some(other),
    }
    None
}

fn show(cx: &mut Context, chat: Chat) {
    if !cx.social.is_muted(&chat.from) {
        cx.pacer.interject(Event::Chat(chat));
    }
}

fn challenged(cx: &mut Context, challenge: wire::Challenge) {
    let is_own = cx.connection.name() == Some(challenge.from.as_str());
    if !is_own && cx.social.is_muted(&challenge.from) {
        return cx.connection.send(Request::Decline { id: challenge.id });
    }
    let challenge = cx.social.challenged(challenge, is_own).clone();
    cx.emit(Event::Challenge(challenge));
    if !is_own {
        cx.ring();
    }
}
