//! Placing a fleet. Nothing is sent until it is `ready`.

use rand::rngs::ChaCha8Rng;
use wardroom_games::battleships::{BoardConfig, Cell, Class, Fleet, Heading, Ship};
use wardroom_protocol::{Code, Refusal};

use super::input::{self, Token};
use super::placement::{Placement, placement};
use crate::view::HelpEntry;
use crate::view::battleships::{Draft, DraftChange, ShipKind, Turn};

const UNDO_STEPS: usize = 50;

/// Owns the viewer's fleet while it is being placed, and the changes that can be undone.
pub struct FleetEditor {
    board: BoardConfig,
    fleet: Fleet,
    undo_stack: Vec<Fleet>,
    /// Whether the last change was `random`, so that another re-rolls it.
    is_rolled: bool,
    /// Whether the fleet is still the one that was suggested. Placing a ship then starts afresh.
    is_suggested: bool,
    /// Whether Enter alone accepts a whole fleet.
    enter_accepts: bool,
    partial: PartialShip,
    /// The ship that the last line tried to place, whether or not it fitted.
    tried: Option<Ship>,
}

/// A ship that is being placed a question at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct PartialShip {
    class: Option<Class>,
    heading: Option<Heading>,
    row: Option<u8>,
    at: Option<Cell>,
}

/// Where a line that is being typed would put a ship.
pub struct Sketch {
    pub ship: Ship,
    pub fits: bool,
    pub others: Vec<Ship>,
}

/// What a line did.
pub enum Edit {
    /// There is another question to answer.
    Incomplete,
    Changed(DraftChange),
    Ready,
}

impl FleetEditor {
    pub fn new(board: BoardConfig) -> Self {
        Self {
            board,
            fleet: Fleet::new(board),
            undo_stack: Vec::new(),
            is_rolled: false,
            is_suggested: false,
            enter_accepts: false,
            tried: None,
            partial: PartialShip::default(),
        }
    }

    pub fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    /// Places a whole fleet at random, for Enter to accept. Returns `false` if ships were placed.
    pub fn suggest(&mut self, rng: &mut ChaCha8Rng) -> bool {
        self.enter_accepts = true;
        self.is_suggested = self.fleet.ships().is_empty() && self.roll(rng).is_ok();
        self.is_suggested
    }

    /// What `line` would make of a fleet of these `ships`. `None` if it places no ship.
    pub fn sketch(board: BoardConfig, ships: &[Ship], draft: &Draft, line: &str) -> Option<Sketch> {
        let mut editor = Self { is_suggested: draft.is_suggested, ..Self::new(board) };
        ships.iter().try_for_each(|&ship| editor.fleet.place(ship)).ok()?;
        let placed = editor.place(line);
        // A cell alone is shown as the start of a ship that lies across.
        let placed =
            placed.and_then(|edit| editor.partial.at.map_or(Ok(edit), |_| editor.place("h")));
        let ship = editor.tried?;
        let others = editor.fleet.ships().iter().copied();
        let others = others.filter(|&other| placed.is_err() || other != ship).collect();
        Some(Sketch { ship, fits: placed.is_ok(), others })
    }

    /// The ships placed so far, as the lines that would place them: `cruiser A1 h;…`.
    pub fn save(&self) -> String {
        let line = |ship: &Ship| {
            let heading = if ship.heading == Heading::Horizontal { 'h' } else { 'v' };
            format!("{} {} {heading};", ship.class, ship.at)
        };
        self.fleet.ships().iter().map(line).collect()
    }

    /// Places the ships of a saved draft, leaving out any that is damaged. Returns `false` if
    /// that placed none.
    pub fn restore(&mut self, draft: &str) -> bool {
        let before = self.fleet.ships().len();
        for line in draft.to_lowercase().split(';') {
            if let Ok(typed) = placement(self.board, line) {
                let _ = self.add(typed);
            }
            self.partial = PartialShip::default();
        }
        // The changes that led to the draft are not known.
        self.undo_stack.clear();
        self.fleet.ships().len() > before
    }

    pub fn draft(&self) -> Draft {
        Draft {
            unplaced: ShipKind::all(&self.fleet.unplaced()),
            anchor: self.partial.at,
            can_undo: self.can_undo(),
            is_suggested: self.is_suggested,
            keep_clear: self
                .fleet
                .ships()
                .iter()
                .map(|&ship| self.cells_kept_clear(ship))
                .collect(),
        }
    }

