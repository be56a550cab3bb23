//! The front end on this process's own stdin and stdout.
//!
//! Threads do the reading and the writing, so that a stalled terminal never stalls a hosted
//! server.

use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use tokio::sync::{mpsc, oneshot};

use super::jobs::{Job, Vocabulary};
use super::{Frontend, editor, pipe};
use crate::cli::Flags;
use crate::console::{Console, Typed};
use crate::render::{Block, Look, Style};

const QUEUED_JOBS: usize = 64;

pub struct Local {
    style: Style,
    jobs: mpsc::Sender<Job>,
    typed: mpsc::Receiver<Typed>,
    is_reading: bool,
    vocabulary: Vocabulary,
}

impl Local {
    pub fn open(flags: &Flags) -> Self {
        let style = match (flags.json, flags.plain, AutoStream::choice(&io::stdout())) {
            (true, ..) => Style::Json,
            (_, true, _) => Style::Spoken,
            (_, _, ColorChoice::Never) => Style::Monochrome,
            _ => Style::Colour,
        };
        let (jobs, job_queue) = mpsc::channel(QUEUED_JOBS);
        let (typed_sender, typed) = mpsc::channel(1);
        let vocabulary = Vocabulary::default();
        let wants_editor =
            Self::is_terminal() && matches!(style, Style::Colour | Style::Monochrome);
        match wants_editor.then(|| editor::LineEditor::new(vocabulary.clone())).flatten() {
            Some(editor) => editor.spawn(job_queue, typed_sender),
            None => pipe::spawn(job_queue, typed_sender),
        }
        Self { style, jobs, typed, is_reading: false, vocabulary }
    }

    /// Whether a person is at both ends.
    pub fn is_terminal() -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    /// Sets the words that tab completes.
    pub fn complete(&self, words: Vec<&'static str>) {
        if let Ok(mut vocabulary) = self.vocabulary.lock() {
            *vocabulary = words;
        }
    }

    /// Waits until all is written, and the terminal is as it was found.
    pub async fn close(self) {
        let (reply, finished) = oneshot::channel();
        if self.jobs.send(Job::Finish(reply)).await.is_ok() {
            let _ = finished.await;
        }
    }
}

impl Frontend for Local {
    async fn read(&mut self) -> Typed {
        if !self.is_reading {
            self.is_reading = self.jobs.send(Job::Read).await.is_ok();
        }
        let typed = self.typed.recv().await;
        self.is_reading = false;
        typed.unwrap_or(Typed::End)
    }

    async fn show(&mut self, blocks: Vec<Block>) -> io::Result<()> {
        let size = terminal_size::terminal_size_of(io::stdout());
        let look = Look { style: self.style, ..Look::PLAIN_TEXT };
        let look = size.map_or(look, |(width, height)| Look {
            width: width.0.into(),
            height: height.0.into(),
            ..look
        });
        let mut text = look.draw(&blocks);
        let rings = blocks.iter().any(|block| matches!(block, Block::Bell));
        if rings && size.is_some() && self.style != Style::Json && !text.is_empty() {
            text.insert(0, '\x07');
        }
        if text.is_empty() {
            return Ok(());
        }
        self.jobs.send(Job::Print(text)).await.map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn offer(&mut self, console: &Console) {
        self.complete(console.vocabulary());
    }
}
