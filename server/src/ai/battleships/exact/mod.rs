//! The exact posterior, for the classic fleet on boards up to 10×10.

use wardroom_protocol::battleships::{Cell, Chart};

/// The layouts that agree with a chart.
pub struct Posterior {
    pub layouts: u64,
    /// For every cell, row by row, the share of those layouts with a ship on it.
    pub odds: Vec<f64>,
}

/// `None` unless the fleet is the classic one (as in `classic` and `salvo`) and the size at most 10.
pub fn posterior(_chart: &Chart) -> Option<Posterior> {
    None
}

/// The best shot. `None` unless the rules are `classic`, the size at most 10, and some layout fits.
pub fn aim(_chart: &Chart, _symmetry: u8) -> Option<Cell> {
    None
}
