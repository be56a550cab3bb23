//! Plays one game with shots drawn at random by their scores, and records the data for each.

use std::array::from_fn;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use wardroom_games::battleships::computer::Expectation;
use wardroom_games::battleships::computer::exact::tuning::{
    CellSet, Features, LENGTHS, PlacementCounts, PlacementSet, Position, SHIPS, SIDE,
    ShotCandidates, Tally, Weights, bit, indicator,
};
use wardroom_games::battleships::{Answer, BoardConfig, Fleet, Rules};

/// The arena draws its fleets from stream 0, so it never tests on a fleet from this stream.
const TUNING_STREAM: u64 = 1;
/// Finding a ship alone takes about this many shots times its placements to the power 0.75.
const SEARCH_FACTORS: [f32; SHIPS] = [0.47, 0.31, 0.31, 0.245, 0.21];

pub const OUTLOOK: usize = 6 + 3 * SHIPS;
pub const LUCK: usize = 2 + 3 * SHIPS;

pub struct Turn {
    pub phase: usize,
    pub missed: bool,
    /// Predictors of the misses to come that do not depend on the shot.
    pub outlook: [f32; OUTLOOK],
    /// What the shot found less what it was expected to, so each has a mean of 0.
    pub luck: [f32; LUCK],
    /// The shot's features less their mean over the draw, if there was a choice.
    pub deviation: Option<Features>,
}

pub fn play(board: BoardConfig, weights: &Weights, seed: u64) -> Option<Vec<Turn>> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(TUNING_STREAM);
    let fleet = Fleet::random(board, &mut rng);
    let ships: [CellSet; SHIPS] = from_fn(|ship| {
        let cells = fleet.ships()[ship].cells();
        cells.map(|cell| bit(usize::from(cell.row()) * SIDE + usize::from(cell.column()))).sum()
    });
    let mut position = Position::new(board.size().into());
    let area = f32::from(board.size()).powi(2);
    let prior = Expectation::UNIFORM.on(board);
    let mut turns = Vec::new();
    while position.afloat().next().is_some() {
        let most_counted = if position.is_hunting() { 3 } else { 1 };
        let tally = Tally::counted_by(&position, |hidden, ships, room| {
            if ships.len() <= most_counted {
                hidden.add(ships, room)
            } else {
                estimate(hidden, ships, room, area)
            }
        });
        let choices = ShotCandidates::new(&position, &tally, &prior)?;
        let (cell, deviation) = draw(&choices, weights, &mut rng);
        let struck = ships.iter().position(|ship| ship & bit(cell) != 0);
        let is_hidden = ships.map(|ship| ship & position.hits == 0);
        let search: [f32; SHIPS] = from_fn(|ship| {
            let placements = PlacementSet::within(position.open, LENGTHS[ship]).count() as f32;
            SEARCH_FACTORS[ship] * placements.powf(0.75)
        });
        turns.push(Turn {
            phase: choices.phase,
            missed: struck.is_none(),
            outlook: outlook(&position, &choices, search, is_hidden),
            luck: luck(&position, &choices, search, cell, struck.map(|s| (s, is_hidden[s]))),
            deviation,
        });
        let answer = match struck {
            None => Answer::Miss,
            Some(ship) if ships[ship] & position.open == bit(cell) => {
                Answer::Sunk(Rules::Classic.fleet()[ship])
            }
            Some(_) => Answer::Hit,
        };
        position = position.after(cell, answer)?;
    }
    Some(turns)
}

