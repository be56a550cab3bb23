//! A knockout's bracket. Each winner is written level with the upper of the two who met.

use super::{result, shortened};
use crate::layout::{Block, Document, Line, Tone};
use crate::view::{Matchup, Tournament};

/// The last four rounds fill a small terminal.
const MOST_ROUNDS: u16 = 4;
const SCREEN_WIDTH: usize = 79;
const JOINT_WIDTH: usize = 4;

/// Where the bracket would be too large or is spoken, up to `most_rows` matchups are listed
/// instead.
pub fn write(tournament: &Tournament, most_rows: usize, doc: &mut Document) {
    let rounds = tournament.rounds.min(MOST_ROUNDS);
    let first_round = tournament.rounds - rounds + 1;
    let mut matchups: Vec<&Matchup> = tournament.matchups.iter().collect();
    let is_own = |matchup: &Matchup| tournament.own.is_some_and(|row| matchup.has(row));
    matchups.sort_by_key(|matchup| (!is_own(matchup), std::cmp::Reverse(matchup.round)));
    matchups.truncate(most_rows);
    matchups.sort_by_key(|matchup| (matchup.round, matchup.slot));
    let sentence = |matchup: &&Matchup| {
        let round = tournament.round_at(matchup.round).title();
        Line::from(format!("{round}: {}", result(tournament, matchup)))
    };
    let spoken: Vec<Line> = matchups.iter().map(sentence).collect();
    if tournament.round < first_round || most_rows > tournament.matchups.len() && first_round > 1 {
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
    let row = match (round, tournament.matchup_at(1, place / 2)) {
        (1, Some(matchup)) if place.is_multiple_of(2) => Some(matchup.first),
        (1, Some(Matchup { second: None, .. })) => return Line::toned(Tone::Faint, "bye"),
        (1, matchup) => matchup.and_then(|matchup| matchup.second),
        _ => tournament.matchup_at(round - 1, place).and_then(Matchup::winner),
    };
    let tone = if row == tournament.own { Tone::Strong } else { Tone::Plain };
    row.map_or(Line::toned(Tone::Faint, "?"), |row| shortened(tone, tournament.name(row), width))
}
