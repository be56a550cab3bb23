//! Messages over a byte stream.

mod codec;
mod handshake;
mod hello;
mod secret_key;

use std::io;

use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::codec::Framed;

use crate::{Malformed, Message, PublicKey, limits};
use codec::FrameCodec;
pub use hello::{MAGIC, Purpose, TEXT_GREETING};
pub use secret_key::SecretKey;

/// Most frames are a few dozen bytes; the default buffers would cost 16 KiB a connection.
const BUFFER_BYTES: usize = 128;
/// A run of messages is written in pieces of about this size.
const WRITE_AT_BYTES: usize = 1024;

/// One end of a connection, carrying whole messages.
#[derive(Debug)]
pub struct Channel<S>(Framed<S, FrameCodec>);

impl<S: AsyncRead + AsyncWrite + Unpin> Channel<S> {
    /// A channel with no hello and no encryption, for a stream that stays inside one process.
    pub fn in_process(stream: S) -> Self {
        Self::reading_at_most(stream, limits::NOTICE_FRAME_BYTES)
    }

    /// Opens the client's end, and returns it with the key that the server proved.
    ///
    /// # Errors
    /// If the other end is not a Wardroom server of this version, turns the client away, or fails
    /// the handshake.
    pub async fn connect(
        mut stream: S,
        key: &SecretKey,
        purpose: Purpose,
    ) -> Result<(Self, PublicKey), ChannelError> {
        let hellos = hello::call(&mut stream, purpose).await?;
        let mut channel = Self::reading_at_most(stream, limits::NOTICE_FRAME_BYTES);
        let server = handshake::initiate(&mut channel.0, key, &hellos).await?;
        Ok((channel, server))
    }

    /// Opens the server's end, and returns it with the key that the client proved.
    ///
    /// # Errors
    /// If the other end is not a Wardroom client of this version, or fails the handshake.
    pub async fn accept(mut stream: S, key: &SecretKey) -> Result<(Self, PublicKey), ChannelError> {
        let hellos = hello::answer(&mut stream).await?;
        let mut channel = Self::reading_at_most(stream, limits::REQUEST_FRAME_BYTES);
        let client = handshake::respond(&mut channel.0, key, &hellos).await?;
        Ok((channel, client))
    }

    /// Answers a client's hello with a refusal, in place of [`accept`](Self::accept).
    ///
    /// # Errors
    /// If the stream fails.
    pub async fn turn_away(mut stream: S, reason: &str) -> Result<(), ChannelError> {
        hello::refuse(&mut stream, reason).await
    }

    fn reading_at_most(stream: S, frame_bytes: usize) -> Self {
        let mut frames = Framed::with_capacity(stream, FrameCodec::new(frame_bytes), BUFFER_BYTES);
        frames.set_backpressure_boundary(WRITE_AT_BYTES);
        Self(frames)
    }

    /// Waits for the next message. Cancelling the wait loses nothing.
    ///
    /// # Errors
    /// If the stream fails, or does not hold a message. The channel is then no good.
    pub async fn receive<M: Message>(&mut self) -> Result<M, ChannelError> {
        let frame = self.0.next().await.ok_or(ChannelError::Closed)??;
        Ok(M::decode(&frame)?)
    }

    /// Sends one message now.
    ///
    /// # Errors
    /// If the stream fails.
    pub async fn send<M: Message>(&mut self, message: &M) -> Result<(), ChannelError> {
        self.0.send(&message.encode()).await
    }

    /// Buffers a message that is already encoded, for the next [`flush`](Self::flush).
    /// If the wait is cancelled, the message has not been taken.
    ///
    /// # Errors
    /// As for [`send`](Self::send).
    pub async fn queue(&mut self, encoded: &[u8]) -> Result<(), ChannelError> {
        self.0.feed(encoded).await
    }

    /// Sends all that is buffered.
    ///
    /// # Errors
    /// If the stream fails.
    pub async fn flush(&mut self) -> Result<(), ChannelError> {
        self.0.flush().await
    }
}

/// Why a [`Channel`] could not be opened or used.
#[derive(Debug, thiserror::Error)]
pub enum ChannelError {
    /// The stream failed, or a frame was cut short or too big.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The other end hung up.
    #[error("the connection was closed")]
    Closed,
    /// The other end did not open with [`MAGIC`].
    #[error("the other end does not speak Wardroom")]
    NotWardroom,
    /// The hello came late, so the server took this client for a person typing. Try again.
    #[error("the server took this client for a text connection")]
    TakenForText,
    /// The other end speaks this version of the protocol.
    #[error("the other end speaks version {0} of the protocol")]
    OtherVersion(u16),
    /// The server said no, for this reason.
    #[error("{0}")]
    TurnedAway(String),
    /// The handshake failed, or a frame was tampered with.
    #[error("encryption failed")]
    Encryption,
    /// A frame did not hold a message.
    #[error(transparent)]
    Decode(#[from] Malformed),
}

fn encryption_failed<E>(_: E) -> ChannelError {
    ChannelError::Encryption
}
