//! The pieces that text is made of, before a width is known.

use super::grid::Grid;
use super::line::{Line, Tone};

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
