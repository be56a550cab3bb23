//! A review: the costliest shots, a summary, a plot of both sides' hits, and every shot.

use super::board::BoardText;
use super::odds::{ASSUMPTION, percent};
use super::plot;
use crate::layout::{Block, Document, Grid, Line, Tone, counted};
use crate::view::Names;
use crate::view::battleships::{Review, ReviewedShot};

const SHOTS_PER_ROW: usize = 4;

pub fn write(review: &Review, names: Names<'_>, doc: &mut Document) {
    let whose = names.leading_possessive(review.side);
    if !review.costliest.is_empty() {
        let boards = vec![marked_board(review, format!("{whose} costliest shots"))];
        doc.push(Block::Boards { boards, recap: Vec::new(), spoken: Vec::new() });
    }
    sum_up(review, &whose, doc);

    let sides = [review.side, review.side.other()]
        .map(|side| (names.object(side), review.progress[side].as_slice()));
    let spoken = sides.map(|(name, hits)| plot::spoken(name, hits)).into();
    doc.push(Block::Art { drawn: plot::drawn(sides, review.hits_to_win), spoken });
    let heading = format!("{whose} shots: the odds of each / of the expert's pick. X is a hit.");
    doc.line(Line::toned(Tone::Strong, heading));
    list_shots(&review.shots, doc);
}

/// The board, with the costliest shots numbered from 1.
fn marked_board(review: &Review, title: String) -> Grid {
    let picked = review.costliest.iter().map(|shot| shot.at).collect();
    let (size, board) = (review.size, &review.board);
    let mut grid = BoardText { title, size, board, picked, notes: Vec::new() }.grid();
    for (shot, mark) in review.costliest.iter().zip('1'..) {
        if let Some(square) = grid.square_mut(shot.at.column(), shot.at.row()) {
            (square.mark, square.tone) = (mark, Tone::Warning);
        }
    }
    grid
}

fn list_shots(shots: &[ReviewedShot], doc: &mut Document) {
    let add_entry = |line: Line, shot: &ReviewedShot| {
        let (mark, tone) = if shot.is_hit { ("X", Tone::Good) } else { (" ", Tone::Plain) };
        let odds = format!("{:.0}/{}", shot.odds * 100.0, percent(shot.best_odds));
        line.and(Tone::Faint, format!("{:>3} ", shot.number))
            .and(tone, format!("{:<3} {odds:>8} {mark} ", shot.at.to_string()))
    };
    let rows = shots.chunks(SHOTS_PER_ROW);
    let drawn = rows.map(|row| row.iter().fold(Line::default(), add_entry)).collect();
    let sentence = |shot: &ReviewedShot| {
        let mark = if shot.is_hit { " X" } else { "" };
        format!(
            "{}: {} {}/{}{mark}",
            shot.number,
            shot.at,
            percent(shot.odds),
            percent(shot.best_odds)
        )
    };
    doc.push(Block::Art { drawn, spoken: shots.iter().map(sentence).map(Line::from).collect() });
}

/// The costliest shots, then skill and luck.
fn sum_up(review: &Review, whose: &str, doc: &mut Document) {
    for (shot, place) in review.costliest.iter().zip(1..) {
        let ReviewedShot { number, at, best, .. } = shot;
        let [odds, best_odds] = [shot.odds, shot.best_odds].map(percent);
        let text = format!(
            "{whose} shot {number}: {at} had {odds}, when the expert's {best} had {best_odds}."
        );
        doc.push(Block::Labelled(Line::toned(Tone::Warning, format!("[{place}] ")), text.into()));
    }
    if review.costliest.is_empty() {
        doc.line(format!("{whose} shots gave up little against the expert's."));
    }

    let Review { expected_hits, best_expected_hits, blind_expected_hits, luck, .. } = review;
    let [own, best, blind] = [expected_hits, best_expected_hits, blind_expected_hits]
        .map(|sum| percent(sum / review.shots.len() as f64));
    let skill = format!("Mean odds {own}; the expert's picks {best}; blind shots {blind}.");
    doc.section(Tone::Good, "Skill", skill);
    let hits = counted(review.hits, "hit");
    let luck = format!("{luck:+.1}: {hits}, where {expected_hits:.1} were due.");
    doc.section(Tone::Water, "Luck", luck);
    doc.line(Line::toned(Tone::Faint, ASSUMPTION));
}
