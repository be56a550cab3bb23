//! Grids, and how they are laid out in a terminal.

use super::line::{Line, Tone};

const GAP: usize = 4;
const ROW_LABEL: usize = 2;
/// Room for the notes under a small grid.
const NARROWEST_COLUMN: usize = 30;
const WIDEST_COLUMN: usize = 38;

#[derive(Clone, Debug)]
pub struct Grid {
    pub title: Line,
    pub rows: Vec<Vec<Square>>,
    pub notes: Vec<Line>,
}

#[derive(Clone, Copy, Debug)]
pub struct Square {
    pub mark: char,
    pub tone: Tone,
    /// Drawn in brackets: a last shot, or a suggestion.
    pub is_picked: bool,
}

/// The grids side by side if they fit, and otherwise stacked.
pub fn lay_out(grids: &[Grid], width: usize) -> Vec<Line> {
    let size = grids.iter().map(|grid| grid.rows.len()).max().unwrap_or(0);
    let grid_width = |pitch: usize| ROW_LABEL + size * pitch + 1;
    let share = (width.saturating_add(GAP) / grids.len().max(1)).saturating_sub(GAP);
    let pitch_within = |room: usize| if grid_width(3) <= room { 3 } else { 2 };
    if grids.len() == 1 || share < grid_width(2).max(NARROWEST_COLUMN) {
        return grids.iter().flat_map(|grid| grid.lines(pitch_within(width), width)).collect();
    }
    let pitch = pitch_within(share);
    let column = share.min(WIDEST_COLUMN.max(grid_width(pitch)));
    let mut columns: Vec<_> =
        grids.iter().map(|grid| grid.lines(pitch, column).into_iter()).collect();
    let height = columns.iter().map(ExactSizeIterator::len).max().unwrap_or(0);
    let across = |_| {
        columns.iter_mut().enumerate().fold(Line::default(), |line, (index, lines)| {
            line.padded(index * (column + GAP)).then(lines.next().unwrap_or_default())
        })
    };
    (0..height).map(across).collect()
}

impl Square {
    pub const fn new(mark: char, tone: Tone) -> Self {
        Self { mark, tone, is_picked: false }
    }
}

impl Grid {
    pub fn square_mut(&mut self, column: u8, row: u8) -> Option<&mut Square> {
        self.rows.get_mut(usize::from(row))?.get_mut(usize::from(column))
    }

    fn lines(&self, pitch: usize, width: usize) -> Vec<Line> {
        let letters: String =
            ('A'..).take(self.rows.len()).map(|c| format!("{c:<pitch$}")).collect();
        let header = Line::toned(Tone::Faint, format!("{:ROW_LABEL$} {letters}", "").trim_end());
        let title = self.title.wrapped(width).into_iter().take(1);
        let rows = self.rows.iter().zip(1..).map(|(squares, number)| row(number, squares, pitch));
        let notes = self.notes.iter().flat_map(|note| note.wrapped(width));
        title.chain([header]).chain(rows).chain(notes).collect()
    }
}

fn row(number: usize, squares: &[Square], pitch: usize) -> Line {
    let mut line = Line::toned(Tone::Faint, format!("{number:>ROW_LABEL$}"));
    let mut after_pick = false;
    for (index, square) in squares.iter().enumerate() {
        let between = match (after_pick, square.is_picked, pitch == 3 && index > 0) {
            (true, true, true) => "][",
            (true, true, false) => "|",
            (true, false, true) => "] ",
            (true, false, false) => "]",
            (false, true, true) => " [",
            (false, true, false) => "[",
            (false, false, true) => "  ",
            (false, false, false) => " ",
        };
        line =
            line.and(Tone::Warning, between).and(square.tone, square.mark.encode_utf8(&mut [0; 4]));
        after_pick = square.is_picked;
    }
    line.and(Tone::Warning, if after_pick { "]" } else { "" })
}
