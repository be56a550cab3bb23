//! The front end on this process's own stdin and stdout: a fixed screen, or a transcript.
//!
//! Threads do the reading and the writing, so that a stalled terminal never stalls a hosted
//! server.

mod fixed;
mod painter;
mod transcript;

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use fixed::Fixed;
use terminal_size::{Height, Width};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use transcript::Transcript;
use wardroom_console::layout::{Style, TextRenderer};
use wardroom_console::output::Format;
use wardroom_console::session::Frontend;
use wardroom_console::view::{Event, Prompt};
use wardroom_console::{Console, Typed};

use crate::cli::Flags;
use crate::screen::Screen;

pub struct Terminal {
    /// `None` for `--json`.
    style: Option<Style>,
    output: Output,
    typed: mpsc::Receiver<Typed>,
    /// Lines that were read and put back. They come before any other.
    unread: VecDeque<Typed>,
}

enum Output {
    Fixed(Fixed),
    Transcript(Transcript),
}

/// How to print to stdout now, for a command that reads no input.
pub fn format(flags: &Flags) -> Format {
    fitted(style(flags), terminal_size::terminal_size_of(io::stdout()))
}

/// Prints for such a command, on another thread, so that a reader who has stopped holds up no signal.
pub async fn print(text: String) -> io::Result<()> {
    let write = move || {
        let mut stdout = AutoStream::always(io::stdout());
        stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
    };
    tokio::task::spawn_blocking(write).await?
}

fn style(flags: &Flags) -> Option<Style> {
    match AutoStream::choice(&io::stdout()) {
        _ if flags.json => None,
        _ if flags.plain => Some(Style::Spoken),
        ColorChoice::Never => Some(Style::Monochrome),
        _ => Some(Style::Colour),
    }
}

fn fitted(style: Option<Style>, size: Option<(Width, Height)>) -> Format {
    match (style, size) {
        (None, _) => Format::Json,
        (Some(style), None) => Format::Text(TextRenderer::unmeasured(style)),
        (Some(style), Some((Width(width), Height(height)))) => {
            Format::Text(TextRenderer { style, width: width.into(), height: height.into() })
        }
    }
}

impl Terminal {
    /// `interrupt` is cancelled by a Ctrl-C that nothing reads, which is no signal on a fixed screen.
    pub fn open(flags: &Flags, interrupt: CancellationToken) -> Self {
        let style = style(flags);
        let (sender, typed) = mpsc::channel(1);
        let can_stand_still = Self::is_interactive()
            && matches!(style, Some(Style::Colour | Style::Monochrome))
            && !flags.scroll
            // That is, it is not a dumb terminal.
            && anstyle_query::term_supports_color()
            && terminal_size::terminal_size_of(io::stdout()).is_some();
        let screen =
            can_stand_still.then(|| Screen::new(style == Some(Style::Colour), !flags.fast));
        let output = match screen.map(|screen| Fixed::start(screen, sender.clone(), interrupt)) {
            Some(Ok(fixed)) => Output::Fixed(fixed),
            Some(Err(_)) | None => Output::Transcript(Transcript::start(sender)),
        };
        Self { style, output, typed, unread: VecDeque::new() }
    }

    /// Whether a person is at both stdin and stdout.
    pub fn is_interactive() -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    pub fn is_fixed(&self) -> bool {
        matches!(self.output, Output::Fixed(_))
    }

    pub fn put_back(&mut self, mut lines: VecDeque<Typed>) {
        lines.append(&mut self.unread);
        self.unread = lines;
    }

    /// Sets the words that Tab completes, where there is no console to ask.
    pub fn complete(&self, words: &[&str]) {
        if let Output::Fixed(fixed) = &self.output {
            fixed.update(|screen, _| {
                screen.complete(words.iter().map(|&word| word.to_owned()).collect())
            });
        }
    }

    /// Draws a console that somebody else is playing, with `advice` in place of its questions.
    pub fn draw_for_onlooker(&self, events: &[Event], console: &Console, advice: &'static str) {
        if let Output::Fixed(fixed) = &self.output {
            fixed.update(|screen, now| {
                screen.show(events, console, now);
                screen.ask(Prompt::Onlooker { advice });
            });
        }
    }

    /// Changes the advice, and leaves the rest as it is.
    pub fn advise_onlooker(&self, advice: &'static str) {
        if let Output::Fixed(fixed) = &self.output {
            fixed.update(|screen, _| screen.ask(Prompt::Onlooker { advice }));
        }
    }

    /// Shows events that no console is behind. An error means that nobody is reading any more.
    pub async fn print(&mut self, events: &[Event]) -> io::Result<()> {
        match &self.output {
            _ if events.is_empty() => {}
            Output::Fixed(fixed) => fixed.update(|screen, now| screen.tell(events, now)),
            Output::Transcript(transcript) => transcript.print(self.render(events)).await?,
        }
        Ok(())
    }

    fn render(&self, events: &[Event]) -> String {
        let size = terminal_size::terminal_size_of(io::stdout());
        let rings = self.style.is_some() && size.is_some() && events.contains(&Event::Bell);
        format!("{}{}", if rings { "\x07" } else { "" }, fitted(self.style, size).render(events))
    }

    /// Waits until all is written, and the terminal is as it was found.
    pub async fn close(self) -> io::Result<()> {
        let farewell = match &self.output {
            Output::Fixed(fixed) => self.render(&fixed.update(|screen, _| screen.farewell())),
            Output::Transcript(_) => String::new(),
        };
        match self.output {
            Output::Fixed(fixed) => fixed.close(farewell).await,
            Output::Transcript(transcript) => transcript.close().await?,
        }
        Ok(())
    }
}

impl Frontend for Terminal {
    async fn read(&mut self) -> Typed {
        match self.unread.pop_front() {
            Some(typed) => typed,
            None => self.typed.recv().await.unwrap_or(Typed::End),
        }
    }

    fn show<'a>(
        &'a mut self,
        mut events: Vec<Event>,
        console: &Console,
    ) -> impl Future<Output = io::Result<()>> + use<'a> {
        if let Output::Fixed(fixed) = &self.output {
            fixed.update(|screen, now| screen.show(&std::mem::take(&mut events), console, now));
        }
        async move { self.print(&events).await }
    }
}
