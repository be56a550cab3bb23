//! What every part of the screen draws with: text, square pixels, and the time.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};
use wardroom_console::layout::{self, Block, TextRenderer, Tone, bidi};
use wardroom_games::battleships::Cell;

use super::theme;

const FRAME_TIME: Duration = Duration::from_millis(40);

/// Something on the screen that the arrow keys or the mouse can choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Cell(Cell),
    Seat(u16),
    /// A row of a list, with the line that it stands for.
    Line(String),
}

/// One frame, while it is being drawn. Whatever falls outside it is left out.
pub struct Surface {
    pub buffer: Buffer,
    pub now: Duration,
    pub has_colour: bool,
    pub has_motion: bool,
    pub targets: Vec<(Rect, Target)>,
    /// When the frame will have changed by itself.
    pub stale_at: Option<Duration>,
}

impl Surface {
    /// Draws one line at the top of `area`, cut to its width.
    pub fn text<'a>(&mut self, area: Rect, line: impl Into<Line<'a>>) {
        line.into().render(area, &mut self.buffer);
    }

    pub fn line(&mut self, area: Rect, line: layout::Line) {
        self.text(area, theme::styled(&bare(&line).truncated(area.width.into())));
    }

    /// Draws as many lines as there are rows for.
    pub fn lines<'a>(&mut self, area: Rect, lines: impl IntoIterator<Item = &'a layout::Line>) {
        area.rows().zip(lines).for_each(|(row, line)| self.text(row, theme::styled(line)));
    }

    pub fn fill(&mut self, area: Rect, colour: Color) {
        Clear.render(area.intersection(self.buffer.area), &mut self.buffer);
        self.buffer.set_style(area, Style::new().bg(colour));
    }

    /// Puts a character on whatever paint is there.
    pub fn glyph(&mut self, at: Position, glyph: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut(at) {
            let ground = if cell.symbol() == "▀" { cell.fg } else { cell.bg };
            cell.set_char(glyph).set_bg(ground).set_style(style);
        }
    }

    /// Paints half of a character that has been [filled](Self::fill). `y` counts half rows.
    pub fn pixel(&mut self, x: u16, y: u16, colour: Color) {
        let Some(cell) = self.buffer.cell_mut((x, y / 2)) else { return };
        let mut halves = [if cell.symbol() == "▀" { cell.fg } else { cell.bg }, cell.bg];
        halves[usize::from(y % 2)] = colour;
        let [upper, lower] = halves;
        cell.reset();
        cell.set_bg(lower);
        if upper != lower {
            cell.set_char('▀').set_fg(upper);
        }
    }

    pub fn pixels(&mut self, area: Rect, colour: Color) {
        area.positions().for_each(|at| self.pixel(at.x, at.y, colour));
    }

    /// How far an animation that began at `start` has got, from 0 to 1, while it runs.
    pub fn progress(&mut self, start: Option<Duration>, length: Duration) -> Option<f32> {
        let elapsed = self.elapsed(start, length)?;
        self.redraw_at(self.now + FRAME_TIME);
        Some(elapsed.div_duration_f32(length))
    }

    /// Like [`progress`](Self::progress), for something that stands still while it is shown.
    pub fn elapsed(&mut self, start: Option<Duration>, length: Duration) -> Option<Duration> {
        let start = start.filter(|&start| self.has_motion && self.now < start + length)?;
        self.redraw_at(if self.now < start { start } else { start + length });
        self.now.checked_sub(start)
    }

    /// Stops a terminal that reorders right-to-left text from taking its neighbours along.
    pub fn isolate_phrases(&mut self) {
        let width = usize::from(self.buffer.area.width.max(1));
        for cells in self.buffer.content.chunks_mut(width) {
            let phrases =
                bidi::phrases(&cells.iter().map(|cell| cell.symbol()).collect::<String>());
            let mut at = 0;
            for cell in cells.iter_mut().filter(|_| !phrases.is_empty()) {
                let (mut symbol, end) = (cell.symbol().to_owned(), at + cell.symbol().len());
                if phrases.iter().any(|it| at < it.end && it.end <= end) {
                    symbol.push(bidi::END_ISOLATE);
                }
                if phrases.iter().any(|it| (at..end).contains(&it.start)) {
                    symbol.insert(0, bidi::ISOLATE);
                }
                cell.set_symbol(&symbol);
                at = end;
            }
        }
    }

    pub fn redraw_at(&mut self, time: Duration) {
        self.stale_at = Some(self.stale_at.map_or(time, |earlier| earlier.min(time)));
    }
}

/// Row `number` of `area`, which is empty if there is no such row.
pub fn row(area: Rect, number: u16) -> Rect {
    Rect { y: area.y.saturating_add(number), height: 1, ..area }.intersection(area)
}

/// What is left of `area` below its first `rows`.
pub fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// The left and the right half.
pub fn halves(area: Rect) -> [Rect; 2] {
    let width = area.width / 2;
    [Rect { width, ..area }, Rect { x: area.right() - width, width, ..area }]
}

pub fn centred(area: Rect, size: Size) -> Rect {
    let (width, height) = (size.width.min(area.width), size.height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// A name, cut so that two fit on a row with other words.
pub fn short(name: &str) -> String {
    layout::Line::toned(Tone::Plain, name).truncated(14).spans().map(|span| span.text).collect()
}

/// Whether a block is a sentence, and not a drawing, a question or a gap.
pub fn has_words(block: &Block) -> bool {
    match block {
        Block::Text(line) => line.width() > 0,
        other => matches!(other, Block::Labelled(..)),
    }
}

/// Blocks of the transcript, wrapped to `width`.
pub fn wrapped<'a>(blocks: impl IntoIterator<Item = &'a Block>, width: u16) -> Vec<layout::Line> {
    let renderer = TextRenderer { style: layout::Style::Colour, width: width.into(), height: 0 };
    let lines = |block: &Block| match block {
        Block::Text(line) | Block::Question(line) => renderer.lines(&Block::Text(bare(line))),
        Block::Labelled(label, text) | Block::Key(label, text) => {
            renderer.lines(&Block::Labelled(bare(label), bare(text)))
        }
        drawing => renderer.lines(drawing),
    };
    blocks.into_iter().flat_map(lines).collect()
}

/// What is to be typed stands out by its style, so it loses its backticks.
fn bare(line: &layout::Line) -> layout::Line {
    line.spans().fold(layout::Line::default(), |bare, span| match span.tone {
        Tone::Command => bare.and(span.tone, span.text.replace('`', "")),
        tone => bare.and(tone, span.text),
    })
}
