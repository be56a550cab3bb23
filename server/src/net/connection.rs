//! One connection: a task reads its requests, and the hub's driver writes its notices.
//!
//! Writing from the driver saves waking two tasks for every move. The task takes the writing
//! over only when the socket is full.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::io::ErrorKind;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use bytes::Bytes;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::task::coop::unconstrained;
use tokio::time::{Instant, sleep};
use wardroom_protocol::{Channel, ChannelError, DecodeError, Message, Notice, Request, limits};

use super::Handle;
use super::driver::Command;
use crate::hub::{Caller, Input};

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for S {}

/// The driver's end. Dropping it closes the connection, after what was queued.
pub struct Outlet(Arc<dyn Outgoing>);

trait Outgoing: Send + Sync {
    fn queue(&self, notice: Bytes) -> bool;
    fn flush(&self);
    fn close(&self);
}

impl Outlet {
    /// Returns `false` if the client has left too much unread.
    pub fn queue(&self, notice: Bytes) -> bool {
        self.0.queue(notice)
    }

    /// Writes what the socket will take now, and leaves the rest to the connection's task.
    pub fn flush(&self) {
        self.0.flush();
    }
}

impl Drop for Outlet {
    fn drop(&mut self) {
        self.0.close();
    }
}

struct Connection<S>(Mutex<State<S>>);

struct State<S> {
    channel: Channel<S>,
    unsent: VecDeque<Bytes>,
    /// Whether the task has writing to finish.
    is_behind: bool,
    is_closing: bool,
    task: Waker,
}

impl<S: Stream> Connection<S> {
    fn lock(&self) -> MutexGuard<'_, State<S>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<S: Stream> Outgoing for Connection<S> {
    fn queue(&self, notice: Bytes) -> bool {
        let mut state = self.lock();
        state.unsent.push_back(notice);
        state.unsent.len() <= limits::QUEUED_NOTICES
    }

    fn flush(&self) {
        let mut state = self.lock();
        if state.is_behind || state.unsent.is_empty() {
            return;
        }
        // The driver's share of the thread is not spent by writing for others.
        let write = unconstrained(poll_fn(|context| state.poll_write(context)));
        if !matches!(pin!(write).poll(&mut Context::from_waker(Waker::noop())), Poll::Ready(Ok(())))
        {
            state.is_behind = true;
            state.task.wake_by_ref();
        }
    }

    fn close(&self) {
        let mut state = self.lock();
        (state.is_closing, state.is_behind) = (true, true);
        state.task.wake_by_ref();
    }
}

// A channel's futures keep no state of their own, so each poll can make a fresh one.
impl<S: Stream> State<S> {
    fn poll_write(&mut self, context: &mut Context<'_>) -> Poll<Result<(), ChannelError>> {
        while let Some(notice) = self.unsent.front() {
            ready!(pin!(self.channel.queue(notice)).poll(context))?;
            self.unsent.pop_front();
        }
        pin!(self.channel.flush()).poll(context)
    }

    fn poll_request(&mut self, context: &mut Context<'_>) -> Poll<Result<Request, ChannelError>> {
        self.task.clone_from(context.waker());
        if self.is_behind {
            self.is_behind = self.poll_write(context)?.is_pending();
        }
        let is_hopeless = self.unsent.len() > limits::QUEUED_NOTICES;
        match self.is_closing {
            true if self.is_behind && !is_hopeless => Poll::Pending,
            true => Poll::Ready(Err(ChannelError::Closed)),
            false => pin!(self.channel.receive()).poll(context),
        }
    }
}

/// Runs until either end is done, or the client has been silent for `patience`.
pub fn serve<S: Stream>(
    handle: Handle,
    channel: Channel<S>,
    caller: Caller,
    patience: Option<Duration>,
) -> impl Future<Output = ()> {
    let (unsent, task) = (VecDeque::new(), Waker::noop().clone());
    let state = State { channel, unsent, is_behind: false, is_closing: false, task };
    let connection = Arc::new(Connection(Mutex::new(state)));
    async move {
        let (id, commands) = (handle.next_connection(), &handle.0.commands);
        // If the hub has stopped, this drops the outlet, which ends the loop below.
        let _ = commands.send(Command::Attach(id, caller, Outlet(connection.clone()))).await;
        let mut heard_at = Instant::now();
        // Moved on only when it rings, which is cheaper than moving it for every request.
        let mut silence = pin!(sleep(patience.unwrap_or_default()));
        let error = loop {
            let request = tokio::select! {
                biased;
                request = poll_fn(|context| connection.lock().poll_request(context)) => request,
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
                Ok(Request::Ping) if connection.queue(Notice::Pong.encode().into()) => {
                    connection.flush();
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
