//! A match's move clocks, and how long each player has been away or idle.

use std::time::Duration;

use wardroom_protocol::{Absence, BySeat, Code, Outcome, Reason, Refusal, Remedy, Seat, SeatState};

use crate::limits;

/// How long a clock that has run out waits for word that somebody was there. Probes end first.
const DOUBT_TIME: Duration = limits::PROBE_TIME.saturating_add(Duration::from_millis(100));

/// Owns one match's times. `Match` reports moves, arrivals and departures to it.
#[derive(Debug)]
pub struct Clocks {
    per_move: Option<Duration>,
    /// Whether absence is normal, and the clocks run through it.
    is_slow: bool,
    /// The seat of the computer or a partner, which is never away and never on the clock.
    computer: Option<Seat>,
    seats: BySeat<SeatTimes>,
    /// Whether the network of the match's tournament has failed.
    has_outage: bool,
    /// When the clocks last stopped standing still. `None` while they do.
    running_since: Option<Duration>,
    /// When a clock ran out, while it is not known whether anybody could have moved.
    in_doubt_since: Option<Duration>,
    /// When [`ClockEvent::Idle`] was last reported. It repeats until the match is shelved.
    last_idle_report: Duration,
}

#[derive(Clone, Copy, Debug, Default)]
struct SeatTimes {
    /// When the seat got the move that it has yet to make.
    awaited_since: Option<Duration>,
    /// When its player will have been shown all that has happened.
    can_act_at: Duration,
    /// The least time that it has for its next move.
    allowance: Duration,
    clock: Clock,
    away_since: Option<Duration>,
    turnout: Turnout,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Clock {
    #[default]
    Off,
    Until(Duration),
    /// It stands still, with this much left.
    Stopped(Duration),
}

/// Whether a player knows that the match is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Turnout {
    #[default]
    HasCome,
    /// They have been sent its start, over a link that may be dead.
    Unproven,
    /// No clock starts for anybody, and no win can be claimed, until they come.
    NotYet,
}

/// Something that the passing of time has brought about.
pub enum ClockEvent {
    /// A clock has run out. That stands only if somebody is there, so the players must be probed.
    Doubt,
    /// A clock ran out, or the match was abandoned.
    Over(Outcome),
    /// Everybody has been away since this time, so the match can be shelved.
    Idle(Duration),
    /// A sealed match has waited long enough for its reveals.
    Settle,
}

fn whole_seconds(time: Duration) -> u32 {
    time.as_millis().div_ceil(1000).try_into().unwrap_or(u32::MAX)
}

impl Clock {
    fn ends_at(self) -> Option<Duration> {
        if let Self::Until(at) = self { Some(at) } else { None }
    }
}

impl Clocks {
    pub(super) fn new(per_move: Option<Duration>, computer: Option<Seat>, is_slow: bool) -> Self {
        Self {
            is_slow,
            per_move,
            computer,
            seats: BySeat::default(),
            has_outage: false,
            running_since: Some(Duration::ZERO),
            in_doubt_since: None,
            last_idle_report: Duration::ZERO,
        }
    }

    /// Gives a seat at least this long for its first move.
    pub(super) fn allow_for_setup(&mut self, seat: Seat, time: Duration) {
        self.seats[seat].allowance = time;
    }

    /// Only this clears a seat's clock, so reconnecting buys no time. An answer is no move, so a
    /// defender who then has the turn stays on the same clock.
    pub(super) fn moved(&mut self, by: Seat, now: Duration) {
        let SeatTimes { away_since, .. } = self.seats[by];
        self.seats[by] = SeatTimes { away_since, can_act_at: now, ..SeatTimes::default() };
    }

    /// Follows any change to the match. `showing` is how long the players take to be shown it.
    pub(super) fn advance(&mut self, awaited: BySeat<bool>, showing: Duration, now: Duration) {
        self.in_doubt_since = None;
        for times in &mut self.seats.0 {
            times.can_act_at = times.can_act_at.max(now) + showing;
            if let Clock::Until(time) | Clock::Stopped(time) = &mut times.clock {
                *time += showing;
            }
        }
        self.note_awaited(awaited, now);
        Seat::BOTH.into_iter().for_each(|seat| self.start_clock(seat, now));
    }

