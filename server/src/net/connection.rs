//! One connection's task, which hands its requests to the hub.

use std::future::poll_fn;
use std::io::ErrorKind;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};
use wardroom_protocol::{Channel, ChannelError, DecodeError, Message, Notice, Request};

use super::shared::{Command, Shared};
use super::wire::{Outgoing, Outlet, Stream, Wire};
use crate::hub::{Caller, Input};

/// Runs until either end is done, or the client has been silent for `patience`.
pub fn serve<S: Stream>(
    shared: Arc<Shared>,
    channel: Channel<S>,
    caller: Caller,
    patience: Option<Duration>,
) -> impl Future<Output = ()> {
    let wire = Arc::new(Wire::new(channel));
    async move {
        let (id, commands) = (shared.next_connection(), &shared.commands);
        // If the hub has stopped, this drops the outlet, which ends the loop below.
        let _ = commands.send(Command::Attach(id, caller, Outlet(wire.clone()))).await;
        let mut heard_at = Instant::now();
        // Moved on only when it rings, which is cheaper than moving it for every request.
        let mut silence = pin!(sleep(patience.unwrap_or_default()));
        let error = loop {
            let request = tokio::select! {
                biased;
                request = poll_fn(|context| wire.poll_request(context)) => request,
                () = &mut silence, if patience.is_some() => {
                    let deadline = heard_at + patience.unwrap_or_default();
                    if deadline <= Instant::now() {
                        break ChannelError::Io(ErrorKind::TimedOut.into());
                    }
                    silence.as_mut().reset(deadline);
                    continue;
                }
            };
            heard_at = Instant::now();
            let request = match request {
                Ok(Request::Ping) if wire.queue(Notice::Pong.encode().into()) => {
                    wire.flush();
                    continue;
                }
                Ok(Request::Ping) => break ChannelError::Io(ErrorKind::WouldBlock.into()),
                Ok(request) => Some(request),
                Err(ChannelError::Decode(DecodeError::UnknownKind(_))) => None,
                Err(error) => break error,
            };
            let _ = commands.send(Command::Hub(Input::Request(id, request))).await;
        };
        tracing::debug!(connection = id.0, %error, "connection ended");
        let _ = commands.send(Command::Hub(Input::Closed(id))).await;
    }
}
