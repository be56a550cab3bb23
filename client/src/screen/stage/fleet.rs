//! The list of a fleet, in as much detail as there is room for.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use wardroom_console::layout::Tone;
use wardroom_console::view::battleships::ShipKind;

use crate::screen::surface::{Surface, row};
use crate::screen::theme::style;

/// Each way to write a ship, fullest first, from its name and a mark for each of its cells.
const FORMS: [fn(&str, String) -> String; 3] = [
    |name, cells| format!("{cells:<5} {name:<11}"),
    |_, cells| cells,
    |_, cells| {
        if cells.starts_with(SUNK) { SUNK.into() } else { cells.chars().count().to_string() }
    },
];
const SUNK: char = '×';

/// The rows that a fleet's list would take with its names.
pub fn rows_in_full(fleet: &[ShipKind], width: u16) -> u16 {
    flow(fleet.iter().map(|ship| FORMS[0](ship.name, String::new())), width)
        .last()
        .map_or(0, |(_, y)| y + 1)
}

/// Lists a `fleet`. Those that are not `afloat` are struck out, and those `unplaced` are hollow.
pub fn draw(
    surface: &mut Surface,
    area: Rect,
    fleet: &[ShipKind],
    afloat: &[ShipKind],
    unplaced: &[ShipKind],
) {
    let states: Vec<(ShipKind, char, Style)> = (0..fleet.len())
        .map(|index| {
            let count = |ships: &[ShipKind]| ships.iter().filter(|&&it| it == fleet[index]).count();
            let (mark, look) = match count(&fleet[index..]) {
                later if later <= count(unplaced) => ('□', style(Tone::Faint)),
                later if later <= count(afloat) => ('■', style(Tone::Plain)),
                _ => (SUNK, style(Tone::Bad).not_bold().crossed_out()),
            };
            (fleet[index], mark, look)
        })
        .collect();
    let written = |form: fn(&str, String) -> String| {
        states.iter().map(move |&(ship, mark, _)| {
            form(ship.name, mark.to_string().repeat(ship.length.into()))
        })
    };
    let fits = |&form: &_| flow(written(form), area.width).all(|(_, y)| y < area.height);
    let form = FORMS.into_iter().find(fits).unwrap_or(FORMS[2]);
    for ((text, (x, y)), &(.., look)) in
        written(form).zip(flow(written(form), area.width)).zip(&states)
    {
        let width = text.trim_end().chars().count() as u16;
        surface.text(
            Rect { x: area.x + x, width, ..row(area, y) },
            Line::styled(text.trim_end(), look),
        );
    }
}

/// Where each item goes, in rows of this width with a space between.
fn flow(items: impl Iterator<Item = String>, width: u16) -> impl Iterator<Item = (u16, u16)> {
    items.scan((0, 0), move |(x, y), item| {
        let length = item.chars().count() as u16;
        if *x > 0 && *x + length > width {
            (*x, *y) = (0, *y + 1);
        }
        *x += length + 1;
        Some((*x - length - 1, *y))
    })
}
