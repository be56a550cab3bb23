//! The I/O around the hub: sockets, threads and time.

mod accept;
mod clock;
mod connection;

mod driver;
mod health;
mod limiter;
mod metrics;
mod shared;
mod shared_channel;
mod socket;
mod store_thread;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use accept::Acceptor;
pub use health::Unhealthy;
pub use limiter::ConnectionPermit;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use shared::{Command, Shared};
use store_thread::StoreThread;
use tokio::io::DuplexStream;
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use wardroom_games::catalog::Scoresheet;
use wardroom_protocol::{Channel, SecretKey};

use crate::gateway::Gateway;
use crate::hub::{Caller, Hub, Input, Links, Policy};
use crate::limits;
use crate::store::{Store, StoreError};

/// How long a stopping server lets connections take their last notices.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(1);

/// How to run a [`Server`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The SQLite file, in a folder that exists; `None` saves nothing.
    pub store: Option<PathBuf>,
    /// Makes every deal and computer move repeatable, and so guessable. For solo play and tests.
    pub seed: Option<u64>,
    /// The most connections that may be open at once.
    pub most_connections: usize,
    /// The size of the store at which new matches are refused.
    pub most_store_bytes: u64,
    /// Its password, its message of the day, and whether players may chat.
    pub policy: Policy,
    /// Is sent each match as it finishes, before its players are told.
    pub scorer: Option<std::sync::mpsc::Sender<Scoresheet>>,
    /// A finished match for an empty store to hold, as match 1.
    pub first_match: Option<Scoresheet>,
}

impl Config {
    /// A server that forgets everything when it stops.
    pub fn in_memory() -> Self {
        Self {
            store: None,
            seed: None,
            most_connections: limits::CONNECTIONS,
            most_store_bytes: limits::STORE_BYTES,
            policy: Policy::default(),
            scorer: None,
            first_match: None,
        }
    }

    /// A server that keeps its players and matches in this file.
    pub fn saving_to(store: impl Into<PathBuf>) -> Self {
        Self { store: Some(store.into()), ..Self::in_memory() }
    }
}

/// A running server. Dropping it stops it without waiting.
#[derive(Debug)]
pub struct Server {
    handle: Handle,
    driver: JoinHandle<Result<(), StoreError>>,
}

/// Makes connections to a [`Server`]. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Handle(Arc<Shared>);

impl Server {
    /// Opens the store and puts its running matches back in play, on the current tokio runtime.
    /// No socket is opened until [`Handle::listen`].
    ///
    /// # Errors
    /// If the store is in use, corrupt, from a newer release or not writable.
    pub fn start(config: Config) -> Result<Self, StoreError> {
        let path = config.store.as_deref();
        let mut store = Store::open(path, config.most_store_bytes)?;
        store.report_to(config.scorer);
        if let Some(sheet) = config.first_match {
            store.add_first_match(sheet)?;
        }
        let path = path.unwrap_or(Path::new("memory"));
        let seed = config.seed.map_or_else(rand::random, |n| ChaCha8Rng::seed_from_u64(n).random());
        let is_tunnelled = config.policy.is_tunnelled;
        let hub = Hub::new(seed, config.policy, store.recover()?)
            .map_err(|id| StoreError::corrupt(path, format!("match {id} breaks its rules")))?;
        store.accept()?;
        let store =
            StoreThread::spawn(store, path).map_err(|cause| StoreError::unwritable(path, cause))?;

        let (shared, inbox) = Shared::new(config.most_connections, is_tunnelled);
        let handle = Handle(Arc::new(shared));
        let driver = driver::spawn(hub, store, inbox, Arc::clone(&handle.0));
        Ok(Self { handle, driver })
    }

    /// The handle with which to listen or connect.
    pub fn handle(&self) -> &Handle {
        &self.handle
    }

    /// Waits until the server stops by itself, as it does when it cannot save.
    /// [`stop`](Self::stop) then gives the reason.
    pub async fn failed(&self) {
        self.handle.0.stopping.cancelled().await;
    }

    /// Saves any unsaved moves, sends the notices that waited for them, and closes the store.
    ///
    /// # Errors
    /// If the server could not save.
    pub async fn stop(mut self) -> Result<(), StoreError> {
        self.handle.0.stopping.cancel();
        let result = (&mut self.driver).await;
        self.handle.0.tasks.close();
        let _ = tokio::time::timeout(SHUTDOWN_GRACE, self.handle.0.tasks.wait()).await;
        match result.map_err(tokio::task::JoinError::try_into_panic) {
            Ok(result) => result,
            Err(Ok(panic)) => std::panic::resume_unwind(panic),
            Err(Err(_runtime_is_shutting_down)) => Ok(()),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.handle.0.stopping.cancel();
    }
}

impl Handle {
    /// Takes Wardroom clients from `listener` until the server stops, proving `key` to each.
    /// A client that has that key too is the operator. Any other kind of caller goes to `gateway`,
    /// or without one is dropped.
    pub fn listen(&self, listener: TcpListener, key: SecretKey, gateway: Option<Gateway>) {
        let acceptor =
            Acceptor { shared: Arc::clone(&self.0), public_key: key.public(), key, gateway };
        tokio::spawn(Arc::new(acceptor).run(listener));
    }

    /// A connection from inside this process, for a `caller` whose key is taken on trust.
    pub fn connect(&self, caller: Caller) -> Channel<DuplexStream> {
        let (near, far) = tokio::io::duplex(limits::NOTICE_FRAME_BYTES);
        let shared = Arc::clone(&self.0);
        self.0.tasks.spawn(connection::serve(shared, Channel::in_process(far), caller, None));
        Channel::in_process(near)
    }

    /// How many people, other than the one with `name`, are connected and in a match.
    pub async fn others_playing(&self, name: &str) -> usize {
        let (reply, count) = oneshot::channel();
        self.0.send(Command::CountOthers(name.to_owned(), reply)).await;
        count.await.unwrap_or(0)
    }

    /// Finds out whether a move could be saved now. It takes at most a few seconds.
    ///
    /// # Errors
    /// If one could not.
    pub async fn check_health(&self) -> Result<(), Unhealthy> {
        self.0.health.check(|reply| self.0.send(Command::Probe(reply))).await
    }

    /// The server's metrics, in the OpenMetrics text format. `None` once it has stopped.
    pub async fn metrics(&self) -> Option<String> {
        let (reply, text) = oneshot::channel();
        self.0.send(Command::EncodeMetrics(reply)).await;
        text.await.ok()
    }

    /// Makes this the last error that the operator's `status` shows.
    pub fn note_error(&self, text: String) {
        self.0.try_send(Command::Hub(Input::Error(text)));
    }

    /// Where a browser finds this server, for the links that it hands out.
    pub fn set_links(&self, links: Links) {
        self.0.try_send(Command::Hub(Input::Links(links)));
    }
}
