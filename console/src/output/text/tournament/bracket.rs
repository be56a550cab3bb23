//! A knockout's bracket. Each winner is written level with the upper of the two who met.

use super::{result, shortened};
use crate::layout::{Block, Document, Line, Tone};
use crate::view::{Tie, Tournament};

/// The last four rounds fill a small terminal.
const MOST_ROUNDS: u16 = 4;
const SCREEN_WIDTH: usize = 79;
const JOINT_WIDTH: usize = 4;

/// Where the bracket would be too large or is spoken, up to `most_rows` ties are listed instead.
pub fn write(tournament: &Tournament, most_rows: usize, doc: &mut Document) {
    let rounds = tournament.rounds.min(MOST_ROUNDS);
    let first_round = tournament.rounds - rounds + 1;
    let mut ties: Vec<&Tie> = tournament.ties.iter().collect();
    let is_own = |tie: &Tie| tournament.own.is_some_and(|row| tie.has(row));
    ties.sort_by_key(|tie| (!is_own(tie), std::cmp::Reverse(tie.round)));
    ties.truncate(most_rows);
    ties.sort_by_key(|tie| (tie.round, tie.slot));
    let sentence = |tie: &&Tie| {
        let round = tournament.round_at(tie.round).title();
        Line::from(format!("{round}: {}", result(tournament, tie)))
    };
    let spoken: Vec<Line> = ties.iter().map(sentence).collect();
    if tournament.round < first_round || most_rows > tournament.ties.len() && first_round > 1 {
        return spoken.into_iter().for_each(|line| doc.line(line));
    }

    let longest = tournament.standings.iter().map(|it| Line::from(&*it.name).width()).max();
    let room = (SCREEN_WIDTH + JOINT_WIDTH) / (usize::from(rounds) + 1) - JOINT_WIDTH;
    let width = longest.unwrap_or(0).clamp(3, room);
    let row = |row: u16| {
        let cells = (0..=rounds).map(|column| {
            let (span, is_last) = (1 << column, column == rounds);
            let place = row / span;
            let joint = match (row % span, place % 2) {
                _ if is_last => "",
                (0, 0) => "─┬ ",
                (0, _) => "─┘ ",
                (_, 0) => " │ ",
                _ => "",
            };
            let name = match row % span {
                0 => {
                    entrant_at(tournament, first_round + column, place, width).and(Tone::Plain, " ")
                }
                _ => Line::default(),
            };
            let rule = if row.is_multiple_of(span) && !is_last { "─" } else { " " };
            let rule = rule.repeat((width + 1).saturating_sub(name.width()));
            name.and(Tone::Faint, rule + joint).padded(if is_last {
                0
            } else {
                width + JOINT_WIDTH
            })
        });
        cells.fold(Line::default(), Line::then).cut(SCREEN_WIDTH)
    };
    doc.push(Block::Art { drawn: (0..1 << rounds).map(row).collect(), spoken });
}

/// Who has this place, counted from the top, at the start of `round`.
fn entrant_at(tournament: &Tournament, round: u16, place: u16, width: usize) -> Line {
    let row = match (round, tournament.tie_at(1, place / 2)) {
        (1, Some(tie)) if place.is_multiple_of(2) => Some(tie.first),
        (1, Some(Tie { second: None, .. })) => return Line::toned(Tone::Faint, "bye"),
        (1, tie) => tie.and_then(|tie| tie.second),
        _ => tournament.tie_at(round - 1, place).and_then(Tie::winner),
    };
    let tone = if row == tournament.own { Tone::Strong } else { Tone::Plain };
    row.map_or(Line::toned(Tone::Faint, "?"), |row| shortened(tone, tournament.name(row), width))
}
