use rand::Rng;
use wardroom_protocol::{Code, Refusal};

use super::scatter::scatter;
use super::{Answer, BoardConfig, Cell, Class, Mark, Ship, ShotGrid};

/// Some or all of one side's ships, legally placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fleet {
    board: BoardConfig,
    ships: Vec<Ship>,
}

impl Fleet {
    /// A fleet with no ship placed yet.
    pub fn new(board: BoardConfig) -> Self {
        Self { board, ships: Vec::new() }
    }

    /// A whole fleet.
    ///
    /// # Errors
    /// If a ship is misplaced, spare or missing.
    pub fn whole(board: BoardConfig, ships: &[Ship]) -> Result<Self, Refusal> {
        let mut fleet = Self::new(board);
        ships.iter().try_for_each(|&ship| fleet.place(ship))?;
        match fleet.unplaced().first() {
            Some(class) => Err(Code::Incomplete.refuse(format!("The {class} is not placed."))),
            None => Ok(fleet),
        }
    }

    /// A whole fleet, drawn uniformly from all legal layouts. Under house rules that crowd the
    /// board, the draw is close to uniform.
    pub fn random(board: BoardConfig, rng: &mut impl Rng) -> Self {
        loop {
            if let Some(fleet) = Self::new(board).completed_at_random(rng) {
                return fleet;
            }
        }
    }

    /// This fleet with its other ships drawn uniformly, or `None` if no room was found for them.
    pub fn completed_at_random(&self, rng: &mut impl Rng) -> Option<Self> {
        let longest_first = self.unplaced().into_iter().rev();
        let drawn = scatter(self.board, &self.ships, longest_first, rng)?;
        let ships = self.ships.iter().copied().chain(drawn.into_iter().rev()).collect();
        Some(Self { board: self.board, ships })
    }

    /// The ships, in the order placed.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// The ships still to place, shortest first.
    pub fn unplaced(&self) -> Vec<Class> {
        self.board.ruleset().fleet_without(self.ships.iter().map(|ship| ship.class))
    }

    /// Adds a ship.
    ///
    /// # Errors
    /// If it is not one still to place, leaves the board, or clashes with another. The fleet is
    /// then unchanged.
    pub fn place(&mut self, ship: Ship) -> Result<(), Refusal> {
        let class = ship.class;
        if !self.unplaced().contains(&class) {
            return Err(Code::NoSuchShip.refuse(format!("No {class} is left to place.")));
        }
        if let Some(cell) = ship.cells().find(|&cell| self.board.index(cell).is_none()) {
            let (length, at) = (class.length(), ship.at);
            let text = format!("From {at}, the {class} ({length}) runs off the board at {cell}.");
            return Err(Code::OffBoard.refuse(text));
        }
        if let Some((other, near)) = self.clash(ship) {
            let name = other.class;
            return Err(match other.cells().find(|&cell| ship.covers(cell)) {
                Some(cell) => Code::Overlap
                    .refuse(format!("The {class} would overlap your {name} at {cell}.")),
                None => Code::Touching.refuse(format!(
                    "The {class} would touch your {name} at {near}: leave water between."
                )),
            });
        }
        self.ships.push(ship);
        Ok(())
    }

    /// The ship that covers `cell`.
    pub fn ship_at(&self, cell: Cell) -> Option<Ship> {
        self.ships.iter().copied().find(|ship| ship.covers(cell))
    }

    /// The answer to a shot at `cell`, given the `earlier` shots at this fleet.
    pub fn answer(&self, cell: Cell, earlier: &ShotGrid) -> Answer {
        let is_hit = |part: Cell| part == cell || earlier.mark(part) == Mark::Hit;
        match self.ship_at(cell) {
            None => Answer::Miss,
            Some(ship) if ship.cells().all(is_hit) => Answer::Sunk(ship.class),
            Some(_) => Answer::Hit,
        }
    }

    /// A placed ship that `ship` is too close to, with the cell of it that is in the way.
    fn clash(&self, ship: Ship) -> Option<(Ship, Cell)> {
        let may_touch = self.board.ruleset().ships_may_touch();
        let too_close = |a: Cell, b: Cell| if may_touch { a == b } else { a.touches(b) };
        self.ships.iter().find_map(|&other| {
            let cell = other.cells().find(|&a| ship.cells().any(|b| too_close(a, b)))?;
            Some((other, cell))
        })
    }
}
