//! What the computer players are waiting for.

use std::collections::HashMap;

use wardroom_games::computer::Plan;
use wardroom_protocol::{Code, MatchId, Refusal};

use crate::limits;
use crate::records::Ticket;

/// A computer move to work out on another thread, and hand back as `Input::Decided`.
pub struct AiJob {
    pub id: MatchId,
    pub plan: Plan,
}

/// Owns the computer's unfinished work: moves to choose, and past matches to be read from the
/// store. `turns` adds to it, and the driver takes the jobs.
#[derive(Default)]
pub struct AiQueue {
    untaken: Vec<AiJob>,
    /// Jobs that have not come back, taken or not.
    unfinished: usize,
    studies: HashMap<Ticket, MatchId>,
}

impl AiQueue {
    /// Refuses a new match against the computer if too many moves are waiting for a thread.
    pub fn check_room(&self) -> Result<(), Refusal> {
        if self.unfinished >= limits::QUEUED_COMPUTER_MOVES {
            let text = "The computer has too many matches to think about. Try again in a minute.";
            return Err(Code::Busy.refuse(text));
        }
        Ok(())
    }

    /// Moves that are being chosen, or are waiting for a thread.
    pub fn unfinished(&self) -> usize {
        self.unfinished
    }

    pub fn push_job(&mut self, job: AiJob) {
        self.unfinished += 1;
        self.untaken.push(job);
    }

    pub fn take_jobs(&mut self) -> impl Iterator<Item = AiJob> {
        self.untaken.drain(..)
    }

    pub fn job_finished(&mut self) {
        self.unfinished = self.unfinished.saturating_sub(1);
    }

    /// Notes that the answer to `ticket` is for the computer in match `id` to study.
    pub fn await_study(&mut self, ticket: Ticket, id: MatchId) {
        self.studies.insert(ticket, id);
    }

    pub fn take_study(&mut self, ticket: Ticket) -> Option<MatchId> {
        self.studies.remove(&ticket)
    }
}
