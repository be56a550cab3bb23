//! The hub's time, and everything that is due to happen.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use wardroom_protocol::{MatchId, TournamentId};

use crate::hub::ConnectionId;
use crate::records::PlayerId;

/// Something that can fall due. Each has at most one deadline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    /// A running match's clocks need checking.
    Match(MatchId),
    /// A shelved match may be due to end, or the time on slow clocks to be saved.
    Abandonment,
    /// A slow table has waited for as long as it may.
    Table(MatchId),
    /// A player has been away from their table for too long.
    Absence(PlayerId),
    /// The latest challenge that this player made lapses.
    Challenge(PlayerId),
    /// A player has not answered a probe in time.
    Probe(PlayerId),
    /// A player's link code expires.
    Link(PlayerId),
    /// This connection has had its time to reveal the fleet that it owes.
    Reveal(ConnectionId),
    /// A browser's time as the operator ends.
    Operator(ConnectionId),
    /// A tournament needs looking at.
    Tournament(TournamentId),
    /// The lobby may be sent again to those who follow it.
    Lobby,
}

/// Owns the current time and every deadline. Handlers set timers, and the hub pops them.
///
/// Times count from when the hub was made. A restart begins at zero, so downtime counts against
/// no player.
#[derive(Debug)]
pub struct Timers {
    now: Duration,
    /// The Unix time less `now`, when the date was last set.
    epoch: i64,
    /// The Unix time at which the hub was made.
    started_at: i64,
    /// The seconds that earlier hubs ran for, in all.
    ran_before: i64,
    deadlines: BTreeMap<Timer, Duration>,
    /// The entries of `deadlines`, soonest first.
    queue: BTreeSet<(Duration, Timer)>,
}

impl Timers {
    pub fn new(unix_time: i64, ran_before: i64) -> Self {
        Self {
            ran_before,
            now: Duration::ZERO,
            epoch: unix_time,
            started_at: unix_time,
            deadlines: BTreeMap::new(),
            queue: BTreeSet::new(),
        }
    }

    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn advance_to(&mut self, now: Duration) {
        self.now = now;
    }

    pub fn set_date(&mut self, unix_time: i64) {
        self.epoch = unix_time.saturating_sub_unsigned(self.now.as_secs());
    }

    /// Converts one of the hub's times to Unix time, which stays valid across a restart.
    pub fn unix_time(&self, time: Duration) -> i64 {
        self.epoch.saturating_add_unsigned(time.as_secs())
    }

    /// The Unix time now.
    pub fn date(&self) -> i64 {
        self.unix_time(self.now)
    }

    /// Unlike [`now`](Self::now), this counts any time that the machine was asleep.
    pub fn uptime_seconds(&self) -> u32 {
        (self.date() - self.started_at).try_into().unwrap_or(0)
    }

    /// Converts a Unix time to the hub's time. One from before the hub was made becomes zero.
    pub fn hub_time(&self, unix_time: i64) -> Duration {
        let seconds = unix_time.saturating_sub(self.epoch).clamp(0, u32::MAX.into());
        Duration::from_secs(seconds.cast_unsigned())
    }

    /// Converts one of the hub's times to the seconds that the server has run in all, rounded up.
    pub fn run_time(&self, time: Duration) -> i64 {
        self.ran_before.saturating_add_unsigned(time.as_secs() + u64::from(time.subsec_nanos() > 0))
    }

    /// The reverse of [`run_time`](Self::run_time).
    pub fn at_run_time(&self, run_time: i64) -> Duration {
        Duration::from_secs(
            run_time.saturating_sub(self.ran_before).clamp(0, u32::MAX.into()).cast_unsigned(),
        )
    }

    /// Replaces the timer's deadline. `None` cancels it.
    pub fn set(&mut self, timer: Timer, deadline: Option<Duration>) {
        let previous = match deadline {
            Some(at) => self.deadlines.insert(timer, at),
            None => self.deadlines.remove(&timer),
        };
        if let Some(at) = previous {
            self.queue.remove(&(at, timer));
        }
        if let Some(at) = deadline {
            self.queue.insert((at, timer));
        }
    }

    /// Sets the timer, unless it is already due sooner.
    pub fn set_no_later_than(&mut self, timer: Timer, at: Duration) {
        if self.deadlines.get(&timer).is_none_or(|&current| at < current) {
            self.set(timer, Some(at));
        }
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        self.queue.first().map(|&(at, _)| at)
    }

    /// Cancels and returns the soonest timer, if it is due.
    pub fn pop_due(&mut self) -> Option<Timer> {
        let &(_, timer) = self.queue.first().filter(|&&(at, _)| at <= self.now)?;
        self.set(timer, None);
        Some(timer)
    }

    #[cfg(test)]
    pub fn has_match_timers(&self) -> bool {
        self.deadlines.keys().any(|timer| matches!(timer, Timer::Match(_)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_timer_fires_once_at_its_latest_setting() {
        let at = Duration::from_secs;
        let [one, two, three] = [1, 2, 3].map(|id| Timer::Match(MatchId(id)));
        let mut timers = Timers::new(0, 0);
        for (timer, deadline) in [(one, 1), (two, 2), (three, 3), (one, 9)] {
            timers.set(timer, Some(at(deadline)));
        }
        timers.set(three, None);
        timers.set_no_later_than(two, at(20));
        timers.set_no_later_than(Timer::Abandonment, at(30));
        timers.advance_to(at(10));
        assert_eq!(std::iter::from_fn(|| timers.pop_due()).collect::<Vec<_>>(), [two, one]);
        assert_eq!(timers.next_deadline(), Some(at(30)));
    }
}
