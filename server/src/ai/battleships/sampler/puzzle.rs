//! A chart restated as a packing puzzle.
//!
//! Each ship gets the berths that agree with the shots on their own. A layout then agrees with the
//! chart exactly when its berths keep clear of each other and cover every hit.

use wardroom_protocol::battleships::{Answer, Chart, Class, Mark, Ship};

use super::bits::{Bits, CELLS, Places, bit};

/// The largest fleet.
pub const MOST_SHIPS: usize = 10;
/// The most that one hit may raise a berth's appeal.
const MOST_SURPRISE: f64 = 50.0;

/// The water that ships keep between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    None,
    /// They may meet only corner to corner.
    Sides,
    /// They do not touch at all.
    AllRound,
}

impl Gap {
    /// The cells that a ship on `body` denies to the others.
    pub fn zone(self, body: Bits) -> Bits {
        match self {
            Self::None => body,
            Self::Sides => body.widened() | body.heightened(),
            Self::AllRound => body.widened().heightened(),
        }
    }
}

/// One place for one ship.
#[derive(Clone, Debug)]
pub struct Berth {
    pub ship: Ship,
    /// The ship's position in [`Puzzle::slots`].
    pub slot: usize,
    pub body: Bits,
    pub zone: Bits,
    pub weight: f64,
}

/// Berths of one ship that have the same weight and no hit.
#[derive(Debug)]
pub struct Tier {
    pub weight: f64,
    pub places: Places,
}

/// One ship of the fleet.
#[derive(Debug)]
pub struct Slot {
    pub class: Class,
    pub sunk: bool,
    pub tiers: Vec<Tier>,
    /// From the number of a place to its position in [`Puzzle::berths`].
    pub berth_at: [u16; Places::NUMBERS],
}

/// A hit, and the berths that could explain it.
#[derive(Debug)]
pub struct Clue {
    pub bit: usize,
    /// Each berth's position in [`Puzzle::berths`], and its appeal: a guess at how likely it is.
    pub suspects: Vec<(usize, f64)>,
}

#[derive(Debug)]
pub struct Puzzle {
    /// The wrecks, then the ships afloat from the longest down.
    pub slots: Vec<Slot>,
    pub berths: Vec<Berth>,
    /// Those with the fewest suspects first.
    pub clues: Vec<Clue>,
    pub hits: Bits,
    pub open: Bits,
    pub gap: Gap,
}

impl Puzzle {
    /// The puzzle in which every legal layout is equally likely.
    pub fn uniform(chart: &Chart) -> Option<Self> {
        Self::new(chart, Gap::None, |_| 1.0)
    }

    /// The puzzle in which a layout is as likely as the product of its ships' weights, which should
    /// take few distinct values. `None` if the chart sinks a ship that the fleet does not have.
    pub fn new(chart: &Chart, gap: Gap, weight: impl Fn(Ship) -> f64) -> Option<Self> {
        let sea = chart.sea();
        let mut puzzle = Self {
            slots: Vec::new(),
            berths: Vec::new(),
            clues: Vec::new(),
            hits: Bits::of(chart.marked(Mark::Hit)),
            open: Bits::of(chart.marked(Mark::Open)),
            gap: if sea.rules().ships_may_touch() { gap } else { Gap::AllRound },
        };
        // A cell that sank a ship is that ship's, so only plain hits are left for any other.
        let mut plain_hits = Bits::default();
        for shot in chart.shots() {
            match shot.answer {
                Answer::Miss => {}
                Answer::Hit => plain_hits.insert(bit(shot.at)),
                Answer::Sunk(class) if puzzle.slots.len() < MOST_SHIPS => {
                    let last = Bits::of([shot.at]);
                    puzzle.add_ship(class, true, plain_hits | last, last, &weight);
                }
                Answer::Sunk(_) => return None,
            }
        }
        // A ship that is hit all over would have been answered as sunk.
        for class in chart.afloat().into_iter().rev() {
            puzzle.add_ship(class, false, plain_hits | puzzle.open, puzzle.open, &weight);
        }
        (puzzle.slots.len() == sea.rules().fleet().len()).then(|| puzzle.with_clues())
    }

    /// Adds a ship that lies wholly `within` some cells and has a cell `among` others.
    fn add_ship(
        &mut self,
        class: Class,
        sunk: bool,
        within: Bits,
        among: Bits,
        weight: impl Fn(Ship) -> f64,
    ) {
        let mut slot = Slot { class, sunk, tiers: Vec::new(), berth_at: [0; Places::NUMBERS] };
        for number in Places::within(within, class.length()).iter() {
            let Some(ship) = Places::ship(class, number) else { continue };
            let body = Bits::of(ship.cells());
            let (zone, weight) = (self.gap.zone(body), weight(ship));
            if !body.meets(among) || zone.meets(self.hits & !body) || weight <= 0.0 {
                continue;
            }
            if !body.meets(self.hits) {
                let known = slot.tiers.iter().position(|tier| tier.weight == weight);
                let tier = known.unwrap_or_else(|| {
                    slot.tiers.push(Tier { weight, places: Places::default() });
                    slot.tiers.len() - 1
                });
                slot.tiers[tier].places.insert(number);
            }
            slot.berth_at[number] = self.berths.len() as u16;
            self.berths.push(Berth { ship, slot: self.slots.len(), body, zone, weight });
        }
        self.slots.push(slot);
    }

    /// A berth appeals by its share of its ship's room, and by each hit that it spares the other
    /// ships from explaining. A poor guess costs draws, but does not bias the odds.
    fn with_clues(mut self) -> Self {
        let mut room = [0.0; MOST_SHIPS];
        self.berths.iter().for_each(|berth| room[berth.slot] += berth.weight);
        let share = |berth: &Berth| berth.weight / room[berth.slot];
        let wounded = || self.berths.iter().enumerate().filter(|(_, b)| b.body.meets(self.hits));
        let mut cover = [0.0; CELLS];
        for (_, berth) in wounded().filter(|(_, berth)| !self.slots[berth.slot].sunk) {
            berth.body.iter().for_each(|bit| cover[bit] += share(berth));
        }
        let surprise = |bit: usize| (2.0 / cover[bit]).clamp(1.0, MOST_SURPRISE);
        let mut clues: Vec<Clue> =
            self.hits.iter().map(|bit| Clue { bit, suspects: Vec::new() }).collect();
        for (index, berth) in wounded() {
            let spared: f64 = (berth.body & self.hits).iter().map(surprise).product();
            for clue in clues.iter_mut().filter(|clue| berth.body.has(clue.bit)) {
                clue.suspects.push((index, share(berth) * spared));
            }
        }
        clues.sort_by_key(|clue| clue.suspects.len());
        self.clues = clues;
        self
    }

    /// Whether there are more hits than the wrecks account for.
    pub fn has_wounded(&self) -> bool {
        let wrecks = self.slots.iter().filter(|slot| slot.sunk);
        self.hits.count() > wrecks.map(|slot| usize::from(slot.class.length())).sum()
    }
}
