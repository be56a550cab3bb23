//! A match's move clocks, and how long each player has been away or idle.

use std::time::Duration;

use wardroom_protocol::{Absence, BySeat, Code, Outcome, Reason, Refusal, Remedy, Seat, SeatState};

use crate::limits;

/// Owns one match's times. `Match` reports moves, arrivals and departures to it.
#[derive(Debug)]
pub struct Clocks {
    per_move: Option<Duration>,
    /// The least time that each seat has for its next move. It is zero after the first.
    allowance: BySeat<Duration>,
    /// The computer's seat, which is never away and never on the clock.
    computer: Option<Seat>,
    seats: BySeat<SeatTimes>,
    /// When [`ClockEvent::Idle`] was last reported. It repeats until the match is shelved.
    last_idle_report: Duration,
    /// Set once play has ended in a sealed match. From then on a clock times a reveal, and runs
    /// only while its player is connected.
    settling: Option<Settling>,
}

#[derive(Clone, Copy, Debug)]
struct Settling {
    /// When play ended, or a fleet was last revealed or given up.
    changed_at: Duration,
    settle_at: Option<Duration>,
}

#[derive(Clone, Copy, Debug, Default)]
struct SeatTimes {
    /// When the seat got the move that it has yet to make.
    awaited_since: Option<Duration>,
    /// When its time for that move runs out.
    clock: Option<Duration>,
    away_since: Option<Duration>,
    /// The player has neither moved nor been here. No clock starts for anybody until they come.
    holds_clocks: bool,
}

/// Something that the passing of time has brought about.
pub enum ClockEvent {
    /// A clock ran out, or the match was abandoned.
    Over(Outcome),
    /// Everybody has been away since this time, so the match can be shelved.
    Idle(Duration),
    /// It is time to see whether a sealed match has its result.
    Settle,
}

fn whole_seconds(time: Duration) -> u32 {
    time.as_millis().div_ceil(1000).try_into().unwrap_or(u32::MAX)
}

impl Clocks {
    pub(super) fn new(per_move: Option<Duration>, computer: Option<Seat>) -> Self {
        Self {
            per_move,
            allowance: BySeat::default(),
            computer,
            seats: BySeat::default(),
            last_idle_report: Duration::ZERO,
            settling: None,
        }
    }

    /// Gives a seat at least this long for its first move.
    pub(super) fn allow_for_setup(&mut self, seat: Seat, time: Duration) {
        self.allowance[seat] = time;
    }

    /// Only this clears a seat's clock, so reconnecting buys no time.
    pub(super) fn moved(&mut self, by: Seat, awaited: BySeat<bool>, now: Duration) {
        self.seats[by].awaited_since = None;
        self.seats[by].clock = None;
        self.allowance[by] = Duration::ZERO;
        self.answered(awaited, now);
    }

    /// An answer is no move, so a defender who now has the turn stays on the same clock.
    pub(super) fn answered(&mut self, awaited: BySeat<bool>, now: Duration) {
        self.note_awaited(awaited, now);
        for seat in Seat::BOTH {
            self.start_clock(seat, now);
        }
    }

    /// Play has ended in a sealed match, and the `awaited` seats have yet to reveal.
    pub(super) fn settle(&mut self, awaited: BySeat<bool>, now: Duration) {
        if self.settling.replace(Settling { changed_at: now, settle_at: Some(now) }).is_none() {
            self.per_move = None;
            self.allowance = BySeat([limits::CLAIM_AFTER; 2]);
            for times in &mut self.seats.0 {
                *times = SeatTimes { away_since: times.away_since, ..SeatTimes::default() };
            }
        }
        self.answered(awaited, now);
    }

    /// When the other player stops waiting for `seat` to reveal.
    pub fn reveal_wait_ends(&self, seat: Seat) -> Option<Duration> {
        let changed_at = self.settling?.changed_at;
        let since = self.seats[seat].away_since.map_or(changed_at, |away| away.min(changed_at));
        Some(since + limits::REVEAL_WAIT)
    }

    pub(super) fn settle_again_at(&mut self, at: Option<Duration>) {
        if let Some(settling) = &mut self.settling {
            settling.settle_at = at;
        }
    }

