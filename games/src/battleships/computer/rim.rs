//! Whether a ship is on the rim: the outermost rows and columns of the board.

use crate::battleships::{Cell, Sea, Ship};

fn is_rim(sea: Sea, cell: Cell) -> bool {
    [cell.column(), cell.row()].iter().any(|&along| along == 0 || along == sea.size() - 1)
}

/// Whether every cell of the ship is on the rim.
pub fn lies_on_rim(sea: Sea, ship: Ship) -> bool {
    ship.cells().all(|cell| is_rim(sea, cell))
}

/// Whether some cell of the ship is on the rim.
pub fn reaches_rim(sea: Sea, ship: Ship) -> bool {
    ship.cells().any(|cell| is_rim(sea, cell))
}

/// Whether some cell of the ship is a corner of the board.
pub fn holds_corner(sea: Sea, ship: Ship) -> bool {
    let is_end = |along: u8| along == 0 || along == sea.size() - 1;
    ship.cells().any(|cell| is_end(cell.column()) && is_end(cell.row()))
}
