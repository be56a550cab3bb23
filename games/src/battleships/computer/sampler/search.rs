//! A complete search for layouts. Unlike a run of failed draws, it can prove that there is none.

use super::layout::Layout;
use super::puzzle::{Gap, Puzzle, ShipSlot};
use super::sets::PlacementSet;

const MOST_STEPS: usize = 200_000;
const MOST_LAYOUTS: usize = 1_000;

pub enum SearchResult {
    /// Some layouts, or all of them if they are few.
    Found(Vec<Layout>),
    Impossible,
    /// The steps ran out first.
    Undecided,
}

pub fn search(puzzle: &Puzzle) -> SearchResult {
    let mut search = Search { puzzle, steps: 0, found: Vec::new() };
    search.extend(Layout::default(), None);
    match search {
        Search { found, .. } if !found.is_empty() => SearchResult::Found(found),
        Search { steps: MOST_STEPS, .. } => SearchResult::Undecided,
        _ => SearchResult::Impossible,
    }
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    steps: usize,
    found: Vec<Layout>,
}

impl<'a> Search<'a> {
    /// Tries every way to finish `layout`. `last_placed` is the ship last put on open water.
    fn extend(&mut self, layout: Layout, last_placed: Option<usize>) {
        if self.steps == MOST_STEPS || self.found.len() == MOST_LAYOUTS {
            return;
        }
        self.steps += 1;
        if !self.has_room(&layout) {
            return;
        }
        let puzzle = self.puzzle;
        let with = |index: usize| {
            let mut next = layout;
            next.place(puzzle, index);
            next
        };
        if let Some(hit) = puzzle.hits_to_cover.iter().find(|hit| !layout.taken.has(hit.bit)) {
            for &(index, _) in &hit.candidates {
                let placement = &puzzle.placements[index];
                if layout.admits(placement) && !self.has_unplaced_twin(&layout, placement.slot) {
                    self.extend(with(index), None);
                }
            }
        } else if let Some(slot) = self.unplaced(&layout).next() {
            // Swapping two ships of a class gives nothing new, so they are placed in order.
            let twin =
                last_placed.map(|i| puzzle.placements[i].ship).filter(|s| s.class == slot.class);
            for number in free_places(slot, &layout).flat_map(PlacementSet::iter) {
                let index = usize::from(slot.placement_at[number]);
                if twin.is_none_or(|twin| twin.at < puzzle.placements[index].ship.at) {
                    self.extend(with(index), Some(index));
                }
            }
        } else {
            self.found.push(layout);
        }
    }

    /// Whether the previous slot is an unplaced ship of the same class, which must be placed first.
    fn has_unplaced_twin(&self, layout: &Layout, slot: usize) -> bool {
        let slots = &self.puzzle.slots;
        slot.checked_sub(1).is_some_and(|twin| {
            !slots[twin].sunk && slots[twin].class == slots[slot].class && !layout.is_placed(twin)
        })
    }

    /// Cheap necessary conditions for finishing the layout, to prune the search.
    fn has_room(&self, layout: &Layout) -> bool {
        let puzzle = self.puzzle;
        let lengths = || self.unplaced(layout).map(|slot| usize::from(slot.class.length()));
        let free = (puzzle.open | puzzle.hits) & !layout.taken;
        let cells: usize = lengths().sum();
        // Ships that do not touch share no corner, and one of length n has 2n + 2 corners.
        let corners = || lengths().map(|length| 2 * length + 2).sum::<usize>();
        (puzzle.hits & free).count() <= cells
            && cells <= free.count()
            && (puzzle.gap != Gap::AllRound || corners() <= free.corners())
    }

    fn unplaced(&self, layout: &Layout) -> impl Iterator<Item = &'a ShipSlot> + use<'a> {
        let (slots, layout) = (self.puzzle.slots.iter().enumerate(), *layout);
        slots.filter(move |&(index, _)| !layout.is_placed(index)).map(|(_, slot)| slot)
    }
}

fn free_places(slot: &ShipSlot, layout: &Layout) -> impl Iterator<Item = PlacementSet> {
    slot.tiers.iter().map(|tier| tier.places.clear_of(layout.taken, slot.class.length()))
}
