//! The cells that belong to a smallest set of shots that is sure to find the destroyer.
//!
//! Its placements are the edges of a graph on the cells, and such a set is a minimum vertex cover.
//! The graph is bipartite, like a checkerboard, so by Kőnig's theorem a cell is in some minimum
//! cover exactly when every maximum matching uses it.

use super::board::{CELLS, CellSet, PlacementSet, SIDE, STEPS, bit, corner, stripes};

const BLACK: CellSet = stripes(2, 1, 0);
const EVEN_COLUMNS: CellSet = stripes(2, 0, 0);
const EVEN_ROWS: CellSet = corner(SIDE, SIDE) / (bit(SIDE) + 1);

/// Edges across and down, each known by its lower cell.
type Edges = [CellSet; 2];

/// The cells one edge away from any of `cells`.
fn beyond(cells: CellSet, [across, down]: Edges) -> CellSet {
    (cells & across) << 1 | (cells >> 1 & across) | (cells & down) << SIDE | (cells >> SIDE & down)
}

fn ends(edges: Edges) -> CellSet {
    beyond(CellSet::MAX, edges)
}

fn lowest(cells: CellSet) -> CellSet {
    cells & cells.wrapping_neg()
}

/// The destroyer's placements, with a maximum matching among them.
pub struct Cover {
    edges: Edges,
    matching: Edges,
}

impl Cover {
    pub fn new(placements: PlacementSet) -> Self {
        let mut cover = Self { edges: placements.starts, matching: [0; 2] };
        // No two edges of one batch meet, so a whole batch is matched at once.
        for (heading, batch) in
            [(0, EVEN_COLUMNS), (1, EVEN_ROWS), (0, !EVEN_COLUMNS), (1, !EVEN_ROWS)]
        {
            let free = !ends(cover.matching);
            cover.matching[heading] |= cover.edges[heading] & batch & free & free >> STEPS[heading];
        }
        while cover.augment() {}
        cover
    }

    /// Drops the placements through a cell that turned out to be water.
    pub fn remove(&mut self, cell: usize) {
        for (heading, step) in STEPS.into_iter().enumerate() {
            self.edges[heading] &= !(bit(cell) | bit(cell) >> step);
            self.matching[heading] &= self.edges[heading];
        }
        self.augment();
    }

    /// The cells that are in some minimum cover.
    pub fn cells(&self) -> CellSet {
        // Shifting the matching along an alternating path frees the cell at its far end.
        let mut spare = !ends(self.matching);
        loop {
            let more = spare | beyond(beyond(spare, self.edges), self.matching);
            if more == spare {
                return !spare;
            }
            spare = more;
        }
    }

    /// Grows the matching by one edge if it can, searching from all free black cells at once.
    fn augment(&mut self) -> bool {
        let free = !ends(self.matching);
        let (mut blacks, mut seen) = (free & BLACK, 0);
        let mut layers = [0; CELLS / 2 + 1];
        for depth in 0..layers.len() {
            layers[depth] = blacks;
            let whites = beyond(blacks, self.edges) & !seen;
            if whites == 0 {
                break;
            }
            if whites & free != 0 {
                self.flip_path(lowest(whites & free), &layers[..=depth]);
                return true;
            }
            seen |= whites;
            blacks = beyond(whites, self.matching);
        }
        false
    }

    fn flip_path(&mut self, mut white: CellSet, layers: &[CellSet]) {
        for &layer in layers.iter().rev() {
            let black = lowest(beyond(white, self.edges) & layer);
            let mate = beyond(black, self.matching);
            for (heading, step) in STEPS.into_iter().enumerate() {
                let edge = |pair: CellSet| pair & pair >> step;
                self.matching[heading] ^= edge(black | white) | edge(black | mate);
            }
            white = mate;
        }
    }
}
