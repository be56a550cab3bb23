//! The odds as a heat map.

use wardroom_games::battleships::Cell;

use super::board::BoardText;
use crate::layout::{Block, Document, Grid, Line, Tone, listed};
use crate::view::battleships::Odds;

/// Said with every hint and review, because the expert in a match assumes otherwise.
pub const ASSUMPTION: &str = "The odds are for a fleet placed at random.";

const CELLS_SPOKEN: usize = 5;

pub fn percent(odds: f64) -> String {
    format!("{:.0}%", odds * 100.0)
}

/// The heat map beside the player's `own` board, and the expert's shots.
pub fn hint(odds: &Odds, own: Grid, doc: &mut Document) {
    heat_map(odds, Some(own), doc);
    let best = odds.best.iter().map(|&(cell, odds)| format!("{cell} ({} to hit)", percent(odds)));
    let line = Line::toned(Tone::Good, format!("Best: {}.", listed(best)));
    doc.line(line.and(Tone::Faint, format!(" {ASSUMPTION}")));
}

pub fn heat_map(odds: &Odds, beside: Option<Grid>, doc: &mut Document) {
    let hottest = odds.cells.first().map_or(0.0, |&(_, odds)| odds);
    let board = BoardText {
        title: "The odds".to_owned(),
        size: odds.size,
        board: &odds.board,
        picked: odds.best.iter().map(|&(cell, _)| cell).collect(),
        notes: vec![format!("9 is {} to hit; . is no chance", percent(hottest))],
    };
    let mut grid = board.grid();
    for (cell, heat) in odds.heats() {
        if let Some(square) = grid.square_mut(cell.column(), cell.row()) {
            square.mark = char::from(b'0' + heat);
            square.tone =
                [Tone::Faint, Tone::Plain, Tone::Warning, Tone::Good][usize::from(heat / 3)];
        }
    }
    let spoken = |&(cell, odds): &(Cell, f64)| format!("{cell} {}", percent(odds));
    let likeliest = listed(odds.cells.iter().take(CELLS_SPOKEN).map(spoken));
    doc.push(Block::Boards {
        boards: beside.into_iter().chain([grid]).collect(),
        recap: Vec::new(),
        spoken: vec![format!("The likeliest cells: {likeliest}.").into()],
    });
}
