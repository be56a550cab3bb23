//! The pieces that text is made of, before a width is known.

use super::line::{Line, Tone};
use crate::layout::Grid;

/// Columns for the label of a [`Document::section`].
const LABEL_WIDTH: usize = 9;

#[derive(Debug, Default)]
pub struct Document {
    blocks: Vec<Block>,
    /// Whether only its words will be used, so that drawing anything would be wasted work.
    is_spoken: bool,
}

impl Document {
    pub fn spoken() -> Self {
        Self { is_spoken: true, ..Self::default() }
    }

    pub fn is_spoken(&self) -> bool {
        self.is_spoken
    }

    pub fn push(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub fn line(&mut self, line: impl Into<Line>) {
        self.push(Block::Text(line.into()));
    }

    pub fn blank_line(&mut self) {
        self.line(Line::default());
    }

    /// An aside that can be skimmed past.
    pub fn dim(&mut self, text: &str) {
        self.line(Line::prose(Tone::Faint, text));
    }

    pub fn question(&mut self, text: &str) {
        self.push(Block::Question(Line::prose(Tone::Strong, text)));
    }

    pub fn section(&mut self, tone: Tone, label: &str, text: impl Into<Line>) {
        self.push(Block::Labelled(Line::toned(tone, label).padded(LABEL_WIDTH), text.into()));
    }

    /// A section that says what the marks in drawings mean.
    pub fn key(&mut self, label: &str, marks: Line) {
        self.push(Block::Key(Line::toned(Tone::Warning, label).padded(LABEL_WIDTH), marks));
    }

    /// Indented labels on the left, and text that wraps beside them.
    pub fn columns(&mut self, tone: Tone, rows: Vec<(String, String)>) {
        let labels = rows.iter().map(|(label, _)| Line::toned(tone, format!("  {label}")));
        let width = labels.clone().map(|label| label.width()).max().unwrap_or(0) + 2;
        for (label, (_, text)) in labels.zip(&rows) {
            self.push(Block::Labelled(label.padded(width), text.as_str().into()));
        }
    }

    /// A drawing, or the `spoken` lines where it cannot be seen or does not fit.
    pub fn art(&mut self, draw: impl FnOnce() -> Vec<Line>, spoken: Vec<Line>) {
        let drawn = if self.is_spoken { spoken.clone() } else { draw() };
        self.push(Block::Art { drawn, spoken });
    }

    /// The name in big letters, with its ship.
    pub fn logo(&mut self) {
        if self.is_spoken {
            return;
        }
        let aside = vec![
            Line::toned(Tone::Faint, "          |>  _"),
            Line::toned(Tone::Faint, "   ==[_]_/|__| |__[_]=="),
            Line::toned(Tone::Water, "~~")
                .and(Tone::Faint, r"\___o___o___o_______/")
                .and(Tone::Water, "~~~"),
        ];
        self.push(Block::Banner { word: "Wardroom".to_owned(), tone: Tone::Water, aside });
    }

    pub fn into_blocks(self) -> Vec<Block> {
        self.blocks
    }
}

/// One piece of text.
#[derive(Clone, Debug)]
pub enum Block {
    Text(Line),
    /// What the player is being asked.
    Question(Line),
    /// A label, with text that wraps beside it.
    Labelled(Line, Line),
    /// Labelled like that, it says what the marks in drawings mean, so it is never spoken.
    Key(Line, Line),
    /// A word in big letters, with a few short lines beside it where there is room.
    Banner {
        word: String,
        tone: Tone,
        aside: Vec<Line>,
    },
    /// A drawing, and the sentences that a screen reader gets in its place.
    Art {
        drawn: Vec<Line>,
        spoken: Vec<Line>,
    },
    /// Seats in a circle, numbered from 1.
    Ring {
        seats: u16,
        marked: u16,
    },
    /// Shown only in colour, on a screen with room for all of it.
    QrCode(Vec<Line>),
    /// Grids side by side. `recap` repeats lines that the grids may have pushed off the screen.
    Boards {
        boards: Vec<Grid>,
        recap: Vec<Line>,
        spoken: Vec<Line>,
    },
    Bell,
}
