//! A caller of `/ws`, as the page is, but with no browser.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use serde_json::Value;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Error, Message, WebSocket};

use super::PATIENCE;

/// What the server sends to a quiet page, to show that it is still there.
const HEARTBEAT: &str = "{}";

pub struct Page(WebSocket<TcpStream>);

impl Page {
    /// Connects as `name`, with this token in its cookie.
    pub fn open(address: &str, name: &str, token: &[u8]) -> Self {
        let mut request = format!("ws://{address}/ws?name={name}").into_client_request().unwrap();
        let cookie = format!("wardroom={}", hex::encode(token));
        request.headers_mut().insert("cookie", cookie.parse().unwrap());
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(tungstenite::client(request, stream).unwrap().0)
    }

    /// Types one line.
    pub fn send(&mut self, line: &str) {
        self.0.send(Message::text(line)).unwrap();
    }

    /// Waits for a line that contains `text`, and returns all that was shown up to its message.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> String {
        let (deadline, mut shown) = (Instant::now() + PATIENCE, String::new());
        while !shown.contains(text) {
            match self.next_message(deadline) {
                Ok(json) => {
                    let message: Value = serde_json::from_str(&json).unwrap();
                    shown += message["dismissed"].as_str().unwrap_or_default();
                    for item in message["items"].as_array().into_iter().flatten() {
                        shown += item["text"].as_str().unwrap_or_default();
                        shown.push('\n');
                    }
                }
                Err(cause) => panic!("no {text:?}: {cause}\n{shown}"),
            }
        }
        shown
    }

    /// The next message other than a heartbeat, if it comes before the deadline.
    fn next_message(&mut self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        while Instant::now() < deadline {
            let left = deadline.saturating_duration_since(Instant::now());
            self.0.get_ref().set_read_timeout(Some(left.max(Duration::from_millis(1)))).unwrap();
            match self.0.read() {
                Ok(Message::Text(text)) if text != HEARTBEAT => return Ok(text.to_string()),
                Ok(_) => {}
                Err(Error::Io(error))
                    if matches!(
                        error.kind(),
                        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                    ) => {}
                Err(_) => return Err(RecvTimeoutError::Disconnected),
            }
        }
        Err(RecvTimeoutError::Timeout)
    }
}
