//! Hits against shots, for both sides.

use wardroom_protocol::battleships::{Answer, Chart};

use crate::render::{Line, Tone};

const ROWS: usize = 7;
const MOST_COLUMNS: usize = 48;

fn hits_after(chart: &Chart, shots: usize) -> Option<usize> {
    Some(chart.shots().get(..shots)?.iter().filter(|shot| shot.answer != Answer::Miss).count())
}

/// The first side is drawn as `o` and the second as `x`.
pub fn progress(sides: [(&str, &Chart); 2]) -> Vec<Line> {
    let [(near_name, near), (far_name, far)] = sides;
    let goal = near.sea().rules().hits_to_win();
    let longest = near.shots().len().max(far.shots().len()).max(1);
    let columns = longest.min(MOST_COLUMNS);
    let row_of = |chart: &Chart, column: usize| {
        // A side that fired fewer shots ends in the column that holds its last one.
        let (from, to) = ((column - 1) * longest / columns + 1, column * longest / columns);
        let hits = (from..=to).rev().find_map(|shots| hits_after(chart, shots))?;
        Some((hits * (ROWS - 1) + goal / 2) / goal)
    };
    let draw_row = |row: usize| {
        let label = if row == 0 || row == ROWS - 1 {
            (row * goal / (ROWS - 1)).to_string()
        } else {
            String::new()
        };
        (1..=columns).fold(
            Line::toned(Tone::Faint, format!("{label:>3} |")),
            |line, column| match [near, far].map(|chart| row_of(chart, column) == Some(row)) {
                [true, true] => line.and(Tone::Plain, "*"),
                [true, false] => line.and(Tone::Good, "o"),
                [false, true] => line.and(Tone::Bad, "x"),
                [false, false] => line.and(Tone::Plain, " "),
            },
        )
    };
    let key = Line::toned(Tone::Strong, "Hits by shot   ")
        .and(Tone::Good, format!("o {near_name}   "))
        .and(Tone::Bad, format!("x {far_name}   "))
        .and(Tone::Plain, "* both");
    let axis = Line::toned(Tone::Faint, format!("    +{} {longest}", "-".repeat(columns)));
    [key].into_iter().chain((0..ROWS).rev().map(draw_row)).chain([axis]).collect()
}

/// The same story in a sentence.
pub fn progress_spoken(name: &str, chart: &Chart) -> Line {
    let all = chart.shots().len();
    let stages = (10..all).step_by(10).chain([all]);
    let stages =
        stages.filter_map(|shots| Some(format!("{} after {shots}", hits_after(chart, shots)?)));
    Line::toned(Tone::Plain, format!("Hits by shot for {name}: {}.", crate::render::listed(stages)))
}
