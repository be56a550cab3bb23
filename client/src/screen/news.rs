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
    /// Each with whether it is only true for now.
    blocks: VecDeque<(Block, bool)>,
}

impl NewsLog {
    pub fn add(&mut self, blocks: Vec<Block>) {
        self.push(blocks, false);
    }

    /// For an instruction, which must go once it no longer applies.
    pub fn add_passing(&mut self, blocks: Vec<Block>) {
        self.push(blocks, true);
    }

    pub fn drop_passing(&mut self) {
        self.blocks.retain(|(_, is_passing)| !is_passing);
    }

    /// Keeps the words, since the stage has the drawings and the question has a place of its own.
    fn push(&mut self, blocks: Vec<Block>, is_passing: bool) {
        for block in blocks.into_iter().filter(has_words) {
            if self.blocks.len() == limits::NEWS_LINES {
                self.blocks.pop_front();
            }
            self.blocks.push_back((block, is_passing));
        }
    }

    /// All that has been kept, for a panel that scrolls.
    pub fn all(&self) -> Vec<Block> {
        self.blocks.iter().map(|(block, _)| block.clone()).collect()
    }

    pub fn draw(&self, surface: &mut Surface, mut area: Rect) {
        if area.height > 3 {
            let rule = Line::styled("─".repeat(area.width.into()), theme::style(Tone::Faint));
            surface.text(row(area, 0), rule);
            area = below(area, 1);
        }
        let rows = usize::from(area.height);
        // Only the latest is ever cut, and it keeps its beginning.
        let mut shown = Vec::new();
        for (block, _) in self.blocks.iter().rev() {
            let lines = wrapped([block], area.width);
            if !shown.is_empty() && shown.len() + lines.len() > rows {
                break;
            }
            shown.splice(..0, lines);
        }
        surface.lines(below(area, rows.saturating_sub(shown.len()) as u16), &shown);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_latest_news_is_kept() {
        let (mut log, news) =
            (NewsLog::default(), |number: usize| Block::Text(number.to_string().into()));
        log.add((0..=limits::NEWS_LINES).map(news).collect());
        assert_eq!(log.all().len(), limits::NEWS_LINES);
        assert!(matches!(&log.all()[0], Block::Text(line) if *line == "1".into()));
    }
}
