//! An arena pairs whoever is free, with a near score.

use std::cmp::Reverse;

use super::matchup::{Matchup, claims, seated};

/// Somebody who has given up this often against one opponent is not paired with them again, so that
/// a friend cannot be fed points.
const MOST_CONCESSIONS: usize = 2;

/// Whether an entrant could be paired.
#[derive(Clone, Copy, Debug)]
pub struct Availability {
    pub is_computer: bool,
    /// Whether they are taking part, and connected.
    pub is_here: bool,
    /// Whether a match of theirs could start now.
    pub is_ready: bool,
}

/// The matchups that can start now. `concessions` holds the two entrants of each match that was not
/// played out.
pub fn pair(
    matchups: &[Matchup],
    half_points: &[u16],
    entrants: &[Availability],
    concessions: &[[usize; 2]],
) -> Vec<Matchup> {
    let (mut last_met, mut played) = (vec![None; entrants.len()], vec![0; entrants.len()]);
    let mut is_free: Vec<bool> = entrants.iter().map(|it| it.is_here && it.is_ready).collect();
    for matchup in matchups {
        for entrant in matchup.entrants() {
            last_met[entrant] = matchup.entrants().find(|&other| other != entrant);
            played[entrant] += 1;
            is_free[entrant] &= matchup.result.is_some();
        }
    }
    let here: Vec<usize> = (0..entrants.len()).filter(|&it| entrants[it].is_here).collect();
    let could_meet = |a: usize, b: usize| {
        let conceded = concessions.iter().filter(|pair| [[a, b], [b, a]].contains(pair)).count();
        a != b
            && !(entrants[a].is_computer && entrants[b].is_computer)
            && (conceded < MOST_CONCESSIONS || here.len() == 2)
    };
    let wants_a_change = |a: usize, b: usize| {
        last_met[a] == Some(b)
            && !entrants[a].is_computer
            && here.iter().any(|&it| it != b && could_meet(a, it))
    };

    // Whoever has played least chooses first, so that nobody is left out again and again.
    let mut free: Vec<usize> = here.iter().copied().filter(|&it| is_free[it]).collect();
    free.sort_by_key(|&it| {
        Reverse((entrants[it].is_computer, played[it], Reverse(half_points[it])))
    });
    let (claims, mut new) = (claims(matchups, entrants.len()), Vec::new());
    while let Some(a) = free.pop() {
        let suits = |&b: &usize| could_meet(a, b) && !wants_a_change(a, b) && !wants_a_change(b, a);
        let distance =
            |&b: &usize| (entrants[b].is_computer, half_points[a].abs_diff(half_points[b]));
        if let Some(b) = free.iter().rev().copied().filter(suits).min_by_key(distance) {
            free.retain(|&it| it != b);
            let slot = matchups.len() + new.len();
            new.push(Matchup::new(
                played[a].max(played[b]) + 1,
                slot,
                seated(&claims, slot, [a, b]),
            ));
        }
    }
    new
}
