//! What everybody knows of a match of Battleships, which is all of it but the fleets.

use wardroom_protocol::{BySeat, Code, Outcome, Reason, Refusal, Seat};

use super::wrecks::through;
use crate::battleships::{Answer, BoardConfig, Cell, Fleet, Mark, Shot, ShotGrid};
use crate::game::unexpected_move;

/// Owns the shots so far, and so knows whose turn it is and who has won. Both referees and a
/// client that keeps its own fleet take the rules from here.
#[derive(Clone, Debug)]
pub struct Battle {
    is_placed: BySeat<bool>,
    /// Each seat's shots at the other's fleet.
    grids: BySeat<ShotGrid>,
    turn: Seat,
    winner: Option<Seat>,
}

impl Battle {
    /// Before either fleet is placed.
    pub fn new(board: BoardConfig) -> Self {
        let grids = BySeat::from_fn(|_| ShotGrid::new(board));
        Self { is_placed: BySeat::default(), grids, turn: Seat::First, winner: None }
    }

    /// The board.
    pub(crate) fn board(&self) -> BoardConfig {
        self.grids[Seat::First].board()
    }

    /// The seat's shots at the other's fleet.
    #[cfg(test)]
    pub fn grid(&self, seat: Seat) -> &ShotGrid {
        &self.grids[seat]
    }

    /// Whether the seat may place or fire.
    pub(crate) fn awaits(&self, seat: Seat) -> bool {
        self.must_place(seat) || self.may_fire(seat)
    }

    /// Whether the seat has yet to place its fleet.
    pub fn must_place(&self, seat: Seat) -> bool {
        !self.is_placed[seat]
    }

    /// Whether both fleets are placed, and it is the seat's turn.
    pub(crate) fn may_fire(&self, seat: Seat) -> bool {
        self.is_placed == BySeat([true; 2]) && self.winner.is_none() && seat == self.turn
    }

    /// Set once a whole fleet is sunk.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.winner.map(|winner| Reason::Sunk.outcome(Some(winner)))
    }

    /// How many of the seat's own ships are afloat.
    pub(crate) fn afloat(&self, seat: Seat) -> u32 {
        self.grids[seat.other()].afloat().len() as u32
    }

    /// Notes that the seat has placed or sealed its fleet.
    pub fn place(&mut self, seat: Seat) {
        self.is_placed[seat] = true;
    }

    /// Refuses a move of the wrong kind from a seat that is awaited.
    pub(crate) fn unexpected_move(&self, seat: Seat) -> Refusal {
        unexpected_move(if self.is_placed[seat] { "fire a shot" } else { "place your fleet first" })
    }

    /// Checks a volley without playing it.
    ///
    /// # Errors
    /// If `seat` may not fire at exactly these cells now.
    pub fn check_volley(&self, seat: Seat, cells: &[Cell]) -> Result<(), Refusal> {
        if !self.may_fire(seat) {
            return Err(Code::NotYourTurn.refuse("It is not that player's turn to fire."));
        }
        let grid = &self.grids[seat];
        grid.check_volley(cells, grid.volley(&self.grids[seat.other()]))
    }

    /// Plays a checked volley at a fleet that is known.
    pub(crate) fn fire(&mut self, seat: Seat, cells: &[Cell], target: &Fleet) -> Vec<Shot> {
        let shots = resolve(&mut self.grids[seat], cells, target);
        self.end_turn(seat, &shots);
        shots
    }

    /// What [`fire`](Self::fire) would find.
    pub fn foresee(&self, seat: Seat, cells: &[Cell], target: &Fleet) -> Vec<Shot> {
        resolve(&mut self.grids[seat].clone(), cells, target)
    }

    /// Plays a checked volley at a sealed fleet, taking its owner's word for the answers.
    ///
    /// # Errors
    /// If it is plain that no fleet could give them. Nothing changes then.
    pub fn record(&mut self, seat: Seat, shots: &[Shot]) -> Result<(), Refusal> {
        let mut grid = self.grids[seat].clone();
        let is_possible = shots.iter().all(|&shot| record_if_possible(&mut grid, shot));
        if !(is_possible && has_room_for_the_rest(&grid)) {
            return Err(Code::BadMove.refuse("No fleet could give that answer."));
        }
        self.grids[seat] = grid;
        self.end_turn(seat, shots);
        Ok(())
    }

    /// Whether `fleet` gives every answer that its `owner` gave.
    pub(crate) fn fits(&self, owner: Seat, fleet: &Fleet) -> bool {
        let heard = self.grids[owner.other()].shots();
        let cells: Vec<Cell> = heard.iter().map(|shot| shot.at).collect();
        resolve(&mut ShotGrid::new(self.board()), &cells, fleet) == heard
    }

    fn end_turn(&mut self, seat: Seat, shots: &[Shot]) {
        let hit = shots.iter().any(|shot| shot.answer != Answer::Miss);
        if hit && self.grids[seat].afloat().is_empty() {
            self.winner = Some(seat);
        }
        let shoots_again = hit && self.board().ruleset().hit_shoots_again();
        self.turn = if shoots_again { seat } else { seat.other() };
    }
}

fn resolve(grid: &mut ShotGrid, cells: &[Cell], target: &Fleet) -> Vec<Shot> {
    let resolve = |&at: &Cell| {
        let shot = Shot { at, answer: target.answer(at, grid) };
        grid.record(shot);
        shot
    };
    cells.iter().map(resolve).collect()
}

/// A ship can sink only if it was afloat, and lies along a row of hits.
fn record_if_possible(grid: &mut ShotGrid, shot: Shot) -> bool {
    let is_hit = |cell| cell == shot.at || grid.mark(cell) == Mark::Hit;
    let is_possible = match shot.answer {
        Answer::Miss => true,
        _ if grid.mark(shot.at) != Mark::Open => false,
        Answer::Hit => true,
        Answer::Sunk(class) => {
            grid.afloat().contains(&class)
                && through(shot.at, class).any(|ship| ship.cells().all(is_hit))
        }
    };
    grid.record(shot);
    is_possible
}

/// Whether the hits still to come fit the ships afloat and the open water. So even a liar's match
/// comes to an end.
fn has_room_for_the_rest(grid: &ShotGrid) -> bool {
    let hits = grid.marked(Mark::Hit).count();
    let afloat = grid.afloat();
    let cells_afloat: usize = afloat.iter().map(|class| usize::from(class.length())).sum();
    let most = cells_afloat.min(grid.marked(Mark::Open).count());
    let to_come = grid.board().ruleset().hits_to_win().checked_sub(hits);
    to_come.is_some_and(|to_come| (afloat.len()..=most).contains(&to_come))
}
