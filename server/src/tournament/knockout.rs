//! A knockout's bracket.

use std::collections::BTreeMap;

use super::matchup::{Matchup, claims, seated};

/// The first round. The best seed meets the worst, so byes go to the top seeds, and the top two
/// can meet only in the final.
pub fn first_round(entrants: usize) -> Vec<Matchup> {
    let mut order = vec![0];
    while order.len() < entrants {
        let last = 2 * order.len() - 1;
        order = order.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    let claims = claims(&[], entrants);
    let matchup = |(slot, &[better, worse]): (usize, &[usize; 2])| {
        if worse < entrants {
            Matchup::new(1, slot, seated(&claims, slot, [better, worse]))
        } else {
            Matchup::bye(1, slot, better)
        }
    };
    order.as_chunks().0.iter().enumerate().map(matchup).collect()
}

/// The matchups whose entrants have become known. Where both lost, nobody goes through, and the
/// next opponent has a bye.
pub fn next_matchups(matchups: &[Matchup], entrants: usize) -> Vec<Matchup> {
    // For each decided place in the bracket, who goes on from it.
    let mut through: BTreeMap<(u16, u16), Option<Option<usize>>> =
        matchups.iter().map(|it| ((it.round, it.slot), it.result.map(|_| it.winner()))).collect();
    let (claims, rounds) =
        (claims(matchups, entrants), entrants.next_power_of_two().ilog2() as u16);
    let mut new = Vec::new();
    for (round, slot) in
        (2..=rounds).flat_map(|round| (0..1 << (rounds - round)).map(move |it| (round, it)))
    {
        let feeders =
            [2 * slot, 2 * slot + 1].map(|it| through.get(&(round - 1, it)).copied().flatten());
        match feeders {
            _ if through.contains_key(&(round, slot)) => {}
            [Some(Some(upper)), Some(Some(lower))] => {
                new.push(Matchup::new(
                    round,
                    slot.into(),
                    seated(&claims, slot.into(), [upper, lower]),
                ));
            }
            [Some(Some(only)), Some(None)] | [Some(None), Some(Some(only))] => {
                new.push(Matchup::bye(round, slot.into(), only));
            }
            [Some(None), Some(None)] => drop(through.insert((round, slot), Some(None))),
            [None, _] | [_, None] => {}
        }
    }
    new
}
