//! Sets of cells, and of a ship's places, on boards up to 16×16.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use crate::battleships::{Cell, Class, Heading, Ship};

/// Bits from one row to the next, whatever the board's size.
const ROW: usize = 16;
pub const CELLS: usize = ROW * ROW;
const FIRST_COLUMN: CellSet = CellSet([0x0001_0001_0001_0001; 4]);
const LAST_COLUMN: CellSet = CellSet([0x8000_8000_8000_8000; 4]);

/// The bit that stands for a cell on the board.
pub fn bit(cell: Cell) -> usize {
    usize::from(cell.row()) * ROW + usize::from(cell.column())
}

/// A set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet([u64; 4]);

impl CellSet {
    pub fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut bits = Self::default();
        cells.into_iter().for_each(|cell| bits.insert(bit(cell)));
        bits
    }

    pub fn insert(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    pub fn has(self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..4).flat_map(move |word| ones(self.0[word]).map(move |bit| word * 64 + bit))
    }

    /// These cells and their neighbours to the left and right.
    pub fn widened(self) -> Self {
        self | (self & !LAST_COLUMN).later(1) | (self & !FIRST_COLUMN).earlier(1)
    }

    /// These cells and their neighbours above and below.
    pub fn heightened(self) -> Self {
        self | self.later(ROW) | self.earlier(ROW)
    }

    /// How many points of the grid are a corner of one of these cells.
    pub fn corners(self) -> usize {
        let row = |row: usize| (self.0.get(row / 4)).map_or(0, |w| w >> (row % 4 * ROW) & 0xffff);
        let lines = (0..=ROW).map(|line| row(line) | line.checked_sub(1).map_or(0, row));
        lines.map(|cells| (cells | cells << 1).count_ones() as usize).sum()
    }

    fn earlier(self, by: usize) -> Self {
        Self(from_fn(|i| self.0[i] >> by | if i < 3 { self.0[i + 1] << (64 - by) } else { 0 }))
    }

    fn later(self, by: usize) -> Self {
        Self(from_fn(|i| self.0[i] << by | if i > 0 { self.0[i - 1] >> (64 - by) } else { 0 }))
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl Not for CellSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(from_fn(|i| !self.0[i]))
    }
}

fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// A set of places for one ship. A place is numbered by its first cell, plus 256 if vertical.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlacementSet([CellSet; 2]);

impl PlacementSet {
    pub const NUMBERS: usize = 2 * CELLS;

    /// Every place where a ship of `length` lies wholly on `cells`.
    pub fn within(cells: CellSet, length: u8) -> Self {
        let (mut across, mut down) = (cells, cells);
        for _ in 1..length {
            across = cells & (across & !FIRST_COLUMN).earlier(1);
            down = cells & down.earlier(ROW);
        }
        Self([across, if length > 1 { down } else { CellSet::default() }])
    }

    pub fn ship(class: Class, number: usize) -> Option<Ship> {
        let at = Cell::new((number % ROW) as u8, (number % CELLS / ROW) as u8)?;
        let heading = if number < CELLS { Heading::Horizontal } else { Heading::Vertical };
        Some(Ship { class, at, heading })
    }

    pub fn insert(&mut self, number: usize) {
        self.0[number / CELLS].insert(number % CELLS);
    }

    /// Those of the places where a ship of `length` has no cell in `taken`.
    pub fn clear_of(self, taken: CellSet, length: u8) -> Self {
        let (mut across, mut down) = (taken, taken);
        for _ in 1..length {
            across = taken | across.earlier(1);
            down = taken | down.earlier(ROW);
        }
        Self([self.0[0] & !across, self.0[1] & !down])
    }

    pub fn without(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }

    pub fn count(self) -> usize {
        self.0[0].count() + self.0[1].count()
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        self.0[0].iter().chain(self.0[1].iter().map(|bit| bit + CELLS))
    }

    /// Like `iter().nth(rank)`, a word at a time.
    pub fn nth(self, mut rank: usize) -> Option<usize> {
        for (index, word) in self.0.iter().flat_map(|bits| bits.0).enumerate() {
            match rank.checked_sub(word.count_ones() as usize) {
                Some(rest) => rank = rest,
                None => return ones(word).nth(rank).map(|bit| index * 64 + bit),
            }
        }
        None
    }
}