    pub(super) fn left(&mut self, seat: Seat, now: Duration) {
        self.seats[seat].away_since = Some(now);
        if let Some(ends_at) = self.seats[seat].clock.take_if(|_| self.settling.is_some()) {
            self.allowance[seat] = ends_at.saturating_sub(now);
        }
    }

    /// For a player who is away when the match starts, or when it comes back from the store.
    pub(super) fn not_yet_here(
        &mut self,
        seat: Seat,
        has_moved: bool,
        awaited: BySeat<bool>,
        now: Duration,
    ) {
        self.note_awaited(awaited, now);
        self.seats[seat].clock = None;
        self.left(seat, now);
        self.seats[seat].holds_clocks = !has_moved && self.settling.is_none();
    }

    /// After a restart, its clock starts only now.
    pub(super) fn arrived(&mut self, seat: Seat, awaited: BySeat<bool>, now: Duration) {
        self.seats[seat].away_since = None;
        if std::mem::take(&mut self.seats[seat].holds_clocks) {
            self.seats[seat].awaited_since = None;
        }
        self.note_awaited(awaited, now);
        for seat in Seat::BOTH {
            if self.seats[seat].away_since.is_none() {
                self.start_clock(seat, now);
            }
        }
    }

    /// Puts a clock on the move of a seat that has been idle.
    pub(super) fn hurry(&mut self, seat: Seat, now: Duration) -> Result<(), Refusal> {
        let times = self.seats[seat];
        let text = match (times.awaited_since, times.clock) {
            _ if self.computer == Some(seat) => "The computer needs no hurrying.".to_owned(),
            _ if self.per_move.is_some() => "This match has a clock of its own.".to_owned(),
            _ if times.holds_clocks => {
                return Err(Code::CannotHurry
                    .refuse("Your opponent has not come yet.")
                    .advising(Remedy::Abort));
            }
            (None, _) => "It is not your opponent's move.".to_owned(),
            (_, Some(ends_at)) => {
                let left = whole_seconds(ends_at.saturating_sub(now));
                format!("You have already hurried this move: your opponent has {left} s left.")
            }
            (Some(since), None) if now < since + limits::HURRY_AFTER => {
                let wait = whole_seconds(since + limits::HURRY_AFTER - now);
                format!("Your opponent may think for a minute. You can hurry them in {wait} s.")
            }
            (Some(_), None) => {
                self.seats[seat].clock = Some(now + limits::HURRY_TIME);
                return Ok(());
            }
        };
        Err(Code::CannotHurry.refuse(text))
    }

    pub(super) fn is_settling(&self) -> bool {
        self.settling.is_some()
    }

    /// The seat's clock and any absence. Once play has ended, neither is anybody else's concern.
    pub(super) fn state(&self, seat: Seat, now: Duration) -> SeatState {
        if self.is_settling() {
            return SeatState::default();
        }
        let times = self.seats[seat];
        let millis =
            |at: Duration| at.saturating_sub(now).as_millis().try_into().unwrap_or(u32::MAX);
        let absence =
            |claim_in_seconds| Absence { has_been_here: !times.holds_clocks, claim_in_seconds };
        SeatState {
            millis_left: times.clock.map(millis),
            absence: self.seconds_to_claim(seat, now).map(absence),
        }
    }

    fn has_move_limit(&self) -> bool {
        self.per_move.is_some()
    }

    /// How long until the win can be claimed from `seat`, if it is away. That is never before
    /// its time for the move has run out.
    fn seconds_to_claim(&self, seat: Seat, now: Duration) -> Option<u32> {
        let times = self.seats[seat];
        let out_of_time_at = match (times.clock, self.limit(seat)) {
            (Some(ends_at), _) => ends_at,
            (None, Some(limit)) => times.awaited_since.unwrap_or(now) + limit,
            (None, None) => now,
        };
        let claim_at = out_of_time_at.max(times.away_since? + limits::CLAIM_AFTER);
        Some(whole_seconds(claim_at.saturating_sub(now)))
    }

