//! The shell round a console: it joins a front end, a link to a server, and the home folder.

mod address;
mod dial;
mod link;

use std::collections::VecDeque;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};
use wardroom_server::{Handle, coach::in_background};

use crate::console::{Console, Effect, Input, Settings};
use crate::failure::Failure;
use crate::frontends::Frontend;
use crate::home::Home;
pub use address::{Address, DEFAULT_PORT};
pub use dial::{Dialled, dial, dial_sighting};
pub use link::Link;

const IDLE: &str = "Nothing has happened for a long time. Connect again to go on.";

pub struct Session {
    pub link: Link,
    /// Where the name and the ledgers are kept, if anywhere.
    pub home: Option<Home>,
    /// The server that stops when this session does.
    pub hosted: Option<Handle>,
    /// How long to go on with nothing at all happening.
    pub idle_limit: Option<Duration>,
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
    /// Runs until the player leaves, or the front end is gone.
    pub async fn run(
        mut self,
        settings: Settings,
        frontend: &mut impl Frontend,
    ) -> Result<(), Stop> {
        let result = self.converse(Console::new(settings), frontend).await;
        self.link.close().await;
        result
    }

    async fn converse(
        &mut self,
        mut console: Console,
        frontend: &mut impl Frontend,
    ) -> Result<(), Stop> {
        let started = Instant::now();
        let mut replies: VecDeque<Input> = VecDeque::new();
        let mut jobs = JoinSet::new();
        loop {
            let deadline = console.deadline().map(|after| started + after);
            let gives_up_at = self.idle_limit.map(|limit| Instant::now() + limit);
            let input = match replies.pop_front() {
                Some(reply) => reply,
                None => tokio::select! {
                    typed = frontend.read(), if console.wants_input() => Input::Typed(typed),
                    Some(done) = jobs.join_next() => Input::Thought(Result::ok(done).flatten()),
                    news = self.link.news() => news.ok_or(Stop::ServerGone)?,
                    Some(()) = alarm(deadline) => Input::Tick,
                    Some(()) = alarm(gives_up_at) => return Err(Stop::Failed(IDLE.to_owned())),
                },
            };
            let mut blocks = Vec::new();
            let mut exit = None;
            for effect in console.handle(started.elapsed(), input) {
                match (effect, &self.home) {
                    (Effect::Send(request), _) => self.link.send(request),
                    (Effect::Show(more), _) => blocks.extend(more),
                    (Effect::Think(job), _) => drop(jobs.spawn(in_background(job))),
                    (Effect::Exit(result), _) => exit = Some(result),
                    (Effect::Recall(name), home) => {
                        replies.push_back(Input::Recalled(
                            home.as_ref().and_then(|home| home.ledger(&name)),
                        ));
                    }
                    (Effect::Keep(name, ledger), Some(home)) => {
                        home.keep_ledger(&name, ledger.as_ref())
                    }
                    (Effect::RememberName(name), Some(home)) => home.remember_name(&name),
                    (Effect::Keep(..) | Effect::RememberName(_), None) => {}
                    (Effect::CountOthers(name), _) => {
                        replies.push_back(Input::OthersPlaying(match &self.hosted {
                            Some(server) => server.others_playing(&name).await,
                            None => 0,
                        }))
                    }
                }
            }
            frontend.offer(&console);
            let is_gone = !blocks.is_empty() && frontend.show(blocks).await.is_err();
            if is_gone || exit.is_some() {
                return exit.unwrap_or(Ok(())).map_err(Stop::Failed);
            }
        }
    }
}

/// `None` at once if there is no time to wait for.
async fn alarm(at: Option<Instant>) -> Option<()> {
    sleep_until(at?).await;
    Some(())
}
