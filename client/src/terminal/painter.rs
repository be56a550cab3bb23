//! Takes the terminal over, writes what has changed in each frame, and gives the terminal back.

use std::io::{self, Write};

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, Cell};
use ratatui::crossterm::cursor::{Hide, MoveTo, Show};
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::style::ResetColor;
use ratatui::crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use ratatui::crossterm::{execute, queue};
use ratatui::layout::Position;

use crate::screen::Frame;

/// Knows what the terminal shows. A new one knows nothing, and so paints everything.
#[derive(Default)]
pub struct Painter {
    shown: Buffer,
    cursor: Position,
    has_mouse: Option<bool>,
}

pub fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap)?;
    // Windows' classic console lacks this, and then types what is pasted.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Each step is tried, whatever became of the last.
pub fn give_back() {
    let _ = terminal::disable_raw_mode();
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), ResetColor, EnableLineWrap, Show, LeaveAlternateScreen);
}

impl Painter {
    pub fn paint(&mut self, frame: Frame) -> io::Result<()> {
        match self.has_mouse.replace(frame.wants_mouse) {
            Some(had) if had == frame.wants_mouse => {}
            _ if frame.wants_mouse => execute!(io::stdout(), EnableMouseCapture)?,
            _ => drop(execute!(io::stdout(), DisableMouseCapture)),
        }
        let mut bytes = Vec::new();
        if frame.buffer != self.shown || frame.cursor != self.cursor {
            queue!(bytes, Hide)?;
            self.write_changes(&frame.buffer, &mut bytes)?;
            queue!(bytes, MoveTo(frame.cursor.x, frame.cursor.y), Show)?;
        }
        bytes.extend(frame.rings.then_some(b'\x07'));
        (self.shown, self.cursor) = (frame.buffer, frame.cursor);
        let mut stdout = io::stdout().lock();
        stdout.write_all(&bytes).and_then(|()| stdout.flush())
    }

    /// Terminals disagree on how wide some characters are. So a row that has one is written whole,
    /// and the cursor is put in its place again after each.
    fn write_changes(&mut self, next: &Buffer, bytes: &mut Vec<u8>) -> io::Result<()> {
        if self.shown.area != next.area {
            queue!(bytes, Clear(ClearType::All))?;
            self.shown = Buffer::empty(next.area);
        }
        let width = usize::from(next.area.width.max(1));
        for ((old, new), y) in
            self.shown.content.chunks_mut(width).zip(next.content.chunks(width)).zip(0..)
        {
            if old != new && old.iter().chain(new).any(is_doubtful) {
                queue!(bytes, MoveTo(0, y), Clear(ClearType::CurrentLine))?;
                old.fill(Cell::EMPTY);
            }
        }
        let mut backend = CrosstermBackend::new(bytes);
        let changes = self.shown.diff(next);
        changes
            .split_inclusive(|(.., cell)| is_doubtful(cell))
            .try_for_each(|run| backend.draw(run.iter().copied()))
    }
}

/// Whether a character is beyond Latin letters and those that the screen itself draws with.
fn is_doubtful(cell: &Cell) -> bool {
    cell.symbol()
        .chars()
        .any(|it| !matches!(it, ' '..='ſ' | '–'..='…' | '←'..='↓' | '─'..='◂' | '♠'..='♦'))
}
