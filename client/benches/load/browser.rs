//! A player who does what the page does.

use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use tokio::sync::mpsc;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use tokio_util::task::AbortOnDropHandle;

use crate::Result;
use crate::counted::{self, Stream};
use crate::typist::Link;

/// The default is 128 KiB, all of which is cleared for each read.
const READ_BYTES: usize = 4096;

pub struct Browser {
    socket: SplitSink<WebSocketStream<Stream>, Message>,
    texts: mpsc::UnboundedReceiver<String>,
    _reader: AbortOnDropHandle<Result<()>>,
}

/// As much of the page's `Update` as is needed to follow a match. A heartbeat has no items.
#[derive(Deserialize)]
struct Update {
    #[serde(default)]
    items: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    #[serde(default)]
    text: String,
}

impl Link for Browser {
    async fn open(port: u16, name: &str) -> Result<Self> {
        let mut request =
            format!("ws://127.0.0.1:{port}/ws?views=1&name={name}").into_client_request()?;
        let cookie = format!("wardroom={}", hex::encode(rand::random::<[u8; 16]>()));
        request.headers_mut().insert("cookie", cookie.parse()?);
        let config = WebSocketConfig::default().read_buffer_size(READ_BYTES);
        let stream = counted::connect(port).await?;
        let (socket, _) = client_async_with_config(request, stream, Some(config)).await?;
        let (socket, messages) = socket.split();
        let (sender, texts) = mpsc::unbounded_channel();
        let reader = tokio::spawn(read(messages, sender));
        Ok(Self { socket, texts, _reader: AbortOnDropHandle::new(reader) })
    }

    async fn send(&mut self, line: &str) -> Result<()> {
        Ok(self.socket.send(Message::text(line)).await?)
    }

    async fn receive(&mut self, heard: &mut Vec<u8>) -> Result<()> {
        heard.extend(self.texts.recv().await.ok_or("the server hung up")?.bytes());
        Ok(())
    }
}

/// Reads all the time, as a browser does, so that each ping is answered when it comes.
async fn read(
    mut messages: SplitStream<WebSocketStream<Stream>>,
    texts: mpsc::UnboundedSender<String>,
) -> Result<()> {
    while let Some(message) = messages.next().await {
        if let Message::Text(json) = message? {
            for item in serde_json::from_str::<Update>(&json)?.items {
                texts.send(item.text)?;
            }
        }
    }
    Ok(())
}
