//! Josephus in words and drawings.

use crate::layout::{Block, Document, Line, Tone, counted, ordinal, ring};
use crate::view::josephus::{Circle, Count, Event, Position};
use crate::view::{Names, Side, Sides};

pub fn question(circle: Circle) -> String {
    format!("Your seat, 1–{}:", circle.seats)
}

pub fn rules(position: &Position, doc: &mut Document) {
    doc.section(Tone::Good, "Josephus", "Seats stand in a circle, and a count goes round it.");
    let count = "From the starting seat, some are passed over and the next falls; \
        and so on round, leaving out the fallen.";
    doc.section(Tone::Warning, "Count", count);
    let rounds = counted(position.rounds as usize, "round");
    let goal = format!("Stay longer to take a round. The match has {rounds}.");
    doc.section(Tone::Bad, "To win", goal);
    doc.section(Tone::Command, "Play", "Both pick a seat in secret: type its number, like `4`.");
}

pub fn position(position: &Position, names: Names<'_>, doc: &mut Document) {
    if let Some(circle) = position.circle {
        draw_circle(circle, position.rounds, doc);
    }
    doc.line(score(&position.won, names));
}

pub fn event(event: &Event, names: Names<'_>, doc: &mut Document) {
    match event {
        Event::RoundOpened { circle, rounds } => draw_circle(*circle, *rounds, doc),
        Event::Picked { by } => doc.dim(&format!("{} has picked a seat.", names.subject(*by))),
        Event::PicksShown { picks } => {
            doc.section(Tone::Strong, "Seats", format!("{}.", names.tally(picks)));
        }
        Event::Fell { seats, picks, is_first } => {
            let label = if *is_first { "Falling" } else { "" };
            doc.section(Tone::Warning, label, falls(seats, picks, names));
        }
        Event::Counted { count, won } => {
            draw_count(count, names, doc);
            let result = count.winner.map_or(Line::from("The same seat: a tie."), |side| {
                Line::toned(names.tone_for(side), format!("{} longer.", names.does(side, "stay")))
            });
            let score = format!(" {}", score(won, names));
            doc.section(Tone::Strong, "Result", result.and(Tone::Plain, score));
        }
    }
}

pub fn ending(position: &Position, names: Names<'_>) -> String {
    score(&position.won, names)
}

fn draw_circle(Circle { round, seats, start, skip }: Circle, rounds: u32, doc: &mut Document) {
    doc.push(Block::Ring { seats: seats.into(), marked: start });
    let rule =
        format!("{seats} seats. Start at seat {start}; pass over {skip}, and the next falls.");
    doc.section(Tone::Strong, &format!("Round {round} of {rounds}: "), rule);
}

/// The circle as it stands when the first pick falls, which decides the round.
fn draw_count(Count { circle, picks, order, .. }: &Count, names: Names<'_>, doc: &mut Document) {
    let falls_after = |side| order.iter().take_while(|&&seat| seat != picks[side]).count();
    let fallen = &order[..falls_after(Side::Near).min(falls_after(Side::Far))];
    let pick = |side| {
        let (open, close) = if side == Side::Near { ('(', ')') } else { ('<', '>') };
        Line::toned(names.tone_for(side), format!("{open}{}{close}", picks[side]))
    };
    let label = |seat: u16| match Side::BOTH.into_iter().find(|&side| picks[side] == seat) {
        Some(side) => pick(side),
        None if fallen.contains(&seat) => Line::toned(Tone::Faint, "x"),
        None => Line::toned(Tone::Plain, seat.to_string()),
    };
    let fate = |side| format!("falls {}", ordinal(falls_after(side) + 1));
    let drawn = || {
        let mut lines = ring(&(1..=circle.seats.into()).map(label).collect::<Vec<_>>());
        let key = |side| pick(side).and(Tone::Plain, format!(" {}   ", fate(side)));
        let keys = key(Side::Near).then(key(Side::Far));
        lines.push(keys.and(Tone::Faint, "x fell before either"));
        lines
    };
    let spoken = Side::BOTH.map(|side| format!("{} seat {}", names.possessive(side), fate(side)));
    doc.art(drawn, vec![format!("In the count, {}.", spoken.join(", and ")).into()]);
}

/// `3  6 (you)  2  `
fn falls(seats: &[u16], picks: &Sides<u16>, names: Names<'_>) -> Line {
    let mut line = Line::default();
    for &seat in seats {
        line = match Side::BOTH.into_iter().find(|&side| picks[side] == seat) {
            None => line.and(Tone::Plain, format!("{seat}  ")),
            Some(side) => {
                let who = if picks.near == picks.far { "both" } else { names.object(side) };
                line.and(names.tone_for(side), format!("{seat} ({who})  "))
            }
        };
    }
    line
}

fn score(won: &Sides<u32>, names: Names<'_>) -> String {
    format!("Rounds won: {}.", names.tally(won))
}
