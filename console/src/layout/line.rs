//! Styled text.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};
use wardroom_protocol::text::printable;

/// The kind of a piece of text, from which each output picks a colour. Colour is never the only
/// signal: the words or marks say the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    Faint,
    Good,
    Bad,
    Warning,
    /// Something to type.
    Command,
    Water,
    Chat,
    /// White on black, whatever the terminal's own colours.
    Inverse,
}

pub struct Span<'a> {
    pub tone: Tone,
    pub text: &'a str,
}

/// One line. Whatever goes in loses its control characters, so no player or server can steer
/// a terminal through it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// One string for all the spans, since a row of a board has a span for nearly every character.
    text: String,
    /// The tone of each span, and where in `text` it lies.
    tones: Vec<(Tone, Range<usize>)>,
}

impl Line {
    pub fn toned(tone: Tone, text: impl AsRef<str>) -> Self {
        Self::default().and(tone, text)
    }

    /// Text in which anything between backticks is something to type.
    pub fn prose(tone: Tone, text: &str) -> Self {
        let pieces = text.matches('`').count() + 1;
        text.split('`').enumerate().fold(Self::default(), |line, (index, piece)| match index % 2 {
            0 => line.and(tone, piece),
            _ if index + 1 == pieces => line.and(tone, format!("`{piece}")),
            _ => line.and(Tone::Command, format!("`{piece}`")),
        })
    }

    pub fn and(mut self, tone: Tone, text: impl AsRef<str>) -> Self {
        match text.as_ref() {
            plain if plain.bytes().all(|byte| matches!(byte, b' '..=b'~')) => {
                self.push(tone, plain)
            }
            text => self.push(tone, &printable(text)),
        }
        self
    }

    pub fn then(mut self, other: Self) -> Self {
        self.text.reserve(other.text.len());
        self.tones.reserve(other.tones.len());
        other.spans().for_each(|span| self.push(span.tone, span.text));
        self
    }

    pub fn padded(self, width: usize) -> Self {
        let missing = width.saturating_sub(self.width());
        self.and(Tone::Plain, " ".repeat(missing))
    }

    /// As many whole characters as fit in `width` columns.
    pub fn cut(&self, width: usize) -> Self {
        let mut used = 0;
        let characters =
            self.spans().flat_map(|span| span.text.graphemes(true).map(move |it| (span.tone, it)));
        let fitting = characters.take_while(|(_, character)| {
            used += character.width();
            used <= width
        });
        fitting.fold(Self::default(), |line, (tone, character)| line.and(tone, character))
    }

    /// As much as fits in `width` columns, ending in an ellipsis if anything is left out.
    pub fn truncated(self, width: usize) -> Self {
        if self.width() <= width {
            self
        } else {
            self.cut(width.saturating_sub(1)).and(Tone::Faint, "…")
        }
    }

    pub fn spans(&self) -> impl Iterator<Item = Span<'_>> {
        self.tones.iter().map(|(tone, bytes)| Span { tone: *tone, text: &self.text[bytes.clone()] })
    }

    pub fn width(&self) -> usize {
        self.spans().map(|span| span.text.width()).sum()
    }

    /// A quick test that the line needs no wrapping: no character is wider than it has bytes.
    pub fn surely_fits(&self, width: usize) -> bool {
        self.text.len() <= width
    }

    /// This line broken at spaces, and within a word only if that is too long by itself.
    pub fn wrapped(&self, width: usize) -> Vec<Self> {
        if self.surely_fits(width) {
            return vec![self.clone()];
        }
        let letters: Vec<(Tone, char)> =
            self.spans().flat_map(|span| span.text.chars().map(move |c| (span.tone, c))).collect();
        let mut lines = Vec::new();
        let mut rest = letters.as_slice();
        while !rest.is_empty() || lines.is_empty() {
            let mut used = 0;
            let overflow = rest.iter().position(|(_, c)| {
                used += c.width().unwrap_or(0);
                used > width
            });
            let space = overflow.and_then(|at| rest[..=at].iter().rposition(|&(_, c)| c == ' '));
            let end = space.or(overflow.map(|at| at.max(1))).unwrap_or(rest.len());
            let mut line = Self::default();
            rest[..end].iter().for_each(|&(tone, c)| line.push(tone, c.encode_utf8(&mut [0; 4])));
            lines.push(line);
            rest = &rest[end + usize::from(space.is_some())..];
        }
        lines
    }

    fn push(&mut self, tone: Tone, text: &str) {
        let start = self.text.len();
        self.text.push_str(text);
        match self.tones.last_mut() {
            _ if text.is_empty() => {}
            Some((last, bytes)) if *last == tone => bytes.end = self.text.len(),
            _ => self.tones.push((tone, start..self.text.len())),
        }
    }
}

impl From<&str> for Line {
    fn from(text: &str) -> Self {
        Self::prose(Tone::Plain, text)
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}
