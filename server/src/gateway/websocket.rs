//! The front end for a browser: typed lines come in over its WebSocket, and JSON goes out.

use std::io;

use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, timeout};
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::{self, Message};
use wardroom_console::output::PageStream;
use wardroom_console::session::{Alarm, Frontend};
use wardroom_console::view::Event;
use wardroom_console::{Console, Typed};

use super::upgrade::WebSocket;
use crate::limits;

/// What the page sends that is not a typed line. It comes as JSON, in a binary message.
#[derive(serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Signal {
    Field(String),
    /// Asks for any message, to show that the link is alive.
    Ping,
}

pub struct Browser {
    socket: WebSocket,
    stream: PageStream,
    heard_at: Instant,
    sent_at: Instant,
    pinged_at: Instant,
    alarm: Alarm,
    /// A line that came while the page was being probed.
    unread: Option<Typed>,
    owes_ping: bool,
    is_gone: bool,
}

impl Browser {
    pub fn new(socket: WebSocket) -> Self {
        let now = Instant::now();
        Self {
            socket,
            stream: PageStream::default(),
            heard_at: now,
            sent_at: now,
            pinged_at: now,
            alarm: Alarm::default(),
            unread: None,
            owes_ping: false,
            is_gone: false,
        }
    }

    /// Tells the page not to reconnect until it is asked to.
    pub async fn dismiss(&mut self, why: &str) {
        let _ = self.send_text(json!({"dismissed": why}).to_string()).await;
        let _ = self.write(async |socket| socket.send(Message::Close(None)).await).await;
    }

    /// Returns what the page has typed, if that is what has come. `None` is the end of the socket.
    fn take_in(&mut self, message: Option<tungstenite::Result<Message>>) -> Option<Typed> {
        self.heard_at = Instant::now();
        match message {
            Some(Ok(Message::Text(line))) => return Some(Typed::Line(line.to_string())),
            Some(Ok(Message::Binary(json))) => match serde_json::from_slice(&json) {
                Ok(Signal::Field(text)) => return Some(Typed::Field(text)),
                Ok(Signal::Ping) => self.owes_ping = true,
                Err(_) => self.is_gone = true,
            },
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
            _ => self.is_gone = true,
        }
        None
    }

    /// When the link will have been quiet for too long, in either direction.
    fn next_ping(&self) -> Instant {
        if self.owes_ping {
            return self.pinged_at + limits::PING_GAP;
        }
        self.heard_at.min(self.sent_at).max(self.pinged_at) + limits::PING_AFTER
    }

    /// The browser answers the ping; the page, which cannot see pings, gets `{}`.
    async fn ping(&mut self) {
        (self.pinged_at, self.owes_ping) = (Instant::now(), false);
        // This can be cancelled, so it goes through the socket's buffer, which keeps frames whole.
        let ping = async |socket: &mut WebSocket| {
            socket.feed(Message::Ping(Default::default())).await?;
            socket.send(Message::text("{}")).await
        };
        let _ = self.write(ping).await;
    }

    /// Writes past the socket's own buffer, which would keep the size of the largest message for
    /// as long as the player stays. It must not be cancelled.
    async fn send_text(&mut self, text: String) -> io::Result<()> {
        let frame = Frame::message(text, OpCode::Data(Data::Text), true);
        let mut bytes = Vec::with_capacity(frame.len());
        frame.format(&mut bytes).map_err(io::Error::other)?;
        self.write(async move |socket| {
            socket.flush().await?;
            Ok(socket.get_mut().write_all(&bytes).await?)
        })
        .await
    }

    /// After one write fails or stalls, no other is tried.
    async fn write(
        &mut self,
        write: impl AsyncFnOnce(&mut WebSocket) -> tungstenite::Result<()>,
    ) -> io::Result<()> {
        if self.is_gone {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        let sent = timeout(limits::DEAD_AFTER, write(&mut self.socket)).await;
        self.sent_at = Instant::now();
        self.is_gone = !matches!(sent, Ok(Ok(())));
        sent?.map_err(io::Error::other)
    }
}

impl Frontend for Browser {
    /// Anything that the browser sends will do, and it answers a ping by itself.
    async fn is_there(&mut self) -> bool {
        if self.unread.is_none() {
            self.ping().await;
            let message = timeout(limits::DEAD_AFTER, self.socket.next()).await;
            self.unread = self.take_in(message.unwrap_or_default());
        }
        !self.is_gone
    }

    async fn read(&mut self) -> Typed {
        if let Some(typed) = self.unread.take() {
            return typed;
        }
        while !self.is_gone {
            let (ping_at, dead_at) = (self.next_ping(), self.heard_at + limits::DEAD_AFTER);
            tokio::select! {
                biased;
                message = self.socket.next() => {
                    if let Some(typed) = self.take_in(message) {
                        return typed;
                    }
                }
                () = self.alarm.wait_until(ping_at.min(dead_at)) => {
                    if dead_at <= Instant::now() {
                        self.is_gone = true;
                    } else {
                        self.ping().await;
                    }
                }
            }
        }
        Typed::Gone
    }

    fn show<'a>(
        &'a mut self,
        events: Vec<Event>,
        console: &Console,
    ) -> impl Future<Output = io::Result<()>> + use<'a> {
        self.stream.hold(events);
        // The page then never draws a state that lasts only a moment, and a whole catch-up or
        // `skip` is one message.
        let message =
            if console.is_waiting() { None } else { self.stream.next_message(console.view()) };
        async move {
            match message {
                Some(message) => self.send_text(message).await,
                None => Ok(()),
            }
        }
    }
}
