//! Colours. Text keeps the terminal's own background, in shades that read on a light or a dark one.
//! A board or a table is painted whole, so it looks the same on both.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use wardroom_console::layout::{self, Tone};

pub const WHITE: Color = Color::Indexed(231);
pub const BLACK: Color = Color::Indexed(16);
pub const GREY: Color = Color::Indexed(244);
pub const BAR: Color = Color::Indexed(237);
pub const GOLD: Color = Color::Indexed(220);
pub const FLAME: Color = Color::Indexed(208);
pub const RED: Color = Color::Indexed(160);
pub const GREEN: Color = Color::Indexed(78);
pub const DEEP: Color = Color::Indexed(17);
pub const SEA: Color = Color::Indexed(25);
pub const DEPTHS: Color = Color::Indexed(18);
pub const SHALLOWS: Color = Color::Indexed(32);
pub const RIPPLE: Color = Color::Indexed(74);
pub const FOAM: Color = Color::Indexed(153);
pub const HULLS: [Color; 3] = [Color::Indexed(252), Color::Indexed(248), Color::Indexed(255)];
pub const WRECK: Color = Color::Indexed(239);
pub const FELT: Color = Color::Indexed(22);
pub const NAP: Color = Color::Indexed(71);
pub const CARD_BACK: Color = Color::Indexed(26);

/// What is drawn in ink where there is no colour. Any other paint is left blank.
const SOLID: [Color; 11] =
    [WHITE, BAR, GOLD, FLAME, RED, GREEN, FOAM, HULLS[0], HULLS[1], HULLS[2], WRECK];

pub fn style(tone: Tone) -> Style {
    let ink = |index| Style::new().fg(Color::Indexed(index));
    match tone {
        Tone::Plain => Style::new(),
        Tone::Strong => Style::new().bold(),
        Tone::Faint => Style::new().fg(GREY),
        Tone::Good => ink(35).bold(),
        Tone::Bad => ink(167).bold(),
        Tone::Warning => ink(172),
        Tone::Command => ink(32).bold(),
        Tone::Water => ink(31),
        Tone::Chat => ink(133),
        Tone::Inverse => paint(WHITE, BLACK),
    }
}

pub fn paint(ink: Color, ground: Color) -> Style {
    Style::new().fg(ink).bg(ground)
}

pub fn styled(line: &layout::Line) -> Line<'static> {
    line.spans().map(|span| Span::styled(span.text.to_owned(), style(span.tone))).collect()
}

/// Redraws a frame for `NO_COLOR`, so that no drawing needs a second version.
pub fn strip_colour(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        let [is_ink_solid, is_ground_solid] = [cell.fg, cell.bg].map(|it| SOLID.contains(&it));
        if cell.symbol() == "▀" && cell.bg != Color::Reset {
            cell.set_char(match (is_ink_solid, is_ground_solid) {
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
                (false, false) => ' ',
            });
        } else if is_ground_solid {
            cell.modifier |= Modifier::REVERSED;
        } else if [GREY, RIPPLE, SEA, NAP].contains(&cell.fg) {
            cell.modifier |= Modifier::DIM;
        }
        (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
    }
}
