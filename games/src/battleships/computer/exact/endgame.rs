//! Looks ahead once the layouts are few enough to list.
//!
//! Each of the best few shots is followed by a quick greedy policy to the end of the game, against
//! every layout. Layouts that have given the same answers share their shots, so this walks one
//! tree, and the misses that it totals, each by how likely its layout is, are exact.

use super::board::{
    CELLS, CellSet, DESTROYER, LENGTHS, Placement, PlacementSet, SHIPS, bit, members,
};
use super::cover::Cover;
use super::position::{Explanation, Position};
use crate::battleships::computer::expectation::Prior;

/// The most layouts to look ahead over.
pub const MOST_LAYOUTS: u64 = 15_000;
/// Layouts times shots tried, in one move.
const BUDGET: usize = 45_000;
const MOST_SHOTS_TRIED: usize = 6;

/// The greedy policy's weights for a cell of a wounded ship, and for a cell of each hidden ship.
const WOUNDED_WEIGHT: u32 = 8;
const HIDDEN_WEIGHTS: [u32; SHIPS] = [30, 20, 20, 10, 8];
/// Added to each of those weights for each step of [`Position::crowding`]. On a small board it
/// outweighs them, so the policy mostly follows the odds of a hit.
const CROWDING_WEIGHT: u32 = 60;
/// The policy's factors for a cell outside and inside the destroyer's cover.
const COVER_FACTORS: [u64; 2] = [2, 3];

#[derive(Clone, Copy)]
struct Layout {
    cells: CellSet,
    placements: [Placement; SHIPS],
    /// How likely it is, where the likeliest has `u8::MAX`. One byte keeps a layout to 32.
    likelihood: u8,
}

/// The one of the first few `ranked` cells that leads to the fewest misses.
pub fn best_of(position: &Position, prior: &Prior, ranked: &[usize]) -> Option<usize> {
    if let [only] = *ranked {
        return Some(only);
    }
    let mut layouts = layouts(position, prior);
    let tried = (BUDGET / layouts.len().max(1)).min(MOST_SHOTS_TRIED);
    let afloat = position.afloat().map(|ship| 1 << ship).sum();
    let node = Node { open: position.open, afloat, crowding: position.crowding() };
    ranked.iter().copied().take(tried).min_by_key(|&cell| {
        let (hit, missed) = split(&mut layouts, |layout| layout.cells & bit(cell) != 0);
        let after = node.fired(cell);
        after.misses_after_hit(hit, cell) + mass(missed) + after.misses(missed)
    })
}

fn layouts(position: &Position, prior: &Prior) -> Vec<Layout> {
    let mut layouts = Vec::new();
    position.explain(&mut |explanation| list(position.open, *explanation, &mut layouts));
    let weight = |layout: &Layout| {
        prior.weight((0..SHIPS).filter_map(|ship| layout.placements[ship].of(ship)))
    };
    let weights: Vec<f64> = layouts.iter().map(weight).collect();
    let unit = weights.iter().copied().fold(0.0, f64::max) / f64::from(u8::MAX);
    for (layout, weight) in layouts.iter_mut().zip(weights) {
        layout.likelihood = (weight / unit).ceil() as u8;
    }
    layouts
}

fn mass(layouts: &[Layout]) -> usize {
    layouts.iter().map(|layout| usize::from(layout.likelihood)).sum()
}

fn list(open: CellSet, so_far: Explanation, layouts: &mut Vec<Layout>) {
    let Some(ship) = so_far.hidden().next_back() else {
        let placements = so_far.placements.map(Option::unwrap_or_default);
        return layouts.push(Layout { cells: so_far.taken, placements, likelihood: 0 });
    };
    for placement in PlacementSet::within(open & !so_far.taken, LENGTHS[ship]).iter() {
        list(open, so_far.with(ship, placement), layouts);
    }
}

/// Partitions the layouts in place into those that pass the test, and the rest.
fn split(layouts: &mut [Layout], test: impl Fn(&Layout) -> bool) -> (&mut [Layout], &mut [Layout]) {
    let mut passed = 0;
    for index in 0..layouts.len() {
        if test(&layouts[index]) {
            layouts.swap(passed, index);
            passed += 1;
        }
    }
    layouts.split_at_mut(passed)
}

