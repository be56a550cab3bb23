//! Styled lines, grids and drawings, and how they are fitted to a terminal. It knows no game.

pub mod bidi;

mod banner;
mod document;
mod grid;
mod line;
mod renderer;
mod ring;
mod words;

pub use banner::big_letters;
pub use document::{Block, Document};
pub use grid::{Grid, Square};
pub use line::{Line, Tone};
pub use renderer::{Style, TextRenderer};
pub use ring::lay_out as ring;
pub use words::{counted, listed, ordinal, time_span};
