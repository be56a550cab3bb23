//! The podium of a finished tournament.

use super::shortened;
use crate::layout::{Block, Document, Line, Tone, listed};
use crate::view::Tournament;

const STEP_WIDTH: usize = 22;
/// From left to right: each step's place, and the row that its names stand in.
const STEPS: [(u16, usize); 3] = [(2, 1), (1, 0), (3, 2)];

pub fn write(tournament: &Tournament, doc: &mut Document) {
    if tournament.ranked(1).is_empty() {
        doc.blank_line();
        return doc.line("Nobody is champion.");
    }
    let names = |rank| listed(tournament.ranked(rank));
    let taken = || STEPS.into_iter().filter(|&(rank, _)| !tournament.ranked(rank).is_empty());
    let part = |row: usize, (rank, top): (u16, usize)| {
        let tone = if rank == 1 { Tone::Good } else { Tone::Plain };
        let part = match row.checked_sub(top) {
            None => Line::default(),
            Some(0) => shortened(tone, &names(rank), STEP_WIDTH),
            Some(1) => Line::toned(tone, format!("┌{:─^18}┐", format!(" {rank} "))),
            Some(_) => Line::toned(tone, format!("│{:18}│", "")),
        };
        Line::default().padded((STEP_WIDTH - part.width()) / 2).then(part).padded(STEP_WIDTH + 1)
    };
    let row = |row| taken().map(|step| part(row, step)).fold(Line::default(), Line::then);
    let runners_up = taken().filter(|&(rank, _)| rank > 1);
    let spoken = runners_up.map(|(rank, _)| Line::from(format!("Place {rank}: {}.", names(rank))));
    doc.blank_line();
    doc.push(Block::Art { drawn: (0..4).map(row).collect(), spoken: spoken.collect() });
    let verdict = match tournament.winner() {
        Some(_) if tournament.own == Some(0) => "You are the champion!".to_owned(),
        Some(champion) => format!("{champion} is the champion!"),
        None => format!("{} share the title.", names(1)),
    };
    doc.line(Line::toned(Tone::Good, verdict));
}
