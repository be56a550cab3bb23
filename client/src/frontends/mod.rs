//! Front ends only move lines in and out. What the lines mean is the console's business.

mod browser;
mod completion;
mod editor;
mod jobs;
mod lines;
mod local;
mod pipe;
mod raw_text;

use std::io;

use crate::console::{Console, Typed};
use crate::render::Block;
pub use browser::Browser;
pub use local::Local;
pub use raw_text::{RawText, TELNET_COMMAND};

pub trait Frontend {
    /// Waits for the next input. Cancelling the wait loses nothing.
    async fn read(&mut self) -> Typed;

    /// An error means that nobody is looking any more.
    async fn show(&mut self, blocks: Vec<Block>) -> io::Result<()>;

    /// Takes note of what can be typed now.
    fn offer(&mut self, _console: &Console) {}
}
