//! A connection to a server over TCP, with a task that sends heartbeats and reconnects.

mod dial;

use std::time::Duration;

use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use wardroom_console::Input;
use wardroom_console::session::Transport;
use wardroom_protocol::{Channel, Code, Notice, Request, SecretKey};

pub use self::dial::{DialError, ServerConnection, dial, dial_announced};
use crate::{discovery, limits};

const FIRST_RETRY: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(3);
/// How long a client that is leaving waits for its last requests to go.
const FLUSH_TIME: Duration = Duration::from_millis(500);
const QUEUED_INPUTS: usize = 16;

#[expect(clippy::large_enum_variant, reason = "nearly every value is the large one")]
enum Incoming {
    /// With a queue of its own, so that nothing meant for a dead connection reaches a new one.
    Up(mpsc::Sender<Request>),
    Other(Input),
}

pub struct Remote {
    incoming: mpsc::Receiver<Incoming>,
    requests: Option<mpsc::Sender<Request>>,
    task: JoinHandle<()>,
}

impl Remote {
    /// It reconnects for as long as it takes, to the server of `first` only.
    pub fn new(first: ServerConnection, key: SecretKey) -> Self {
        let (inputs, incoming) = mpsc::channel(QUEUED_INPUTS);
        let task = tokio::spawn(async move {
            let mut connection = first;
            loop {
                pump(&mut connection.channel, &inputs).await;
                if inputs.send(Incoming::Other(Input::Disconnected)).await.is_err() {
                    return;
                }
                connection = redial(connection, &key, &inputs).await;
            }
        });
        Self { incoming, requests: None, task }
    }
}

impl Transport for Remote {
    async fn receive(&mut self) -> Option<Input> {
        Some(match self.incoming.recv().await? {
            Incoming::Up(requests) => {
                self.requests = Some(requests);
                Input::Connected
            }
            Incoming::Other(input) => input,
        })
    }

    async fn send(&mut self, request: Request) {
        // A full queue means a stuck connection. Dropping it makes the console resend.
        self.requests.take_if(|requests| requests.try_send(request).is_err());
    }

    async fn close(&mut self) {
        self.incoming.close();
        if self.requests.take().is_some_and(|requests| !requests.is_closed()) {
            let _ = timeout(FLUSH_TIME, &mut self.task).await;
        }
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Waits for the same server, at its old address or wherever it now announces itself.
async fn redial(
    lost: ServerConnection,
    key: &SecretKey,
    inputs: &mpsc::Sender<Incoming>,
) -> ServerConnection {
    let ServerConnection { channel, server, address, is_remote, purpose } = lost;
    drop(channel);
    let at_old_address = keep_trying(FIRST_RETRY, || async {
        let input = match dial(&address, key, purpose).await {
            Ok(connection) if connection.server == server => return Some(connection),
            Ok(_) => Input::ServerKeyChanged,
            // Waiting will not mend this.
            Err(error @ DialError::OtherVersion { .. }) => {
                Input::Notice(Notice::Goodbye(Code::NoServer.refuse(error.to_string())))
            }
            Err(_) => return None,
        };
        let _ = inputs.send(Incoming::Other(input)).await;
        None
    });
    let elsewhere = keep_trying(LONGEST_RETRY, || async {
        dial_announced(discovery::search(Some(server)).await.ok()?.first()?, key, purpose)
            .await
            .ok()
    });
    tokio::select! {
        connection = at_old_address => connection,
        connection = elsewhere, if is_remote => connection,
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
async fn pump(channel: &mut Channel<TcpStream>, inputs: &mpsc::Sender<Incoming>) {
    let (sender, mut requests) = mpsc::channel(limits::QUEUED_REQUESTS);
    let _ = inputs.send(Incoming::Up(sender)).await;
    let (mut heard_at, mut sent_at) = (Instant::now(), Instant::now());
    loop {
        let request = tokio::select! {
            biased;
            request = requests.recv() => match request {
                Some(request) => request,
                None => return,
            },
            // Ahead of reading, so that a watcher who only listens is still heard from.
            () = sleep_until(sent_at + limits::PING_AFTER) => Request::Ping,
            notice = channel.receive::<Notice>() => {
                match notice {
                    Ok(Notice::Pong)  => {}
                    Ok(notice) => drop(inputs.send(Incoming::Other(Input::Notice(notice))).await),
                    Err(_) => return,
                }
                heard_at = Instant::now();
                continue;
            }
            () = sleep_until(heard_at + limits::DEAD_AFTER) => return,
        };
        if !matches!(timeout(limits::DEAD_AFTER, channel.send(&request)).await, Ok(Ok(()))) {
            return;
        }
        sent_at = Instant::now();
    }
}
