//! Runs a console: feeds it from a front end and a server, and carries out its effects.

mod address;
mod alarm;
mod dial;
mod export;
mod frontend;
mod remote;
mod transport;

use std::collections::VecDeque;
use std::pin::pin;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use wardroom_server::{Handle, coach::in_background};

use crate::console::{Console, Effect, Input, Settings, Typed};
use crate::failure::Failure;
use crate::games::CoachJob;
use crate::home::Home;
use crate::view::Event;
pub use address::Address;
pub use alarm::Alarm;
pub use dial::{ServerConnection, dial, dial_announced, dial_offering};
pub use frontend::Frontend;
pub use transport::Transport;

const IDLE: &str = "Nothing has happened for a long time. Connect again to go on.";

pub struct Session {
    pub transport: Transport,
    /// Where the name and the ledgers are kept, if anywhere.
    pub home: Option<Home>,
    /// The server that stops when this session does.
    pub hosted: Option<Handle>,
    /// How long to go on with nothing at all happening.
    pub idle_limit: Option<Duration>,
    /// Cancelling this makes the player leave, as `quit` would.
    pub stop: CancellationToken,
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

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::ServerGone => Self::new("The server has stopped. Start it again to go on."),
            Stop::Failed(cause) => Self::new(cause),
        }
    }
}

impl Session {
    /// A session that keeps nothing, and runs until its player leaves.
    pub fn new(transport: Transport) -> Self {
        Self {
            transport,
            home: None,
            hosted: None,
            idle_limit: None,
            stop: CancellationToken::new(),
        }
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
        let mut alarm = Alarm::new();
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
        match (effect, &self.home) {
            (Effect::Send(request), _) => self.transport.send(request).await,
            (Effect::Show(events), _) => pending.events.extend(events),
            (Effect::RunCoach(job), _) => {
                pending.jobs.spawn(async { Input::CoachDone(run_coach(job).await) });
            }
            (Effect::Export(job), Some(home)) => {
                let home = home.clone();
                pending.jobs.spawn_blocking(move || Input::Exported(export::run(&home, &job)));
            }
            (Effect::Exit(result), _) => pending.exit = Some(result),
            (Effect::GoBack, _) => pending.is_going_back = true,
            (Effect::CountOthers(name), _) => {
                let count = match &self.hosted {
                    Some(server) => server.others_playing(&name).await,
                    None => 0,
                };
                pending.replies.push_back(Input::OthersPlaying(count));
            }
            (Effect::LoadLedger(name), home) => {
                let ledger = home.as_ref().and_then(|home| home.ledgers().load(&name));
                pending.replies.push_back(Input::LedgerLoaded(ledger));
            }
            (Effect::SaveLedger(name, ledger), Some(home)) => home.ledgers().save(&name, &ledger),
            (Effect::LoadFleet(name), home) => {
                let file = home.as_ref().and_then(|home| home.fleets().load(&name));
                pending.replies.push_back(Input::FleetLoaded(file.map(Box::new)));
            }
            (Effect::SaveFleet(name, file), Some(home)) => {
                let fleets = home.fleets();
                let saved = tokio::task::spawn_blocking(move || fleets.save(&name, &file)).await;
                saved.unwrap_or_else(|panic| Err(panic.into())).map_err(|cause| {
                    format!(
                        "Cannot save your sealed fleet in {}: {cause}. Nothing was sent. \
                         Mend that, and join again to go on.",
                        home.path().display()
                    )
                })?;
            }
            (Effect::DeleteFleet(name), Some(home)) => home.fleets().delete(&name),
            (Effect::DeleteLedger(name), Some(home)) => home.ledgers().delete(&name),
            (Effect::RememberName(name), Some(home)) => home.remember_name(&name),
            (Effect::RememberBell(is_on), Some(home)) => home.remember_bell(is_on),
            (Effect::PruneLedgers { prefix, player, keep }, Some(home)) => {
                home.ledgers().prune(&prefix, &player, &keep)
            }
            // The rest are for a home folder, and there is none.
            (_, None) => {}
        }
        Ok(())
    }
}

/// Each step goes to the back of the queue, so a long review holds up nobody, and stops with its
/// session.
async fn run_coach(mut job: CoachJob<Event>) -> Option<Event> {
    loop {
        match in_background(move || job().ok_or(job)).await? {
            Ok(event) => return Some(event),
            Err(unfinished) => job = unfinished,
        }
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