    pub(super) fn left(&mut self, seat: Seat, now: Duration) {
        self.seats[seat].away_since.get_or_insert(now);
        if self.seats[seat].turnout == Turnout::Unproven {
            self.wait_for(seat);
        }
        self.stop_or_go(now);
    }

    /// For a player who is away when the match starts, or when it comes back from the store. Their
    /// clock starts once they are back, or the other player moves. A slow one starts at once.
    pub(super) fn not_here(&mut self, seat: Seat, awaited: BySeat<bool>, now: Duration) {
        self.note_awaited(awaited, now);
        self.left(seat, now);
        if self.is_slow {
            self.start_clock(seat, now);
        }
    }

    /// Holds every clock until this seat's player has come.
    pub(super) fn wait_for(&mut self, seat: Seat) {
        self.seats[seat].turnout = Turnout::NotYet;
        self.in_doubt_since = None;
        self.seats.0.iter_mut().for_each(|times| times.clock = Clock::Off);
    }

    /// The seat's player has been sent the start. If they go before being
    /// [`heard`](Self::heard), they never came.
    pub(super) fn doubt_turnout(&mut self, seat: Seat) {
        self.seats[seat].turnout = Turnout::Unproven;
    }

    pub(super) fn heard(&mut self, seat: Seat) {
        self.seats[seat].turnout = Turnout::HasCome;
    }

    pub(super) fn arrived(&mut self, seat: Seat, awaited: BySeat<bool>, now: Duration) {
        if self.is_waited_for(seat) {
            self.seats[seat].awaited_since = None;
        }
        self.seats[seat].away_since = None;
        self.heard(seat);
        self.note_awaited(awaited, now);
        self.stop_or_go(now);
        self.start_clocks_of_those_here(now);
    }

    /// When each running clock runs out.
    pub fn due(&self) -> BySeat<Option<Duration>> {
        BySeat::from_fn(|seat| self.seats[seat].clock.ends_at())
    }

    /// Takes up the clocks of a slow match, which both players had come to.
    pub(super) fn run_on(&mut self, due: BySeat<Option<Duration>>) {
        for seat in Seat::BOTH {
            self.heard(seat);
            self.seats[seat].clock = due[seat].map_or(Clock::Off, Clock::Until);
        }
    }

    /// Returns `false` if that was known.
    pub(super) fn set_outage(&mut self, has_outage: bool, now: Duration) -> bool {
        let is_news = std::mem::replace(&mut self.has_outage, has_outage) != has_outage;
        self.stop_or_go(now);
        is_news
    }

    /// Cuts the time for each move to `limit`. Returns `false` if it was that short already.
    pub(super) fn shorten(&mut self, limit: Duration, now: Duration) -> bool {
        if self.per_move.is_some_and(|it| it <= limit) {
            return false;
        }
        self.per_move = Some(limit);
        for times in &mut self.seats.0 {
            let left = limit.max(times.allowance);
            match &mut times.clock {
                Clock::Until(at) => *at = (*at).min(times.can_act_at.max(now) + left),
                Clock::Stopped(time) => *time = (*time).min(left),
                Clock::Off => {}
            }
        }
        true
    }

    /// Puts a clock on the move of a seat that has been idle.
    pub(super) fn hurry(&mut self, seat: Seat, now: Duration) -> Result<(), Refusal> {
        let times = self.seats[seat];
        let text = match (times.awaited_since, times.clock) {
            _ if self.computer == Some(seat) => "The computer needs no hurrying.".to_owned(),
            _ if self.per_move.is_some() => "This match has a clock of its own.".to_owned(),
            _ if self.is_waited_for(seat) => {
                return Err(not_come(Code::CannotHurry));
            }
            _ if self.running_since.is_none() => OUTAGE.to_owned(),
            (None, _) => "It is not your opponent's move.".to_owned(),
            (_, Clock::Until(ends_at)) => {
                let left = whole_seconds(ends_at.saturating_sub(now));
                format!("You have already hurried this move: your opponent has {left} s left.")
            }
            (Some(since), _) if now < since + limits::HURRY_AFTER => {
                let wait = whole_seconds(since + limits::HURRY_AFTER - now);
                format!("Your opponent may think for a minute. You can hurry them in {wait} s.")
            }
            (Some(_), _) => {
                self.seats[seat].clock = Clock::Until(now + limits::HURRY_TIME);
                return Ok(());
            }
        };
        Err(Code::CannotHurry.refuse(text))
    }