    /// Refuses a claim against `seat` that comes too soon.
    pub fn check_claim(&self, seat: Seat, now: Duration) -> Result<(), Refusal> {
        let text = match self.seconds_to_claim(seat, now) {
            Some(0) => return Ok(()),
            Some(_) if self.has_move_limit() && self.seats[seat].awaited_since.is_none() => {
                "Your opponent's clock has not started, because it is your move.".to_owned()
            }
            Some(seconds) => format!("Your opponent has {seconds} s more to come back."),
            None => "Your opponent is here, so there is nothing to claim.".to_owned(),
        };
        Err(Code::CannotClaim.refuse(text))
    }

    /// Whether a seat has held the match up for `patience` and for its time to move, by being away
    /// with no clock running. That happens after a restart.
    pub fn is_stalling(&self, seat: Seat, patience: Duration, now: Duration) -> bool {
        let times = self.seats[seat];
        let patience = patience.max(self.limit(seat).unwrap_or_default());
        let is_needed = times.holds_clocks || times.awaited_since.is_some();
        let since = times.away_since.map(|away| match times.awaited_since {
            // Looking in for a moment does not put a reveal off.
            Some(awaited) if self.settling.is_some() => awaited,
            Some(awaited) => away.max(awaited),
            None => away,
        });
        is_needed && times.clock.is_none() && since.is_some_and(|since| since + patience <= now)
    }

    fn limit(&self, seat: Seat) -> Option<Duration> {
        match self.settling {
            Some(_) => self.seats[seat].away_since.is_none().then_some(self.allowance[seat]),
            None => self.per_move.map(|limit| limit.max(self.allowance[seat])),
        }
    }

    fn note_awaited(&mut self, awaited: BySeat<bool>, now: Duration) {
        for seat in Seat::BOTH {
            let times = &mut self.seats[seat];
            if awaited[seat] {
                times.awaited_since.get_or_insert(now);
            } else {
                times.awaited_since = None;
                times.clock = None;
            }
        }
    }

    /// Starts the seat's clock, if it is due one and has none running.
    fn start_clock(&mut self, seat: Seat, now: Duration) {
        let Some(limit) = self.limit(seat) else { return };
        let is_held = self.seats.0.iter().any(|times| times.holds_clocks);
        if !is_held && self.computer != Some(seat) && self.seats[seat].awaited_since.is_some() {
            self.seats[seat].clock.get_or_insert(now + limit);
        }
    }

    fn running(&self) -> impl Iterator<Item = Duration> {
        self.seats.0.iter().filter_map(|times| times.clock)
    }

    fn everybody_left_at(&self) -> Option<Duration> {
        let people = Seat::BOTH.into_iter().filter(|&seat| self.computer != Some(seat));
        people
            .map(|seat| self.seats[seat].away_since)
            .try_fold(Duration::ZERO, |last, at| Some(last.max(at?)))
    }

    fn idle_at(&self) -> Option<Duration> {
        Some(self.everybody_left_at()?.max(self.last_idle_report) + limits::SHELVE_AFTER)
    }

    pub(super) fn next_deadline(&self) -> Option<Duration> {
        self.running().chain(self.idle_at()).chain(self.settling.and_then(|it| it.settle_at)).min()
    }

    pub(super) fn check(&mut self, now: Duration) -> Option<ClockEvent> {
        let in_time =
            BySeat::from_fn(|seat| self.seats[seat].clock.is_none_or(|ends_at| now < ends_at));
        if in_time.0.contains(&false) {
            return Some(ClockEvent::Over(Reason::Timeout.outcome(in_time.leader())));
        }
        if self.settling.as_mut().and_then(|it| it.settle_at.take_if(|at| *at <= now)).is_some() {
            return Some(ClockEvent::Settle);
        }
        if let Some(left_at) = self.everybody_left_at().filter(|_| self.idle_at() <= Some(now)) {
            self.last_idle_report = now;
            if left_at + limits::ABANDON_AFTER <= now {
                return Some(ClockEvent::Over(Reason::Abandoned.outcome(None)));
            }
            // Shelving would stop a clock that is running.
            if self.running().next().is_none() {
                return Some(ClockEvent::Idle(left_at));
            }
        }
        None
    }
}
