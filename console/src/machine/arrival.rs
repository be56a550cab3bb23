//! Decides which screen the player sees after logging in, given the place that the server has
//! kept for them and what they came to do.

use std::mem::replace;

use wardroom_games::catalog::Versus;
use wardroom_protocol::text::Name;
use wardroom_protocol::{
    MatchId, MatchInfo, MatchRef, MatchUid, Request, Seat, Spec, Welcome, Whereabouts,
};

use super::context::Context;
use super::screens::{Dialog, Screen, Screens};
use super::settings::{Intent, RunsOn};
use super::{ledger, naming, operator};
use crate::Chore;
use crate::view::{Arrival, News};

/// More than anybody leaves running on one server, and fewer than may wait for their answers.
const MOST_RECALLED: usize = 16;

/// Follows this run's first login.
pub fn begin(screens: &mut Screens, cx: &mut Context, welcome: Welcome) {
    prune_ledgers(cx, &welcome);
    if let Some(id) = welcome.closed_table {
        cx.emit(News::TableLapsed { id });
    }
    let is_running = |&(_, uid): &_| welcome.running.iter().any(|info| info.uid == uid);
    recall(cx, cx.settings.last_match.filter(|it| !is_running(it)));
    go_to(screens, cx, welcome.place, welcome.owed.or(welcome.missed));
}

/// Asks after matches that were running at the last visit, in case the server has forgotten them.
pub fn recall(cx: &mut Context, matches: impl IntoIterator<Item = (MatchId, MatchUid)>) {
    for (id, uid) in matches.into_iter().take(MOST_RECALLED) {
        cx.connection.send(Request::Recall { id, uid });
    }
}

/// Follows a login after a lost connection.
pub fn resume(screens: &mut Screens, cx: &mut Context, welcome: Welcome) {
    let Welcome { place, running, missed, owed, closed_table, .. } = welcome;
    if let Some(id) = closed_table {
        cx.emit(News::TableLapsed { id });
    }
    if let Whereabouts::Playing(info) | Whereabouts::Finished(info) = &place {
        follow_renames(screens, cx, info);
    }
    // After a restore from a backup, a match can run again, or its number be another's.
    let shown = screens.screen().shown_match().map(|shown| (shown.id(), shown.info().uid));
    let is_shown = |info: &MatchInfo| shown == Some((info.id, info.uid));
    let own_table = screens.screen().own_table().map(|table| table.id);
    // The player has moved on, though the server does not know it yet.
    let has_left = cx.connection.will_resend(&Request::Leave);
    let has_seat = match &place {
        Whereabouts::Playing(info) => !(has_left && info.can_wait),
        Whereabouts::Table(own) => !has_left && own_table != Some(own.table.id),
        _ => false,
    };
    let unseen = missed.clone().filter(|info| {
        !is_shown(info) && !cx.connection.will_resend(&Request::Seen { id: info.id })
    });
    // Another device has left this match waiting meanwhile.
    let left_waiting =
        running.iter().find(|it| is_shown(it) && it.can_wait && place.id() != Some(it.id));
    let is_elsewhere = match &place {
        Whereabouts::Lobby => false,
        Whereabouts::Table(_) => has_seat,
        Whereabouts::Playing(_) if !has_seat => false,
        Whereabouts::Playing(info) => screens.screen().playing().is_none_or(|playing| {
            let known = playing.current().info();
            (known.uid, known.seat, &known.spec) != (info.uid, info.seat, &info.spec)
        }),
        Whereabouts::Finished(info) => !is_shown(info),
        Whereabouts::Watching(id) => shown.is_none_or(|(shown, _)| shown != *id),
    };

    match (screens.screen(), place) {
        (Screen::Recap(_), place) => go_to(screens, cx, place, owed.or(missed)),
        (_, place) if owed.as_ref().is_some_and(|it| !is_shown(it)) => {
            go_to(screens, cx, place, owed)
        }
        (_, place) if screens.is_arriving() => go_to(screens, cx, place, unseen),
        (_, Whereabouts::Playing(info)) if is_elsewhere => {
            if is_shown(&info) {
                cx.emit(News::WentBack { to_move: None });
            } else if screens.screen().playing().is_some() {
                recall(cx, shown);
            }
            let was_asked_for =
                cx.connection.withdraw(&Request::Resume { id: info.id, seat: None });
            screens.open_match(
                cx,
                info,
                if was_asked_for { Arrival::Resuming } else { Arrival::Late },
            );
        }
        (Screen::Playing(_), _) if let Some(&MatchInfo { id, .. }) = left_waiting => {
            cx.connection.send(Request::Resume { id, seat: None })
        }
        (Screen::Playing(_), _) => screens.catch_up(cx, true),
        _ if has_left => {}
        (_, place) if is_elsewhere || unseen.is_some() => go_to(screens, cx, place, unseen),
        (_, place) => screens.catch_up(cx, place != Whereabouts::Lobby),
    }
    cx.connection.resend_interrupted(has_seat);
}

/// Goes on from the result that was shown on arrival, to the player's `place`.
pub fn after_recap(screens: &mut Screens, cx: &mut Context, place: Whereabouts) {
    let can_rematch = screens.screen().finished().is_some_and(|finished| !finished.is_free());
    match (&place, &cx.settings.intent) {
        (Whereabouts::Lobby, Intent::Lobby) => screens.show_lobby(cx),
        (Whereabouts::Finished(_), Intent::Lobby | Intent::Join(_)) => {
            stay(screens, cx, &place);
        }
        (Whereabouts::Finished(_), _) if can_rematch && is_wanted(cx, &place) => {
            stay(screens, cx, &place);
        }
        _ => take_place(screens, cx, place),
    }
}

