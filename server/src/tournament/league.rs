//! A league's whole schedule, by the circle method.

use super::Matchup;

/// Everybody meets once, and goes first in half of their matchups, give or take one.
///
/// One place stays put while the others turn round it. With an odd number of entrants that place
/// is empty, and whoever faces it sits the round out.
pub fn matchups(entrants: usize) -> Vec<Matchup> {
    let circle = entrants.next_multiple_of(2) - 1;
    let round = |turn: usize| {
        let fixed = if turn.is_multiple_of(2) { [turn, circle] } else { [circle, turn] };
        let across = (1..=circle / 2).map(move |step| {
            let (ahead, behind) = ((turn + step) % circle, (turn + circle - step) % circle);
            if step.is_multiple_of(2) { [ahead, behind] } else { [behind, ahead] }
        });
        let pairs = (circle < entrants).then_some(fixed).into_iter().chain(across);
        pairs.enumerate().map(move |(slot, pair)| Matchup::new(turn as u16 + 1, slot, pair))
    };
    (0..circle).flat_map(round).collect()
}
