//! Counts the ways to place the ships that no shot has touched, and how many use each placement.

use std::num::Wrapping;

use super::{
    board::{CellSet, LENGTHS, PlacementSet, SHIPS},
    field::{ByPlacement, Count, Field, LANES, indicator, update},
};

/// For each ship and placement, the layouts in which it lies there. Even on the empty board,
/// every count is below a tenth of `u32::MAX`.
#[derive(Clone)]
pub struct PlacementCounts(pub [ByPlacement<u32>; SHIPS]);

impl PlacementCounts {
    pub const NONE: Self = Self([[[0; LANES]; 2]; SHIPS]);

    /// Adds every way to lay `ships`, given shortest first, on `room`. Returns how many there are.
    pub fn add(&mut self, ships: &[usize], room: CellSet) -> u64 {
        match *ships {
            [] => 1,
            [a] => self.credit(a, &indicator(PlacementSet::within(room, LENGTHS[a]))),
            [a, b] => self.add_two(&LoneShip::new(a, room), &LoneShip::new(b, room)),
            [a, b, c] => self.add_three([
                &LoneShip::new(a, room),
                &LoneShip::new(b, room),
                &LoneShip::new(c, room),
            ]),
            // The longest ship has the fewest placements to try.
            [ref others @ .., longest] => {
                let mut total = 0;
                for placement in PlacementSet::within(room, LENGTHS[longest]).iter() {
                    let ways = self.add(others, room & !placement.bits());
                    self.0[longest][placement.heading()][placement.first()] += ways as u32;
                    total += ways;
                }
                total
            }
        }
    }

    /// A placement of one ship goes with all placements of the other but those that overlap it.
    fn add_two(&mut self, a: &LoneShip, b: &LoneShip) -> u64 {
        let mut total = 0;
        for (own, other) in [(a, b), (b, a)] {
            let mut ways = other.field.gather(own.length);
            update(&mut ways, |h, at, overlaps| own.ones[h][at] * (other.count - overlaps));
            total = self.credit(own.ship, &ways);
        }
        total
    }

    /// A placement `a` goes with the pairs `(b, c)` that both miss it, less those of them that
    /// clash. By inclusion and exclusion, the latter are
    ///
    /// ```text
    /// all clashes − those where b overlaps a − those where c overlaps a + those where both do
    /// ```
    ///
    /// Three straight ships that overlap in pairs have a cell in common, so the last term is
    /// gathered from the product of the two fields.
    fn add_three(&mut self, ships: [&LoneShip; 3]) -> u64 {
        let next = |i: usize| (i + 1) % 3;
        let previous = |i: usize| (i + 2) % 3;
        let on_next = [0, 1, 2].map(|i| ships[i].minus_overlaps(ships[next(i)]));
        let on_previous = [0, 1, 2].map(|i| ships[i].minus_overlaps(ships[previous(i)]));
        let mut total = 0;
        for (i, a) in ships.into_iter().enumerate() {
            let (b, c) = (ships[next(i)], ships[previous(i)]);
            let (b_on_c, c_on_b) = (&on_next[next(i)], &on_previous[previous(i)]);
            let all_clashes = -b_on_c.as_flattened().iter().sum::<Count>();
            let mut corrections = b.field.product(&c.field);
            corrections.spread(b_on_c, b.length);
            corrections.spread(c_on_b, c.length);
            let mut ways = corrections.gather(a.length);
            update(&mut ways, |h, at, correction| {
                let pairs = (b.count + on_next[i][h][at]) * (c.count + on_previous[i][h][at]);
                a.ones[h][at] * (pairs - (all_clashes + correction))
            });
            total = self.credit(a.ship, &ways);
        }
        total
    }

    fn credit(&mut self, ship: usize, ways: &ByPlacement) -> u64 {
        let mut total = 0;
        for (sum, ways) in self.0[ship].as_flattened_mut().iter_mut().zip(ways.as_flattened()) {
            *sum += u32::from(ways.0);
            total += u32::from(ways.0);
        }
        total.into()
    }
}

/// The placements that one ship would have if it were alone.
struct LoneShip {
    ship: usize,
    length: usize,
    count: Count,
    ones: ByPlacement,
    /// How many of them cover each cell and joint.
    field: Field,
}

impl LoneShip {
    fn new(ship: usize, room: CellSet) -> Self {
        let length = LENGTHS[ship];
        let placements = PlacementSet::within(room, length);
        let count = Wrapping(placements.count() as u16);
        let mut alone =
            Self { ship, length, count, ones: indicator(placements), field: Field::EMPTY };
        alone.field.spread(&alone.ones, length);
        alone
    }

    /// For each placement, minus the number of the other ship's placements that overlap it.
    fn minus_overlaps(&self, other: &Self) -> ByPlacement {
        let mut overlaps = other.field.gather(self.length);
        update(&mut overlaps, |h, at, overlaps| -overlaps * self.ones[h][at]);
        overlaps
    }
}
