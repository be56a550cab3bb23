//! The title, with a ship at sea, over any menu.

use ratatui::layout::{Rect, Size};
use ratatui::style::Color;
use wardroom_console::layout::{Line, Tone, big_letters};
use wardroom_console::view::Menu;

use super::Drawn;
use super::lobby::draw_choice;
use crate::screen::surface::{Surface, below, centred};
use crate::screen::theme::{DEEP, FOAM, GOLD, HULLS, RED, SEA, SHALLOWS, WHITE};

const SHIP: [&str; 10] = [
    "                        :rr                       ",
    "                        :                         ",
    "                       ###      ++                ",
    "                      #o#o#     ++                ",
    "            ::::++   #######   ####   ++::::      ",
    "      ::::++  ++++ ############## ### ++++        ",
    "####################################################",
    " ++++++++++++++++++++++++++++++++++++++++++++++++++ ",
    "  +++o+++o+++o+++o+++o+++o+++o+++o+++o+++o+++o++++  ",
    "    rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrr    ",
];
/// Rows for the title alone, and for the title over the ship.
const TITLE_ROWS: u16 = 4;
const PICTURE_ROWS: u16 = 11;

pub fn draw(surface: &mut Surface, area: Rect, menu: Option<&Menu>, line: &str) -> Drawn {
    let choices = menu.map_or(&[][..], |menu| &menu.choices);
    let menu_rows = if choices.is_empty() { 0 } else { choices.len() as u16 + 1 };
    let rows = area.height.saturating_sub(menu_rows);
    let rows = if rows < TITLE_ROWS { 0 } else { rows };
    draw_picture(surface, Rect { height: rows, ..area });

    let name_width = choices.iter().map(|choice| choice.name.len()).max().unwrap_or(0);
    let labels = choices.iter().zip(1..).map(|(choice, number)| {
        Line::toned(Tone::Faint, format!("{number}  "))
            .and(Tone::Command, format!("{:name_width$}  ", choice.name))
            .and(Tone::Plain, &choice.about)
    });
    let width = labels.clone().map(|label| label.width()).max().unwrap_or(0) as u16 + 4;
    let list = centred(below(area, rows + 1), Size::new(width, menu_rows));
    let chosen = if line.is_empty() { menu.map_or("", |menu| &menu.default) } else { line };
    for (((choice, label), row), number) in choices.iter().zip(labels).zip(list.rows()).zip(1..) {
        let is_chosen = chosen == choice.name || chosen.parse() == Ok(number);
        draw_choice(surface, row, label, &choice.name, is_chosen);
    }
    Drawn::rows(area.height)
}

fn draw_picture(surface: &mut Surface, area: Rect) {
    surface.fill(area, DEEP);
    let zoom = (area.width / 54).min(area.height / PICTURE_ROWS).max(1);
    let mut sprite = |rows: &[&str], top: u16| {
        let width = rows[rows.len() - 1].len() as u16 * zoom;
        let left = area.x + area.width.saturating_sub(width) / 2;
        for (row, y) in rows.iter().zip(0..) {
            for (colour, x) in row.chars().zip(0..).filter_map(|(it, x)| Some((colour_of(it)?, x)))
            {
                surface.pixels(Rect::new(left + x * zoom, top + y * zoom, zoom, zoom), colour);
            }
        }
    };
    let title = big_letters("Wardroom").map(|row| row.replace('#', "o"));
    let title = title.each_ref().map(String::as_str);
    if area.height < PICTURE_ROWS {
        if area.height >= TITLE_ROWS {
            sprite(&title, area.y * 2 + area.height - 2);
        }
        return;
    }
    let deck = area.bottom() * 2 - 3 - SHIP.len() as u16 * zoom;
    sprite(&title, (area.y * 2 + deck - 5 * zoom).div_ceil(2));
    sprite(&SHIP, deck);
    let waterline = area.bottom() * 2 - 3;
    surface.pixels(Rect { y: waterline, height: 3, ..area }, SEA);
    for x in area.left()..area.right() {
        surface.pixel(x, waterline, if x % 9 < 3 { FOAM } else { SHALLOWS });
        if (x + 4) % 13 < 3 {
            surface.pixel(x, waterline + 2, SHALLOWS);
        }
    }
}

fn colour_of(pixel: char) -> Option<Color> {
    Some(match pixel {
        '#' => WHITE,
        '+' => HULLS[1],
        ':' => HULLS[0],
        'o' => GOLD,
        'r' => RED,
        _ => return None,
    })
}
