//! One board, as a grid and as sentences.

use wardroom_games::battleships::Cell;

use crate::layout::{Grid, Line, Square, Tone, listed};
use crate::view::battleships::{Board, Position, Rules, Ship, ShipKind};
use crate::view::{Names, Side};

const HIT: Square = Square::new('X', Tone::Bad);
const WRECK: Square = Square::new('#', Tone::Warning);
const MISS: Square = Square::new('-', Tone::Water);
const CLEARED: Square = Square::new('~', Tone::Water);
const SHIP: Square = Square::new('@', Tone::Good);
const OPEN: Square = Square::new('.', Tone::Faint);

/// A board, with the words that go round it.
pub struct BoardText<'a> {
    pub title: String,
    pub size: u8,
    pub board: &'a Board,
    /// The cells drawn in brackets.
    pub picked: Vec<Cell>,
    pub notes: Vec<String>,
}

impl<'a> BoardText<'a> {
    pub fn of(position: &'a Position, owner: Side, names: Names<'_>) -> Self {
        let title = format!("{} fleet", names.leading_possessive(owner));
        let (size, board) = (position.rules.size, &*position.boards[owner]);
        if let (Some(draft), Side::Near) = (&position.draft, owner) {
            let picked = draft.anchor.into_iter().collect();
            return Self { title, size, board, picked, notes: Vec::new() };
        }
        let shooter = names.leading_possessive(owner.other());
        let hits = board.shots.iter().filter(|shot| shot.is_hit()).count();
        Self {
            title,
            size,
            board,
            picked: board.last_volley().iter().map(|shot| shot.at).collect(),
            notes: vec![
                format!("{shooter} hits: {hits}/{}", position.rules.hits_to_win),
                format!("Afloat: {}", ship_list(&board.afloat)),
            ],
        }
    }

    pub fn grid(&self) -> Grid {
        let size = usize::from(self.size);
        let mut grid = Grid {
            title: Line::toned(Tone::Strong, &self.title),
            rows: vec![vec![OPEN; size]; size],
            notes: self.notes.iter().map(|note| Line::toned(Tone::Plain, note)).collect(),
        };
        let ships = self.board.ships.iter().flatten().flat_map(|ship| ship.berth.cells());
        let ships = ships.map(|cell| (cell, SHIP));
        let cleared = self.board.cleared.iter().map(|&cell| (cell, CLEARED));
        let shots = self.board.shots.iter();
        let shots = shots.map(|shot| (shot.at, if shot.is_hit() { HIT } else { MISS }));
        let wrecked = self.board.wrecked.iter().map(|&cell| (cell, WRECK));
        for (cell, drawn) in ships.chain(cleared).chain(shots).chain(wrecked) {
            if let Some(square) = grid.square_mut(cell.column(), cell.row()) {
                *square = drawn;
            }
        }
        for cell in &self.picked {
            if let Some(square) = grid.square_mut(cell.column(), cell.row()) {
                square.is_picked = true;
            }
        }
        grid
    }

    /// All that the grid shows, for a screen reader.
    pub fn sentences(&self) -> Line {
        let mut parts = vec![format!("{}.", self.title)];
        if let Some(ships) = &self.board.ships {
            let ships = ships.iter().map(|ship| format!("{} {}", ship.name, extent(ship)));
            parts.push(format!("Ships: {}.", listed(ships)));
        }
        let fired_at = |is_hit: bool| -> Vec<Cell> {
            let shots = self.board.shots.iter().filter(|shot| shot.is_hit() == is_hit);
            shots.map(|shot| shot.at).filter(|cell| !self.board.wrecked.contains(cell)).collect()
        };
        let (sunk, water) = (self.board.wrecked.clone(), self.board.cleared.clone());
        for (label, mut cells) in [
            ("Hits", fired_at(true)),
            ("Sunk", sunk),
            ("Misses", fired_at(false)),
            ("Known water", water),
        ] {
            if !cells.is_empty() {
                cells.sort_by_key(|cell| (cell.row(), cell.column()));
                parts.push(format!("{label}: {}.", listed(cells)));
            }
        }
        parts.extend(self.notes.iter().map(|note| format!("{note}.")));
        Line::toned(Tone::Plain, parts.join(" "))
    }
}

/// What each mark means.
pub fn legend(rules: &Rules) -> Line {
    let entry = |tone: Tone, mark: &str, meaning: &str| {
        Line::toned(tone, mark).and(Tone::Plain, format!(" {meaning}   "))
    };
    let of = |square: Square, meaning: &str| entry(square.tone, &square.mark.to_string(), meaning);
    let mut legend =
        of(SHIP, "ship").then(of(MISS, "miss")).then(of(HIT, "hit")).then(of(WRECK, "sunk"));
    if !rules.ships_may_touch {
        legend = legend.then(of(CLEARED, "known water"));
    }
    legend.then(entry(Tone::Warning, "[ ]", "last shot"))
}

/// `destroyer 2, cruiser 3`, or `boat 1 (×4)` where there are several.
pub fn ship_list(ships: &[ShipKind]) -> String {
    listed(ships.chunk_by(PartialEq::eq).map(|same| {
        let times = if same.len() > 1 { format!(" (×{})", same.len()) } else { String::new() };
        format!("{} {}{times}", same[0].name, same[0].length)
    }))
}

/// `A1–C1`, or `A1` for a boat.
pub fn extent(ship: &Ship) -> String {
    match ship.berth.cells().collect::<Vec<_>>().as_slice() {
        [first, .., last] => format!("{first}–{last}"),
        cells => listed(cells),
    }
}

pub fn last_column(size: u8) -> char {
    char::from(b'A' + size - 1)
}
