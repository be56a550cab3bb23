//! What a session needs from the world: a front end, a server, and the device that it runs on.

#![expect(async_fn_in_trait, reason = "a session is only ever spawned with its types known")]

use std::io;

use tokio::io::DuplexStream;
use wardroom_protocol::{Channel, Refusal, Request};

use crate::games::CoachJob;
use crate::machine::{Chore, Console, ExportJob, Input, Typed};
use crate::view::{Event, Report};

/// A front end only moves lines in and events out. The console decides what the lines mean.
pub trait Frontend {
    /// Waits for the next input. Cancelling the wait loses nothing.
    async fn read(&mut self) -> Typed;

    /// Finds out whether the player's own link to this front end is alive, if they have one.
    async fn is_there(&mut self) -> bool {
        true
    }

    /// Called after each of the console's inputs, even if that brought no event. A view takes work
    /// to build, so the front end asks `console` for only what it will use, before any waiting.
    /// An error means that nobody is looking any more.
    fn show<'a>(
        &'a mut self,
        events: Vec<Event>,
        console: &Console,
    ) -> impl Future<Output = io::Result<()>> + use<'a, Self>;
}

/// Carries requests and notices between a console and one server.
pub trait Transport {
    /// `None` once the transport has ended for good. Cancelling the wait loses nothing.
    async fn receive(&mut self) -> Option<Input>;

    async fn send(&mut self, request: Request);

    /// Gives the last requests a moment to go.
    async fn close(&mut self) {}
}

/// The machine that a console runs on, with its threads and its files.
pub trait Device: 'static {
    /// Runs the job on another thread. `None` if it failed.
    fn coach(job: CoachJob<Event>) -> impl Future<Output = Option<Event>> + Send + 'static;

    fn export(
        &self,
        job: ExportJob,
    ) -> impl Future<Output = Result<Report, Refusal>> + Send + 'static + use<Self>;

    /// Returns the input that answers the chore, if it has one. An error ends the session.
    async fn carry_out(&mut self, chore: Chore) -> Result<Option<Input>, String>;
}

/// A connection to a server in this process. It cannot drop or fall silent.
pub struct InProcess {
    channel: Channel<DuplexStream>,
    is_new: bool,
}

impl From<Channel<DuplexStream>> for InProcess {
    fn from(channel: Channel<DuplexStream>) -> Self {
        Self { channel, is_new: true }
    }
}

impl Transport for InProcess {
    async fn receive(&mut self) -> Option<Input> {
        if std::mem::take(&mut self.is_new) {
            return Some(Input::Connected);
        }
        self.channel.receive().await.ok().map(Input::Notice)
    }

    async fn send(&mut self, request: Request) {
        // If the server has gone, `receive` says so, after its last notices.
        let _ = self.channel.send(&request).await;
    }
}
