//! A model of where people put their ships.
//!
//! The weights reproduce how often each cell was used in 52,169 fleets on 10×10, counted from
//! <https://github.com/cliambrown/battleship-data> (MIT licence). Other sizes borrow them.

use crate::battleships::{BoardConfig, Cell, Ship};

/// A cell's weight, by its distances from the nearest rims. The corner is first.
const CELL_WEIGHTS: [[f64; 5]; 5] = [
    [1.949, 1.209, 1.047, 0.972, 1.062],
    [1.209, 1.074, 1.002, 1.006, 0.929],
    [1.047, 1.002, 0.952, 0.890, 0.866],
    [0.972, 1.006, 0.890, 0.881, 0.847],
    [1.062, 0.929, 0.866, 0.847, 0.891],
];

/// The product of the weights of the ship's cells.
pub fn weight(board: BoardConfig, ship: Ship) -> f64 {
    let depth =
        |line: u8| usize::from(line.min(board.size() - 1 - line)).min(CELL_WEIGHTS.len() - 1);
    ship.cells().map(|cell: Cell| CELL_WEIGHTS[depth(cell.row())][depth(cell.column())]).product()
}
