//! Fits blocks to a screen, as lines of text.

use std::fmt::Write;

use anstyle::AnsiColor;

use super::document::Block;
use super::line::{Line, Tone};
use super::{banner, grid, ring};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Colour,
    Monochrome,
    /// Sentences in place of grids and art.
    Spoken,
}

#[derive(Clone, Copy, Debug)]
pub struct TextRenderer {
    pub style: Style,
    pub width: usize,
    /// Rows on the screen; 0 where there is no screen to measure.
    pub height: usize,
}

/// Rows to leave under a QR code, for the addresses and the prompt.
const UNDER_QR_CODE: usize = 5;

impl TextRenderer {
    /// For output whose screen cannot be measured, such as a pipe or a socket.
    pub const fn unmeasured(style: Style) -> Self {
        Self { style, width: 80, height: 0 }
    }

    /// The blocks as lines of text, each with its newline. The front end rings the bell itself.
    pub fn render(self, blocks: &[Block]) -> String {
        let mut text = String::new();
        for block in blocks {
            match block {
                Block::Text(line) | Block::Question(line) if line.surely_fits(self.wrap_at()) => {
                    self.write(line, &mut text);
                }
                _ => self.lines(block).iter().for_each(|line| self.write(line, &mut text)),
            }
        }
        text
    }

    /// A screen reader does better with whole sentences than with wrapped ones.
    fn wrap_at(self) -> usize {
        if self.style == Style::Spoken { usize::MAX } else { self.width }
    }

    /// One block, fitted to the width.
    pub fn lines(self, block: &Block) -> Vec<Line> {
        let is_spoken = self.style == Style::Spoken;
        let width = self.wrap_at();
        let wrap = |lines: &[Line]| -> Vec<Line> {
            lines.iter().flat_map(|line| line.wrapped(width)).collect()
        };
        let fits = |lines: &[Line]| !is_spoken && lines.iter().all(|line| line.width() <= width);
        match block {
            Block::Text(line) | Block::Question(line) => line.wrapped(width),
            Block::Key(..) if is_spoken => Vec::new(),
            Block::Labelled(label, text) | Block::Key(label, text) => {
                let indent = label.width();
                let mut lines = text.wrapped(width.saturating_sub(indent).max(10));
                let mut lead = label.clone();
                for line in &mut lines {
                    *line = std::mem::take(&mut lead).padded(indent).then(line.clone());
                }
                lines
            }
            Block::Banner { word, tone, aside } => {
                let big = banner::rows(word).map(|row| Line::toned(*tone, row));
                let beside = |(row, big): (usize, &Line)| {
                    big.clone()
                        .and(Tone::Plain, "  ")
                        .then(aside.get(row).cloned().unwrap_or_default())
                };
                let with_aside: Vec<Line> = big.iter().enumerate().map(beside).collect();
                let choices = [with_aside, big.into()];
                choices
                    .into_iter()
                    .find(|lines| fits(lines))
                    .unwrap_or(vec![Line::toned(*tone, word)])
            }
            Block::Art { drawn, .. } if fits(drawn) => drawn.clone(),
            Block::Art { spoken, .. } => wrap(spoken),
            &Block::Ring { seats, marked } => {
                Some(ring::numbered(seats, marked)).filter(|drawn| fits(drawn)).unwrap_or_default()
            }
            Block::Boards { spoken, .. } if is_spoken => wrap(spoken),
            Block::Boards { boards, recap, .. } => {
                grid::lay_out(boards, width).into_iter().chain(wrap(recap)).collect()
            }
            // Without colour it would be inverted on a light background, and would not scan.
            Block::QrCode(_) if self.style != Style::Colour => Vec::new(),
            Block::QrCode(rows) if fits(rows) && rows.len() + UNDER_QR_CODE <= self.height => {
                rows.clone()
            }
            Block::QrCode(_) | Block::Bell => Vec::new(),
        }
    }

    fn write(self, line: &Line, text: &mut String) {
        for span in line.spans() {
            if self.style == Style::Colour {
                let style = ansi(span.tone);
                let _ = write!(text, "{style}{}{style:#}", span.text);
            } else {
                text.push_str(span.text);
            }
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
}

fn ansi(tone: Tone) -> anstyle::Style {
    match tone {
        Tone::Plain => anstyle::Style::new(),
        Tone::Strong => anstyle::Style::new().bold(),
        Tone::Faint => anstyle::Style::new().dimmed(),
        Tone::Good => AnsiColor::Green.on_default().bold(),
        Tone::Bad => AnsiColor::Red.on_default().bold(),
        Tone::Warning => AnsiColor::Yellow.on_default(),
        Tone::Command => AnsiColor::Cyan.on_default(),
        Tone::Water => AnsiColor::BrightBlue.on_default(),
        Tone::Inverse => AnsiColor::BrightWhite.on(AnsiColor::Black),
        Tone::Chat => AnsiColor::Magenta.on_default(),
    }
}
