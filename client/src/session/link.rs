//! A connection to one server that mends itself.

use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use wardroom_protocol::{Channel, ChannelError, DecodeError, Notice, Request, SecretKey};
use wardroom_server::{Caller, Handle};

use super::dial::{Dialled, dial, dial_sighting};
use crate::console::Input;
use crate::discovery;
use crate::limits;

const FIRST_RETRY: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(3);
/// How long a client that is leaving waits for its last requests to go.
const FAREWELL: Duration = Duration::from_millis(500);
const QUEUED_NEWS: usize = 16;

enum News {
    /// With a queue of its own, so that nothing meant for a dead connection reaches a new one.
    Up(mpsc::Sender<Request>),
    Other(Input),
}

pub struct Link {
    news: mpsc::Receiver<News>,
    requests: Option<mpsc::Sender<Request>>,
    task: JoinHandle<()>,
}

impl Link {
    /// To a server in this process. It ends when that stops.
    pub fn in_process(server: &Handle, caller: Caller) -> Self {
        let mut channel = server.connect(caller);
        let (tell, news) = mpsc::channel(QUEUED_NEWS);
        let task = tokio::spawn(async move { converse(&mut channel, &tell, false).await });
        Self { news, requests: None, task }
    }

    /// Over a connection just made. It reconnects for as long as it takes, to that server only.
    pub fn over_tcp(first: Dialled, key: SecretKey) -> Self {
        let (tell, news) = mpsc::channel(QUEUED_NEWS);
        let task = tokio::spawn(async move {
            let mut dialled = first;
            loop {
                converse(&mut dialled.channel, &tell, true).await;
                if tell.send(News::Other(Input::Disconnected)).await.is_err() {
                    return;
                }
                dialled = redial(dialled, &key, &tell).await;
            }
        });
        Self { news, requests: None, task }
    }

    /// `None` once the link has ended for good. Cancelling the wait loses nothing.
    pub async fn news(&mut self) -> Option<Input> {
        Some(match self.news.recv().await? {
            News::Up(requests) => {
                self.requests = Some(requests);
                Input::Connected
            }
            News::Other(input) => input,
        })
    }

    pub fn send(&mut self, request: Request) {
        // A full queue means a stuck connection. Dropping it makes the console resend.
        self.requests.take_if(|requests| requests.try_send(request).is_err());
    }

    pub async fn close(&mut self) {
        self.news.close();
        if self.requests.take().is_some_and(|requests| !requests.is_closed()) {
            let _ = timeout(FAREWELL, &mut self.task).await;
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Waits for the same server, at its old address or wherever it now announces itself.
async fn redial(lost: Dialled, key: &SecretKey, tell: &mpsc::Sender<News>) -> Dialled {
    let Dialled { channel, server, address, is_remote } = lost;
    drop(channel);
    let at_old_address = keep_trying(FIRST_RETRY, || async {
        let dialled = dial(&address, key).await.ok()?;
        if dialled.server != server {
            let _ = tell.send(News::Other(Input::Stranger)).await;
        }
        Some(dialled).filter(|dialled| dialled.server == server)
    });
    let elsewhere = keep_trying(LONGEST_RETRY, || async {
        dial_sighting(discovery::search(Some(server)).await.ok()?.first()?, key).await.ok()
    });
    tokio::select! {
        dialled = at_old_address => dialled,
        dialled = elsewhere, if is_remote => dialled,
    }
}

async fn keep_trying<T, F: Future<Output = Option<T>>>(
    mut wait: Duration,
    attempt: impl Fn() -> F,
) -> T {
    loop {
        // Jitter keeps a restarted server from meeting all its players at once.
        sleep(wait.mul_f64(rand::random_range(0.5..1.0))).await;
        if let Some(success) = attempt().await {
            return success;
        }
        wait = (wait * 2).min(LONGEST_RETRY);
    }
}

/// Passes messages both ways until the connection is dead or no longer wanted.
async fn converse<S: AsyncRead + AsyncWrite + Unpin>(
    channel: &mut Channel<S>,
    tell: &mpsc::Sender<News>,
    has_heartbeat: bool,
) {
    let (sender, mut requests) = mpsc::channel(limits::QUEUED_REQUESTS);
    let _ = tell.send(News::Up(sender)).await;
    let (mut heard_at, mut sent_at) = (Instant::now(), Instant::now());
    loop {
        let request = tokio::select! {
            biased;
            request = requests.recv() => match request {
                Some(request) => request,
                None => return,
            },
            // Ahead of reading, so that a watcher who only listens is still heard from.
            () = sleep_until(sent_at + limits::PING_AFTER), if has_heartbeat => Request::Ping,
            notice = channel.receive::<Notice>() => {
                match notice {
                    Ok(Notice::Pong) | Err(ChannelError::Decode(DecodeError::UnknownKind(_))) => {}
                    Ok(notice) => drop(tell.send(News::Other(Input::Notice(notice))).await),
                    Err(_) => return,
                }
                heard_at = Instant::now();
                continue;
            }
            () = sleep_until(heard_at + limits::DEAD_AFTER), if has_heartbeat => return,
        };
        if !matches!(timeout(limits::DEAD_AFTER, channel.send(&request)).await, Ok(Ok(()))) {
            return;
        }
        sent_at = Instant::now();
    }
}
