//! What a host tells a friend, with a QR code for a phone.

use ratatui::layout::{Margin, Rect, Size};
use wardroom_console::layout::{Block, Line, Tone};
use wardroom_console::output::text::{self, qr_code};
use wardroom_console::view::{Event, Invitation, OwnTable};

use super::Drawn;
use crate::screen::surface::{Surface, centred, wrapped};

/// Columns for the words beside the code.
const WORDS: u16 = 40;
const GAP: u16 = 3;

/// The player's own table. Only its host has an invitation.
pub fn draw_table(
    surface: &mut Surface,
    body: Rect,
    table: &OwnTable,
    invitation: Option<&Invitation>,
) -> Drawn {
    let area = Rect { height: body.height.saturating_sub((body.height / 8).max(1)), ..body };
    match invitation {
        Some(invitation) => draw(surface, area.inner(Margin::new(1, 0)), invitation),
        None => {
            let blocks = text::blocks(&[Event::TableOpened(table.clone())]);
            draw_words(surface, area.inner(Margin::new(2, 0)), &blocks);
        }
    }
    Drawn::rows(area.height)
}

pub fn draw(surface: &mut Surface, area: Rect, invitation: &Invitation) {
    // Without colour the code would be inverted on a light background, and would not scan.
    let code = invitation.link.as_deref().and_then(qr_code).filter(|_| surface.has_colour);
    let fits = |code: &Vec<Line>| {
        code.len() <= area.height.into() && code[0].width() as u16 + GAP + WORDS <= area.width
    };
    let Some(code) = code.filter(fits) else {
        return draw_words(surface, area, &words(invitation));
    };
    let code_width = code[0].width() as u16;
    let longest = words_width(invitation).clamp(WORDS, area.width - code_width - GAP);
    let both = centred(area, Size::new(code_width + GAP + longest, code.len() as u16));
    surface.lines(both, &code);
    draw_words(
        surface,
        Rect { x: both.right() - longest, width: longest, ..area },
        &words(invitation),
    );
}

fn words_width(invitation: &Invitation) -> u16 {
    wrapped(&words(invitation), u16::MAX).iter().map(Line::width).max().unwrap_or(0) as u16
}

fn draw_words(surface: &mut Surface, area: Rect, blocks: &[Block]) {
    let lines = wrapped(blocks, area.width);
    let width = lines.iter().map(Line::width).max().unwrap_or(0);
    surface.lines(centred(area, Size::new(width as u16, lines.len() as u16)), &lines);
}

/// The transcript's rows, each with its label above it, since they would not fit side by side.
fn words(invitation: &Invitation) -> Vec<Block> {
    let mut blocks = Vec::new();
    for block in text::blocks(&[Event::Invitation(invitation.clone())]) {
        let Block::Labelled(label, rest) = block else { continue };
        let label: String = label.spans().map(|span| span.text).collect();
        blocks.extend((!blocks.is_empty()).then_some(Line::default()));
        blocks.push(Line::toned(Tone::Strong, label.trim()));
        for span in rest.spans().filter(|span| span.tone == Tone::Command).take(1) {
            blocks.push(Line::toned(Tone::Command, span.text));
        }
        let aside = rest.spans().skip_while(|span| span.tone == Tone::Command);
        let aside: String = aside.map(|span| span.text).collect();
        blocks.extend((!aside.is_empty()).then(|| Line::prose(Tone::Faint, aside.trim())));
    }
    blocks.into_iter().map(Block::Text).collect()
}