    /// Whether the seat's player has yet to come.
    pub fn is_waited_for(&self, seat: Seat) -> bool {
        self.seats[seat].turnout == Turnout::NotYet
    }

    pub(super) fn is_away(&self, seat: Seat) -> bool {
        self.seats[seat].away_since.is_some()
    }

    /// The seat's clock and any absence.
    pub(super) fn state(&self, seat: Seat, now: Duration) -> SeatState {
        let millis =
            |at: Duration| at.saturating_sub(now).as_millis().try_into().unwrap_or(u32::MAX);
        let absence = || Absence {
            has_been_here: !self.is_waited_for(seat),
            claim_in_seconds: self.seconds_to_claim(seat, now),
        };
        SeatState {
            millis_left: self.seats[seat].clock.ends_at().map(millis),
            absence: (self.is_away(seat) && !self.is_slow).then(absence),
            offers_abort: false,
        }
    }

    /// How long until the win can be claimed from `seat`, if it is away and the match waits for it.
    /// That is never before its time for the move has run out.
    fn seconds_to_claim(&self, seat: Seat, now: Duration) -> Option<u32> {
        let times = Some(self.seats[seat]).filter(|_| !self.is_waited_for(seat))?;
        let since = times.awaited_since?.max(self.running_since?);
        let out_of_time_at =
            times.clock.ends_at().unwrap_or(since + self.limit(seat).unwrap_or_default());
        let claim_at = out_of_time_at.max(since.max(times.away_since?) + limits::CLAIM_AFTER);
        Some(whole_seconds(claim_at.saturating_sub(now)))
    }

    /// Refuses a claim against `seat` that comes too soon.
    pub fn check_claim(&self, seat: Seat, now: Duration) -> Result<(), Refusal> {
        let text = match self.seconds_to_claim(seat, now) {
            _ if self.is_slow => "In a slow match, only the clock decides.".to_owned(),
            Some(0) => return Ok(()),
            Some(seconds) => format!("Your opponent has {seconds} s more to come back."),
            None if !self.is_away(seat) => {
                "Your opponent is here, so there is nothing to claim.".to_owned()
            }
            None if self.is_waited_for(seat) => return Err(not_come(Code::CannotClaim)),
            None if self.running_since.is_none() => OUTAGE.to_owned(),
            None => "It is your move, so the match is not waiting for your opponent.".to_owned(),
        };
        Err(Code::CannotClaim.refuse(text))
    }

    /// Whether a seat has held the match up for `patience`, by being away with no clock running.
    /// Alone, it also has its time to move.
    pub fn is_stalling(&self, seat: Seat, patience: Duration, now: Duration) -> bool {
        let times = self.seats[seat];
        let Some(away_since) = times.away_since else { return false };
        let Some(running_since) = self.running_since else {
            return self.everybody_left_at().is_some_and(|at| at + patience <= now);
        };
        let needed_since =
            if self.is_waited_for(seat) { Some(away_since) } else { times.awaited_since };
        let patience = patience.max(self.limit(seat).unwrap_or_default());
        times.clock == Clock::Off
            && needed_since
                .is_some_and(|it| it.max(away_since).max(running_since) + patience <= now)
    }

    fn limit(&self, seat: Seat) -> Option<Duration> {
        self.per_move.map(|limit| limit.max(self.seats[seat].allowance))
    }

    fn note_awaited(&mut self, awaited: BySeat<bool>, now: Duration) {
        for seat in Seat::BOTH {
            let times = &mut self.seats[seat];
            if awaited[seat] {
                times.awaited_since.get_or_insert(now);
            } else {
                (times.awaited_since, times.clock) = (None, Clock::Off);
            }
        }
    }

    fn start_clocks_of_those_here(&mut self, now: Duration) {
        for seat in Seat::BOTH {
            if !self.is_away(seat) {
                self.start_clock(seat, now);
            }
        }
    }

