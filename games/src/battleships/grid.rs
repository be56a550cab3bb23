use serde::{Deserialize, Serialize};
use wardroom_protocol::{Code, Refusal};

use super::{BoardConfig, Cell, Class};

/// What a shot found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Answer {
    /// Water.
    Miss,
    /// A ship that is still afloat.
    Hit,
    /// The last cell of a ship of this class.
    Sunk(Class),
}

/// A shot and its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shot {
    /// Where it fell.
    pub at: Cell,
    /// What it found.
    pub answer: Answer,
}

/// What is known of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// Nothing is known, so it may be fired at.
    Open,
    /// A shot found water.
    Miss,
    /// A shot found a ship.
    Hit,
    /// Water, because it touches a wreck where ships may not touch.
    Cleared,
}

/// All that one side has learned by shooting. It cannot hold a ship that was not found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShotGrid {
    board: BoardConfig,
    shots: Vec<Shot>,
    marks: Vec<Mark>,
}

impl ShotGrid {
    /// A grid with no shots on it.
    pub fn new(board: BoardConfig) -> Self {
        Self { board, shots: Vec::new(), marks: vec![Mark::Open; usize::from(board.size()).pow(2)] }
    }

    /// The board.
    pub fn board(&self) -> BoardConfig {
        self.board
    }

    /// The shots, in the order fired.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// What is known of `cell`. A cell that is off the board counts as water.
    pub fn mark(&self, cell: Cell) -> Mark {
        self.board.index(cell).map_or(Mark::Cleared, |index| self.marks[index])
    }

    /// The cells with this mark, row by row.
    pub fn marked(&self, mark: Mark) -> impl Iterator<Item = Cell> + Clone {
        self.board.cells().filter(move |&cell| self.mark(cell) == mark)
    }

    /// The ships not yet sunk, shortest first.
    pub fn afloat(&self) -> Vec<Class> {
        let sunk = self.shots.iter().filter_map(|shot| match shot.answer {
            Answer::Sunk(class) => Some(class),
            Answer::Miss | Answer::Hit => None,
        });
        self.board.ruleset().fleet_without(sunk)
    }

    /// How many shots this grid's owner fires in a turn, given the shots `incoming` at them.
    pub fn volley(&self, incoming: &Self) -> usize {
        if self.board.ruleset().is_salvo() {
            incoming.afloat().len().min(self.marked(Mark::Open).count())
        } else {
            1
        }
    }

    /// Checks that `cells` make a turn of `shots` shots.
    ///
    /// # Errors
    /// If one is off the board, already known or repeated, or there are too many or too few.
    pub fn check_volley(&self, cells: &[Cell], shots: usize) -> Result<(), Refusal> {
        for (index, &cell) in cells.iter().enumerate() {
            self.board.cell(cell.column(), cell.row().into())?;
            let text = match self.mark(cell) {
                Mark::Open if cells[..index].contains(&cell) => {
                    format!("{cell} is in that volley twice.")
                }
                Mark::Open => continue,
                Mark::Miss => format!("You already fired at {cell}: it was a miss."),
                Mark::Hit => format!("You already fired at {cell}: it was a hit."),
                Mark::Cleared => {
                    format!("{cell} touches a wreck, so it is already marked as water.")
                }
            };
            return Err(Code::RepeatedShot.refuse(text));
        }
        if cells.len() == shots {
            return Ok(());
        }
        let allowed = if shots == 1 { "one shot".to_owned() } else { format!("{shots} shots") };
        let text = format!("You have {allowed} this turn, not {}.", cells.len());
        Err(Code::WrongVolley.refuse(text))
    }

    /// Adds a shot. One at a cell that is not open is ignored, except for a miss in `salvo` at
    /// water that was cleared: the same volley may have sunk the ship beside it.
    pub fn record(&mut self, shot: Shot) {
        let is_overtaken = self.board.ruleset().is_salvo()
            && shot.answer == Answer::Miss
            && self.board.index(shot.at).is_some_and(|index| self.marks[index] == Mark::Cleared);
        if self.mark(shot.at) != Mark::Open && !is_overtaken {
            return;
        }
        self.shots.push(shot);
        self.set(shot.at, if shot.answer == Answer::Miss { Mark::Miss } else { Mark::Hit });
        if matches!(shot.answer, Answer::Sunk(_)) && !self.board.ruleset().ships_may_touch() {
            self.clear_round_wreck(shot.at);
        }
    }

    /// Where ships never touch, a wreck is exactly the hits joined to its last one.
    fn clear_round_wreck(&mut self, last_hit: Cell) {
        let mut wreck = vec![last_hit];
        let mut visited = 0;
        while let Some(&part) = wreck.get(visited) {
            for cell in self.board.cells().filter(|&cell| cell.touches(part)) {
                match self.mark(cell) {
                    Mark::Open => self.set(cell, Mark::Cleared),
                    Mark::Hit if !wreck.contains(&cell) => wreck.push(cell),
                    _ => {}
                }
            }
            visited += 1;
        }
    }

    fn set(&mut self, cell: Cell, mark: Mark) {
        if let Some(index) = self.board.index(cell) {
            self.marks[index] = mark;
        }
    }
}
