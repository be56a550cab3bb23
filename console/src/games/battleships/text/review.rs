//! A review: every shot, a plot of both sides' hits, and a summary.

use super::odds::{ASSUMPTION, percent};
use super::plot;
use crate::layout::{Block, Document, Line, Tone, counted, listed};
use crate::view::Names;
use crate::view::battleships::{Review, ReviewedShot};

const SHOTS_PER_ROW: usize = 4;

pub fn write(review: &Review, names: Names<'_>, doc: &mut Document) {
    let whose = names.leading_possessive(review.side);
    let heading = format!("{whose} shots: the odds of each / of the expert's pick. X is a hit.");
    doc.line(Line::toned(Tone::Strong, heading));
    list_shots(&review.shots, doc);

    let sides = [review.side, review.side.other()]
        .map(|side| (names.object(side), review.progress[side].as_slice()));
    let spoken = sides.map(|(name, hits)| plot::spoken(name, hits)).into();
    doc.push(Block::Art { drawn: plot::drawn(sides, review.hits_to_win), spoken });
    sum_up(review, doc);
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
        format!("{} {}/{}{mark}", shot.at, percent(shot.odds), percent(shot.best_odds))
    };
    doc.push(Block::Art { drawn, spoken: vec![listed(shots.iter().map(sentence)).into()] });
}

/// The costliest shots, then skill and luck.
fn sum_up(review: &Review, doc: &mut Document) {
    for (index, shot) in review.costliest.iter().enumerate() {
        let ReviewedShot { number, at, best, .. } = shot;
        let [odds, best_odds] = [shot.odds, shot.best_odds].map(percent);
        let label = if index == 0 { "Costliest" } else { "" };
        let text =
            format!("Shot {number}: {at} had {odds}, when the expert's {best} had {best_odds}.");
        doc.section(Tone::Bad, &format!("{label:10}"), text);
    }

    let Review { expected_hits, best_expected_hits, blind_expected_hits, luck, .. } = review;
    let [own, best, blind] = [expected_hits, best_expected_hits, blind_expected_hits]
        .map(|sum| percent(sum / review.shots.len() as f64));
    let skill = format!("Mean odds {own}; the expert's picks {best}; blind shots {blind}.");
    doc.section(Tone::Good, "Skill     ", skill);
    let hits = counted(review.hits, "hit");
    let luck = format!("{luck:+.1}: {hits}, where {expected_hits:.1} were due.");
    doc.section(Tone::Water, "Luck      ", luck);
    doc.line(Line::toned(Tone::Faint, ASSUMPTION));
}
