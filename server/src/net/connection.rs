//! One connection: requests in to the hub, and its notices out.

use std::time::Duration;

use bytes::Bytes;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout};
use wardroom_protocol::{Channel, ChannelError, DecodeError, Message, Notice, Request, limits};

use super::Handle;
use super::driver::Command;
use crate::hub::{Caller, ConnectionId, Input};

/// Runs until either end is done, or the client has been silent for `patience`.
pub async fn serve<S: AsyncRead + AsyncWrite + Unpin>(
    handle: &Handle,
    channel: &mut Channel<S>,
    caller: Caller,
    patience: Option<Duration>,
) {
    let id = handle.next_connection();
    let commands = &handle.0.commands;
    let (sender, mut notices) = mpsc::channel(limits::QUEUED_NOTICES);
    if commands.send(Command::Attach(id, caller, sender)).await.is_err() {
        return;
    }
    if let Err(error) = pump(commands, id, channel, &mut notices, patience).await {
        tracing::debug!(connection = id.0, %error, "connection ended");
    }
    let _ = commands.send(Command::Hub(Input::Closed(id))).await;
}

fn timed_out<E>(_: E) -> ChannelError {
    std::io::Error::from(std::io::ErrorKind::TimedOut).into()
}

async fn pump<S: AsyncRead + AsyncWrite + Unpin>(
    commands: &mpsc::Sender<Command>,
    id: ConnectionId,
    channel: &mut Channel<S>,
    notices: &mut mpsc::Receiver<Bytes>,
    patience: Option<Duration>,
) -> Result<(), ChannelError> {
    let mut heard_at = Instant::now();
    // Moved on only when it rings, which is cheaper than moving it for every request.
    let mut silence = std::pin::pin!(sleep(patience.unwrap_or_default()));
    loop {
        let first = tokio::select! {
            biased;
            notice = notices.recv() => match notice {
                Some(notice) => notice,
                None => return Ok(()),
            },
            request = channel.receive::<Request>() => {
                heard_at = Instant::now();
                let request = match request {
                    Ok(request) => Some(request),
                    Err(ChannelError::Decode(DecodeError::UnknownKind(_))) => None,
                    Err(error) => return Err(error),
                };
                if request != Some(Request::Ping) {
                    // If the hub has stopped, its last notices are still worth sending.
                    let _ = commands.send(Command::Hub(Input::Request(id, request))).await;
                    continue;
                }
                Notice::Pong.encode().into()
            }
            () = &mut silence, if patience.is_some() => {
                let deadline = heard_at + patience.unwrap_or_default();
                if deadline <= Instant::now() {
                    return Err(timed_out(()));
                }
                silence.as_mut().reset(deadline);
                continue;
            }
        };
        timeout(limits::DEAD_AFTER, write(channel, first, notices)).await.map_err(timed_out)??;
    }
}

/// Sends `first` and whatever is queued behind it in one write.
async fn write<S: AsyncRead + AsyncWrite + Unpin>(
    channel: &mut Channel<S>,
    first: Bytes,
    notices: &mut mpsc::Receiver<Bytes>,
) -> Result<(), ChannelError> {
    channel.queue(&first).await?;
    for _ in 0..notices.len() {
        let Ok(notice) = notices.try_recv() else { break };
        channel.queue(&notice).await?;
    }
    channel.flush().await
}