/// The operator may have renamed the opponent while the connection was down.
fn follow_renames(screens: &mut Screens, cx: &mut Context, info: &MatchInfo) {
    let Some(shown) = screens.screen().shown_match().filter(|shown| shown.info().uid == info.uid)
    else {
        return;
    };
    for (from, to) in shown.info().names.0.clone().into_iter().zip(info.names.0.clone()) {
        if from != to && cx.connection.name() != Some(from.as_str()) {
            operator::renamed(screens, cx, from, to);
        }
    }
}

fn go_to(screens: &mut Screens, cx: &mut Context, place: Whereabouts, missed: Option<MatchInfo>) {
    screens.forget_next_place();
    match (missed, &place) {
        // Play has ended in a sealed match, which will have its result once the player reveals.
        (Some(info), Whereabouts::Playing(own)) if own.id == info.id => {
            screens.open_recap(cx, info.clone(), true, Whereabouts::Finished(info));
        }
        (Some(info), _) => screens.open_recap(cx, info, true, place),
        (None, Whereabouts::Finished(info)) if is_wanted(cx, &place) => {
            screens.open_recap(cx, info.clone(), false, place);
        }
        (None, _) => take_place(screens, cx, place),
    }
}

fn take_place(screens: &mut Screens, cx: &mut Context, place: Whereabouts) {
    match &place {
        Whereabouts::Playing(info) => return go_on_playing(screens, cx, info.clone()),
        Whereabouts::Table(own) if is_wanted(cx, &place) => screens.open_table(cx, own),
        Whereabouts::Watching(id) if is_wanted(cx, &place) => {
            cx.connection.send(Request::Find(MatchRef::Number(*id)));
        }
        Whereabouts::Lobby => return screens.follow_intent(cx),
        _ => {
            cx.connection.send(Request::Leave);
            return screens.follow_intent(cx);
        }
    }
    join_any_other_table(cx, &place);
}

fn stay(screens: &Screens, cx: &mut Context, place: &Whereabouts) {
    screens.prompt(cx);
    join_any_other_table(cx, place);
}

/// A link to the table that the player is already at is only a reload.
fn join_any_other_table(cx: &mut Context, place: &Whereabouts) {
    let Intent::Join(table) = replace(&mut cx.settings.intent, Intent::Lobby) else { return };
    let is_same = match place {
        Whereabouts::Table(own) => {
            table == own.table.id.to_string() || own.code.as_ref() == Some(&table)
        }
        Whereabouts::Finished(info) => table == info.id.to_string(),
        _ => false,
    };
    if !is_same {
        cx.connection.send(Request::Join(naming::read_table(&table)));
        cx.tracker.linked = Some(table);
    }
}

fn go_on_playing(screens: &mut Screens, cx: &mut Context, info: MatchInfo) {
    let settings = &cx.settings;
    let has_named_game = matches!(settings.intent, Intent::Begin { is_named: true, .. });
    let link = match &settings.intent {
        Intent::Join(table) => Some(table.clone()).filter(|it| *it != info.id.to_string()),
        _ => None,
    };
    let is_shared_as = |spec: &Spec, partner: &Name| {
        info.is_shared && info.spec == *spec && info.names[Seat::Second] == partner.to_string()
    };
    let wants_another = (has_named_game && settings.is_interactive())
        || link.is_some()
        || matches!(&settings.intent, Intent::Share { spec, partner } if !is_shared_as(spec, partner));
    if settings.mode.is_solo() && settings.is_scripted && has_named_game {
        screens.replace_match(cx, info.id);
    } else if wants_another && info.can_wait {
        cx.last_left = Some(info.id);
        screens.step_out(cx);
    } else if settings.mode.is_solo() && settings.is_interactive() {
        screens.ask(cx, Dialog::Resume(info));
    } else {
        cx.settings.intent = Intent::Lobby;
        screens.open_match(cx, info, Arrival::Resuming);
        if let Some(table) = link {
            cx.kept_link = Some(table.clone());
            cx.emit(News::LinkKept { table });
        }
        // On a screen it would hide the match.
        if !cx.settings.draws_view {
            screens.invite(cx);
        }
    }
}

/// Whether going back to `place` fits what the player came to do.
fn is_wanted(cx: &Context, place: &Whereabouts) -> bool {
    let would_host = |kept: &Spec| match &cx.settings.intent {
        Intent::Choose(versus) => *versus == Versus::Person,
        Intent::Begin { spec, versus, is_named } => {
            *versus == Versus::Person && (!is_named || spec == kept)
        }
        _ => false,
    };
    match (place, &cx.settings.intent) {
        (_, Intent::Lobby | Intent::Join(_)) => true,
        (Whereabouts::Table(own), _) => would_host(&own.table.spec),
        // A script that runs `host` waits for a table, and would not answer "Play again?".
        (Whereabouts::Finished(info), _) => {
            cx.settings.is_interactive() && info.computer.is_none() && would_host(&info.spec)
        }
        _ => false,
    }
}

/// Deletes the ledgers of this player's matches that ended while they were away.
fn prune_ledgers(cx: &mut Context, welcome: &Welcome) {
    let (RunsOn::OwnDevice { ledger_prefix: prefix }, Some(player)) =
        (&cx.settings.runs_on, cx.connection.name())
    else {
        return;
    };
    let needed = welcome.running.iter().chain(&welcome.missed).chain(&welcome.owed);
    let keep = needed.filter_map(|info| ledger::name(&cx.settings, info)).collect();
    cx.chore(Chore::PruneLedgers { prefix: prefix.clone(), player: player.to_owned(), keep });
}
