//! Habits that keep water between ships.

use crate::battleships::computer::sampler::{CellSet, Gap};
use crate::battleships::{BoardConfig, Fleet, Rules};

/// For sizes 6 to 16, the share of classic layouts that keep [`Gap::Sides`] and [`Gap::AllRound`].
const SPACED: [[f64; 2]; 11] = [
    [0.0005, 0.0],
    [0.0151, 0.0066],
    [0.0558, 0.0292],
    [0.118, 0.0712],
    [0.193, 0.128],
    [0.269, 0.193],
    [0.341, 0.258],
    [0.408, 0.321],
    [0.468, 0.381],
    [0.519, 0.436],
    [0.567, 0.485],
];

/// 0 for any other fleet, where these habits are not looked for.
pub fn spaced_share(board: BoardConfig, gap: Gap) -> f64 {
    if board.ruleset().fleet() != Rules::Classic.fleet() {
        return 0.0;
    }
    let shares = usize::from(board.size()).checked_sub(6).and_then(|row| SPACED.get(row));
    shares.map_or(0.0, |shares| shares[usize::from(gap == Gap::AllRound)])
}

pub fn keeps(gap: Gap, fleet: &Fleet) -> bool {
    let mut taken = CellSet::default();
    fleet.ships().iter().all(|ship| {
        let body = CellSet::of(ship.cells());
        let is_clear = !body.meets(taken);
        taken = taken | gap.zone(body);
        is_clear
    })
}
