//! Numbered seats set round a circle.

use super::line::{Line, Tone};

/// Columns for one label of up to four characters.
const PITCH: usize = 4;
/// Rows between the top and the bottom. Two circles of this height fit one screen.
const MOST_SIDE_ROWS: usize = 5;

/// Seats numbered from 1, with one of them in brackets.
pub fn numbered(seats: u16, marked: u16) -> Vec<Line> {
    let label = |seat: u16| match seat == marked {
        true => Line::toned(Tone::Warning, format!("[{seat}]")),
        false => Line::toned(Tone::Plain, seat.to_string()),
    };
    lay_out(&(1..=seats).map(label).collect::<Vec<_>>())
}

/// The labels clockwise from the top left: a row at the top and the bottom, and bowed sides.
pub fn lay_out(labels: &[Line]) -> Vec<Line> {
    let side = labels.len().div_ceil(4).min(MOST_SIDE_ROWS).min(labels.len() / 2);
    let top = (labels.len() - 2 * side).div_ceil(2);
    let (top_row, rest) = labels.split_at(top);
    let (right, rest) = rest.split_at(side);
    let (bottom_row, left) = rest.split_at(rest.len() - side);

    let bulge = (side + 2).min(MOST_SIDE_ROWS);
    let width = top * PITCH + 2 * (bulge + PITCH / 2);
    let put = |line: Line, column: usize, label: &Line| {
        line.padded(column + PITCH.saturating_sub(label.width()) / 2).then(label.clone())
    };
    let across = |row: Vec<&Line>| {
        let first = (width - row.len() * PITCH) / 2;
        row.into_iter()
            .zip(0..)
            .fold(Line::default(), |line, (label, n)| put(line, first + n * PITCH, label))
    };
    let sides = right.iter().zip(left.iter().rev()).zip(1..).map(|((right, left), row)| {
        let height = 2.0 * f64::from(row) / (side + 1) as f64 - 1.0;
        let inset = (bulge as f64 * (1.0 - (1.0 - height * height).sqrt())).round() as usize;
        put(put(Line::default(), inset, left), width - PITCH - inset, right)
    });
    let mut lines = vec![across(top_row.iter().collect())];
    lines.extend(sides);
    lines.push(across(bottom_row.iter().rev().collect()));
    lines
}
