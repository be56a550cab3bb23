//! The computer's seat in a match.

use std::sync::Arc;

use wardroom_games::computer::{Opponent, PastMoves, Plan};
use wardroom_games::referee::{Log, Salt};
use wardroom_protocol::Seat;

use crate::records::{PlayerId, SavedMatch};

/// Owns one match's computer player, and knows whether it is busy.
pub struct ComputerSeat {
    seat: Seat,
    opponent: Box<dyn Opponent>,
    /// Set while it waits for a job or for past matches, so that it is not asked to move twice.
    is_busy: bool,
    /// Dropped with the match, which tells a job that is still queued not to bother.
    life: Arc<()>,
}

/// How the computer's next move is to be chosen.
pub enum ComputerTurn {
    /// It was cheap enough to choose on the spot. This is the encoded move.
    Chosen(Vec<u8>),
    /// It needs another thread.
    Slow(Plan),
}

impl ComputerSeat {
    /// Seats `opponent`, and shows it every step so far.
    pub(super) fn new(seat: Seat, mut opponent: Box<dyn Opponent>, log: &Log) -> Self {
        for step in (0..).map_while(|number| log.step(number, Some(seat))) {
            opponent.observe(&step);
        }
        Self { seat, opponent, is_busy: false, life: Arc::default() }
    }

    pub(super) fn observe_latest(&mut self, log: &Log) {
        if let Some(step) = log.step(log.steps() - 1, Some(self.seat)) {
            self.opponent.observe(&step);
        }
    }

    /// `None` if it is busy or is not to move. After a slow turn it is busy until
    /// [`end_turn`](Self::end_turn).
    pub(super) fn begin_turn(&mut self, log: &Log, salt: &Salt) -> Option<ComputerTurn> {
        if self.is_busy || !log.awaited()[self.seat] {
            return None;
        }
        let plan = self.opponent.plan(salt.derive("move", log.moves_by(self.seat)));
        if self.opponent.is_quick() {
            return Some(ComputerTurn::Chosen(plan()));
        }
        self.is_busy = true;
        let wanted = Arc::downgrade(&self.life);
        Some(ComputerTurn::Slow(Box::new(move || {
            wanted.upgrade().map_or_else(Vec::new, |_| plan())
        })))
    }

    /// Returns the seat to make the chosen move for.
    pub fn end_turn(&mut self) -> Seat {
        self.is_busy = false;
        self.seat
    }

    pub fn learns(&self) -> bool {
        self.opponent.learns()
    }

    /// Stops it moving until it has [studied](Self::study). Otherwise the store's timing could
    /// change a seeded game.
    pub fn await_study(&mut self) {
        self.is_busy = true;
    }

    /// Shows it the moves that `player` made in past matches. Returns how many of those matches
    /// it learned from.
    pub fn study(&mut self, player: PlayerId, past: &[SavedMatch]) -> u32 {
        let played = |saved| Some(SavedMatch::played_by(saved, saved.pairing.seat_of(player)?));
        let played: Vec<_> = past.iter().map(|saved| played(saved).unwrap_or_default()).collect();
        let own_moves = past.iter().zip(&played).map(|(saved, moves)| PastMoves {
            options: &saved.pairing.spec.options,
            moves: moves.iter().map(AsRef::as_ref).collect(),
        });
        self.is_busy = false;
        self.opponent.study(&own_moves.collect::<Vec<_>>())
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_busy
    }
}