/// Takes the hidden ships as independent, with a flat allowance for clashes. Exact counts would
/// need a cache of openings, which random shots defeat.
fn estimate(hidden: &mut PlacementCounts, ships: &[usize], room: CellSet, area: f32) -> u64 {
    let placements = |ship: usize| PlacementSet::within(room, LENGTHS[ship]);
    let mut counts = [0; SHIPS];
    let mut ways = 1.0;
    for (index, &ship) in ships.iter().enumerate() {
        counts[ship] = placements(ship).count();
        ways *= counts[ship] as f32;
        for &other in &ships[..index] {
            let (a, b) = (LENGTHS[ship], LENGTHS[other]);
            ways *= 1.0 - (a * b + a + b - 1) as f32 / (2.0 * area);
        }
    }
    if ways == 0.0 {
        return 0;
    }
    for &ship in ships {
        // At least 1, so that nothing possible is ruled out.
        let each = ((ways / counts[ship] as f32 + 0.5) as u32).max(1);
        let ones = indicator(placements(ship));
        for (sum, one) in hidden.0[ship].as_flattened_mut().iter_mut().zip(ones.as_flattened()) {
            *sum += if one.0 == 0 { 0 } else { each };
        }
    }
    (ways as u64).max(1)
}

/// Draws a shot with a chance in proportion to the exponential of its score.
fn draw(
    choices: &ShotCandidates,
    weights: &Weights,
    rng: &mut ChaCha8Rng,
) -> (usize, Option<Features>) {
    let mut chances: Vec<f32> = choices.scores(weights).collect();
    let best = chances.iter().copied().fold(f32::MIN, f32::max);
    chances.iter_mut().for_each(|score| *score = (*score - best).exp());
    let total: f32 = chances.iter().sum();
    let mut left = total * rng.random::<f32>();
    let drawn = chances.iter().position(|chance| {
        left -= chance;
        left < 0.0
    });
    let (cell, mut deviation) = choices.shots[drawn.unwrap_or(0)];
    for (chance, (_, features)) in chances.iter().zip(&choices.shots) {
        deviation.iter_mut().zip(features).for_each(|(own, other)| *own -= chance / total * other);
    }
    (cell, (chances.len() > 1).then_some(deviation))
}

/// Roughly the shots to find several ships: a soft maximum of those to find each.
fn joint_search(each: [f32; SHIPS]) -> f32 {
    each.iter().map(|shots| shots * shots).sum::<f32>().sqrt()
}

fn outlook(
    position: &Position,
    choices: &ShotCandidates,
    search: [f32; SHIPS],
    is_hidden: [bool; SHIPS],
) -> [f32; OUTLOOK] {
    let search = from_fn(|ship| search[ship] * f32::from(is_hidden[ship]));
    let joint = joint_search(search);
    let likeliest = choices.odds.into_iter().fold(0.0, f32::max);
    let longest = search.into_iter().fold(0.0, f32::max);
    let mut values = vec![1.0, position.size as f32, likeliest, joint, joint.sqrt(), longest];
    for ship in 0..SHIPS {
        let afloat = position.afloat().any(|other| other == ship);
        values.extend([search[ship], f32::from(is_hidden[ship]), f32::from(afloat)]);
    }
    from_fn(|index| values[index])
}

/// `struck` is the ship that was hit, and whether for the first time.
fn luck(
    position: &Position,
    choices: &ShotCandidates,
    search: [f32; SHIPS],
    cell: usize,
    struck: Option<(usize, bool)>,
) -> [f32; LUCK] {
    let hit = f32::from(struck.is_some()) - choices.odds[cell];
    let mut values = if position.is_hunting() { vec![hit, 0.0] } else { vec![0.0, hit] };
    // Only what the shooter knows may scale a surprise, or its mean would not be 0.
    let expected: [f32; SHIPS] = from_fn(|ship| {
        search[ship] * choices.hiding[ship].iter().sum::<f32>() / LENGTHS[ship] as f32
    });
    for (ship, alone) in search.into_iter().enumerate() {
        let found = f32::from(struck == Some((ship, true))) - choices.hiding[ship][cell];
        let with = |own: f32| joint_search(from_fn(|s| if s == ship { own } else { expected[s] }));
        values.extend([found, found * alone, found * (with(alone) - with(0.0))]);
    }
    from_fn(|index| values[index])
}
