//! Messages over a byte stream.

mod codec;
mod handshake;
mod hello;
mod secret_key;

use std::io;

use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::codec::Framed;

use crate::{Capabilities, DecodeError, Message, PublicKey, limits};
use codec::FrameCodec;
pub use hello::{MAGIC, TEXT_GREETING, offer_in};
pub use secret_key::SecretKey;

/// Most frames are a few dozen bytes; the default buffers would cost 16 KiB a connection.
const BUFFER_BYTES: usize = 128;
/// A run of messages is written in pieces of about this size.
const WRITE_AT_BYTES: usize = 1024;

/// One end of a connection, carrying whole messages.
#[derive(Debug)]
pub struct Channel<S>(Framed<S, FrameCodec>);

/// What the handshake established about the other end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Peer {
    /// The key that it proved.
    pub key: PublicKey,
    /// The capabilities that both ends offered.
    pub capabilities: Capabilities,
}

impl<S: AsyncRead + AsyncWrite + Unpin> Channel<S> {
    /// A channel with no hello and no encryption, for a stream that stays inside one process.
    pub fn in_process(stream: S) -> Self {
        Self::reading_at_most(stream, limits::NOTICE_FRAME_BYTES)
    }

    /// Opens the client's end, and returns it with the key that the server proved.
    /// It offers no [`Capabilities`].
    ///
    /// # Errors
    /// If the other end is not a Wardroom server, turns the client away, or fails the handshake.
    pub async fn connect(stream: S, key: &SecretKey) -> Result<(Self, PublicKey), ChannelError> {
        let (channel, server) = Self::connect_offering(stream, key, Capabilities::NONE).await?;
        Ok((channel, server.key))
    }

    /// Opens the client's end, offering these capabilities.
    ///
    /// # Errors
    /// As for [`connect`](Self::connect).
    pub async fn connect_offering(
        mut stream: S,
        key: &SecretKey,
        offer: Capabilities,
    ) -> Result<(Self, Peer), ChannelError> {
        let hellos = hello::offer(&mut stream, offer).await?;
        let mut channel = Self::reading_at_most(stream, limits::NOTICE_FRAME_BYTES);
        let key = handshake::initiate(&mut channel.0, key, &hellos.prologue).await?;
        Ok((channel, Peer { key, capabilities: hellos.agreed }))
    }

    /// Opens the server's end, and returns it with the key that the client proved.
    /// It offers no [`Capabilities`].
    ///
    /// # Errors
    /// If the other end is not a Wardroom client, or fails the handshake.
    pub async fn accept(stream: S, key: &SecretKey) -> Result<(Self, PublicKey), ChannelError> {
        let (channel, client) = Self::accept_offering(stream, key, Capabilities::NONE).await?;
        Ok((channel, client.key))
    }

    /// Opens the server's end, offering these capabilities.
    ///
    /// # Errors
    /// As for [`accept`](Self::accept).
    pub async fn accept_offering(
        mut stream: S,
        key: &SecretKey,
        offer: Capabilities,
    ) -> Result<(Self, Peer), ChannelError> {
        let hellos = hello::answer(&mut stream, offer).await?;
        let mut channel = Self::reading_at_most(stream, limits::REQUEST_FRAME_BYTES);
        let key = handshake::respond(&mut channel.0, key, &hellos.prologue).await?;
        Ok((channel, Peer { key, capabilities: hellos.agreed }))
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
    /// After [`DecodeError::UnknownKind`] the channel is still good; after any other error it
    /// is not.
    pub async fn receive<M: Message>(&mut self) -> Result<M, ChannelError> {
        let frame = self.0.next().await.ok_or(ChannelError::Closed)??;
        Ok(M::decode(&frame)?)
    }

    /// Sends one message now.
    ///
    /// # Errors
    /// If the stream fails, or the message is too big for a frame.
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
#[non_exhaustive]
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
    /// The server said no, for this reason.
    #[error("{0}")]
    TurnedAway(String),
    /// The handshake failed, or a frame was tampered with.
    #[error("encryption failed")]
    Encryption,
    /// A frame did not hold a message.
    #[error(transparent)]
    Decode(#[from] DecodeError),
}

fn encryption_failed<E>(_: E) -> ChannelError {
    ChannelError::Encryption
}