    pub fn turn(&self) -> Turn {
        let Some(class) = self.partial.class.or(self.next_class()) else {
            return if self.enter_accepts { Turn::Accept } else { Turn::Ready };
        };
        let (ship, size) = (class.into(), self.board.size());
        match self.partial {
            PartialShip { at: Some(from), .. } => Turn::Direction { from },
            PartialShip { row: Some(_), .. } => Turn::Column { ship, size },
            PartialShip { heading: Some(_), .. } => Turn::Row { ship, size },
            _ => Turn::Place { ship },
        }
    }

    pub fn help(&self) -> Vec<HelpEntry> {
        let is_whole = self.next_class().is_none();
        let has_ships = !self.fleet.ships().is_empty();
        let needs_heading = self.partial.at.is_some();
        let place = "the ship asked for, across from A1 (`v` for down; or `A1-A2`)";
        let by_questions = "or `v` alone: be asked for the row, then the column";
        let entries = [
            (!is_whole, HelpEntry::example("A1 h", place)),
            (!is_whole, HelpEntry::example("H", by_questions)),
            (needs_heading, HelpEntry::word("across", "the same as `h`")),
            (needs_heading, HelpEntry::word("down", "the same as `v`")),
            (true, HelpEntry::example("SHIP A1 h", "place or move any ship, by its name")),
            (has_ships, HelpEntry::example("move A1 C3 v", "move the ship that is at A1")),
            (is_whole, HelpEntry::word("ready", "start the battle")),
            (true, HelpEntry::word("random", "place the rest at random; again to re-roll")),
            (self.can_undo(), HelpEntry::word("undo", "take the last change back")),
        ];
        entries.into_iter().filter(|&(applies, _)| applies).map(|(_, entry)| entry).collect()
    }

    pub fn handle_line(&mut self, line: &str, rng: &mut ChaCha8Rng) -> Result<Edit, Refusal> {
        match line {
            "" if self.turn() == Turn::Accept => Ok(Edit::Ready),
            "" => Ok(Edit::Incomplete),
            "ready" | "done" => Fleet::whole(self.board, self.fleet.ships()).map(|_| Edit::Ready),
            "random" | "r" => self.roll(rng),
            "undo" | "u" | "back" => self.undo(),
            _ => self.place(line),
        }
    }

    fn place(&mut self, line: &str) -> Result<Edit, Refusal> {
        match line.strip_prefix("move ") {
            Some(rest) => self.move_ship(rest),
            None => match (self.partial, input::tokens(line).as_slice()) {
                (PartialShip { heading: Some(_), row: None, .. }, &[Token::Number(row)]) => {
                    self.partial.row = Some(input::row(self.board, row - 1)?);
                    Ok(Edit::Incomplete)
                }
                (PartialShip { row: Some(row), .. }, &[token])
                    if let Some(column) = token.column_or_its_number() =>
                {
                    let cells =
                        vec![self.board.cell(input::column(self.board, column)?, row.into())?];
                    self.add(Placement { cells, ..Placement::default() })
                }
                _ => self.add(placement(self.board, line)?),
            },
        }
    }

    fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty() || self.partial.at.is_some()
    }

    fn cells_kept_clear(&self, ship: Ship) -> Vec<Cell> {
        if self.board.ruleset().ships_may_touch() {
            return ship.cells().collect();
        }
        self.board.cells().filter(|&cell| ship.cells().any(|own| own.touches(cell))).collect()
    }

    /// Reads `FROM TO [h|v]`. Unlike a name, a cell can tell two ships of one class apart.
    fn move_ship(&mut self, line: &str) -> Result<Edit, Refusal> {
        let typed = placement(self.board, line)?;
        let [from, at] = typed.cells[..] else { return self.add(typed) };
        let no_ship = || Code::NoSuchShip.refuse(format!("There is no ship at {from}."));
        let old = self.fleet.ship_at(from).ok_or_else(no_ship)?;
        let ship = Ship { at, heading: typed.heading.unwrap_or(old.heading), ..old };
        self.put(ship, self.fleet_without(|other| other == old)?)
    }

    fn put(&mut self, ship: Ship, mut others: Fleet) -> Result<Edit, Refusal> {
        self.tried = Some(ship);
        others.place(ship)?;
        self.change(others);
        Ok(Edit::Changed(DraftChange::Placed { ship: ship.into() }))
    }

    fn next_class(&self) -> Option<Class> {
        self.fleet.unplaced().first().copied()
    }

    /// The first unplaced ship that fits between two ends.
    fn class_between(&self, ends: &[Cell]) -> Option<Class> {
        let &[from, to] = ends else { return None };
        self.fleet.unplaced().into_iter().find(|&class| between(class, from, to).is_ok())
    }

    /// Joins a line to the answers given so far, and places the ship if that is enough.
    fn add(&mut self, typed: Placement) -> Result<Edit, Refusal> {
        if self.is_suggested && typed.class.or(self.partial.class).is_none() {
            self.change(Fleet::new(self.board));
        }
        let partial = std::mem::take(&mut self.partial);
        let named = typed.class.or(partial.class);
        // After a refusal, the next try is for the same ship.
        self.partial.class = named;
        let all_placed =
            || Code::AllPlaced.refuse("Every ship is placed: type `ready`, or `undo`.");
        let class = named.or(self.class_between(&typed.cells)).or(self.next_class());
        let class = class.ok_or_else(all_placed)?;
        let is_boat = class.length() == 1;
        let (at, heading) = match (typed.cells.as_slice(), typed.heading, partial.at) {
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
                (Some(at), heading.or(partial.heading).or(is_boat.then_some(Heading::Horizontal)))
            }
            (_, heading, at) => (at, heading),
        };
        let (Some(at), Some(heading)) = (at, heading) else {
            self.partial = PartialShip { class: named, heading, row: None, at };
            return Ok(Edit::Incomplete);
        };
        self.put(Ship { class, at, heading }, self.with_room_for(class)?)
    }

    /// The fleet without its only ship of this class, since placing that again means moving it.
    fn with_room_for(&self, class: Class) -> Result<Fleet, Refusal> {
        let is_unique =
            self.board.ruleset().fleet().iter().filter(|&&other| other == class).count() == 1;
        self.fleet_without(|ship| is_unique && ship.class == class)
    }

    fn fleet_without(&self, is_lifted: impl Fn(Ship) -> bool) -> Result<Fleet, Refusal> {
        let mut fleet = Fleet::new(self.board);
        let mut staying = self.fleet.ships().iter().filter(|&&ship| !is_lifted(ship));
        staying.try_for_each(|&ship| fleet.place(ship))?;
        Ok(fleet)
    }

    fn roll(&mut self, rng: &mut ChaCha8Rng) -> Result<Edit, Refusal> {
        let empty = Fleet::new(self.board);
        let start = match self.undo_stack.last() {
            Some(before) if self.is_rolled && !before.unplaced().is_empty() => before,
            _ if self.next_class().is_none() => &empty,
            _ => &self.fleet,
        };
        let no_room = || Code::NoRoom.refuse("There is no room for the rest: `undo` a ship.");
        let fleet = start.completed_at_random(rng).ok_or_else(no_room)?;
        if self.is_rolled {
            self.fleet = fleet;
            self.partial = PartialShip::default();
        } else {
            self.change(fleet);
        }
        self.is_rolled = true;
        Ok(Edit::Changed(DraftChange::Shuffled))
    }

    fn undo(&mut self) -> Result<Edit, Refusal> {
        if std::mem::take(&mut self.partial) == PartialShip::default() {
            let nothing = || Code::NothingToUndo.refuse("There is nothing to undo.");
            self.fleet = self.undo_stack.pop().ok_or_else(nothing)?;
            (self.is_rolled, self.is_suggested) = (false, false);
        }
        Ok(Edit::Changed(DraftChange::Undone))
    }

    fn change(&mut self, fleet: Fleet) {
        if self.undo_stack.len() == UNDO_STEPS {
            self.undo_stack.remove(0);
        }
        self.undo_stack.push(std::mem::replace(&mut self.fleet, fleet));
        (self.is_rolled, self.is_suggested) = (false, false);
        self.partial = PartialShip::default();
    }
}

/// The first cell and heading of a ship with these two ends.
fn between(class: Class, from: Cell, to: Cell) -> Result<(Cell, Heading), Refusal> {
    let (heading, length) =
        match (from.column().abs_diff(to.column()), from.row().abs_diff(to.row())) {
            (across, 0) => (Heading::Horizontal, across + 1),
            (0, down) => (Heading::Vertical, down + 1),
            _ => {
                return Err(
                    Code::Diagonal.refuse(format!("{from} and {to} are not in one row or column."))
                );
            }
        };
    if length == class.length() {
        return Ok((from.min(to), heading));
    }
    let text = format!("{from}–{to} is {length} long, but the {class} is {}.", class.length());
    Err(Code::WrongLength.refuse(text))
}
