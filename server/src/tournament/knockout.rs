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

/// The matchups whose two entrants have become known.
pub fn next_matchups(matchups: &[Matchup], entrants: usize) -> Vec<Matchup> {
    let bracket: BTreeMap<_, _> =
        matchups.iter().map(|matchup| ((matchup.round, matchup.slot), matchup)).collect();
    let claims = claims(matchups, entrants);
    let next = |upper: &Matchup| {
        let lower = bracket.get(&(upper.round, upper.slot + 1))?;
        let (round, slot) = (upper.round + 1, upper.slot / 2);
        let pair = seated(&claims, slot.into(), [upper.winner()?, lower.winner()?]);
        (!bracket.contains_key(&(round, slot))).then(|| Matchup::new(round, slot.into(), pair))
    };
    matchups.iter().filter(|matchup| matchup.slot.is_multiple_of(2)).filter_map(next).collect()
}
