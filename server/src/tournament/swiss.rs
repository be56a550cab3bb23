//! A Swiss round, as the cheapest way to pair everybody.
//!
//! Any two entrants may meet, at a cost, so every round can be paired. Each kind of cost outweighs
//! the most that all the lesser kinds can add up to in a round.

use std::cmp::Reverse;

use integer_blossom::min_weight_perfect_matching;

use super::matchup::{Matchup, claims, seated};

/// For each earlier meeting of the two, or each earlier bye.
const REPEAT: i64 = 1 << 46;
/// For the square of the difference in their scores.
const SCORE_GAP: i64 = 1 << 28;
/// For two who are both owed the same seat.
const SEAT_CLASH: i64 = 1 << 16;

/// `half_points` holds each entrant's score so far.
pub fn round(
    number: u16,
    matchups: &[Matchup],
    half_points: &[u16],
    active: &[bool],
) -> Vec<Matchup> {
    let entrants = active.len();
    let mut ranked: Vec<usize> = (0..entrants).filter(|&entrant| active[entrant]).collect();
    ranked.sort_by_key(|&entrant| Reverse(half_points[entrant]));
    // A bye or a walkover counts as a meeting with oneself, and a forfeit as no meeting of the two.
    let mut met = vec![0; entrants * entrants];
    for matchup in matchups {
        let (a, b) = match (matchup.second.filter(|_| !matchup.is_forfeit()), matchup.winner()) {
            (Some(second), _) => (matchup.first, second),
            (None, Some(winner)) => (winner, winner),
            (None, None) => continue,
        };
        met[a.min(b) * entrants + a.max(b)] += 1;
    }
    let repeats = |a: usize, b: usize| REPEAT * met[a.min(b) * entrants + a.max(b)];
    let claims = claims(matchups, entrants);
    let score = |entrant: usize| i64::from(half_points[entrant]);
    let level_with = |a: usize| ranked.iter().filter(|&&b| score(a) == score(b)).count();
    let group_sizes: Vec<usize> = ranked.iter().map(|&entrant| level_with(entrant)).collect();

    let cost = |upper: usize, lower: usize| match (ranked.get(upper), ranked.get(lower)) {
        _ if upper >= lower => 0,
        (Some(&a), Some(&b)) => {
            let clash = (claims[a].owed * claims[b].owed).clamp(0, 4);
            // Among equals, the top half meets the bottom half in order.
            let off_fold = (lower - upper).abs_diff(group_sizes[upper] / 2);
            repeats(a, b)
                + SCORE_GAP * (score(a) - score(b)).pow(2)
                + SEAT_CLASH * i64::from(clash)
                + off_fold as i64
        }
        // The bye goes as low as it can.
        (Some(&a), None) => {
            repeats(a, a) + SCORE_GAP * (score(a) + 1).pow(2) + 2 * (lower - upper) as i64
        }
        (None, _) => 0,
    };
    let places = ranked.len().next_multiple_of(2);
    let costs: Vec<i64> = (0..places * places).map(|at| cost(at / places, at % places)).collect();
    let partners = min_weight_perfect_matching(&costs, places);

    let pairs = partners.into_iter().enumerate().filter(|(upper, lower)| upper < lower);
    let matchup = |(slot, (upper, lower)): (usize, (usize, usize))| match ranked.get(lower) {
        Some(&b) => Matchup::new(number, slot, seated(&claims, slot, [ranked[upper], b])),
        None => Matchup::bye(number, slot, ranked[upper]),
    };
    pairs.enumerate().map(matchup).collect()
}
