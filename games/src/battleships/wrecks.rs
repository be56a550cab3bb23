//! Works out where sunk ships lie, from the shots alone, so it can give nothing away.
//!
//! Where ships may touch, a row of hits can be read in several ways. A reading gives each sunk ship
//! a place, and only what holds in every reading is known.

use crate::battleships::{Answer, Cell, Class, Heading, Mark, Ship, ShotGrid};

/// Places tried in one search. Real play needs a few dozen, but a fleet packed on purpose can have
/// millions of readings.
const MOST_STEPS: u32 = 2_000;

/// What a shooter can know about the ships that it has sunk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wrecks {
    /// The sunk ships whose place is certain, in the order that they sank.
    pub ships: Vec<Ship>,
    /// The hits that surely belong to a sunk ship, even if it is not certain which.
    pub cells: Vec<Cell>,
    /// The other hits, which a ship afloat may explain.
    pub loose: Vec<Cell>,
}

impl Wrecks {
    /// Reads a grid.
    pub fn of(grid: &ShotGrid) -> Self {
        let hits = grid.shots().iter().filter(|shot| shot.answer != Answer::Miss);
        let hits: Vec<Cell> = hits.map(|shot| shot.at).collect();
        let mut places = possible_places(grid);
        let readings = readings(grid, &hits, &places);
        if let Some(readings) = &readings {
            for (wreck, places) in places.iter_mut().enumerate() {
                places.retain(|&place| readings.iter().any(|reading| reading[wreck] == place));
            }
        }
        let is_wrecked = |&hit: &Cell| match &readings {
            Some(readings) => readings.iter().all(|reading| covers(reading, hit)),
            None => places.iter().any(|it| !it.is_empty() && it.iter().all(|it| it.covers(hit))),
        };
        let (cells, loose) = hits.into_iter().partition(is_wrecked);
        let ships = places.iter().filter(|places| places.len() == 1).flatten().copied().collect();
        Self { ships, cells, loose }
    }
}

/// For each ship sunk, where it may lie: through the shot that sank it, on hits made by then.
fn possible_places(grid: &ShotGrid) -> Vec<Vec<Ship>> {
    let mut hits = Vec::new();
    let mut places = Vec::new();
    for shot in grid.shots().iter().filter(|shot| shot.answer != Answer::Miss) {
        hits.push(shot.at);
        if let Answer::Sunk(class) = shot.answer {
            let is_all_hit = |ship: &Ship| ship.cells().all(|cell| hits.contains(&cell));
            places.push(through(shot.at, class).filter(is_all_hit).collect());
        }
    }
    places
}

/// Every reading. `None` if there are too many to list, or if the answers were not true.
fn readings(grid: &ShotGrid, hits: &[Cell], places: &[Vec<Ship>]) -> Option<Vec<Vec<Ship>>> {
    let mut readings = vec![Vec::new()];
    let mut steps = 0;
    for places in places {
        let mut longer = Vec::new();
        for (reading, &place) in readings.iter().flat_map(|it| places.iter().map(move |p| (it, p)))
        {
            steps += 1;
            if steps > MOST_STEPS {
                return None;
            }
            if !place.cells().any(|cell| covers(reading, cell)) {
                longer.push([&reading[..], &[place]].concat());
            }
        }
        readings = longer;
    }
    if readings.len() > 1 {
        let afloat = grid.afloat();
        readings.retain(|reading| hits.iter().all(|&hit| explains(grid, reading, &afloat, hit)));
    }
    (!readings.is_empty()).then_some(readings)
}

/// Whether a hit is on one of the `wrecks`, or they leave room for a ship afloat to be there.
fn explains(grid: &ShotGrid, wrecks: &[Ship], afloat: &[Class], hit: Cell) -> bool {
    let is_open = |cell| grid.mark(cell) == Mark::Open;
    let is_free = |cell| is_open(cell) || (grid.mark(cell) == Mark::Hit && !covers(wrecks, cell));
    let mut places = afloat.iter().flat_map(|&class| through(hit, class));
    covers(wrecks, hit) || places.any(|ship| ship.cells().all(is_free) && ship.cells().any(is_open))
}

fn covers(ships: &[Ship], cell: Cell) -> bool {
    ships.iter().any(|ship| ship.covers(cell))
}

/// The places for a ship that cover `cell`. They may run off the board.
pub fn through(cell: Cell, class: Class) -> impl Iterator<Item = Ship> {
    let length = class.length().cast_signed();
    let across = (0..length).map(move |back| (cell.offset(-back, 0), Heading::Horizontal));
    let down = (0..length).map(move |back| (cell.offset(0, -back), Heading::Vertical));
    let places = across.chain(down.filter(move |_| length > 1));
    places.filter_map(move |(at, heading)| Some(Ship { class, at: at?, heading }))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;
    use rand::seq::SliceRandom;

    use super::*;
    use crate::battleships::{BoardConfig, Fleet, Rules, Ruleset, Shot};

    const DESTROYER: Answer = Answer::Sunk(Class::Destroyer);

    /// The first cells of the known ships, and all the cells that are known to be wrecked.
    fn known(shots: &[(&str, Answer)]) -> [String; 2] {
        let mut grid = ShotGrid::new(BoardConfig::new(Rules::Classic, 8).unwrap());
        for &(at, answer) in shots {
            grid.record(Shot { at: at.parse().unwrap(), answer });
        }
        let Wrecks { ships, cells, .. } = Wrecks::of(&grid);
        let list =
            |cells: Vec<Cell>| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
        [list(ships.iter().map(|ship| ship.at).collect()), list(cells)]
    }

    #[test]
    fn a_wreck_with_two_readings_is_unknown_until_another_shot_settles_it() {
        let row = [("A1", Answer::Hit), ("C1", Answer::Hit), ("B1", DESTROYER)];
        assert_eq!(known(&row), ["", "B1"]);
        let cruiser = [("C2", Answer::Hit), ("C3", Answer::Sunk(Class::Cruiser))];
        assert_eq!(known(&[&row[..], &cruiser].concat()), ["A1 C1", "A1 C1 B1 C2 C3"]);
        assert_eq!(known(&[&row[..], &[("A2", Answer::Miss)]].concat()), ["A1", "A1 B1"]);
    }

    #[test]
    fn every_known_wreck_is_where_a_sunk_ship_really_lies() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let packed = Ruleset::from(Rules::Classic).with_fleet(&[2; 15]).unwrap();
        let boards = [(Rules::Classic.into(), 6), (Rules::Russian.into(), 10), (packed, 7)];
        for (rules, size) in boards.repeat(10) {
            let board = BoardConfig::new(rules, size).unwrap();
            let (fleet, mut grid) = (Fleet::random(board, &mut rng), ShotGrid::new(board));
            let mut cells: Vec<Cell> = board.cells().collect();
            cells.shuffle(&mut rng);
            for at in cells {
                grid.record(Shot { at, answer: fleet.answer(at, &grid) });
                let Wrecks { ships, cells, .. } = Wrecks::of(&grid);
                let is_sunk = |ship: Ship| ship.cells().all(|cell| grid.mark(cell) == Mark::Hit);
                assert!(ships.iter().all(|wreck| fleet.ships().contains(wreck)));
                assert!(cells.iter().all(|&cell| fleet.ship_at(cell).is_some_and(is_sunk)));
            }
            let known = Wrecks::of(&grid).ships.len();
            assert!(rules.ships_may_touch() || known == fleet.ships().len());
        }
    }
}
