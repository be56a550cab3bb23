//! Ranks the shots on offer by a weighted sum of features of the posterior.
//!
//! The likeliest cell is not the best one. Every game has 17 hits, so only misses count, and
//! most of those are spent looking for the last small ship.

use std::array::from_fn;

use super::board::{
    CELLS, CellSet, DESTROYER, LENGTHS, PlacementSet, SHIPS, SIDE, bit, members, stripes,
};
use super::cover::Cover;
use super::position::Position;
use super::tally::Tally;
use crate::battleships::computer::expectation::Prior;

/// How much of a prior's correction the odds get. The weights are tuned on uniform fleets, and at
/// full strength they chase the corners, where a miss rules out little.
const PRIOR_STRENGTH: f64 = 2.0 / 3.0;

/// The features of a shot. While hunting, odds are divided by those of the likeliest cell.
pub const FEATURES: [&str; 14] = [
    "odds of a hit",
    "odds of the shortest ship afloat, if hidden",
    "odds of the second shortest, if hidden",
    "odds of any hidden ship",
    "odds of sinking a ship",
    "in a minimum cover of the destroyer's placements",
    "how cheap a lattice through it is for the shortest ship",
    "the same for the second shortest",
    "odds of the shortest ship on the cells beside it",
    "the same on the cells at its corners",
    "the same two cells away in line",
    "the same a knight's move away",
    "odds of a hit on the cells beside it",
    "on the rim",
];
/// Where the odds of a hit come in that list.
pub const HIT_ODDS: usize = 0;
/// The phases of a game. Each has its own weights.
pub const PHASES: [&str; 4] = [
    "hunting, destroyer afloat",
    "hunting, destroyer sunk",
    "following a hit, destroyer afloat",
    "following a hit, destroyer sunk",
];

pub type Features = [f32; FEATURES.len()];
pub type Weights = [Features; PHASES.len()];

/// A cell with less than this share of the best odds is not considered.
const LEAST_ODDS_SHARE: f32 = 0.45;

const BESIDE: [(isize, isize); 1] = [(1, 0)];
const CORNERS: [(isize, isize); 1] = [(1, 1)];
const TWO_AWAY: [(isize, isize); 1] = [(2, 0)];
const KNIGHT: [(isize, isize); 2] = [(2, 1), (1, 2)];

/// By length, the diagonal lattices that no ship of that length can avoid.
const LATTICES: [[CellSet; 10]; 6] = {
    let mut lattices = [[0; 10]; 6];
    let mut index = 20;
    while index < 60 {
        let (length, n) = (index / 10, index % 10);
        let slope = if n < 5 { 1 } else { length - 1 };
        lattices[length][n] = stripes(length, slope, n % 5);
        index += 1;
    }
    lattices
};

/// The shots worth considering in one position.
pub struct ShotCandidates {
    pub phase: usize,
    pub shots: Vec<(usize, Features)>,
    /// For each cell, the odds of a hit.
    pub odds: [f32; CELLS],
    /// For each ship and cell, the odds that it is there and has not been hit.
    pub hiding: [[f32; CELLS]; SHIPS],
}

