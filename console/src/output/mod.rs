//! Turns events into what a terminal, a pipe or a socket is sent. Pure.

mod json;
mod page;
pub mod text;

use crate::layout::TextRenderer;
use crate::view::Event;
pub use page::PageStream;

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Text(TextRenderer),
    /// One object a line.
    Json,
}

impl Format {
    /// Whole lines, each with its newline.
    pub fn render(self, events: &[Event]) -> String {
        match self {
            Self::Text(renderer) => renderer.render(&text::blocks(events)),
            Self::Json => json::render(events),
        }
    }
}
