//! Remembers the shots chosen early in a game, where counting costs most and games repeat.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use super::board::SHIPS;
use super::position::Position;
use crate::battleships::computer::expectation::Expectation;

type Shots = HashMap<(Position, Expectation), usize>;

/// About 20 MB when full.
const CAPACITY: usize = 57_000;

static SHOTS: LazyLock<Mutex<Shots>> = LazyLock::new(Mutex::default);

fn shots() -> MutexGuard<'static, Shots> {
    SHOTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns `choose(position, expectation)`, from the cache if it is there. `choose` must be a pure
/// function.
pub fn cached(
    position: &Position,
    expectation: Expectation,
    choose: fn(&Position, Expectation) -> Option<usize>,
) -> Option<usize> {
    let sunk = SHIPS - position.afloat().count();
    if sunk > usize::from(position.is_hunting()) {
        return choose(position, expectation);
    }
    let key = (position.clone(), expectation);
    if let Some(&cell) = shots().get(&key) {
        return Some(cell);
    }
    // Chosen outside the lock, so that one game never waits for another.
    let cell = choose(position, expectation)?;
    let mut shots = shots();
    // The positions met first are the common ones, so a full cache keeps what it has.
    if shots.len() < CAPACITY {
        shots.insert(key, cell);
    }
    Some(cell)
}
