//! Turns the arrow keys and the mouse into the line that a player could have typed.

use wardroom_console::view::battleships::{Position, Turn};
use wardroom_console::view::josephus::Circle;
use wardroom_games::battleships::{Cell, Heading};

use super::surface::Target;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// An arrow key: so far to the right, and so far down.
    Step(i8, i8),
    /// Space, or the right button. It turns a ship, picks one up, or adds a cell to a volley.
    Mark,
    Click(Target),
    Drag(Target),
}

/// Owns the cursor on a board, and what it has picked so far.
#[derive(Default)]
pub struct Pointer {
    cursor: Option<Cell>,
    /// Whether a gesture has been made for this line.
    is_shown: bool,
    volley: Vec<Cell>,
    is_downwards: bool,
    /// The first cell of the ship that is being moved, and its length.
    lifted: Option<(Cell, u8)>,
    /// How far from that cell the mouse took hold of it.
    grip: (i8, i8),
}

impl Pointer {
    pub fn cursor(&self) -> Option<Cell> {
        self.cursor.filter(|_| self.is_shown)
    }

    /// Drops all but the cursor's place, for the next line.
    pub fn let_go(&mut self) {
        *self = Self { cursor: self.cursor, is_downwards: self.is_downwards, ..Self::default() };
    }

    /// Whether a volley of `shots` still lacks a cell, even with the cursor's.
    pub fn lacks_cells(&self, shots: usize) -> bool {
        self.is_shown && self.aimed(shots).len() < shots
    }

    pub fn on_board(&mut self, gesture: &Gesture, turn: Turn, position: &Position) -> String {
        let size = position.rules.size;
        let (right, down) = self.grip;
        let from = self.cursor.or(Cell::new(size / 2 - 1, size / 2 - 1));
        let to = match *gesture {
            // The first press only shows where the cursor is.
            Gesture::Step(right, down) if self.is_shown => {
                from.and_then(|it| it.offset(right, down))
            }
            Gesture::Click(Target::Cell(cell)) | Gesture::Drag(Target::Cell(cell)) => {
                cell.offset(-right, -down)
            }
            _ => None,
        };
        self.cursor = to.or(from).and_then(|it| within(it, size - 1, size - 1));
        let was_shown = std::mem::replace(&mut self.is_shown, true);
        let picks = matches!(gesture, Gesture::Mark | Gesture::Click(_));
        match (turn, self.lifted) {
            (Turn::Fire { shots }, _) => self.aim(shots, picks && shots > 1),
            (_, Some((from, length))) => {
                format!("move {from} {}", self.berth(length, size, *gesture == Gesture::Mark))
            }
            _ => match position.draft.as_ref().and_then(|draft| draft.unplaced.first()) {
                Some(ship) => self.berth(ship.length, size, was_shown && *gesture == Gesture::Mark),
                None if picks => self.lift(position, *gesture != Gesture::Mark).unwrap_or_default(),
                None => String::new(),
            },
        }
    }

    fn aim(&mut self, shots: usize, toggles: bool) -> String {
        if let Some(cursor) = self.cursor.filter(|_| toggles) {
            match self.volley.iter().position(|&cell| cell == cursor) {
                Some(index) => _ = self.volley.remove(index),
                None if self.volley.len() < shots => self.volley.push(cursor),
                None => {}
            }
            return names(&self.volley);
        }
        names(&self.aimed(shots))
    }

    fn aimed(&self, shots: usize) -> Vec<Cell> {
        let cursor = self.cursor.filter(|cursor| !self.volley.contains(cursor));
        self.volley.iter().copied().chain(cursor).take(shots).collect()
    }

    /// Keeps a ship of this length on the board, and says where it lies: `A1 h`.
    fn berth(&mut self, length: u8, size: u8, turns: bool) -> String {
        self.is_downwards ^= turns;
        let (along, across) = (size.saturating_sub(length), size - 1);
        let (columns, rows, heading) =
            if self.is_downwards { (across, along, 'v') } else { (along, across, 'h') };
        self.cursor = self.cursor.and_then(|it| within(it, columns, rows));
        self.cursor.map(|at| format!("{at} {heading}")).unwrap_or_default()
    }

    fn lift(&mut self, position: &Position, by_mouse: bool) -> Option<String> {
        let cursor = self.cursor?;
        let mut ships = position.boards.near.ships.iter().flatten();
        let ship = ships.find(|ship| ship.berth.covers(cursor))?.berth;
        if by_mouse {
            let along = |of: fn(Cell) -> u8| (of(cursor) - of(ship.at)).cast_signed();
            self.grip = (along(Cell::column), along(Cell::row));
        }
        (self.cursor, self.lifted) = (Some(ship.at), Some((ship.at, ship.class.length())));
        self.is_downwards = ship.heading == Heading::Vertical;
        Some(format!(
            "move {} {}",
            ship.at,
            self.berth(ship.class.length(), position.rules.size, false)
        ))
    }
}

fn within(cell: Cell, last_column: u8, last_row: u8) -> Option<Cell> {
    Cell::new(cell.column().min(last_column), cell.row().min(last_row))
}

fn names(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

/// Right and Down go clockwise round the circle.
pub fn on_circle(gesture: &Gesture, circle: Circle, line: &str) -> String {
    let seat = match (gesture, line.parse::<i32>()) {
        (Gesture::Click(Target::Seat(seat)) | Gesture::Drag(Target::Seat(seat)), _) => {
            (*seat).into()
        }
        (Gesture::Step(right, down), Ok(seat)) => seat + i32::from(right + down),
        (_, seat) => seat.unwrap_or(circle.start.into()),
    };
    ((seat - 1).rem_euclid(circle.seats.max(1).into()) + 1).to_string()
}

/// The row of a list that is `down` from the one that `line` stands for. `None` if there is no list,
/// or it has not been entered from the top.
pub fn in_list<'a>(
    targets: impl Iterator<Item = &'a Target>,
    line: &str,
    down: i8,
) -> Option<String> {
    let lines: Vec<&String> = targets
        .filter_map(|it| if let Target::Line(line) = it { Some(line) } else { None })
        .collect();
    let index = match lines.iter().position(|it| *it == line) {
        Some(index) => index.saturating_add_signed(down.into()).min(lines.len() - 1),
        None if down > 0 => 0,
        None => return None,
    };
    lines.get(index).map(|line| line.to_string())
}
