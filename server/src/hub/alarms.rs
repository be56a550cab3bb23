//! Waking each match when its clocks ask for it.

use wardroom_protocol::{MatchId, Notice};

use super::Hub;
use super::clocks::Ring;

impl Hub {
    pub(super) fn set_alarm(&mut self, id: MatchId) {
        let Some(contest) = self.contests.get_mut(&id) else { return };
        if let Some(at) = contest.alarm {
            self.alarms.remove(&(at, id));
        }
        contest.alarm = contest.clocks.next_alarm();
        self.alarms.extend(contest.alarm.map(|at| (at, id)));
    }

    pub(super) fn ring_alarms(&mut self) {
        while self.alarms.first().is_some_and(|&(at, _)| at <= self.now)
            && let Some((_, id)) = self.alarms.pop_first()
        {
            let Some(contest) = self.contests.get_mut(&id) else { continue };
            match contest.clocks.ring(self.now) {
                Some(Ring::Over(outcome)) => self.finish(id, outcome),
                Some(Ring::Idle(left_at)) => self.shelve(id, left_at),
                Some(Ring::Hurry(seat, seconds)) => {
                    if let Some(player) = contest.pairing.people[seat].as_ref().map(|p| p.id) {
                        self.tell(player, &Notice::Hurry { id, seconds });
                    }
                }
                None => {}
            }
            self.set_alarm(id);
        }
    }
}
