//! Josephus: a circle of seats, and the count that walks round it.

use std::f32::consts::TAU;
use std::time::Duration;

use ratatui::layout::{Margin, Position as Spot, Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;
use wardroom_console::layout::{self, Tone};
use wardroom_console::view::josephus::{Circle, Count, Event, Position};
use wardroom_console::view::{MatchHeader, Names, Side, Sides};

use super::{Aim, Drawn, TooSmall, require};
use crate::screen::surface::{Surface, Target, centred, row};
use crate::screen::theme::{
    BLACK, DEEP, FLAME, FOAM, GOLD, GREEN, RED, RIPPLE, SEA, WHITE, paint, styled,
};

/// Columns for a seat's number, in brackets.
const SEAT: u16 = 4;
/// So many seats have room to be drawn square.
const ROOMY: u8 = 13;
/// Dots in the line that joins the seats.
const TRACK: u8 = 72;

#[derive(Default)]
pub struct Motion {
    /// Set from when the picks are shown until the next round.
    picks: Option<Sides<u16>>,
    fallen: Vec<u16>,
    /// The seats that began to fall at this time, after those.
    falling: Vec<u16>,
    since: Option<Duration>,
    is_counted: bool,
}

impl Motion {
    pub fn hear(&mut self, event: &Event, shown: &mut Position, now: Duration) {
        self.fallen.append(&mut self.falling);
        match event {
            &Event::RoundOpened { circle, .. } => {
                (*self, shown.circle, shown.pick) = (Self::default(), Some(circle), None)
            }
            &Event::PicksShown { picks } => self.picks = Some(picks),
            Event::Fell { seats, .. } => (self.falling, self.since) = (seats.clone(), Some(now)),
            Event::Counted { count, won } => {
                (self.is_counted, shown.last_count, shown.won) = (true, Some(count.clone()), *won);
            }
            Event::Picked { .. } => {}
        }
    }

    /// The seats that have fallen by now, and the one that the count is at.
    fn count(&self, surface: &mut Surface, circle: Circle) -> (Vec<u16>, Option<u16>) {
        let length = circle.fall_time() * self.falling.len() as u32;
        let progress =
            surface.progress(self.since, length).unwrap_or(1.0) * self.falling.len() as f32;
        let (gone, to_come) = self.falling.split_at((progress as usize).min(self.falling.len()));
        let fallen = [&self.fallen[..], gone].concat();
        let Some(&next) = to_come.first() else { return (fallen, None) };
        let (from, seats) =
            (fallen.last().copied().unwrap_or(circle.start), u16::from(circle.seats));
        let standing =
            (1..=seats).cycle().skip(usize::from(from).saturating_sub(1)).take(seats.into());
        let mut path: Vec<u16> =
            standing.filter(|it| !fallen.contains(it)).take_while(|&it| it != next).collect();
        path.push(next);
        let at = path.get((progress.fract() * path.len() as f32) as usize).copied();
        (fallen, at)
    }
}

pub fn draw(
    surface: &mut Surface,
    stage: Rect,
    header: &MatchHeader,
    position: &Position,
    motion: &Motion,
    aim: Option<Aim<'_>>,
) -> Result<Drawn, TooSmall> {
    require(stage, 72, 15)?;
    surface.fill(stage, DEEP);
    let last = position.last_count.as_ref();
    let counted = last.filter(|_| motion.is_counted || position.circle.is_none());
    let Some(circle) = counted.map(|count| count.circle).or(position.circle) else {
        return Ok(Drawn::rows(stage.height));
    };
    let picks = counted.map(|count| count.picks).or(motion.picks);
    let (fallen, counter) =
        counted.map_or_else(|| motion.count(surface, circle), |it| (decisive_falls(it), None));
    let chosen = aim.and_then(|aim| aim.line.trim().parse().ok()).or(position.pick);
    let is_roomy = circle.seats <= ROOMY;
    let ring = ring(stage.inner(Margin::new(0, is_roomy.into())), circle.seats);
    for place in spread(&ring, TRACK) {
        surface.glyph(Spot::new(place.x + SEAT / 2, place.y), '·', Style::new().fg(SEA));
    }
    for (place, seat) in spread(&ring, circle.seats).into_iter().zip(1..) {
        let owner =
            picks.and_then(|picks| Side::BOTH.into_iter().find(|&side| picks[side] == seat));
        let has_fallen = fallen.contains(&seat);
        let ([open, close], look) = match owner {
            _ if counter == Some(seat) => (['[', ']'], paint(BLACK, WHITE)),
            Some(_) if has_fallen => (['×', '×'], paint(WHITE, RED)),
            Some(Side::Near) => (['(', ')'], paint(BLACK, GREEN)),
            Some(Side::Far) => (['<', '>'], paint(BLACK, FLAME)),
            None if chosen == Some(seat) => (['(', ')'], paint(BLACK, GREEN)),
            None if seat == circle.start && fallen.is_empty() => (['[', ']'], paint(BLACK, GOLD)),
            None => ([' ', ' '], paint(WHITE, SEA)),
        };
        if has_fallen && owner.is_none() {
            surface.text(place, Line::styled("  × ", Style::new().fg(RIPPLE)));
        } else {
            if let Some(ground) = look.bg.filter(|_| is_roomy) {
                surface.pixels(Rect::new(place.x, place.y * 2 - 1, SEAT, 4), ground);
            }
            surface.text(place, Line::styled(format!("{open}{seat:>2}{close}"), look.bold()));
        }
        surface.targets.push((place, Target::Seat(seat)));
    }
    draw_words(surface, stage, Names(header), position, circle, picks);
    Ok(Drawn::rows(stage.height))
}

/// The seats that fell until the first pick did, which decided the round.
fn decisive_falls(count: &Count) -> Vec<u16> {
    let is_pick = |seat: &u16| [count.picks.near, count.picks.far].contains(seat);
    count.order.split_inclusive(is_pick).next().unwrap_or_default().to_vec()
}

fn draw_words(
    surface: &mut Surface,
    stage: Rect,
    names: Names<'_>,
    position: &Position,
    circle: Circle,
    picks: Option<Sides<u16>>,
) {
    let name = |side| layout::Line::toned(Tone::Plain, names.subject(side)).truncated(12);
    let pair = |near: String, far: String| {
        name(Side::Near).and(Tone::Plain, format!(" {near}   {far} ")).then(name(Side::Far))
    };
    let words = |text: String| layout::Line::toned(Tone::Plain, text);
    let result = position.last_count.as_ref().map(|count| {
        let lead = if count.circle == circle { "" } else { "Last round: " };
        let stayed = count.winner.map_or("the same seat, a tie.".to_owned(), |side| {
            format!("{} stayed longer.", names.object(side))
        });
        words(format!("{lead}{stayed}"))
    });
    let lines = [
        (words(format!("Round {} of {}", circle.round, position.rounds)), GOLD),
        (pair(position.won.near.to_string(), position.won.far.to_string()), WHITE),
        (layout::Line::default(), WHITE),
        (words(format!("Start at [{}], and go clockwise.", circle.start)), FOAM),
        (words(format!("Pass over {}, and the next falls.", circle.skip)), FOAM),
        (
            picks.map_or(words("Pick the seat that stays longest.".to_owned()), |it| {
                pair(format!("({})", it.near), format!("<{}>", it.far))
            }),
            WHITE,
        ),
        (result.unwrap_or_default(), GOLD),
    ];
    let area = centred(stage, Size::new(38, lines.len() as u16));
    for ((line, ink), number) in lines.into_iter().zip(0..) {
        surface.text(
            row(area, number),
            styled(&line.truncated(area.width.into())).style(Style::new().fg(ink)).centered(),
        );
    }
}

/// The place that is a fraction of a turn clockwise from the top. The way round is measured in
/// seats' widths and in rows, so that no seat covers another.
fn ring(stage: Rect, seats: u8) -> impl Fn(f32) -> Rect {
    const STEPS: u16 = 2000;
    let up = f32::from(((stage.height - 1) / 2).min(11));
    let across = (24.0 + f32::from(seats) / 3.0)
        .max(up * 2.8)
        .min(f32::from(stage.width - SEAT) / 2.0 - 1.0);
    let point = move |step: u16| {
        let (sin, cos) = (TAU * f32::from(step) / f32::from(STEPS)).sin_cos();
        (across * sin, -up * cos)
    };
    let mut travelled = 0.0;
    let along: Vec<f32> = (0..STEPS)
        .map(|step| {
            let ((x, y), (next_x, next_y)) = (point(step), point(step + 1));
            travelled += ((next_x - x).abs() / f32::from(SEAT + 1)).max((next_y - y).abs());
            travelled
        })
        .collect();
    let centre = (
        f32::from(stage.x + (stage.width - SEAT) / 2),
        f32::from(stage.y + (stage.height - 1) / 2),
    );
    move |turn| {
        let (x, y) = point(along.partition_point(|&it| it < travelled * turn) as u16);
        Rect::new((centre.0 + x).round() as u16, (centre.1 + y).round() as u16, SEAT, 1)
    }
}

fn spread(ring: impl Fn(f32) -> Rect, count: u8) -> Vec<Rect> {
    (0..count).map(|index| ring(f32::from(index) / f32::from(count))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_seat_covers_another_in_any_circle_or_window() {
        for (width, height) in [(72, 15), (80, 16), (80, 17), (120, 30), (250, 60)] {
            let stage = Rect::new(0, 1, width, height);
            for seats in 7..=41 {
                let places = spread(ring(stage, seats), seats);
                for (index, place) in places.iter().enumerate() {
                    assert_eq!(place.intersection(stage), *place);
                    assert!(
                        !places[..index].iter().any(|it| it.intersects(*place)),
                        "{seats} in {stage}"
                    );
                }
            }
        }
    }
}
