//! When a tournament's people are sent its standings.

use std::time::Duration;

use wardroom_protocol::Tournament as Report;

use crate::hub::ConnectionId;

/// A report grows with the entrants and goes to each of them, so above this size they are spaced.
const PROMPT_UP_TO: u32 = 32;
const SPACING_PER_ENTRANT: Duration = Duration::from_millis(16);

/// Owns the last report that everybody was sent, and the list of who must have one regardless.
#[derive(Default)]
pub struct Bulletin {
    last: Option<Report>,
    quiet_until: Duration,
    /// Whether a change may have been held back.
    is_behind: bool,
    owed: Vec<ConnectionId>,
}

impl Bulletin {
    pub fn owe(&mut self, connection: ConnectionId) {
        self.owed.push(connection);
    }

    pub fn take_owed(&mut self) -> Vec<ConnectionId> {
        std::mem::take(&mut self.owed)
    }

    /// Whether everybody may be sent a report now. If not, one falls due later.
    pub fn may_publish(&mut self, is_over: bool, now: Duration) -> bool {
        self.is_behind = now < self.quiet_until && !is_over;
        !self.is_behind
    }

    /// Returns `false` if everybody already has this report.
    pub fn publish(&mut self, report: Report, now: Duration) -> bool {
        if self.last.as_ref() == Some(&report) {
            return false;
        }
        let entrants = u32::from(report.info.entrants);
        if entrants > PROMPT_UP_TO {
            self.quiet_until = now + SPACING_PER_ENTRANT * entrants;
        }
        self.last = Some(report);
        true
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.is_behind.then_some(self.quiet_until)
    }
}
