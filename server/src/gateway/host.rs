//! Runs a console for each caller that has none.

use std::net::IpAddr;
use std::sync::Arc;
use std::{io, thread};

use ipnet::IpNet;
use tokio::runtime::{self, Builder};
use tokio::sync::{Mutex, oneshot};
use tokio::time::{Instant, sleep_until};
use tokio_util::task::TaskTracker;
use wardroom_console::error::not_now;
use wardroom_console::games::CoachJob;
use wardroom_console::session::{Device, Frontend, InProcess, Leaving, Session, Stop};
use wardroom_console::view::{Event, Report};
use wardroom_console::{Chore, ExportJob, Input, Mode, Settings};
use wardroom_protocol::Refusal;

use crate::gateway::Visitor;
use crate::{Caller, Handle, limits};

pub(super) const NO_GUESTS: &str = "This server takes only Wardroom clients: run `wardroom join`.";

/// Owns the thread that those consoles run on. A clone is another handle to it.
#[derive(Clone)]
pub struct Gateway(Arc<Shared>);

/// What the gateway serves, besides `/healthz`.
#[derive(Clone, Debug)]
pub struct Offer {
    /// Whether browsers and netcat may play.
    pub takes_guests: bool,
    /// Whether `/metrics` answers.
    pub has_metrics: bool,
    /// The store's file, from which the operator's page downloads the results.
    pub store: Option<std::path::PathBuf>,
}

struct Shared {
    server: Handle,
    offer: Offer,
    proxies: Vec<IpNet>,
    /// A thread of their own, so that drawing their screens delays no other match.
    runtime: runtime::Handle,
    sessions: TaskTracker,
    /// When a projector may next be answered.
    overview_turn: Mutex<Instant>,
    _stops_the_thread: oneshot::Sender<()>,
}

impl Gateway {
    /// Starts the thread. `proxies` are trusted to say whom they call for.
    ///
    /// # Errors
    /// If it cannot be started.
    pub fn new(server: Handle, offer: Offer, proxies: Vec<IpNet>) -> io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let (handle, (stop, stopped)) = (runtime.handle().clone(), oneshot::channel());
        thread::Builder::new()
            .name("gateway".to_owned())
            .spawn(move || runtime.block_on(stopped))?;
        let sessions = TaskTracker::new();
        Ok(Self(Arc::new(Shared {
            server,
            offer,
            proxies,
            runtime: handle,
            sessions,
            overview_turn: Mutex::new(Instant::now()),
            _stops_the_thread: stop,
        })))
    }

    /// Waits for every session to end, which each does soon after the server stops.
    pub async fn wait_closed(&self) {
        self.0.sessions.close();
        self.0.sessions.wait().await;
    }

    pub(super) fn run_session(
        &self,
        caller: Caller,
        settings: Settings,
        frontend: &mut impl Frontend,
    ) -> impl Future<Output = Result<Leaving, Stop>> {
        let channel = self.0.server.connect(caller);
        let session =
            Session::new(InProcess::from(channel), NoFiles).with_idle_limit(limits::GUEST_IDLE);
        self.0.sessions.track_future(session.run(settings, frontend))
    }

    /// Projectors take turns, so that however many ask, the store has time for the players.
    pub(super) async fn wait_for_overview_turn(&self) {
        let mut turn = self.0.overview_turn.lock().await;
        sleep_until(*turn).await;
        *turn = Instant::now() + limits::OVERVIEW_GAP;
    }

    pub(super) fn server(&self) -> &Handle {
        &self.0.server
    }

    pub(super) fn offer(&self) -> &Offer {
        &self.0.offer
    }

    /// A trusted proxy's connections count only towards the server's total, until each is
    /// transferred to its real address.
    pub(crate) fn is_proxy(&self, address: IpAddr) -> bool {
        self.0.proxies.iter().any(|proxies| proxies.contains(&address.to_canonical()))
    }

    /// Takes a caller who is no Wardroom client, or was silent for half a second.
    pub(crate) fn visit(&self, visitor: Visitor) {
        self.0.runtime.spawn(super::detect::receive(self.clone(), visitor));
    }
}

/// A caller's own device is out of reach, so a console here keeps nothing.
struct NoFiles;

impl Device for NoFiles {
    fn coach(job: CoachJob<Event>) -> impl Future<Output = Option<Event>> + Send + 'static {
        crate::pool::in_background(job)
    }

    fn export(&self, _: ExportJob) -> impl Future<Output = Result<Report, Refusal>> + use<> {
        std::future::ready(Err(not_now("That needs a terminal on the server's own machine.")))
    }

    async fn carry_out(&mut self, _: Chore) -> Result<Option<Input>, String> {
        Ok(None)
    }
}

pub(super) fn settings(mode: Mode) -> Settings {
    Settings::new(mode, rand::random(), rand::random())
}
