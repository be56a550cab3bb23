//! The server's state machine: `(now, input) -> effects`. Pure.
//!
//! [`Hub`] owns the [`parts`], which keep their fields private and never call each other. Its
//! methods do the work, in a file for each topic. `routing` hands each request to one of them.

mod caller;
mod challenges;
mod chat;
mod directing;
mod endings;
mod entries;
mod lobby;
mod login;
mod naming;
mod operator;
mod operator_page;
mod owed;
pub(crate) mod parts;
mod play;
mod presence;
mod probes;
mod recovery;
mod rounds;
mod routing;
mod several;
mod slow;
mod standings;
mod tables;
#[cfg(test)]
mod tests;
mod token_bucket;
mod viewing;

use std::collections::BTreeMap;
use std::time::Duration;

pub use caller::{Caller, ConnectionId, Origin};
pub use operator::{Census, OPERATOR_LOG};
pub use parts::{AiJob, Links, Mail, Policy};
use parts::{
    AiQueue, ErrorStats, Handovers, Lobby, LobbyFeed, Matches, Moderation, OperatorPage, Outbox,
    PendingRequests, Rates, Sessions, Timer, Timers, Tournaments,
};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use wardroom_protocol::{Code, MatchId, Refusal, Reply, Request};

use crate::limits;
use crate::records::{Query, Receipt, Recovery, Work};

/// Something that happened outside the hub.
#[derive(Debug)]
pub enum Input {
    Connected(ConnectionId, Caller),
    Request(ConnectionId, Request),
    Closed(ConnectionId),
    /// The last [`Work`] taken is on disk.
    Saved(Receipt),
    /// An [`AiJob`] has chosen a move, or has failed if this is `None`.
    Decided(MatchId, Option<Vec<u8>>),
    /// The [`deadline`](Hub::deadline) has come.
    Tick,
    /// The Unix time. It can jump, as when the machine has slept.
    Date(i64),
    /// Where browsers reach the server.
    Links(Links),
    /// Something has gone wrong, which `status` should mention.
    Error(String),
    /// The server is about to stop.
    Stopping,
}

/// Owns everything that a server holds in memory.
///
/// Its driver calls [`handle`](Self::handle), then carries out the effects from
/// [`take_mail`](Self::take_mail), [`take_work`](Self::take_work) and
/// [`take_ai_jobs`](Self::take_ai_jobs), then waits for an input or the
/// [`deadline`](Self::deadline).
pub struct Hub {
    sessions: Sessions,
    pending: PendingRequests,
    handovers: Handovers,
    moderation: Moderation,
    lobby: Lobby,
    feed: LobbyFeed,
    matches: Matches,
    tournaments: Tournaments,
    ai: AiQueue,
    timers: Timers,
    outbox: Outbox,
    errors: ErrorStats,
    rates: Rates,
    operator_page: OperatorPage,
    /// `None` if browsers are turned away.
    links: Option<Links>,
    /// The latest, and when it was made.
    announcement: Option<(String, Duration)>,
    rng: ChaCha8Rng,
}

impl Hub {
    /// A hub with every running match back in play, and every table as it was.
    ///
    /// # Errors
    /// The first match whose saved moves break its rules.
    pub fn new(seed: [u8; 32], mut policy: Policy, stored: Recovery) -> Result<Self, MatchId> {
        policy.motd = policy.motd.or(stored.motd.clone());
        let mut hub = Self {
            sessions: Sessions::default(),
            pending: PendingRequests::default(),
            handovers: Handovers::default(),
            moderation: Moderation::new(policy, &stored.silenced),
            lobby: Lobby::default(),
            matches: Matches::new(stored.last_id, stored.full),
            tournaments: Tournaments::default(),
            ai: AiQueue::default(),
            timers: Timers::new(stored.unix_time, stored.run_time),
            outbox: Outbox::default(),
            errors: ErrorStats::default(),
            feed: LobbyFeed::default(),
            rates: Rates::default(),
            operator_page: OperatorPage::new(&stored.operators),
            links: None,
            announcement: None,
            rng: ChaCha8Rng::from_seed(seed),
        };
        hub.recover(stored)?;
        hub.run_tournaments();
        hub.outbox.end_batch();
        Ok(hub)
    }

