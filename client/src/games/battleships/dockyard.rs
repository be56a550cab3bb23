//! Placing a fleet. Nothing is sent until it is `ready`.

use rand::rngs::ChaCha8Rng;
use wardroom_protocol::Refusal;
use wardroom_protocol::battleships::{Cell, Class, Fleet, Heading, Sea, Ship};

use super::parse::{self, Placement, Token};
use super::picture::extent;
use crate::games::Choice;

const UNDO_STEPS: usize = 50;

pub struct Dockyard {
    sea: Sea,
    pub fleet: Fleet,
    earlier: Vec<Fleet>,
    /// Whether the last change was `random`, so that another re-rolls it.
    is_rolled: bool,
    draft: Draft,
}

/// A ship that is being placed a question at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Draft {
    class: Option<Class>,
    heading: Option<Heading>,
    row: Option<u8>,
    at: Option<Cell>,
}

pub enum Progress {
    /// There is another question to answer.
    Asked,
    /// The fleet changed, as this says.
    Changed(String),
    Ready,
}

impl Dockyard {
    pub fn new(sea: Sea) -> Self {
        Self {
            sea,
            fleet: Fleet::new(sea),
            earlier: Vec::new(),
            is_rolled: false,
            draft: Draft::default(),
        }
    }

    /// The cell chosen for a ship that has no direction yet.
    pub fn anchor(&self) -> Option<Cell> {
        self.draft.at
    }

    pub fn question(&self) -> String {
        let Some(class) = self.draft.class.or(self.next_class()) else {
            return "Type `ready` to start, `random` to re-roll, or `undo`:".to_owned();
        };
        let (size, last) = (self.sea.size(), self.sea.last_column());
        let ship = format!("{class} (size {})", class.length());
        match self.draft {
            Draft { at: Some(at), .. } => {
                format!("Which way from {at}? `h` (across), `v` (down), or the far end:")
            }
            Draft { row: Some(_), .. } => format!("Column for the {ship}, A–{last}:"),
            Draft { heading: Some(_), .. } => format!("Row for the {ship}, 1–{size}:"),
            _ if class.length() == 1 => format!("Place your {ship}, like `A1`, or type `random`:"),
            _ => format!("Place your {ship}, like `A1 h` or `A1 v`, or type `random`:"),
        }
    }

    pub fn choices(&self) -> Vec<Choice> {
        let is_whole = self.next_class().is_none();
        let (wants_heading, can_undo) = (self.draft.at.is_some(), !self.earlier.is_empty());
        Choice::those_that_apply(&[
            (!is_whole, "A1 h", "the ship asked for, across from A1 (`v` for down; or `A1-A2`)"),
            (!is_whole, "H", "or `v` alone: be asked for the row, then the column"),
            (wants_heading, "across", "the same as `h`"),
            (wants_heading, "down", "the same as `v`"),
            (true, "SHIP A1 h", "place or move any ship, by its name"),
            (is_whole, "ready", "start the battle"),
            (true, "random", "place the rest at random; again to re-roll"),
            (can_undo || wants_heading, "undo", "take the last change back"),
        ])
    }

    pub fn typed(&mut self, line: &str, rng: &mut ChaCha8Rng) -> Result<Progress, Refusal> {
        match line {
            "" => Ok(Progress::Asked),
            "ready" | "done" => Fleet::whole(self.sea, self.fleet.ships()).map(|_| Progress::Ready),
            "random" | "r" => self.roll(rng),
            "undo" | "u" => self.undo(),
            _ => match (self.draft, parse::tokens(line).as_slice()) {
                (Draft { heading: Some(_), row: None, .. }, &[Token::Number(row)]) => {
                    let size = self.sea.size();
                    let off = |_| {
                        Refusal::new(
                            "off_board",
                            format!("There is no row {row}: rows are 1–{size}."),
                        )
                    };
                    self.draft.row = Some(self.sea.cell(0, row - 1).map_err(off)?.row());
                    Ok(Progress::Asked)
                }
                (Draft { row: Some(row), .. }, &[token]) if let Some(column) = column_of(token) => {
                    let cells = vec![self.sea.cell(column, row.into())?];
                    self.add(Placement { cells, ..Placement::default() })
                }
                _ => self.add(parse::placement(self.sea, line)?),
            },
        }
    }

    fn next_class(&self) -> Option<Class> {
        self.fleet.unplaced().first().copied()
    }

