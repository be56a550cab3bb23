//! Sets of cells as bits. Every board is the top left corner of one 10×10 grid.

use crate::battleships::{Cell, Heading, Rules, Ship};

/// Cells along one side of the grid. Cell `row * SIDE + column` is that bit of a set.
pub const SIDE: usize = 10;
pub const CELLS: usize = SIDE * SIDE;
/// From one cell of a ship to the next, by heading: across, then down.
pub const STEPS: [usize; 2] = [1, SIDE];
/// A ship is known by its index here, so a lower index is never a longer ship.
pub const LENGTHS: [usize; SHIPS] = [2, 3, 3, 4, 5];
pub const SHIPS: usize = 5;
pub const DESTROYER: usize = 0;

/// A set of cells.
pub type CellSet = u128;

pub const fn bit(cell: usize) -> CellSet {
    1 << cell
}

/// The rectangle of this many columns and rows in the top left corner.
pub const fn corner(columns: usize, rows: usize) -> CellSet {
    let first_column = (bit(rows * SIDE) - 1) / (bit(SIDE) - 1);
    first_column * (bit(columns) - 1)
}

/// The cells whose `column + slope * row` leaves `offset` when divided by `period`.
pub const fn stripes(period: usize, slope: usize, offset: usize) -> CellSet {
    let (mut set, mut cell) = (0, 0);
    while cell < CELLS {
        if (cell % SIDE + slope * (cell / SIDE)) % period == offset {
            set |= bit(cell);
        }
        cell += 1;
    }
    set
}

/// The members of a set, lowest first.
pub fn members(mut set: CellSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// By length and heading: the cells of a ship that starts at cell 0, and where one may start.
const SHAPES: [[(CellSet, CellSet); 2]; 6] = {
    let mut shapes = [[(0, 0); 2]; 6];
    let mut length = 1;
    while length < shapes.len() {
        let room = SIDE + 1 - length;
        shapes[length] =
            [(corner(length, 1), corner(room, SIDE)), (corner(1, length), corner(SIDE, room))];
        length += 1;
    }
    shapes
};

/// One place for one ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    first: u8,
    heading: u8,
    length: u8,
}

impl Placement {
    pub fn first(self) -> usize {
        self.first.into()
    }

    pub fn heading(self) -> usize {
        self.heading.into()
    }

    pub fn bits(self) -> CellSet {
        SHAPES[usize::from(self.length)][self.heading()].0 << self.first
    }

    /// The ship of this number, placed here.
    pub fn of(self, ship: usize) -> Option<Ship> {
        Some(Ship {
            class: *Rules::Classic.fleet().get(ship)?,
            at: Cell::new(self.first % SIDE as u8, self.first / SIDE as u8)?,
            heading: [Heading::Horizontal, Heading::Vertical][self.heading()],
        })
    }

    pub fn cells(self) -> impl Iterator<Item = usize> {
        let step = STEPS[self.heading()];
        (0..usize::from(self.length)).map(move |along| self.first() + along * step)
    }
}

/// A set of places for one ship: for each heading, the cells where they start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlacementSet {
    pub starts: [CellSet; 2],
    pub length: usize,
}

impl PlacementSet {
    /// All that lie wholly on `room`.
    pub fn within(room: CellSet, length: usize) -> Self {
        let starts = |heading: usize| {
            let on_grid = SHAPES[length][heading].1;
            (0..length).fold(on_grid, |starts, along| starts & room >> (along * STEPS[heading]))
        };
        Self { starts: [starts(0), starts(1)], length }
    }

    /// Those of them that cover `cell`.
    pub fn through(self, cell: usize) -> Self {
        let starts = |heading: usize| {
            let behind = |along| bit(cell) >> (along * STEPS[heading]);
            self.starts[heading] & (0..self.length).map(behind).fold(0, |all, one| all | one)
        };
        Self { starts: [starts(0), starts(1)], ..self }
    }

    pub fn count(self) -> u32 {
        self.starts[0].count_ones() + self.starts[1].count_ones()
    }

    pub fn iter(self) -> impl Iterator<Item = Placement> {
        let length = self.length as u8;
        let facing = |heading: u8| {
            let starts = members(self.starts[usize::from(heading)]);
            starts.map(move |first| Placement { first: first as u8, heading, length })
        };
        facing(0).chain(facing(1))
    }
}
