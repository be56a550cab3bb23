//! Callers with no Wardroom of their own: browsers and raw text, on the server's one port.
//! Each gets a console of its own, run here on their behalf.

mod forwarded;
mod http;
mod page;
mod sort;
mod text;
mod token;

use std::sync::Arc;
use std::{io, net::IpAddr, thread};

use ipnet::IpNet;
use tokio::runtime::{self, Builder};
use tokio::sync::oneshot;
use tokio_util::task::TaskTracker;
use wardroom_server::{Caller, Door, Handle, Visitor};

use crate::console::{Intent, Settings, Venue};
use crate::frontends::Frontend;
use crate::limits;
use crate::session::{Link, Session, Stop};

#[derive(Clone)]
pub struct Guests(Arc<Shared>);

struct Shared {
    server: Handle,
    proxies: Vec<IpNet>,
    /// A thread of their own, so that drawing their screens delays no other match.
    runtime: runtime::Handle,
    sessions: TaskTracker,
    _stops_the_thread: oneshot::Sender<()>,
}

impl Guests {
    pub fn new(server: Handle, proxies: Vec<IpNet>) -> io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let (handle, (stop, stopped)) = (runtime.handle().clone(), oneshot::channel());
        thread::Builder::new()
            .name("guests".to_owned())
            .spawn(move || runtime.block_on(stopped))?;
        let sessions = TaskTracker::new();
        Ok(Self(Arc::new(Shared {
            server,
            proxies,
            runtime: handle,
            sessions,
            _stops_the_thread: stop,
        })))
    }

    /// Waits until all have been shown the last news of a server that has stopped.
    pub async fn seen_off(&self) {
        self.0.sessions.close();
        self.0.sessions.wait().await;
    }

    async fn attend(
        &self,
        caller: Caller,
        settings: Settings,
        frontend: &mut impl Frontend,
    ) -> Result<(), Stop> {
        let link = Link::in_process(&self.0.server, caller);
        let session =
            Session { link, home: None, hosted: None, idle_limit: Some(limits::GUEST_IDLE) };
        self.0.sessions.track_future(session.run(settings, frontend)).await
    }
}

impl Door for Guests {
    fn is_proxy(&self, address: IpAddr) -> bool {
        self.0.proxies.iter().any(|proxies| proxies.contains(&address.to_canonical()))
    }

    fn visit(&self, visitor: Visitor) {
        self.0.runtime.spawn(sort::receive(self.clone(), visitor));
    }
}

fn settings(venue: Venue) -> Settings {
    Settings {
        venue,
        intent: Intent::Lobby,
        name: None,
        default_name: None,
        asks: true,
        pauses: true,
        is_scripted: false,
        ledger_prefix: None,
        run: rand::random(),
        seed: rand::random(),
    }
}
