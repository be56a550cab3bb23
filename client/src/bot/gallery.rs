//! Shows a person the match that a bot is playing, at a pace that they can follow.

use std::io;
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use wardroom_console::session::Frontend;
use wardroom_console::view::{Chat, ChatTo, Event};
use wardroom_console::{Console, Typed, is_quit};
use wardroom_protocol::text::printable;

use super::player::Bot;
use crate::cli::Flags;
use crate::terminal::Terminal;

const AFTER_MOVE: Duration = Duration::from_millis(500);
const AFTER_MATCH: Duration = Duration::from_secs(4);
const RUNNING: &str = "Enter pauses, and `quit` stops.";
const PAUSED: &str = "Paused. Page Up shows earlier notes, and Enter goes on.";

pub struct Gallery {
    terminal: Terminal,
    /// What a transcript has yet to print.
    unprinted: Vec<Event>,
    has_pauses: bool,
    stop: CancellationToken,
}

impl Gallery {
    /// `stop` is cancelled when the person has seen enough.
    pub fn open(flags: &Flags, stop: CancellationToken) -> Self {
        let has_pauses = Terminal::is_interactive() && !flags.fast && !flags.json;
        Self {
            terminal: Terminal::open(flags, stop.clone()),
            unprinted: Vec::new(),
            has_pauses,
            stop,
        }
    }

    /// Shows what the bot is about to be told, after its latest notes. Returns how long that takes to see.
    pub fn show(&mut self, bot: &mut Bot, events: &[Event], console: &Console) -> Duration {
        let notes = bot.take_stderr();
        let note = |line: String| {
            Event::Chat(Chat {
                from: bot.name().to_owned(),
                text: printable(&line),
                to: ChatTo::Table,
            })
        };
        // The questions are for the bot.
        let seen = events
            .iter()
            .filter(|it| !matches!(it, Event::Prompt(_) | Event::Bell | Event::Remark(_)))
            .cloned();
        let shown: Vec<Event> = notes.into_iter().map(note).chain(seen).collect();
        if self.terminal.is_fixed() {
            self.terminal.draw_for_onlooker(&shown, console, RUNNING);
        } else {
            self.unprinted.extend(shown);
        }
        let pause = |event: &Event| match event {
            Event::Game { .. } => AFTER_MOVE,
            Event::MatchOver { .. } => AFTER_MATCH,
            _ => Duration::ZERO,
        };
        events.iter().map(pause).max().filter(|_| self.has_pauses).unwrap_or_default()
    }

    /// Enter holds the match up until the next Enter.
    pub async fn wait(&mut self, time: Duration) -> io::Result<()> {
        self.terminal.print(&std::mem::take(&mut self.unprinted)).await?;
        let mut is_held = false;
        while !time.is_zero() {
            tokio::select! {
                () = tokio::time::sleep(time), if !is_held => break,
                typed = self.terminal.read() => match typed {
                    Typed::Line(line) if !is_quit(&line) => {
                        is_held = !is_held;
                        self.terminal.advise_onlooker(if is_held { PAUSED } else { RUNNING });
                    }
                    _ => {
                        self.stop.cancel();
                        break;
                    }
                },
            }
        }
        Ok(())
    }

    pub async fn close(self) {
        let _ = self.terminal.close().await;
    }
}
