//! A terminal's screen as text for a snapshot, and as an SVG picture.

use std::fmt::Write;

use vt100::{Cell, Color, Screen};

const WIDTH: u16 = 10;
const HEIGHT: u16 = 20;
/// The ink and the ground of a dark terminal, and of a light one.
pub const DARK: [&str; 2] = ["#dadada", "#121212"];
pub const LIGHT: [&str; 2] = ["#1c1c1c", "#ffffff"];

fn rows(screen: &Screen) -> impl Iterator<Item = impl Iterator<Item = &Cell>> {
    (0..)
        .take_while(|&y| screen.cell(y, 0).is_some())
        .map(move |y| (0..).map_while(move |x| screen.cell(y, x)))
}

/// A blank in reverse video is written as a block.
pub fn text(screen: &Screen) -> String {
    let glyph = |cell: &Cell| match cell.contents() {
        _ if cell.is_wide_continuation() => String::new(),
        "" | " " => if cell.inverse() { "█" } else { " " }.to_owned(),
        glyph => glyph.to_owned(),
    };
    rows(screen)
        .map(|row| row.map(glyph).collect::<String>().trim_end().to_owned() + "\n")
        .collect()
}

pub fn svg(screen: &Screen, [ink, ground]: [&str; 2]) -> String {
    let (mut shapes, mut words, mut size) = (String::new(), String::new(), (0, 0));
    for (row, y) in rows(screen).zip((0..).step_by(HEIGHT.into())) {
        let mut halves = [Vec::new(), Vec::new()];
        for (cell, x) in row.zip((0..).step_by(WIDTH.into())) {
            let (mut front, mut back) =
                (colour(cell.fgcolor(), ink), colour(cell.bgcolor(), ground));
            if cell.inverse() {
                std::mem::swap(&mut front, &mut back);
            }
            let glyph = cell.contents().trim();
            for (half, block) in halves.iter_mut().zip(["▀", "▄"]) {
                half.push(if glyph == block || glyph == "█" {
                    front.clone()
                } else {
                    back.clone()
                });
            }
            if !["", "▀", "▄", "█"].contains(&glyph) {
                let glyph = glyph.replace('&', "&amp;").replace('<', "&lt;");
                let class = if cell.bold() {
                    " class='b'"
                } else if cell.dim() {
                    " class='d'"
                } else {
                    ""
                };
                write!(words, "<text x='{x}' y='{}' fill='{front}'{class}>{glyph}</text>", y + 15)
                    .unwrap();
            }
            size = (x + WIDTH, y + HEIGHT);
        }
        for (half, y) in halves.iter().zip([y, y + HEIGHT / 2]) {
            let mut x = 0;
            for run in half.chunk_by(String::eq) {
                let (fill, width) = (&run[0], run.len() as u16 * WIDTH);
                if fill != ground {
                    write!(
                        shapes,
                        "<path d='M{x} {y}h{width}v{}H{x}z' fill='{fill}'/>",
                        HEIGHT / 2
                    )
                    .unwrap();
                }
                x += width;
            }
        }
    }
    let (width, height) = (size.0 + 20, size.1 + 20);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='-10 -10 {width} {height}' \
         font-family='DejaVu Sans Mono, Menlo, Consolas, monospace' font-size='16.6'>\
         <style>.b{{font-weight:bold}}.d{{opacity:.55}}</style>\
         <rect x='-10' y='-10' width='{width}' height='{height}' rx='8' fill='{ground}'/>\n\
         <g shape-rendering='crispEdges'>{shapes}</g>\n{words}</svg>\n"
    )
}

/// The screen uses only the colour cube and the greys, which are the same in every terminal.
fn colour(colour: Color, usual: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let rgb = match colour {
        Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Idx(index @ 16..) => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        _ => return usual.to_owned(),
    };
    format!("#{}", hex::encode(rgb))
}
