//! One board of Battleships, at any scale.

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use wardroom_console::view::battleships::Board;
use wardroom_games::battleships::{Cell, Heading, Ship};

use crate::screen::surface::{Surface, Target};
use crate::screen::theme::{
    BLACK, DEEP, DEPTHS, FLAME, FOAM, HULLS, RED, RIPPLE, SEA, WHITE, WRECK,
};

/// The columns and rows of one cell, largest first. From two rows up, a cell is a square of pixels
/// with a gutter round it.
pub const SCALES: [Size; 6] = [
    Size::new(10, 5),
    Size::new(8, 4),
    Size::new(6, 3),
    Size::new(4, 2),
    Size::new(3, 1),
    Size::new(2, 1),
];
/// Columns for the rows' numbers.
const LABELS: u16 = 3;

/// Where a board's cells are on the screen.
#[derive(Clone, Copy)]
pub struct Chart {
    pub area: Rect,
    size: u8,
    scale: Size,
}

impl Chart {
    /// The room that a board takes, with its letters and numbers.
    pub fn extent(size: u8, scale: Size) -> Size {
        let border = u16::from(scale.height == 1);
        Size::new(
            LABELS + u16::from(size) * scale.width + border,
            1 + u16::from(size) * scale.height,
        )
    }

    /// Draws an empty sea, whose top left corner is `at`.
    pub fn new(surface: &mut Surface, at: Position, size: u8, scale: Size) -> Self {
        let chart = Self { area: (at, Self::extent(size, scale)).into(), size, scale };
        surface.fill(chart.area, DEEP);
        chart.cells().for_each(|cell| chart.paint(surface, cell, SEA));
        let label = Style::new().fg(FOAM);
        for cell in chart.cells() {
            let centre = chart.centre(cell);
            chart.mark(surface, cell, '·', RIPPLE);
            if cell.row() == 0 {
                surface.glyph(
                    Position::new(centre.x, at.y),
                    char::from(b'A' + cell.column()),
                    label,
                );
            }
            if cell.column() == 0 {
                let number = Line::styled(format!("{:>2}", cell.row() + 1), label);
                surface.text(Rect::new(at.x, centre.y, 2, 1), number);
            }
        }
        chart
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.size)
            .flat_map(move |row| (0..self.size).filter_map(move |column| Cell::new(column, row)))
    }

    fn has(self, cell: Cell) -> bool {
        cell.column() < self.size && cell.row() < self.size
    }

    fn is_large(self) -> bool {
        self.scale.height > 1
    }

    /// The characters of a cell, gutter and all.
    fn place(self, cell: Cell) -> Rect {
        let x = self.area.x + LABELS + u16::from(cell.column()) * self.scale.width;
        let y = self.area.y + 1 + u16::from(cell.row()) * self.scale.height;
        (Position::new(x, y), self.scale).into()
    }

    /// The pixels of a cell.
    fn tile(self, cell: Cell) -> Rect {
        let (place, gutter) = (self.place(cell), u16::from(self.is_large()));
        Rect::new(place.x, place.y * 2, place.width - gutter, place.height * 2 - gutter)
    }

    pub fn centre(self, cell: Cell) -> Position {
        let place = self.place(cell);
        Position::new(place.x + (place.width - 1) / 2, place.y + (place.height - 1) / 2)
    }

    /// Lets the mouse choose its cells.
    pub fn offer(self, surface: &mut Surface) {
        surface.targets.extend(self.cells().map(|cell| (self.place(cell), Target::Cell(cell))));
    }

    pub fn paint(self, surface: &mut Surface, cell: Cell, colour: Color) {
        if self.has(cell) {
            surface.pixels(self.tile(cell), colour);
        }
    }

    pub fn mark(self, surface: &mut Surface, cell: Cell, mark: char, ink: Color) {
        if self.has(cell) {
            let style = Style::new().fg(ink);
            surface.glyph(
                self.centre(cell),
                mark,
                if ink == RIPPLE { style } else { style.bold() },
            );
        }
    }

    /// Puts a cell's mark in brackets, or as much of them as there is room for.
    pub fn bracket(self, surface: &mut Surface, cell: Cell, ink: Color) {
        if self.has(cell) {
            self.flank(
                surface,
                cell,
                ['[', if self.scale.width > 2 { ']' } else { '◂' }],
                Style::new().fg(ink).bold(),
            );
        }
    }

    fn flank(self, surface: &mut Surface, cell: Cell, [left, right]: [char; 2], style: Style) {
        let Position { x, y } = self.centre(cell);
        if self.scale.width > 2 {
            surface.glyph(Position::new(x - 1, y), left, style);
        }
        surface.glyph(Position::new(x + 1, y), right, style);
    }

    /// A ship's shape says where it ends, so ships that touch can be told apart without colour.
    pub fn ship(self, surface: &mut Surface, ship: Ship, hull: Color, mark: char, ink: Color) {
        let cells: Vec<Cell> = ship.cells().filter(|&cell| self.has(cell)).collect();
        let (Some(&first), Some(&last)) = (cells.first(), cells.last()) else { return };
        let is_across = ship.heading == Heading::Horizontal;
        let whole = self.tile(first).union(self.tile(last));
        for at in whole.positions() {
            surface.pixel(at.x, at.y, if self.is_hull(whole, is_across, at) { hull } else { DEEP });
        }
        for &cell in &cells {
            self.mark(surface, cell, mark, ink);
            let (is_first, is_last) = (cell == first, cell == last);
            let outline = match (is_across || first == last, is_first, is_last) {
                _ if self.is_large() => continue,
                (true, ..) => [if is_first { '(' } else { '═' }, if is_last { ')' } else { '═' }],
                (false, true, _) => ['╭', '╮'],
                (false, _, true) => ['╰', '╯'],
                (false, ..) => ['│', '│'],
            };
            self.flank(surface, cell, outline, Style::new().fg(ink));
        }
    }

    /// Whether a pixel of a ship's `whole` rectangle is left, once its bow and stern are shaped.
    fn is_hull(self, whole: Rect, is_across: bool, at: Position) -> bool {
        let (x, y) = (at.x - whole.x, at.y - whole.y);
        let (to_right, to_bottom) = (whole.width - 1 - x, whole.height - 1 - y);
        let (to_stern, to_bow, to_side) = if is_across {
            (x, to_right, y.min(to_bottom))
        } else {
            (y, to_bottom, x.min(to_right))
        };
        let bow = self.scale.height - 1;
        to_bow + to_side >= bow && to_stern + to_side >= bow / 2
    }

    /// Reddens one cell of a ship, and keeps its shape.
    fn scorch(self, surface: &mut Surface, ship: Ship, cell: Cell) {
        if !self.is_large() {
            return surface.buffer.set_style(self.place(cell), Style::new().bg(RED).fg(WHITE));
        }
        let whole = ship.cells().map(|it| self.tile(it)).fold(self.tile(cell), Rect::union);
        let is_across = ship.heading == Heading::Horizontal;
        for at in self.tile(cell).positions().filter(|&at| self.is_hull(whole, is_across, at)) {
            surface.pixel(at.x, at.y, RED);
        }
    }

    pub fn ships(self, surface: &mut Surface, ships: impl Iterator<Item = Ship>) {
        for (ship, &hull) in ships.zip(HULLS.iter().cycle()) {
            self.ship(surface, ship, if self.is_large() { HULLS[0] } else { hull }, '@', WRECK);
        }
    }

    /// Draws all that is known of a board.
    pub fn show(self, surface: &mut Surface, board: &Board) {
        let ships = || board.ships.iter().flatten().map(|ship| ship.berth);
        self.ships(surface, ships());
        for &cell in &board.cleared {
            self.mark(surface, cell, '~', FOAM);
        }
        for shot in board.shots.iter().filter(|shot| !board.wrecked.contains(&shot.at)) {
            match ships().find(|ship| ship.covers(shot.at)) {
                Some(ship) => self.scorch(surface, ship, shot.at),
                None => self.paint(surface, shot.at, if shot.is_hit() { RED } else { DEPTHS }),
            }
            self.mark(surface, shot.at, if shot.is_hit() { 'X' } else { '-' }, WHITE);
        }
        for &cell in board
            .wrecked
            .iter()
            .filter(|&&cell| !board.wrecks.iter().any(|it| it.berth.covers(cell)))
        {
            self.paint(surface, cell, WRECK);
            self.mark(surface, cell, '#', FLAME);
        }
        for wreck in &board.wrecks {
            self.ship(surface, wreck.berth, WRECK, '#', FLAME);
        }
    }

    /// Stands out from all else: the cursor, or the expert's choice.
    pub fn highlight(self, surface: &mut Surface, cell: Cell, colour: Color, mark: char) {
        self.paint(surface, cell, colour);
        let ink = if colour == RED { WHITE } else { BLACK };
        self.mark(surface, cell, mark, ink);
        self.bracket(surface, cell, ink);
    }

    /// A ring that spreads from where a shot has landed. `progress` runs from 0 to 1.
    pub fn ripple(self, surface: &mut Surface, cell: Cell, colour: Color, progress: f32) {
        let (tile, sea) = (
            self.tile(cell),
            Rect { y: self.area.y * 2 + 2, height: self.area.height * 2 - 2, ..self.area },
        );
        let centre = |start: u16, length: u16| f32::from(start) + f32::from(length - 1) / 2.0;
        let radius = progress * (f32::from(self.scale.width) + 2.0);
        for at in sea.positions().filter(|at| at.x >= self.area.x + LABELS) {
            let distance = (f32::from(at.x) - centre(tile.x, tile.width))
                .hypot(f32::from(at.y) - centre(tile.y, tile.height));
            if (distance - radius).abs() < 1.1 - 0.7 * progress {
                surface.pixel(at.x, at.y, colour);
            }
        }
    }
}