    /// Takes one input. `now` is the time since the hub was made.
    pub fn handle(&mut self, now: Duration, input: Input) {
        self.timers.advance_to(now);
        match input {
            Input::Connected(connection, caller) => self.open(connection, caller),
            Input::Request(connection, request) => self.handle_request(connection, request),
            Input::Closed(connection) => self.close(connection),
            Input::Saved(receipt) => self.handle_receipt(receipt),
            Input::Decided(id, body) => self.finish_ai_job(id, body),
            Input::Date(unix_time) => return self.timers.set_date(unix_time),
            Input::Error(text) => return self.errors.note_error(&text, self.timers.date()),
            Input::Links(links) => return self.links = Some(links),
            Input::Stopping => self.warn_of_stop(),
            Input::Tick if self.deadline().is_none_or(|at| now < at) => return,
            Input::Tick => {
                while let Some(timer) = self.timers.pop_due() {
                    self.handle_timer(timer);
                }
            }
        }
        self.run_tournaments();
        self.publish_games();
        self.publish_lobby();
        self.outbox.end_batch();
    }

    /// When the next [`Input::Tick`] is due. The hub needs no tick before then.
    pub fn deadline(&self) -> Option<Duration> {
        self.timers.next_deadline()
    }

    /// The next transaction, unless there is none or the last one is not yet saved.
    pub fn take_work(&mut self) -> Option<Work> {
        self.outbox.take_work()
    }

    /// Whether the next transaction is worth delaying, so that other moves can join it.
    pub fn work_can_wait(&self) -> bool {
        self.outbox.work_can_wait()
    }

    /// Mail that may go out, because everything that it reports is on disk.
    pub fn take_mail(&mut self) -> impl Iterator<Item = (ConnectionId, Mail)> {
        self.outbox.take_mail()
    }

    /// Computer moves to work out on another thread.
    pub fn take_ai_jobs(&mut self) -> impl Iterator<Item = AiJob> {
        self.ai.take_jobs()
    }

    /// Whether so much mail waits for the disk that no more input should be given.
    pub fn is_backed_up(&self) -> bool {
        self.outbox.held() > limits::HELD_NOTICES
    }

    /// How many people are in running matches and connected, other than the one with `name`.
    pub fn others_playing(&self, name: &str) -> usize {
        self.sessions.others_playing(name)
    }

    /// Computer moves that are being chosen, or are waiting for a thread.
    pub(crate) fn ai_backlog(&self) -> usize {
        self.ai.unfinished()
    }

    /// How many requests were refused with each code, since the last call.
    pub(crate) fn take_refusals(&mut self) -> BTreeMap<Code, u64> {
        self.errors.take_refusals()
    }

    fn handle_timer(&mut self, timer: Timer) {
        match timer {
            Timer::Match(id) => self.check_clocks(id),
            Timer::Abandonment => self.ask_for_abandoned(),
            Timer::Table(id) => self.lapse_table(id),
            Timer::Absence(player) => self.give_up_place(player),
            Timer::Challenge(challenger) => self.lapse_challenge(challenger),
            Timer::Tournament(id) => self.check_tournament(id),
            Timer::Probe(player) => self.give_up_on_probe(player),
            Timer::Link(player) => self.handovers.withdraw(player),
            Timer::Reveal(connection) => self.give_up_on_fleet(connection),
            Timer::Operator(connection) => self.end_operator_session(connection),
            Timer::Lobby => {}
        }
    }
}

/// What is left of a request that was not refused.
enum Next {
    Reply(Reply),
    /// Ask the store, and go on with the request when it has answered.
    Ask(Query),
}

type Handled = Result<Next, Refusal>;

const DONE: Handled = Ok(Next::Reply(Reply::Done));
