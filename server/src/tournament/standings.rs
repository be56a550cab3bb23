//! Points, tie-breaks and ranks.

use std::cmp::Reverse;

use wardroom_protocol::{BySeat, Format};

use super::Matchup;

/// One row of the standings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    pub entrant: usize,
    /// From 1. Entrants whom nothing separates share it.
    pub rank: u16,
    pub half_points: u16,
    /// The Sonneborn–Berger score in quarter points: the points of each beaten opponent, and half
    /// the points of each who was held to a draw. In an arena, the percentage of wins, in quarters.
    pub tie_break: u32,
}

pub fn half_points(format: Format, matchups: &[Matchup], entrants: usize) -> Vec<u16> {
    let mut half_points = vec![0; entrants];
    for matchup in
        matchups.iter().filter(|matchup| matchup.second.is_some() || format == Format::Swiss)
    {
        for entrant in matchup.entrants() {
            half_points[entrant] += matchup.half_points_for(entrant);
        }
    }
    half_points
}

/// The standings, best first. A knockout ranks by how far each entrant got, and by nothing else.
/// Whoever `is_removed` comes last. If it `is_final` and has no champion, nobody has first place.
pub fn placings(
    format: Format,
    matchups: &[Matchup],
    is_removed: &[bool],
    is_final: bool,
) -> Vec<Placing> {
    let entrants = is_removed.len();
    let half_points = half_points(format, matchups, entrants);
    let tie_breaks = match format {
        Format::Swiss => swiss_tie_breaks(matchups, &half_points),
        Format::Arena => shares_of_wins(matchups, entrants),
        Format::League | Format::Knockout => {
            add_up(matchups, entrants, |_, opponent| half_points[opponent].into())
        }
    };
    let score = |entrant: usize| (half_points[entrant], tie_breaks[entrant]);
    let among_equals = add_up(matchups, entrants, |a, b| (score(a) == score(b)).into());
    let out_in = rounds_lost(matchups, entrants);
    let merit = |entrant: usize| match format {
        Format::Knockout => (!is_removed[entrant], (out_in[entrant], 0), 0),
        Format::League | Format::Swiss | Format::Arena => {
            (!is_removed[entrant], score(entrant), among_equals[entrant])
        }
    };

    let remaining = || (0..entrants).filter(|&entrant| !is_removed[entrant]);
    let has_champion = remaining().any(|entrant| half_points[entrant] > 0)
        && (format != Format::Knockout || remaining().any(|entrant| out_in[entrant] == u16::MAX));
    let best_rank = if is_final && !has_champion { 2 } else { 1 };

    let mut order: Vec<usize> = (0..entrants).collect();
    order.sort_by_key(|&entrant| Reverse((merit(entrant), half_points[entrant])));
    let placing = |&entrant: &usize| Placing {
        entrant,
        rank: best_rank
            .max(order.partition_point(|&other| merit(other) > merit(entrant)) as u16 + 1),
        half_points: half_points[entrant],
        tie_break: tie_breaks[entrant],
    };
    order.iter().map(placing).collect()
}

/// Sonneborn–Berger, with unplayed rounds as in article 16 of FIDE's tie-break rules of March 2026.
fn swiss_tie_breaks(matchups: &[Matchup], half_points: &[u16]) -> Vec<u32> {
    let rounds = matchups.iter().map(|matchup| matchup.round).max().unwrap_or(0);
    let own =
        |entrant: usize| matchups.iter().filter(move |it| it.entrants().any(|it| it == entrant));
    // To their opponents, each round that somebody missed by leaving for good is a draw.
    let adjust = |entrant: usize| {
        let came = own(entrant).filter(|it| !it.is_forfeit() || it.winner() == Some(entrant));
        let left_after = came.map(|it| it.round).max().unwrap_or(0);
        let forfeits = own(entrant).filter(|it| it.round > left_after).count() as u16;
        half_points[entrant] + (rounds - left_after).saturating_sub(forfeits)
    };
    let adjusted: Vec<u16> = (0..half_points.len()).map(adjust).collect();
    // An unplayed round is against a dummy with one's own score, up to a cap.
    let worth = |entrant: usize, matchup: &Matchup| {
        let opponent = match matchup.entrants().find(|&it| it != entrant) {
            Some(other) if matchup.is_forfeit() => half_points[entrant].min(adjusted[other]),
            Some(other) => adjusted[other],
            None => half_points[entrant].min(rounds),
        };
        u32::from(matchup.half_points_for(entrant)) * u32::from(opponent)
    };
    (0..half_points.len()).map(|entrant| own(entrant).map(|it| worth(entrant, it)).sum()).collect()
}

fn shares_of_wins(matchups: &[Matchup], entrants: usize) -> Vec<u32> {
    let mut counts = vec![(0, 0); entrants];
    for matchup in matchups.iter().filter(|matchup| matchup.result.is_some()) {
        for entrant in matchup.entrants() {
            counts[entrant].0 += u32::from(matchup.winner() == Some(entrant));
            counts[entrant].1 += 1;
        }
    }
    counts.into_iter().map(|(wins, played)| 4 * (100 * wins / played.max(1))).collect()
}

/// For each entrant, the half points that they took from each opponent, times `weight` of the two.
fn add_up(matchups: &[Matchup], entrants: usize, weight: impl Fn(usize, usize) -> u32) -> Vec<u32> {
    let mut sums = vec![0; entrants];
    for matchup in matchups {
        let Some(BySeat([a, b])) = matchup.players() else { continue };
        for (entrant, opponent) in [(a, b), (b, a)] {
            sums[entrant] +=
                u32::from(matchup.half_points_for(entrant)) * weight(entrant, opponent);
        }
    }
    sums
}

/// The round in which each entrant last lost, or `u16::MAX` if they never have.
fn rounds_lost(matchups: &[Matchup], entrants: usize) -> Vec<u16> {
    let mut rounds = vec![u16::MAX; entrants];
    for matchup in matchups.iter().filter(|matchup| matchup.result.is_some()) {
        for loser in matchup.entrants().filter(|&entrant| Some(entrant) != matchup.winner()) {
            rounds[loser] = matchup.round;
        }
    }
    rounds
}
