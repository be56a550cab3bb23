//! Runs a console: feeds it from a front end and a server, and carries out its effects.

mod alarm;
mod ports;

use std::collections::VecDeque;
use std::pin::pin;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::task::JoinSet;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use wardroom_protocol::Notice;

use crate::machine::{Console, Effect, Input, Settings, Typed};
use crate::view::Event;
pub use alarm::Alarm;
pub use ports::{Device, Frontend, InProcess, Transport};

const IDLE: &str = "Nothing has happened for a long time. Connect again to go on.";

pub struct Session<T, D> {
    transport: T,
    device: D,
    idle_limit: Option<Duration>,
    stop: CancellationToken,
}

/// Where the player has asked to go.
pub enum Leaving {
    ForGood,
    /// With the lines that were typed ahead, which are for that menu.
    ForOpeningMenu(VecDeque<Typed>),
}

/// Why a session ended, when the player had not asked it to.
pub enum Stop {
    ServerGone,
    /// The cause and the remedy.
    Failed(String),
}

impl<T: Transport, D: Device> Session<T, D> {
    pub fn new(transport: T, device: D) -> Self {
        Self { transport, device, idle_limit: None, stop: CancellationToken::new() }
    }

    /// Ends the session once nothing at all has happened for this long.
    pub fn with_idle_limit(self, limit: Duration) -> Self {
        Self { idle_limit: Some(limit), ..self }
    }

    /// Cancelling `stop` then makes the player leave, as `quit` would.
    pub fn stopped_by(self, stop: CancellationToken) -> Self {
        Self { stop, ..self }
    }

    /// Runs until the player leaves, or the front end is gone.
    pub fn run(
        mut self,
        settings: Settings,
        frontend: &mut impl Frontend,
    ) -> impl Future<Output = Result<Leaving, Stop>> {
        // An `async fn` would hold the settings and a second copy of the session throughout.
        let mut console = Console::new(settings);
        async move {
            let result = self.drive(&mut console, frontend).await;
            self.transport.close().await;
            result
        }
    }

    async fn drive(
        &mut self,
        console: &mut Console,
        frontend: &mut impl Frontend,
    ) -> Result<Leaving, Stop> {
        let started = Instant::now();
        let mut pending = Pending::default();
        let mut alarm = Alarm::default();
        let mut stop = pin!(self.stop.clone().cancelled_owned());
        let mut is_stopping = false;
        loop {
            let deadline = console.deadline().map(|after| started + after);
            let gives_up_at = self.idle_limit.map(|limit| Instant::now() + limit);
            let wakes_at = deadline.into_iter().chain(gives_up_at).min();
            let input = match pending.replies.pop_front() {
                Some(reply) => reply,
                None => tokio::select! {
                    typed = frontend.read(), if console.wants_input() => Input::Typed(typed),
                    Some(Ok(done)) = pending.jobs.join_next() => done,
                    input = self.transport.receive() => input.ok_or(Stop::ServerGone)?,
                    () = &mut stop, if !is_stopping => {
                        is_stopping = true;
                        Input::Stop
                    }
                    () = alarm.wait_until(wakes_at.unwrap_or(started)), if wakes_at.is_some() => {
                        if wakes_at != deadline {
                            return Err(Stop::Failed(IDLE.to_owned()));
                        }
                        Input::Tick
                    }
                },
            };
            if matches!(input, Input::Notice(Notice::Probe)) && !frontend.is_there().await {
                continue;
            }
            for effect in console.handle(started.elapsed(), input) {
                if let Err(cause) = self.carry_out(effect, &mut pending).await {
                    pending.exit = Some(Err(cause));
                    break;
                }
            }
            let shown = frontend.show(std::mem::take(&mut pending.events), console).await;
            if pending.is_going_back {
                return Ok(Leaving::ForOpeningMenu(console.take_unread()));
            }
            if shown.is_err() || pending.exit.is_some() {
                return pending
                    .exit
                    .unwrap_or(Ok(()))
                    .and(Ok(Leaving::ForGood))
                    .map_err(Stop::Failed);
            }
        }
    }

    async fn carry_out(&mut self, effect: Effect, pending: &mut Pending) -> Result<(), String> {
        match effect {
            Effect::Send(request) => self.transport.send(request).await,
            Effect::Show(events) => pending.events.extend(events),
            Effect::RunCoach(job) => drop(pending.jobs.spawn(D::coach(job).map(Input::CoachDone))),
            Effect::Export(job) => {
                drop(pending.jobs.spawn(self.device.export(job).map(Input::Exported)))
            }
            Effect::Chore(chore) => pending.replies.extend(self.device.carry_out(chore).await?),
            Effect::Exit(result) => pending.exit = Some(result),
            Effect::GoBack => pending.is_going_back = true,
        }
        Ok(())
    }
}

/// What the console's effects have left to be done.
#[derive(Default)]
struct Pending {
    events: Vec<Event>,
    /// Inputs that answer an effect. They go to the console before any other.
    replies: VecDeque<Input>,
    /// Work on other threads, each piece of which ends in an input.
    jobs: JoinSet<Input>,
    exit: Option<Result<(), String>>,
    is_going_back: bool,
}
