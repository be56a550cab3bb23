//! The win or the loss, across the stage for a moment.

use std::time::Duration;

use ratatui::layout::{Rect, Size};
use wardroom_console::layout::big_letters;
use wardroom_console::view::{Outcome, ResultKind};

use crate::screen::surface::{Surface, centred};
use crate::screen::theme::{DEEP, FLAME, FOAM, GOLD};

const SHOWN_FOR: Duration = Duration::from_millis(2200);

pub fn draw(surface: &mut Surface, area: Rect, outcome: &Outcome, start: Option<Duration>) {
    let ink = match outcome.result {
        ResultKind::Won => GOLD,
        ResultKind::Lost => FLAME,
        ResultKind::Drawn => FOAM,
        ResultKind::BothLost | ResultKind::Void => return,
    };
    if surface.elapsed(start, SHOWN_FOR).is_none() {
        return;
    }
    let band = centred(area, Size::new(area.width, 9));
    surface.fill(band, DEEP);
    for y in [band.y * 2, (band.bottom() * 2).saturating_sub(1)] {
        surface.pixels(Rect { y, height: 1, ..band }, ink);
    }
    let letters = big_letters(&outcome.headline);
    let width = letters[0].len() as u16;
    let zoom = (band.width / width).clamp(1, 2);
    let left = band.x + band.width.saturating_sub(width * zoom) / 2;
    let top = band.y * 2 + band.height.saturating_sub(5 * zoom / 2);
    for (row, y) in letters.iter().zip(0..) {
        for (_, x) in row.chars().zip(0..).filter(|&(pixel, _)| pixel == '#') {
            surface.pixels(Rect::new(left + x * zoom, top + y * zoom, zoom, zoom), ink);
        }
    }
}