impl ShotCandidates {
    /// `None` if no layout fits or no ship is afloat.
    pub fn new(position: &Position, tally: &Tally, prior: &Prior) -> Option<Self> {
        let mut afloat = position.afloat();
        let shortest = afloat.next().filter(|_| tally.layouts > 0)?;
        let second = afloat.next();
        let each = 1.0 / tally.layouts as f32;
        let share = |layouts: f64| layouts as f32 * each;
        let coverage = tally.coverage(position, prior, PRIOR_STRENGTH);
        let mut odds = coverage.wounded.map(share);
        let mut hiding = [[0.0; CELLS]; SHIPS];
        for ship in position.afloat() {
            hiding[ship] = coverage.hiding[ship].map(share);
            odds = from_fn(|cell| odds[cell] + hiding[ship][cell]);
        }
        let hunting = position.is_hunting();
        let phase = usize::from(shortest != DESTROYER) + if hunting { 0 } else { 2 };
        let best = odds.into_iter().fold(0.0, f32::max);
        let unit = if hunting { 1.0 / best } else { 1.0 };

        let possible_cells = |ship: usize| {
            members(position.open).filter(|&c| hiding[ship][c] > 0.0).map(bit).sum::<CellSet>()
        };
        let cover = match shortest {
            DESTROYER => Cover::new(PlacementSet::within(possible_cells(DESTROYER), 2)).cells(),
            _ => 0,
        };
        let lattices = |ship: usize| Lattices::new(possible_cells(ship), LENGTHS[ship]);
        let (own_lattices, second_lattices) = (lattices(shortest), second.map(lattices));
        let (near_shortest, near_any) = (Padded::new(&hiding[shortest]), Padded::new(&odds));
        let on_rim = |line: usize| line == 0 || line == position.size - 1;
        let features = |cell: usize| {
            [
                unit * odds[cell],
                unit * hiding[shortest][cell],
                unit * second.map_or(0.0, |ship| hiding[ship][cell]),
                unit * (odds[cell] - share(coverage.wounded[cell])),
                share(coverage.sinking[cell]),
                f32::from(cover & bit(cell) != 0),
                own_lattices.cheapness(cell),
                second_lattices.as_ref().map_or(0.0, |lattices| lattices.cheapness(cell)),
                unit * near_shortest.mean_around(cell, &BESIDE),
                unit * near_shortest.mean_around(cell, &CORNERS),
                unit * near_shortest.mean_around(cell, &TWO_AWAY),
                unit * near_shortest.mean_around(cell, &KNIGHT),
                unit * near_any.mean_around(cell, &BESIDE),
                f32::from(on_rim(cell % SIDE) || on_rim(cell / SIDE)),
            ]
        };
        // A certain hit costs no miss and gives information, so it is always taken first.
        let sure = members(tally.sure).next();
        let likely = members(sure.map_or(position.open, bit))
            .filter(|&cell| odds[cell] >= LEAST_ODDS_SHARE * best);
        let shots = likely.map(|cell| (cell, features(cell))).collect();
        Some(Self { phase, shots, odds, hiding })
    }

    pub fn scores(&self, weights: &Weights) -> impl Iterator<Item = f32> {
        let weights = weights[self.phase];
        self.shots
            .iter()
            .map(move |(_, features)| features.iter().zip(weights).map(|(f, w)| f * w).sum())
    }

    /// The cells, best first. Of equals, the lower comes first.
    pub fn ranked(&self, weights: &Weights) -> Vec<usize> {
        let mut scored: Vec<_> = self.scores(weights).zip(&self.shots).collect();
        scored.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        scored.into_iter().map(|(_, &(cell, _))| cell).collect()
    }
}

/// Each lattice for one ship, with how many more shots it would take than the cheapest.
struct Lattices([(CellSet, u32); 10]);

impl Lattices {
    fn new(possible_cells: CellSet, length: usize) -> Self {
        let shots = LATTICES[length].map(|lattice| {
            if lattice == 0 { u32::MAX } else { (lattice & possible_cells).count_ones() }
        });
        let least = shots.into_iter().fold(u32::MAX, u32::min);
        Self(from_fn(|n| (LATTICES[length][n] & possible_cells, shots[n] - least)))
    }

    /// 1 on the cheapest lattice, falling towards 0 on dearer ones.
    fn cheapness(&self, cell: usize) -> f32 {
        let through = self.0.iter().filter(|(lattice, _)| lattice & bit(cell) != 0);
        through.map(|&(_, extra)| extra).min().map_or(0.0, |extra| 2.0 / (2.0 + extra as f32))
    }
}

/// Odds with two cells of water all round, so that every cell has all its neighbours.
struct Padded([f32; Self::SIDE * Self::SIDE]);

impl Padded {
    const SIDE: usize = SIDE + 4;

    fn new(odds: &[f32; CELLS]) -> Self {
        let mut padded = Self([0.0; _]);
        for (row, odds) in odds.chunks(SIDE).enumerate() {
            padded.0[Self::index(row * SIDE)..][..SIDE].copy_from_slice(odds);
        }
        padded
    }

    fn index(cell: usize) -> usize {
        (cell / SIDE + 2) * Self::SIDE + cell % SIDE + 2
    }

    /// The mean over these offsets, each turned all four ways.
    #[inline(always)]
    fn mean_around(&self, cell: usize, offsets: &[(isize, isize)]) -> f32 {
        let centre = Self::index(cell);
        let at =
            |x: isize, y: isize| self.0[centre.wrapping_add_signed(y * Self::SIDE as isize + x)];
        let turns = |&(x, y): &(isize, isize)| at(x, y) + at(-y, x) + at(-x, -y) + at(y, -x);
        offsets.iter().map(turns).sum::<f32>() / (4 * offsets.len()) as f32
    }
}
