//! Places ships at random.

use rand::{Rng, seq::IndexedRandom};

use super::{BoardConfig, Cell, Class, Ship};

/// The tightest preset (`russian`, 10×10) succeeds about once in 4,000 of these.
const BLIND_DRAWS: u32 = 50_000;
const CAREFUL_DRAWS: u32 = 500;

/// Places for the `unplaced` ships, in their order, round those already `placed`. `None` if no room
/// was found.
pub fn scatter(
    board: BoardConfig,
    placed: &[Ship],
    unplaced: impl Iterator<Item = Class>,
    rng: &mut impl Rng,
) -> Option<Vec<Ship>> {
    let mut start = Taken { rows: [0; Taken::ROWS], margin: !board.ruleset().ships_may_touch() };
    placed.iter().for_each(|&ship| start.add(ship));
    let free = |class| board.berths(class).filter(|&ship| start.admits(ship)).collect();
    let berths: Vec<Vec<Ship>> = unplaced.map(free).collect();
    draw_blindly(start, &berths, rng).or_else(|| draw_carefully(start, &berths, rng))
}

/// Rejection sampling, which is exactly uniform. On a clash all the ships are drawn again, since
/// redrawing one would favour some layouts.
fn draw_blindly(start: Taken, berths: &[Vec<Ship>], rng: &mut impl Rng) -> Option<Vec<Ship>> {
    let mut ships = Vec::with_capacity(berths.len());
    'draw: for _ in 0..BLIND_DRAWS {
        let mut taken = start;
        ships.clear();
        for choices in berths {
            let ship = *choices.choose(rng)?;
            if !taken.admits(ship) {
                continue 'draw;
            }
            taken.add(ship);
            ships.push(ship);
        }
        return Some(ships);
    }
    None
}

/// Importance resampling, for a crowded board. Each ship goes where there is still room, which
/// favours layouts that leave few choices. So one draw is kept, in proportion to the choices that
/// it had, and that is close to uniform.
fn draw_carefully(start: Taken, berths: &[Vec<Ship>], rng: &mut impl Rng) -> Option<Vec<Ship>> {
    let mut free = Vec::new();
    let mut draw = |rng: &mut _| {
        let (mut taken, mut ships, mut weight) = (start, Vec::new(), 1.0);
        for choices in berths {
            free.clear();
            free.extend(choices.iter().copied().filter(|&ship| taken.admits(ship)));
            let ship = *free.choose(rng)?;
            taken.add(ship);
            ships.push(ship);
            weight *= free.len() as f64;
        }
        Some((ships, weight))
    };
    let draws: Vec<(Vec<Ship>, f64)> = (0..CAREFUL_DRAWS).filter_map(|_| draw(rng)).collect();
    draws.choose_weighted(rng, |&(_, weight)| weight).ok().map(|(ships, _)| ships.clone())
}

/// The cells that no further ship may cover, one bit each.
#[derive(Clone, Copy)]
struct Taken {
    /// Rows and columns are shifted by one, so that a ship's margin never leaves the array.
    rows: [u32; Self::ROWS],
    /// Whether a ship also takes the cells round it.
    margin: bool,
}

impl Taken {
    const ROWS: usize = 18;

    fn admits(&self, ship: Ship) -> bool {
        let is_free =
            |cell: Cell| self.rows[usize::from(cell.row()) + 1] & 0b010 << cell.column() == 0;
        ship.cells().all(is_free)
    }

    fn add(&mut self, ship: Ship) {
        let (rows, columns) = if self.margin { (0..3, 0b111) } else { (1..2, 0b010) };
        for cell in ship.cells() {
            for row in &mut self.rows[cell.row().into()..][rows.clone()] {
                *row |= columns << cell.column();
            }
        }
    }
}