    /// Joins a line to the answers given so far, and places the ship if that is enough.
    fn add(&mut self, typed: Placement) -> Result<Progress, Refusal> {
        let draft = std::mem::take(&mut self.draft);
        let named = typed.class.or(draft.class);
        let all_placed =
            || Refusal::new("all_placed", "Every ship is placed: type `ready`, or `undo`.");
        let class = named.or(self.next_class()).ok_or_else(all_placed)?;
        let is_boat = class.length() == 1;
        let (at, heading) = match (typed.cells.as_slice(), typed.heading, draft.at) {
            (&[from, to], _, _) => {
                between(class, from, to).map(|(at, way)| (Some(at), Some(way)))?
            }
            // A cell in line with the first is the far end; any other starts again from there.
            (&[to], None, Some(from))
                if (from.row() == to.row()) != (from.column() == to.column()) =>
            {
                between(class, from, to).map(|(at, way)| (Some(at), Some(way)))?
            }
            (&[at], heading, _) => {
                (Some(at), heading.or(draft.heading).or(is_boat.then_some(Heading::Horizontal)))
            }
            (_, heading, at) => (at, heading),
        };
        let (Some(at), Some(heading)) = (at, heading) else {
            self.draft = Draft { class: named, heading, row: None, at };
            return Ok(Progress::Asked);
        };
        let ship = Ship { class, at, heading };
        let mut fleet = self.with_room_for(class)?;
        fleet.place(ship)?;
        self.change(fleet);
        Ok(Progress::Changed(format!("The {class} is at {}.", extent(ship))))
    }

    /// The fleet, less the ship of this class if naming it can only mean moving it.
    fn with_room_for(&self, class: Class) -> Result<Fleet, Refusal> {
        let is_unique =
            self.sea.rules().fleet().iter().filter(|&&other| other == class).count() == 1;
        let mut fleet = Fleet::new(self.sea);
        let mut staying =
            self.fleet.ships().iter().filter(|ship| !is_unique || ship.class != class);
        staying.try_for_each(|&ship| fleet.place(ship))?;
        Ok(fleet)
    }

    fn roll(&mut self, rng: &mut ChaCha8Rng) -> Result<Progress, Refusal> {
        let empty = Fleet::new(self.sea);
        let start = match self.earlier.last() {
            Some(before) if self.is_rolled && !before.unplaced().is_empty() => before,
            _ if self.next_class().is_none() => &empty,
            _ => &self.fleet,
        };
        let no_room = || Refusal::new("no_room", "There is no room for the rest: `undo` a ship.");
        let fleet = start.completed_at_random(rng).ok_or_else(no_room)?;
        if self.is_rolled {
            (self.fleet, self.draft) = (fleet, Draft::default());
        } else {
            self.change(fleet);
        }
        self.is_rolled = true;
        Ok(Progress::Changed("Your fleet is placed.".to_owned()))
    }

    fn undo(&mut self) -> Result<Progress, Refusal> {
        if std::mem::take(&mut self.draft) == Draft::default() {
            let nothing = || Refusal::new("nothing_to_undo", "There is nothing to undo.");
            self.fleet = self.earlier.pop().ok_or_else(nothing)?;
            self.is_rolled = false;
        }
        Ok(Progress::Changed("Taken back.".to_owned()))
    }

    fn change(&mut self, fleet: Fleet) {
        if self.earlier.len() == UNDO_STEPS {
            self.earlier.remove(0);
        }
        self.earlier.push(std::mem::replace(&mut self.fleet, fleet));
        (self.is_rolled, self.draft) = (false, Draft::default());
    }
}

/// A column given by its letter, or by its number.
fn column_of(token: Token<'_>) -> Option<u8> {
    match token {
        Token::Number(number @ 1..=26) => u8::try_from(number - 1).ok(),
        _ => token.column(),
    }
}

/// The first cell and heading of a ship with these two ends.
fn between(class: Class, from: Cell, to: Cell) -> Result<(Cell, Heading), Refusal> {
    let (heading, length) =
        match (from.column().abs_diff(to.column()), from.row().abs_diff(to.row())) {
            (across, 0) => (Heading::Horizontal, across + 1),
            (0, down) => (Heading::Vertical, down + 1),
            _ => {
                return Err(Refusal::new(
                    "diagonal",
                    format!("{from} and {to} are not in one row or column."),
                ));
            }
        };
    if length == class.length() {
        return Ok((from.min(to), heading));
    }
    let text = format!("{from}–{to} is {length} long, but the {class} is {}.", class.length());
    Err(Refusal::new("wrong_length", text))
}
