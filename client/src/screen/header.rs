//! The top row: who, what, whose turn, and the clock.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::{Line, Span};
use wardroom_console::layout::{self, Tone, counted, time_span};
use wardroom_console::view::{
    MatchView, Names, Phase, Prompt, ResultKind, ScreenView, Setup, Side, Sides,
};

use super::scene::Scene;
use super::surface::{Surface, short};
use super::theme::{BAR, BLACK, FOAM, GOLD, GREEN, HULLS, RED, WHITE, paint, styled};

const SECOND: Duration = Duration::from_secs(1);
const BRAND: &str = " WARDROOM ";

pub fn draw(surface: &mut Surface, area: Rect, scene: &Scene) {
    surface.fill(area, BAR);
    let (mut status, mut ground) = status(scene);
    if let Some((clock, is_urgent)) = clock(surface, scene) {
        status = format!("{status}  {clock}");
        ground = if is_urgent { RED } else { ground };
    }
    let ink = if [BAR, RED].contains(&ground) { WHITE } else { BLACK };
    let status = styled(&plain(&format!(" {status} "))).style(paint(ink, ground).bold());
    let width = area.width.min(status.width() as u16);
    surface.text(Rect { x: area.right() - width, width, ..area }, status);

    let subject = countdown(surface, scene).unwrap_or_default() + &subject(scene);
    let room = usize::from(area.width - width).saturating_sub(BRAND.len() + 2);
    let mut line = Line::from(vec![Span::styled(BRAND, paint(GOLD, BAR).bold()), " ".into()]);
    line.extend(styled(&plain(&subject).truncated(room)).spans);
    surface.text(Rect { width: area.width - width, ..area }, line.style(paint(HULLS[0], BAR)));
}

/// The time that the player's tournament has left, in whole minutes.
fn countdown(surface: &mut Surface, scene: &Scene) -> Option<String> {
    let countdown = scene.view.as_ref()?.countdown?;
    if countdown.is_paused {
        return Some("PAUSED · ".to_owned());
    }
    let ends_at = scene.seen_at + SECOND * countdown.seconds_left?;
    let minutes = (ends_at.saturating_sub(surface.now).as_secs_f64() / 60.0).ceil() as u32;
    if minutes == 0 {
        return Some("Time is up · ".to_owned());
    }
    surface.redraw_at(ends_at.saturating_sub(SECOND * 60 * (minutes - 1)));
    Some(format!("{minutes} min left · "))
}

fn plain(text: &str) -> layout::Line {
    layout::Line::toned(Tone::Plain, text)
}

fn subject(scene: &Scene) -> String {
    let game =
        |setup: &Setup| [std::slice::from_ref(&setup.title), &setup.summary].concat().join(" · ");
    let Some(view) = &scene.view else {
        return if scene.advice.is_some() { "The adviser".to_owned() } else { String::new() };
    };
    match &view.screen {
        ScreenView::Lobby => {
            view.name.as_ref().map(|name| format!("{name} in the lobby")).unwrap_or_default()
        }
        ScreenView::Table(table) => format!("Table {} · {}", table.id, game(&table.setup)),
        ScreenView::Curtain { header } => game(&header.setup),
        ScreenView::Match(shown) => {
            let [near, far] = Side::BOTH.map(|side| short(&shown.header.names[side]));
            let round = shown.header.fixture.map(|it| match it.best_of {
                1 => format!("{} · ", it.round.title()),
                most => format!("{}, best of {most} · ", it.round.title()),
            });
            format!("{near} v {far} · {}{}", round.unwrap_or_default(), game(&shown.header.setup))
        }
    }
}

fn status(scene: &Scene) -> (String, Color) {
    let Some(view) = &scene.view else { return (String::new(), BAR) };
    match (&view.screen, &view.lobby) {
        _ if !view.is_online && view.name.is_some() => {
            (if scene.is_closed { "SERVER CLOSED" } else { "RECONNECTING" }.to_owned(), RED)
        }
        (ScreenView::Match(shown), _) => match_status(shown, scene),
        (ScreenView::Curtain { header }, _) => {
            (format!("{}'s turn", short(&header.names.near)), GOLD)
        }
        (ScreenView::Table(_), _) => ("Waiting for a friend".to_owned(), FOAM),
        (ScreenView::Lobby, Some(lobby)) => {
            (format!("{} here", counted(lobby.total_people as usize, "player")), BAR)
        }
        (ScreenView::Lobby, None) => (String::new(), BAR),
    }
}

fn match_status(shown: &MatchView, scene: &Scene) -> (String, Color) {
    let opponent = short(&shown.header.names.far);
    match (&shown.phase, scene.motion.battleships.countdown) {
        (Phase::Playing { .. } | Phase::Watching { .. }, Some((by, seconds))) => {
            (format!("{} in {seconds}", Names(&shown.header).does(by, "fire")), FOAM)
        }
        _ if scene.turn().is_some() => ("YOUR TURN".to_owned(), GOLD),
        (Phase::Playing { .. }, _) if shown.is_away.far => (format!("{opponent} is away"), RED),
        (Phase::Playing { .. }, _)
            if let Some(Prompt::WaitForMove { .. } | Prompt::HandOver { .. }) = scene.prompt =>
        {
            (format!("{opponent}'s turn"), FOAM)
        }
        (Phase::Playing { .. } | Phase::Loading, _) => (String::new(), BAR),
        (&Phase::Watching { is_awaited }, _) => {
            let name = |side| short(&shown.header.names[side]);
            let only = |sides: Sides<bool>| {
                Side::BOTH.into_iter().find(|&it| sides[it] && !sides[it.other()])
            };
            match (only(shown.is_away), only(is_awaited)) {
                (Some(side), _) => (format!("{} is away", name(side)), RED),
                (None, Some(side)) => (format!("{}'s turn", name(side)), FOAM),
                (None, None) => ("Watching".to_owned(), FOAM),
            }
        }
        (Phase::Replaying { shown, steps }, _) => {
            (format!("Move {} of {}", shown.saturating_sub(1), steps.saturating_sub(1)), FOAM)
        }
        (Phase::Finished { ending, .. }, _) => {
            let ground = match ending.outcome.result {
                ResultKind::Won => GREEN,
                ResultKind::Lost | ResultKind::BothLost => RED,
                ResultKind::Drawn | ResultKind::Void => FOAM,
            };
            (ending.outcome.headline.clone(), ground)
        }
    }
}

/// The viewer's own clock, or else the one that is running, and whether it is about to run out.
fn clock(surface: &mut Surface, scene: &Scene) -> Option<(String, bool)> {
    let left = scene
        .shown_match()
        .filter(|_| scene.view.as_ref().is_some_and(|it| it.is_online))?
        .millis_left;
    let ends_at = scene.seen_at + Duration::from_millis(left.near.or(left.far)?.into());
    let seconds = ends_at.saturating_sub(surface.now).as_secs_f64().ceil() as u32;
    if seconds > 0 {
        surface.redraw_at(ends_at.saturating_sub(SECOND * (seconds - 1)));
    }
    let text = if seconds < 6000 {
        format!("{}:{:02}", seconds / 60, seconds % 60)
    } else {
        time_span(seconds)
    };
    Some((text, left.near.is_some() && seconds <= 10))
}
