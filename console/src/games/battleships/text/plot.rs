//! Hits against shots, for both sides.

use crate::layout::{Line, Tone, listed};

const ROWS: usize = 7;
const MOST_COLUMNS: usize = 48;

/// `progress` holds a side's hits so far, after each of its shots.
fn hits_after(progress: &[usize], shots: usize) -> Option<usize> {
    shots.checked_sub(1).map_or(Some(0), |index| progress.get(index).copied())
}

/// Plots each named side's progress towards `goal` hits: the first as `o`, the second as `x`.
pub fn drawn(sides: [(&str, &[usize]); 2], goal: usize) -> Vec<Line> {
    let [(near_name, near), (far_name, far)] = sides;
    let longest = near.len().max(far.len()).max(1);
    let columns = longest.min(MOST_COLUMNS);
    let row_of = |progress: &[usize], column: usize| {
        // A side that fired fewer shots ends in the column that holds its last one.
        let (from, to) = ((column - 1) * longest / columns + 1, column * longest / columns);
        let hits = (from..=to).rev().find_map(|shots| hits_after(progress, shots))?;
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
            |line, column| match [near, far].map(|side| row_of(side, column) == Some(row)) {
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

/// One side of the plot, as a sentence.
pub fn spoken(name: &str, progress: &[usize]) -> Line {
    let all = progress.len();
    let stages = (10..all).step_by(10).chain([all]);
    let stages =
        stages.filter_map(|shots| Some(format!("{} after {shots}", hits_after(progress, shots)?)));
    Line::toned(Tone::Plain, format!("Hits by shot for {name}: {}.", listed(stages)))
}
