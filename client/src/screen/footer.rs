//! The bottom rows: any error, the question, and the line being typed.

use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Color;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use unicode_width::UnicodeWidthStr;
use wardroom_console::layout::{self, Block, Tone};
use wardroom_console::view::{Audience, Prompt, Turn, battleships};
use wardroom_protocol::text::printable;

use super::line::LineEditor;
use super::scene::Scene;
use super::surface::{Surface, Target, below, has_words, row, wrapped};
use super::theme::style;

/// The rows that it always has. It grows over the news when it needs more.
pub const ROWS: u16 = 2;
const PROMPT: &str = "> ";
const LONGEST_QUOTE: usize = 20;

/// Something about the line: why the last was refused, or what this one could be.
pub struct Note {
    blocks: Vec<Block>,
    /// Whether it stays until the next line is sent, and not only until the next key.
    pub lasts: bool,
}

impl Note {
    pub fn error(line: &str, mut blocks: Vec<Block>) -> Self {
        let quote = layout::Line::toned(Tone::Faint, format!("{PROMPT}{}", line.trim()))
            .truncated(LONGEST_QUOTE);
        if let [Block::Text(cause)] = &blocks[..]
            && !line.trim().is_empty()
        {
            blocks = vec![Block::Labelled(quote.and(Tone::Plain, "  "), cause.clone())];
        }
        Self { blocks, lasts: true }
    }

    pub fn hint(mut blocks: Vec<Block>) -> Self {
        blocks.retain(has_words);
        Self { blocks, lasts: true }
    }

    pub fn choices(words: &[String]) -> Self {
        Self {
            blocks: vec![Block::Text(layout::Line::toned(Tone::Command, words.join("  ")))],
            lasts: false,
        }
    }
}

/// Draws at the bottom of `area`. Returns its own top row, and where the cursor goes.
pub fn draw(
    surface: &mut Surface,
    area: Rect,
    scene: &Scene,
    line: &LineEditor,
    note: Option<&Note>,
) -> (u16, Position) {
    let width = area.inner(Margin::new(1, 0)).width;
    let mut lines = wrapped(note.iter().flat_map(|note| &note.blocks), width);
    let question = wrapped(&scene.question, width);
    lines.extend(if question.is_empty() { vec![layout::Line::default()] } else { question });
    let area = below(area, area.height.saturating_sub(lines.len() as u16 + 1));
    surface.fill(area, Color::Reset);
    let inside = area.inner(Margin::new(1, 0));
    let last = area.height.saturating_sub(1);
    surface.lines(Rect { height: last, ..inside }, &lines);
    (area.y, draw_line(surface, row(inside, last), scene, line))
}

fn draw_line(surface: &mut Surface, area: Rect, scene: &Scene, line: &LineEditor) -> Position {
    let shown = |text: &str| match scene.prompt {
        Some(Prompt::Password) => "*".repeat(text.chars().count()),
        _ => printable(text),
    };
    let text = Line::from(vec![
        Span::styled(PROMPT, style(Tone::Warning).bold()),
        shown(line.text()).into(),
    ]);
    let has_list = surface.targets.iter().any(|(_, target)| matches!(target, Target::Line(_)));
    let aside = aside(scene, line, has_list);
    if text.width() + aside.width() + 3 <= area.width.into() {
        surface.text(area, Line::styled(aside, style(Tone::Faint)).right_aligned());
    }
    let cursor = (PROMPT.len() + shown(line.before_cursor()).width()) as u16;
    let scroll = (cursor + 1).saturating_sub(area.width);
    surface.fill(Rect { width: area.width.min(text.width() as u16), ..area }, Color::Reset);
    Paragraph::new(text).scroll((0, scroll)).render(area, &mut surface.buffer);
    Position::new(area.x + cursor - scroll.min(cursor), area.y)
}

/// Who would hear the line, or else the keys that would write one.
fn aside(scene: &Scene, line: &LineEditor, has_list: bool) -> &'static str {
    use battleships::Turn::{Accept, Fire, Ready};
    let is_chat =
        line.text().trim_start().trim_start_matches('/').to_lowercase().starts_with("say ");
    match (scene.view.as_ref().filter(|_| is_chat).map(|view| view.audience), scene.turn()) {
        (Some(Audience::Lobby), _) => "(to the whole lobby)",
        (Some(Audience::Table), _) => "(to this table only)",
        _ if !line.is_free() => "",
        (_, Some(Turn::Battleships(Fire { shots: 1 }))) => {
            "Arrows or a click aim · Enter fires · help"
        }
        (_, Some(Turn::Battleships(Fire { .. }))) => {
            "Arrows aim · Space or a click marks · Enter fires"
        }
        (_, Some(Turn::Battleships(Ready | Accept))) if line.text().is_empty() => {
            "Drag a ship, or use the arrows and Space · help"
        }
        (_, Some(Turn::Battleships(_))) => "Arrows move · Space turns · Enter places",
        (_, Some(Turn::Josephus(_))) => "Arrows or a click choose · Enter picks · help",
        _ if scene.boards().is_some() && matches!(scene.prompt, Some(Prompt::PlayAgain { .. })) => {
            "review · help · quit"
        }
        _ if has_list => "↓ chooses · help · quit",
        _ => "help · quit",
    }
}
