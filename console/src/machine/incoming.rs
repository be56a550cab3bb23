//! Hands each notice and each reply from the server to the part of the console that wants it.

use std::sync::Arc;

use wardroom_protocol::{Notice, Refusal, Reply, Request, Welcome};

use super::client_match::MatchNews;
use super::context::Context;
use super::ports::Effect;
use super::screens::Screens;
use super::{arrival, company, login, operator, people, tournaments};
use crate::view::{Event, News, RatingChange, Records, Remark, Report};

pub fn handle_notice(screens: &mut Screens, cx: &mut Context, notice: Notice) {
    match notice {
        Notice::Pong => {}
        Notice::Probe => cx.connection.say_here(),
        Notice::Closing => cx.connection.expect_closing(),
        Notice::Reply(reply) => {
            if let Some(request) = cx.connection.close_request() {
                handle_reply(screens, cx, request, reply);
            }
        }
        Notice::Refused(refusal) => handle_refusal(screens, cx, refusal),
        Notice::Goodbye(refusal) => login::give_up(cx, refusal),
        Notice::Welcome(welcome) => handle_welcome(screens, cx, *welcome),
        Notice::ResumeCode { code } => cx.emit(News::ResumeCode { code }),

        Notice::Seated(table) => screens.open_table(cx, &table),
        Notice::Started(info) => screens.open_started(cx, *info),
        Notice::Settled { info, ruling } => screens.show_settled(cx, &info, ruling),
        Notice::Ended { info, ruling } => super::several::handle_ending(cx, &info, ruling),
        Notice::Games(games) => super::several::handle_games(cx, games),
        Notice::Step { id, .. }
        | Notice::MoveRefused { id, .. }
        | Notice::Seats { id, .. }
        | Notice::Awaiting { id, .. }
        | Notice::Studied { id, .. }
        | Notice::Postgame { id, .. } => {
            screens.hear(cx, id, MatchNews::Notice(notice));
        }
        Notice::Over(ref over) => screens.hear(cx, over.id, MatchNews::Notice(notice)),

        Notice::Chat { from, to, text } => people::handle_chat(cx, from, to, text),
        Notice::Challenged(challenge) => people::challenged(screens, cx, challenge),
        Notice::ChallengeOff { id, reason } => {
            if let Some(news) = cx.social.end_challenge(Some(id), reason) {
                cx.emit(news);
            }
        }
        Notice::TableOpened(table) if cx.social.is_muted(&table.host) => {}
        Notice::TableOpened(table) => screens.offer_table(cx, table.into()),
        Notice::TournamentOpened(info)
            if screens.screen().is_in_match() || cx.social.is_muted(&info.organiser) => {}
        Notice::TournamentOpened(info) => {
            cx.emit(News::TournamentOpened { tournament: info.into() })
        }
        Notice::Lobby(lobby) => company::handle_lobby(screens, cx, (*lobby).into()),
        Notice::Tournament(sent) => tournaments::show_change(screens, cx, *sent),
        Notice::Standings(sent) => drop(cx.tracker.look_at(*sent, cx.connection.name())),

        Notice::Announcement { text } => cx.pacer.interject(News::Announcement { text }),
        Notice::Sanctioned(sanction) => operator::sanctioned(screens, cx, sanction),
        Notice::Renamed { from, to } => operator::renamed(screens, cx, from, to),
    }
}

