//! A client that does the handshake properly, and then whatever a test tells it to.

use std::fs;
use std::io::{self, ErrorKind};
use std::net::TcpStream;

use tokio::runtime::{Builder, Runtime};
use wardroom_protocol::{Channel, Purpose, SecretKey, limits};

use super::Home;

pub struct Wire {
    /// The channel's socket, for bytes that are not a proper frame.
    pub socket: TcpStream,
    channel: Channel<tokio::net::TcpStream>,
    runtime: Runtime,
}

impl Wire {
    /// Connects with the key in `home`, or else with a new one.
    pub fn connect(address: &str, home: Option<&Home>) -> Self {
        let mut key: [u8; 32] = rand::random();
        if let Some(home) = home {
            let text = fs::read(home.path().join("key")).unwrap();
            hex::decode_to_slice(text, &mut key).unwrap();
        }
        let socket = TcpStream::connect(address).unwrap();
        socket.set_nonblocking(true).unwrap();
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let (channel, _) = runtime.block_on(async {
            let stream = tokio::net::TcpStream::from_std(socket.try_clone().unwrap()).unwrap();
            Channel::connect(stream, &SecretKey::new(key), Purpose::Play).await.unwrap()
        });
        Self { socket, channel, runtime }
    }

    /// Sends each message in a well-formed, encrypted frame. The server may hang up part way.
    pub fn send(&mut self, messages: &[Vec<u8>]) {
        self.runtime.block_on(async {
            for message in messages {
                let _ = self.channel.queue(message).await;
            }
            let _ = self.channel.flush().await;
        });
    }
}

/// Reads until the server closes the connection.
#[track_caller]
pub fn assert_hangs_up(mut socket: &TcpStream) {
    socket.set_nonblocking(false).unwrap();
    // Any longer, and being dropped for silence would pass for being dropped for the fault.
    socket.set_read_timeout(Some(limits::DEAD_AFTER * 4 / 5)).unwrap();
    if let Err(error) = io::copy(&mut socket, &mut io::sink()) {
        let is_open = matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut);
        assert!(!is_open, "the server kept the connection open");
    }
}
