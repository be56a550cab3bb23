//! Whether a ship is on the rim: the outermost rows and columns of the board.

use crate::battleships::{BoardConfig, Cell, Ship};

fn is_rim(board: BoardConfig, cell: Cell) -> bool {
    [cell.column(), cell.row()].iter().any(|&along| along == 0 || along == board.size() - 1)
}

/// Whether every cell of the ship is on the rim.
pub fn lies_on_rim(board: BoardConfig, ship: Ship) -> bool {
    ship.cells().all(|cell| is_rim(board, cell))
}

/// Whether some cell of the ship is on the rim.
pub fn reaches_rim(board: BoardConfig, ship: Ship) -> bool {
    ship.cells().any(|cell| is_rim(board, cell))
}

/// Whether some cell of the ship is a corner of the board.
pub fn holds_corner(board: BoardConfig, ship: Ship) -> bool {
    let is_end = |along: u8| along == 0 || along == board.size() - 1;
    ship.cells().any(|cell| is_end(cell.column()) && is_end(cell.row()))
}
