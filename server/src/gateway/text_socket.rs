//! The front end for netcat and telnet: lines of text over a bare TCP connection.

use std::collections::VecDeque;
use std::io;
use std::mem::take;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt, Interest};
use tokio::net::TcpStream;
use tokio::time::timeout;
use wardroom_console::layout::{Style, TextRenderer};
use wardroom_console::output::Format;
use wardroom_console::session::Frontend;
use wardroom_console::view::Event;
use wardroom_console::{Console, Typed};

use crate::gateway::telnet::TelnetFilter;
use crate::limits;

const READ_BYTES: usize = 512;
/// Time for a caller that has closed its whole connection to reject what is written to it.
const HANG_UP_TIME: Duration = Duration::from_millis(250);

pub struct TextSocket {
    stream: TcpStream,
    style: Style,
    filter: TelnetFilter,
    /// No more than one read's worth.
    typed: VecDeque<Typed>,
    /// Telnet's answers to that read, which have yet to be written.
    replies: Vec<u8>,
    is_coaching: bool,
}

impl TextSocket {
    /// `opening` is what was read before it was known who was calling.
    pub fn new(stream: TcpStream, opening: &[u8]) -> Self {
        let (mut filter, mut replies) = (TelnetFilter::default(), Vec::new());
        let typed = filter.push(opening, &mut replies).into();
        Self { stream, style: Style::Monochrome, filter, typed, replies, is_coaching: false }
    }

    pub async fn write(&mut self, text: &str) -> io::Result<()> {
        let bytes = [&take(&mut self.replies), text.replace('\n', "\r\n").as_bytes()].concat();
        timeout(limits::DEAD_AFTER, self.stream.write_all(&bytes)).await?
    }

    async fn next_typed(&mut self) -> io::Result<Typed> {
        loop {
            // Not `write_all`, which would lose its place if the read were cancelled.
            while !self.replies.is_empty() {
                let written = self.stream.write(&self.replies).await?;
                self.replies.drain(..written);
            }
            if let Some(typed) = self.typed.pop_front() {
                return Ok(typed);
            }
            let mut bytes = [0; READ_BYTES];
            match self.stream.read(&mut bytes).await? {
                0 if self.is_coaching && self.has_hung_up().await => return Ok(Typed::Interrupt),
                0 => return Ok(self.filter.finish()),
                count => self.typed.extend(self.filter.push(&bytes[..count], &mut self.replies)),
            }
        }
    }

    /// A script that has ended its input still reads. Only a write tells it from a guest who has
    /// left, for whom the coach need not go on.
    async fn has_hung_up(&mut self) -> bool {
        self.stream.write(b"\r").await.is_err()
            || timeout(HANG_UP_TIME, self.stream.ready(Interest::ERROR)).await.is_ok()
    }
}

impl Frontend for TextSocket {
    async fn read(&mut self) -> Typed {
        self.next_typed().await.unwrap_or(Typed::Gone)
    }

    fn show<'a>(
        &'a mut self,
        events: Vec<Event>,
        console: &Console,
    ) -> impl Future<Output = io::Result<()>> + use<'a> {
        self.is_coaching = console.is_coaching();
        for event in &events {
            if let Event::Colour(is_on) = event {
                self.style = if *is_on { Style::Colour } else { Style::Monochrome };
            }
        }
        let text = Format::Text(TextRenderer::unmeasured(self.style)).render(&events);
        async move { self.write(&text).await }
    }
}
