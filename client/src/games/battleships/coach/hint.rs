//! The odds as a heat map, with the best shot.

use serde_json::json;
use wardroom_protocol::Refusal;
use wardroom_protocol::battleships::{Cell, Chart, Mark};
use wardroom_server::coach::{Advice, advise};

use super::super::picture::Waters;
use super::percent;
use crate::render::{Block, Board, Line, Script, Square, Tone, listed};

const HEAT: [&str; 10] = [
    "open, heat 0",
    "open, heat 1",
    "open, heat 2",
    "open, heat 3",
    "open, heat 4",
    "open, heat 5",
    "open, heat 6",
    "open, heat 7",
    "open, heat 8",
    "open, heat 9",
];
const CELLS_SPOKEN: usize = 5;

/// The heat map for a turn of `shots` shots, beside the player's `own` board.
pub fn hint(chart: &Chart, shots: usize, own: Board) -> Script {
    let mut out = Script::default();
    match advise(chart, shots) {
        Some(advice) => {
            show(chart, &advice, advice.best(), Some(own), &mut out);
            let odds = |&cell: &Cell| format!("{cell} ({} to hit)", percent(advice.odds(cell)));
            out.say(Line::toned(
                Tone::Good,
                format!("Best: {}.", listed(advice.best().iter().map(odds))),
            ));
        }
        None => out.error(&Refusal::new("impossible", "No fleet can explain the answers so far.")),
    }
    out
}

/// Draws the odds with `best` picked out, and gives the `hint` event for the first of those.
pub fn show(
    chart: &Chart,
    advice: &Advice,
    best: &[Cell],
    beside: Option<Board>,
    out: &mut Script,
) {
    let mut open: Vec<Cell> = chart.marked(Mark::Open).collect();
    open.sort_by(|&a, &b| advice.odds(b).total_cmp(&advice.odds(a)));
    let hottest = open.first().map_or(0.0, |&cell| advice.odds(cell));
    let notes = vec![format!("9 is {} to hit; . is no chance", percent(hottest))];
    let title = "The odds".to_owned();
    let mut board =
        Waters { title, chart, fleet: None, picked: best.to_vec(), notes, taps: best.len() }
            .board();
    for (cell, square) in chart.sea().cells().zip(board.rows.iter_mut().flatten()) {
        if chart.mark(cell) == Mark::Open && advice.odds(cell) > 0.0 {
            let heat = ((advice.odds(cell) / hottest * 9.0).round() as u8).min(9);
            let tone = [Tone::Faint, Tone::Plain, Tone::Warning, Tone::Good][usize::from(heat / 3)];
            *square = Square {
                mark: char::from(b'0' + heat),
                tone,
                meaning: HEAT[usize::from(heat)],
                ..*square
            };
        }
    }
    let likeliest = open
        .iter()
        .take(CELLS_SPOKEN)
        .map(|&cell| format!("{cell} {}", percent(advice.odds(cell))));
    let spoken = vec![format!("The likeliest cells: {}.", listed(likeliest)).into()];
    out.show(Block::Boards {
        boards: beside.into_iter().chain([board]).collect(),
        recap: Vec::new(),
        spoken,
    });
    if let Some(&at) = best.first() {
        let volley: Vec<String> = best.iter().map(Cell::to_string).collect();
        out.event(json!({
            "event": "hint",
            "at": at.to_string(),
            "odds": advice.odds(at),
            "volley": volley,
        }));
    }
}