fn handle_reply(screens: &mut Screens, cx: &mut Context, request: Request, reply: Reply) {
    match (request, reply) {
        (Request::Login(sent), _) => {
            operator::tell_of_new_name(cx, sent);
            tournaments::after_login(cx);
        }
        // The standings would push the boards off the screen.
        (Request::Enter { .. }, _) if screens.screen().playing().is_some() => {
            cx.emit(Remark::Entered)
        }
        (Request::Motd { text }, _) => cx.emit(Report::Motd { text }),
        (_, Reply::Members(members)) => cx.emit(Report::Members(members)),
        (_, Reply::PageLink(link)) => cx.emit(Report::Page { link }),
        (Request::Fetch { id, .. }, Reply::Page { more }) => {
            screens.hear(cx, id, MatchNews::PageEnd { more })
        }
        (Request::WentBack { id }, _) => screens.hear(cx, id, MatchNews::ObjectionHeard),
        (Request::Seen { id }, Reply::Rating { before, after, tally }) => {
            screens.hear(cx, id, MatchNews::Rating(RatingChange { before, after, tally }))
        }
        (Request::Link { name: Some(name) }, Reply::LinkCode { code, seconds, link }) => {
            cx.emit(Report::LinkCode { name, code, seconds, link })
        }
        (Request::Sanction { sanction, .. }, Reply::Sanctioned { name }) => {
            cx.emit(Report::Sanctioned { sanction, name })
        }
        (Request::Export(_), _) if let Some(job) = cx.exports.allowed() => {
            cx.effect(Effect::Export(job))
        }
        (_, Reply::LinkCode { code, seconds, link }) => {
            cx.emit(Event::LinkCode { code, seconds, link });
            if screens.screen().playing().is_some_and(|playing| playing.keeps_fleet()) {
                cx.emit(Remark::MatchStaysHere);
            }
        }
        (_, Reply::Names(names)) => {
            match cx.social.errand.take().map(|it| it.into_request(names)) {
                Some(Ok(request)) => cx.connection.send(request),
                Some(Err(refusal)) => screens.refuse(cx, refusal),
                None => {}
            }
        }
        (_, Reply::Preview(preview)) => screens.show_preview(cx, *preview),
        (Request::Resume { seat, .. }, Reply::Match(info)) => {
            screens.resume(cx, *info, seat.is_some())
        }
        (_, Reply::Games(games)) => {
            cx.emit(Event::Games(games.into_iter().map(Into::into).collect()))
        }
        (_, Reply::Kept { name }) => cx.emit(News::LineKept { name }),
        (_, Reply::Match(info)) => screens.open_found(cx, *info),
        (_, Reply::Listing(listing)) => screens.show_listing(cx, (*listing).into()),
        (_, Reply::People(people)) => {
            cx.emit(Event::People(people));
            if cx.connection.name().is_some() {
                cx.emit(Remark::WhatToDoWithPeople);
            }
        }
        (_, Reply::History(history)) => show_records(cx, Records::History(history.into())),
        (_, Reply::Ranking(ranking)) => show_records(cx, Records::Ranking(ranking.into())),
        (_, Reply::Stats(stats)) => show_records(cx, Records::Stats(stats.into())),
        (_, Reply::Standings(sent)) => tournaments::show_standings(screens, cx, *sent),
        (_, Reply::Status(status)) => cx.emit(Report::Status(status)),
        (
            _,
            Reply::Done
            | Reply::Overview(_)
            | Reply::Page { .. }
            | Reply::Rating { .. }
            | Reply::Sanctioned { .. },
        ) => {}
    }
}

fn handle_refusal(screens: &mut Screens, cx: &mut Context, refusal: Refusal) {
    match cx.connection.close_request() {
        Some(Request::Login(sent)) => login::handle_refusal(screens, cx, &sent, refusal),
        request => {
            if let Some(Request::Export(_)) = request {
                cx.exports.not_allowed();
            }
            screens.handle_refusal(cx, request, refusal);
        }
    }
}

fn handle_welcome(screens: &mut Screens, cx: &mut Context, mut welcome: Welcome) {
    screens.close_password_dialog();
    let (name, chat) = (welcome.name.clone(), std::mem::take(&mut welcome.chat));
    let known = cx.connection.name().map(str::to_owned);
    if let Some(from) = known.clone().filter(|known| *known != name) {
        operator::renamed(screens, cx, from, name.clone());
    }
    cx.connection.set_name(name.clone());
    // The server sends the list again, unless it is empty. It never has the match that they are at.
    let is_left =
        |id| welcome.running.iter().any(|it| it.id == id) && welcome.place.id() != Some(id);
    cx.games.retain(|game| is_left(game.id));
    cx.has_chat = welcome.has_chat && !cx.settings.mode.is_solo();
    (cx.settings.is_operator, cx.link) = (welcome.is_operator, welcome.link.take());
    for name in cx.social.muted() {
        cx.connection.send(Request::Mute { name, is_on: true });
    }
    if cx.settings.follows_lobby() {
        cx.connection.send(Request::FollowLobby);
    }
    if std::mem::replace(&mut cx.social.is_silenced, welcome.is_silenced) != welcome.is_silenced {
        cx.emit_when_settled(
            if welcome.is_silenced { News::Silenced } else { News::Unsilenced }.into(),
        );
    }
    if known.is_some() {
        cx.pacer.interject(News::Reconnected);
        arrival::resume(screens, cx, welcome);
    } else {
        cx.emit(Event::Welcome { name: name.clone() });
        cx.remember_name(name);
        if let Some(text) = welcome.motd.take() {
            cx.emit(News::Motd { text });
        }
        arrival::begin(screens, cx, welcome);
    }
    people::catch_up_on_chat(cx, chat);
}

fn show_records(cx: &mut Context, records: Records) {
    cx.emit(Event::Records(records.clone()));
    cx.records = Some(Arc::new(records));
}