    /// Starts the seat's clock, if it is due one and has none.
    fn start_clock(&mut self, seat: Seat, now: Duration) {
        let (Some(limit), times) = (self.limit(seat), self.seats[seat]) else { return };
        let is_held = Seat::BOTH.into_iter().any(|seat| self.is_waited_for(seat));
        let is_due = times.awaited_since.is_some() && times.clock == Clock::Off;
        if is_due && !is_held && self.computer != Some(seat) {
            self.seats[seat].clock = match self.running_since {
                Some(_) => Clock::Until(times.can_act_at.max(now) + limit),
                None => Clock::Stopped(limit),
            };
        }
    }

    /// Stops the clocks if nobody can be waiting for a move, and starts them again once somebody is.
    fn stop_or_go(&mut self, now: Duration) {
        let must_stand = self.has_outage || (!self.is_slow && self.everybody_left_at().is_some());
        if must_stand == self.running_since.is_none() {
            return;
        }
        (self.running_since, self.in_doubt_since) = ((!must_stand).then_some(now), None);
        for seat in Seat::BOTH {
            let whole = self.limit(seat).unwrap_or(limits::HURRY_TIME);
            let extra = if self.is_away(seat) { limits::DEAD_AFTER } else { Duration::ZERO };
            let times = &mut self.seats[seat];
            match times.clock {
                // A dead link can take this long to notice, so that much is given back.
                Clock::Until(ends_at) => {
                    let refunded = (ends_at + limits::DEAD_AFTER).saturating_sub(now).min(whole);
                    times.clock = Clock::Stopped(refunded.max(ends_at.saturating_sub(now)));
                }
                Clock::Stopped(left) => times.clock = Clock::Until(now + left + extra),
                Clock::Off if must_stand => {}
                Clock::Off => {
                    times.allowance =
                        times.allowance.max(self.per_move.unwrap_or_default() + extra);
                }
            }
        }
    }

    fn running(&self) -> impl Iterator<Item = Duration> {
        self.seats.0.iter().filter_map(|times| times.clock.ends_at())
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
        let doubt_ends_at = self.in_doubt_since.map(|since| since + DOUBT_TIME);
        doubt_ends_at.or_else(|| self.running().chain(self.idle_at()).min())
    }

    /// The outcome of a clock that has run out, now that somebody is known to have been there.
    pub fn timeout(&self) -> Option<Outcome> {
        let has_come = |times: &SeatTimes| times.turnout == Turnout::HasCome;
        let at = self.in_doubt_since.filter(|_| self.seats.0.iter().all(has_come))?;
        let in_time =
            BySeat::from_fn(|seat| self.seats[seat].clock.ends_at().is_none_or(|it| at < it));
        in_time.0.contains(&false).then(|| Reason::Timeout.outcome(in_time.leader()))
    }

    pub(super) fn check(&mut self, now: Duration) -> Option<ClockEvent> {
        // Had the probes shown that nobody is there, the clocks would have stopped.
        if self.in_doubt_since.is_some() {
            let timeout = self.timeout();
            self.in_doubt_since = None;
            return timeout.map(ClockEvent::Over);
        }
        if self.running().any(|ends_at| ends_at <= now) {
            self.in_doubt_since = Some(now);
            return Some(ClockEvent::Doubt);
        }
        let left_at = self.everybody_left_at().filter(|_| self.idle_at() <= Some(now))?;
        self.last_idle_report = now;
        // A slow match is kept for at least one whole move.
        let left_at =
            left_at + self.per_move.unwrap_or_default().saturating_sub(limits::ABANDON_AFTER);
        let is_running = self.running().next().is_some();
        if left_at + limits::ABANDON_AFTER <= now && !is_running {
            return Some(ClockEvent::Over(Reason::Abandoned.outcome(None)));
        }
        // Only a slow clock goes on while its match is shelved.
        (self.is_slow || !is_running).then_some(ClockEvent::Idle(left_at))
    }
}

const OUTAGE: &str =
    "The network seems to have failed, or the tournament is paused, so nothing is decided yet.";

fn not_come(code: Code) -> Refusal {
    code.refuse("Your opponent has not come yet.").advising(Remedy::Abort)
}
