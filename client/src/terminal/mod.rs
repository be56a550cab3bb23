//! The front end on this process's own stdin and stdout, whether a terminal or pipes.
//!
//! Threads do the reading and the writing, so that a stalled terminal never stalls a hosted
//! server.

mod completion;
mod editor;
mod pipe;
mod suspend;
mod task;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use terminal_size::{Height, Width};
use tokio::sync::{mpsc, oneshot};
use wardroom_console::layout::{Style, TextRenderer};
use wardroom_console::output::Format;
use wardroom_console::session::Frontend;
use wardroom_console::view::{Event, Prompt};
use wardroom_console::{Console, Typed};

use crate::cli::Flags;
use completion::{Completion, Known};
use editor::LineEditor;
use task::Task;

const QUEUED_TASKS: usize = 64;

pub struct Terminal {
    /// `None` for `--json`.
    style: Option<Style>,
    tasks: mpsc::Sender<Task>,
    typed: mpsc::Receiver<Typed>,
    /// Lines that were read and put back. They come before any other.
    unread: VecDeque<Typed>,
    is_reading: bool,
    completion: Completion,
    write_error: oneshot::Receiver<io::Error>,
}

/// How to print to stdout now, for a command that reads no input.
pub fn format(flags: &Flags) -> Format {
    fitted(style(flags), terminal_size::terminal_size_of(io::stdout()))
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
    pub fn open(flags: &Flags) -> Self {
        let style = style(flags);
        let (tasks, task_queue) = mpsc::channel(QUEUED_TASKS);
        let (typed_sender, typed) = mpsc::channel(1);
        let completion = Completion::default();
        let (on_error, write_error) = oneshot::channel();
        let wants_editor =
            Self::is_interactive() && matches!(style, Some(Style::Colour | Style::Monochrome));
        match wants_editor.then(|| LineEditor::new(completion.clone())).flatten() {
            Some(editor) => editor.spawn(task_queue, typed_sender),
            None => pipe::spawn(task_queue, typed_sender, on_error),
        }
        Self {
            style,
            tasks,
            typed,
            unread: VecDeque::new(),
            is_reading: false,
            completion,
            write_error,
        }
    }

    /// Whether a person is at both stdin and stdout.
    pub fn is_interactive() -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    pub fn put_back(&mut self, mut lines: VecDeque<Typed>) {
        lines.append(&mut self.unread);
        self.unread = lines;
    }

    /// Sets the words that Tab completes, where there is no console to ask.
    pub fn complete(&self, words: &[&str]) {
        let first_words = words.iter().map(|&word| word.to_owned()).collect();
        self.completion.update(Known { first_words, ..Known::default() });
    }

    /// An error means that nobody is reading any more.
    pub async fn print(&mut self, events: &[Event]) -> io::Result<()> {
        if events.is_empty() {
            return Ok(());
        }
        let size = terminal_size::terminal_size_of(io::stdout());
        let mut text = fitted(self.style, size).render(events);
        if text.is_empty() {
            return Ok(());
        }
        if self.style.is_some() && size.is_some() && events.contains(&Event::Bell) {
            text.insert(0, '\x07');
        }
        self.tasks.send(Task::Print(text)).await.map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// Waits until all is written, and the terminal is as it was found.
    pub async fn close(mut self) -> io::Result<()> {
        let (reply, finished) = oneshot::channel();
        if self.tasks.send(Task::Finish(reply)).await.is_ok() {
            let _ = finished.await;
        }
        self.write_error.try_recv().map_or(Ok(()), Err)
    }
}

impl Frontend for Terminal {
    async fn read(&mut self) -> Typed {
        if let Some(typed) = self.unread.pop_front() {
            return typed;
        }
        if !self.is_reading {
            self.is_reading = self.tasks.send(Task::Read).await.is_ok();
        }
        let typed = self.typed.recv().await;
        self.is_reading = false;
        typed.unwrap_or(Typed::End)
    }

    fn show<'a>(
        &'a mut self,
        events: Vec<Event>,
        console: &Console,
    ) -> impl Future<Output = io::Result<()>> + use<'a> {
        let view = console.view();
        self.completion.update(Known {
            first_words: console.vocabulary(),
            commands: console.commands(),
            audience: Some(view.audience),
            is_secret: view.prompt == Some(Prompt::Password),
        });
        async move { self.print(&events).await }
    }
}
