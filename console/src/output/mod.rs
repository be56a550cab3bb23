//! Turns events into what a terminal, a pipe or a socket is sent. Pure.

mod json;
mod page;
mod projector;
pub mod text;

pub use page::PageStream;

use crate::layout::TextRenderer;
use crate::view::Event;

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
            Self::Text(renderer) => {
                crate::layout::bidi::isolated(renderer.render(&text::blocks(events)))
            }
            Self::Json => json::render(events),
        }
    }
}