/// A point in the tree of answers.
#[derive(Clone, Copy)]
struct Node {
    open: CellSet,
    /// One bit for each ship.
    afloat: u8,
    crowding: u8,
}

impl Node {
    fn fired(self, cell: usize) -> Self {
        Self { open: self.open & !bit(cell), ..self }
    }

    fn ships(self) -> impl Iterator<Item = usize> {
        members(self.afloat.into())
    }

    /// The misses still to come, summed over `layouts` by their likelihood.
    fn misses(mut self, mut layouts: &mut [Layout]) -> usize {
        if layouts.len() < 2 {
            return 0;
        }
        let (sure, possible) = (layouts.iter())
            .fold((self.open, 0), |(all, any), layout| (all & layout.cells, any | layout.cells));
        if let Some(cell) = members(sure).next() {
            return self.fired(cell).misses_after_hit(layouts, cell);
        }
        let possible = possible & self.open;
        match layouts {
            _ if possible == 0 => return 0,
            [a, b] => return a.likelihood.min(b.likelihood).into(),
            _ => {}
        }
        let mut worth = [0; CELLS];
        layouts.iter().for_each(|layout| self.weigh(layout, |cell, weight| worth[cell] += weight));
        let mut cover = self.destroyer_cover(layouts);
        let mut misses = 0;
        // Follow the run of misses here, so that `worth` and `cover` need only be corrected.
        while layouts.len() > 2 {
            let favoured = cover.as_ref().map_or(0, Cover::cells);
            let best_in = |cells: CellSet, factor: u64| {
                members(cells)
                    .map(|cell| (u64::from(worth[cell]) * factor) << 7 | cell as u64)
                    .fold(0, u64::max)
            };
            let left = possible & self.open;
            let best = best_in(left & !favoured, COVER_FACTORS[0])
                .max(best_in(left & favoured, COVER_FACTORS[1]));
            let cell = best as usize & 127;
            let (hit, missed) = split(layouts, |layout| layout.cells & bit(cell) != 0);
            hit.iter().for_each(|layout| self.weigh(layout, |cell, weight| worth[cell] -= weight));
            cover.iter_mut().for_each(|cover| cover.remove(cell));
            self = self.fired(cell);
            misses += self.misses_after_hit(hit, cell) + mass(missed);
            layouts = missed;
        }
        misses + self.misses(layouts)
    }

    /// Like [`misses`](Self::misses) for layouts just hit at `cell`, split by which ship that sank.
    fn misses_after_hit(self, mut layouts: &mut [Layout], cell: usize) -> usize {
        let mut misses = 0;
        for ship in self.ships() {
            if layouts.len() < 2 {
                break;
            }
            let left = self.open | bit(cell);
            let (sunk, rest) =
                split(layouts, |layout| layout.placements[ship].bits() & left == bit(cell));
            misses += Self { afloat: self.afloat & !(1 << ship), ..self }.misses(sunk);
            layouts = rest;
        }
        misses + self.misses(layouts)
    }

    fn is_hidden(self, placement: Placement) -> bool {
        placement.bits() & !self.open == 0
    }

    fn weigh(self, layout: &Layout, mut add: impl FnMut(usize, u32)) {
        let extra = CROWDING_WEIGHT * u32::from(self.crowding);
        for ship in self.ships() {
            let placement = layout.placements[ship];
            let weight =
                if self.is_hidden(placement) { HIDDEN_WEIGHTS[ship] } else { WOUNDED_WEIGHT };
            let weight = (weight + extra) * u32::from(layout.likelihood);
            placement.cells().for_each(|cell| add(cell, weight));
        }
    }

    /// `None` unless the destroyer is afloat and no hit is being followed. On a crowded board it
    /// must also be the last ship.
    fn destroyer_cover(self, layouts: &[Layout]) -> Option<Cover> {
        let any = layouts.first()?;
        let hunting = self.ships().all(|ship| self.is_hidden(any.placements[ship]));
        (hunting
            && self.afloat & 1 << DESTROYER != 0
            && (self.crowding == 0 || self.ships().count() == 1))
            .then(|| {
                let mut placements = PlacementSet { starts: [0; 2], length: LENGTHS[DESTROYER] };
                for placement in layouts.iter().map(|layout| layout.placements[DESTROYER]) {
                    placements.starts[placement.heading()] |= bit(placement.first());
                }
                Cover::new(placements)
            })
    }
}
