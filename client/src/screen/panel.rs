//! A longer answer, such as help, standings or a review. It lies over the screen until the next line.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Color;
use ratatui::text::Line;
use ratatui::widgets::{self, BorderType, Widget};
use unicode_width::UnicodeWidthStr;
use wardroom_console::layout::{Block, Tone};
use wardroom_console::view::Invitation;
use wardroom_console::view::battleships::Review;

use super::stage::{battleships, invitation};
use super::surface::{Surface, below, halves, wrapped};
use super::theme;

const PADDING: Margin = Margin::new(2, 1);

pub struct Panel {
    content: Content,
    /// The first line that is shown.
    top: usize,
    /// How many lines were shown, which is how far a page scrolls.
    page: usize,
}

pub enum Content {
    Text(Vec<Block>),
    /// Earlier news, which opens at its end.
    News(Vec<Block>),
    Review(Box<Review>, Vec<Block>),
    Invitation(Invitation),
}

impl Panel {
    pub fn new(mut content: Content) -> Self {
        if let Content::Text(blocks) | Content::Review(_, blocks) = &mut content {
            blocks.retain(|it| !matches!(it, Block::Boards { .. } | Block::Question(_)));
            let leading =
                blocks.iter().take_while(|it| matches!(it, Block::Text(line) if line.width() == 0));
            blocks.drain(..leading.count());
        }
        let top = if let Content::News(_) = content { usize::MAX } else { 0 };
        Self { content, top, page: 1 }
    }

    pub fn turn_page(&mut self, forwards: bool) {
        self.top = if forwards {
            self.top.saturating_add(self.page)
        } else {
            self.top.saturating_sub(self.page)
        };
    }

    /// `spare` is a part of `area` that can be covered and still leave the game in view.
    pub fn draw(&mut self, surface: &mut Surface, area: Rect, spare: Option<Rect>) {
        let (blocks, place) = match &self.content {
            Content::Invitation(invitation) => {
                surface.fill(area, Color::Reset);
                let inside = frame(surface, area, " Esc closes ");
                return invitation::draw(surface, inside, invitation);
            }
            Content::Review(review, blocks) => {
                let [left, right] = halves(area);
                surface.fill(left, Color::Reset);
                battleships::draw_review(surface, left, review);
                (blocks, Some(right))
            }
            Content::Text(blocks) | Content::News(blocks) => (
                blocks,
                spare.filter(|spare| blocks.iter().all(|it| suits(it, spare.inner(PADDING)))),
            ),
        };
        let lines = wrapped(blocks, place.unwrap_or(area).inner(PADDING).width);
        let needed = u16::try_from(lines.len() + 2).unwrap_or(u16::MAX);
        let place = place.unwrap_or(below(area, area.height.saturating_sub(needed)));
        self.page = place.inner(PADDING).height.into();
        let last_top = lines.len().saturating_sub(self.page);
        self.top = self.top.min(last_top);
        let keys = match (self.top > 0, self.top < last_top) {
            (false, false) => " Esc closes ",
            (false, true) => " PgDn for more · Esc closes ",
            (true, false) => " PgUp for more · Esc closes ",
            (true, true) => " PgUp, PgDn · Esc closes ",
        };
        surface.fill(place, Color::Reset);
        let inside = frame(surface, place, keys);
        surface.lines(inside, &lines[self.top..]);
    }
}

/// Whether a block reads well in a narrow place. A link or a code must stay whole, to be copied.
fn suits(block: &Block, place: Rect) -> bool {
    match block {
        Block::Art { .. } => false,
        Block::Text(line) => line
            .spans()
            .all(|span| span.tone != Tone::Command || span.text.width() <= place.width.into()),
        _ => true,
    }
}

/// Draws a border, and returns what is inside it.
fn frame(surface: &mut Surface, area: Rect, keys: &str) -> Rect {
    let border = widgets::Block::bordered().border_type(BorderType::Rounded);
    let border = border.border_style(theme::style(Tone::Faint));
    border.title_bottom(Line::from(keys).right_aligned()).render(area, &mut surface.buffer);
    area.inner(PADDING)
}
