//! What the player may do about an opponent who is away or idle, and when.

use std::time::Duration;

use wardroom_protocol::Absence;

use crate::limits;
use crate::view::{Abort, Remedies};

/// The server has the last word. These times only decide when to offer `claim` and `hurry`.
#[derive(Debug, Default)]
pub struct OpponentWatch {
    absence: Option<Absence>,
    claim: Countdown,
    hurry: Countdown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Countdown {
    #[default]
    Off,
    Until(Duration),
    Reached,
}

/// Something that the player may now do.
pub enum Remedy {
    Claim,
    Hurry,
}

impl Countdown {
    fn deadline(self) -> Option<Duration> {
        if let Self::Until(at) = self { Some(at) } else { None }
    }

    /// Returns `true` once, when the time has come.
    fn advance(&mut self, now: Duration) -> bool {
        let is_due = self.deadline().is_some_and(|at| at <= now);
        if is_due {
            *self = Self::Reached;
        }
        is_due
    }
}

impl OpponentWatch {
    pub fn is_away(&self) -> bool {
        self.absence.is_some()
    }

    pub fn has_yet_to_come(&self) -> bool {
        self.absence.is_some_and(|absence| !absence.has_been_here)
    }

    pub fn went_away(&mut self, now: Duration, absence: Absence) {
        self.absence = Some(absence);
        self.claim = match absence.claim_in_seconds {
            None => Countdown::Off,
            // A claim that is still open is not offered twice.
            Some(0) if self.claim == Countdown::Reached => Countdown::Reached,
            Some(seconds) => Countdown::Until(now + Duration::from_secs(seconds.into())),
        };
    }

    pub fn came_back(&mut self) {
        (self.absence, self.claim) = (None, Countdown::Off);
    }

    /// The opponent has the move, with no clock on it. Saying so again changes nothing.
    pub fn is_thinking(&mut self, now: Duration) {
        if self.hurry == Countdown::Off {
            self.hurry = Countdown::Until(now + limits::HURRY_AFTER);
        }
    }

    pub fn needs_no_hurrying(&mut self) {
        self.hurry = Countdown::Off;
    }

    pub fn remedies(&self, abort: Option<Abort>, now: Duration) -> Remedies {
        Remedies {
            abort,
            can_hurry: self.hurry == Countdown::Reached && !self.is_away(),
            can_claim: self.claim == Countdown::Reached,
            millis_to_claim: self
                .claim
                .deadline()
                .and_then(|at| at.saturating_sub(now).as_millis().try_into().ok()),
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.claim.deadline().into_iter().chain(self.hurry.deadline()).min()
    }

    /// Returns a remedy whose time has just come.
    pub fn take_due(&mut self, now: Duration) -> Option<Remedy> {
        if self.claim.advance(now) {
            return Some(Remedy::Claim);
        }
        let can_hurry = self.hurry.advance(now);
        (can_hurry && !self.is_away()).then_some(Remedy::Hurry)
    }
}
