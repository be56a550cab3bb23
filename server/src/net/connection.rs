//! One connection's task, which hands its requests to the hub.

use std::future::poll_fn;
use std::io::ErrorKind;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};
use wardroom_protocol::{Channel, ChannelError, Message, Notice, Request};

use super::shared::{Command, Shared};
use super::shared_channel::{NoticeWriter, SharedChannel, Stream, WriterHandle};
use crate::hub::{Caller, Input};

/// Requests this close together are from a bot or from `skip`, whose moves the hub commits at once.
const RAPID_PLAY: Duration = Duration::from_millis(100);

/// Runs until either end is done, or the client has been silent for `idle_timeout`.
pub fn serve<S: Stream>(
    shared: Arc<Shared>,
    channel: Channel<S>,
    caller: Caller,
    idle_timeout: Option<Duration>,
) -> impl Future<Output = ()> {
    let channel = Arc::new(SharedChannel::new(channel));
    async move {
        let id = shared.next_connection();
        // If the hub has stopped, this drops the writer, which ends the loop below.
        shared.send(Command::Attach(id, caller, WriterHandle(channel.clone()))).await;
        let mut last_request_at = Instant::now();
        // Reset only when it fires, which is cheaper than resetting it for every request.
        let mut silence = pin!(sleep(idle_timeout.unwrap_or_default()));
        let error = loop {
            let request = tokio::select! {
                biased;
                request = poll_fn(|context| channel.poll_request(context)) => request,
                () = &mut silence, if idle_timeout.is_some() => {
                    let deadline = last_request_at + idle_timeout.unwrap_or_default();
                    if deadline <= Instant::now() {
                        break ChannelError::Io(ErrorKind::TimedOut.into());
                    }
                    silence.as_mut().reset(deadline);
                    continue;
                }
            };
            let now = Instant::now();
            let is_rapid = now < last_request_at + RAPID_PLAY;
            last_request_at = now;
            let request = match request {
                Ok(Request::Ping) if channel.queue(Notice::Pong.encode().into()) => {
                    channel.flush();
                    continue;
                }
                Ok(Request::Ping) => break ChannelError::Io(ErrorKind::WouldBlock.into()),
                Ok(request) => request,
                Err(error) => break error,
            };
            // Nobody hears of a move before the next commit, so the hub need not see it sooner.
            let can_wait = matches!(request, Request::Move { .. }) && !is_rapid;
            let command = Command::Hub(Input::Request(id, request));
            if can_wait {
                shared.send_unhurried(command).await;
            } else {
                shared.send(command).await;
            }
        };
        tracing::debug!(connection = id.0, %error, "connection ended");
        shared.send(Command::Hub(Input::Closed(id))).await;
    }
}
