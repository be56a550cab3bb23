//! News and chat, latest at the bottom.

use std::collections::VecDeque;

use ratatui::layout::Rect;
use ratatui::text::Line;
use wardroom_console::layout::{Block, Tone};

use super::surface::{Surface, below, has_words, row, wrapped};
use super::theme;
use crate::limits;

#[derive(Default)]
pub struct NewsLog {
    blocks: VecDeque<Block>,
}

impl NewsLog {
    /// Keeps the words, since the stage has the drawings and the question has a place of its own.
    pub fn add(&mut self, blocks: Vec<Block>) {
        for block in blocks.into_iter().filter(has_words) {
            if self.blocks.len() == limits::NEWS_LINES {
                self.blocks.pop_front();
            }
            self.blocks.push_back(block);
        }
    }

    /// All that has been kept, for a panel that scrolls.
    pub fn all(&self) -> Vec<Block> {
        self.blocks.iter().cloned().collect()
    }

    pub fn draw(&self, surface: &mut Surface, mut area: Rect) {
        if area.height > 3 {
            let rule = Line::styled("─".repeat(area.width.into()), theme::style(Tone::Faint));
            surface.text(row(area, 0), rule);
            area = below(area, 1);
        }
        let rows = usize::from(area.height);
        let lines =
            wrapped(self.blocks.range(self.blocks.len().saturating_sub(rows)..), area.width);
        let shown = &lines[lines.len().saturating_sub(rows)..];
        surface.lines(below(area, (rows - shown.len()) as u16), shown);
    }
}
