//! Follows a tournament: shows what the server says of it, and says when the player is ready.

use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use wardroom_protocol::{self as wire, Request, Stage};

use super::context::Context;
use super::screens::{Screen, Screens};
use super::tracker::Readiness;
use crate::view::{Event, News, Next, Occasion, Tournament};

/// How long a person has to take in a result, before their next match may start.
const REST: Duration = Duration::from_secs(6);

/// Shows the answer to `standings`.
pub fn show_standings(screens: &Screens, cx: &mut Context, sent: wire::Tournament) {
    let tournament = cx.tracker.look_at(sent, cx.connection.name());
    let occasion = Occasion::Asked { is_whole: cx.tracker.wants_all_rows };
    cx.emit(Event::Tournament { tournament, occasion });
    screens.prompt(cx);
}

/// A login brings news of a recent tournament. One that ended before that must be asked about.
pub fn after_login(cx: &mut Context) {
    if let Some(id) = cx.tracker.take_if_stale() {
        cx.connection.send(Request::Standings { id: Some(id) });
    }
}

/// Once a result has been taken in, leaves its table for the lobby, where the others wait and
/// chat, and lets the next match start.
pub fn get_ready(screens: &mut Screens, cx: &mut Context) {
    let screen = screens.screen();
    let is_occupied = (matches!(screen, Screen::Playing(_) | Screen::Recap(_))
        && !screen.can_wait())
        || screens.is_arriving()
        || !cx.connection.is_online()
        || cx.is_leaving();
    if is_occupied {
        if cx.tracker.deadline().is_some() {
            cx.tracker.set_readiness(Readiness::Untold);
        }
        return;
    }
    let played = screen.finished().filter(|it| it.has_played());
    let is_at_result = played.is_some_and(|it| it.last().header().fixture.is_some());
    let rest = if cx.settings.is_interactive() { REST } else { Duration::ZERO };
    if is_at_result && cx.tracker.deadline().is_none() {
        if cx.pacer.is_paused() {
            return;
        }
        cx.tracker.set_readiness(Readiness::Resting(cx.now + rest));
    }
    match cx.tracker.readiness() {
        Readiness::Resting(until) if is_at_result && cx.now < until => return,
        Readiness::Resting(_) => cx.tracker.set_readiness(Readiness::Untold),
        Readiness::Untold | Readiness::Told => {}
    }
    if is_at_result {
        // The rating must be heard first, since it belongs to this screen.
        if played.is_some_and(|it| it.awaits_rating()) && cx.connection.is_waiting() {
            return;
        }
        screens.leave_table(cx);
    }
    if cx.tracker.expects_match() && cx.tracker.readiness() == Readiness::Untold {
        cx.tracker.set_readiness(Readiness::Told);
        cx.connection.send(Request::Ready);
    }
}

pub fn show_change(screens: &mut Screens, cx: &mut Context, sent: wire::Tournament) {
    let viewer = cx.connection.name().unwrap_or_default().to_owned();
    let tournament = Arc::new(Tournament::new(sent, Some(&viewer)));
    let before = cx.tracker.role().cloned();
    let mut occasion = cx.tracker.update(&tournament, &viewer, cx.now);
    let role = cx.tracker.role().cloned();
    let is_new = before.as_ref().map(|it| it.id) != role.as_ref().map(|it| it.id);
    let has_moved_on = before.as_ref().map(|it| (discriminant(&it.next), it.can_begin))
        != role.as_ref().map(|it| (discriminant(&it.next), it.can_begin));

    let is_linked = cx.tracker.linked.take_if(|it| *it == tournament.info.id.to_string()).is_some();
    if is_linked && screens.screen().finished().is_some() {
        screens.leave_table(cx);
    }
    let playing = screens.screen().playing().map(|playing| playing.current().header().fixture);
    let is_in_match = screens.screen().is_in_match();
    if is_in_match && matches!(occasion, Occasion::Changed { .. }) || playing.is_some() && is_new {
        // More lines would push the boards off the screen.
        occasion = Occasion::QUIET;
    }
    let (id, stage, is_quiet) =
        (tournament.info.id, tournament.info.stage, occasion == Occasion::QUIET);
    let is_change = matches!(occasion, Occasion::Changed { .. });
    cx.emit(Event::Tournament { tournament, occasion });
    if is_new && cx.tracker.current_role().is_some() {
        screens.close_game_menu();
        let invitation = cx.settings.mode.host().and_then(|host| host.tournament_invitation(id));
        if let Some(invitation) = invitation.filter(|_| stage == Stage::Open) {
            cx.emit(Event::Invitation(invitation));
        }
    }
    match role.map(|role| role.next) {
        Some(Next::Start { opponent, .. })
            if has_moved_on && playing == Some(None) && !screens.screen().can_wait() =>
        {
            cx.emit(News::MatchDue { opponent });
        }
        _ if is_in_match && is_quiet => {}
        _ if has_moved_on || !is_change => screens.prompt(cx),
        _ => {}
    }
}
