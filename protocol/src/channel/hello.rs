//! The first bytes each way. Their layout never changes, so any two releases can at least
//! tell each other why they cannot talk.

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::ChannelError;
use crate::VERSION;
use crate::text::printable;

/// Opens every connection. Its first byte starts no UTF-8 text, HTTP request or telnet command.
pub const MAGIC: [u8; 8] = *b"\x89WARDRM\n";

/// What a server sends first to a silent caller, which it assumes is a person using netcat.
///
/// The caller may be a browser that connected ahead of need, so this also opens an interim HTTP
/// response, which a browser skips.
pub const TEXT_GREETING: &str = "HTTP/1.1 100 Wardroom\r\n";

/// The magic bytes, the version and the purpose.
type Hello = [u8; 14];

/// What a client has called for. A full server still does the handshake with one that has come to
/// operate it, and hangs up unless that has its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Purpose {
    /// To play or to watch.
    Play = 0,
    /// To give the operator's commands.
    Operate = 4,
}

impl Purpose {
    /// Whether `bytes` begin with a hello for this purpose, for a server that looks before it
    /// answers.
    pub fn is_stated_in(self, bytes: &[u8]) -> bool {
        bytes.starts_with(&own_hello(self))
    }
}

fn own_hello(purpose: Purpose) -> Hello {
    let mut hello = Hello::default();
    hello.copy_from_slice(
        &[&MAGIC[..], &VERSION.to_be_bytes(), &(purpose as u32).to_be_bytes()].concat(),
    );
    hello
}

fn version_in(hello: &Hello) -> u16 {
    u16::from_be_bytes([hello[MAGIC.len()], hello[MAGIC.len() + 1]])
}

async fn read_hello<S: AsyncRead + Unpin>(stream: &mut S) -> Result<Hello, ChannelError> {
    let mut hello = Hello::default();
    let (magic, rest) = hello.split_at_mut(MAGIC.len());
    stream.read_exact(magic).await?;
    if magic == MAGIC {
        stream.read_exact(rest).await?;
        return Ok(hello);
    }
    let greeting = TEXT_GREETING.as_bytes();
    let is_greeting = greeting.starts_with(magic)
        && stream.read_exact(rest).await.is_ok()
        && greeting.starts_with(&hello);
    Err(if is_greeting { ChannelError::TakenForText } else { ChannelError::NotWardroom })
}

/// An empty `refusal` lets the client in.
async fn write_answer<S: AsyncWrite + Unpin>(
    stream: &mut S,
    refusal: &str,
) -> Result<(), ChannelError> {
    let length = u16::try_from(refusal.len()).unwrap_or(u16::MAX);
    let text = &refusal.as_bytes()[..usize::from(length)];
    Ok(stream
        .write_all(&[&own_hello(Purpose::Play)[..], &length.to_be_bytes(), text].concat())
        .await?)
}

/// The client's side of the exchange. Returns both hellos, which the handshake then protects.
pub(super) async fn call<S: AsyncRead + AsyncWrite + Unpin>(
    stream: &mut S,
    purpose: Purpose,
) -> Result<Vec<u8>, ChannelError> {
    let ours = own_hello(purpose);
    stream.write_all(&ours).await?;
    let theirs = read_hello(stream).await?;
    let mut refusal = vec![0; usize::from(stream.read_u16().await?)];
    stream.read_exact(&mut refusal).await?;
    match version_in(&theirs) {
        VERSION if refusal.is_empty() => Ok([ours, theirs].concat()),
        VERSION => Err(ChannelError::TurnedAway(printable(&String::from_utf8_lossy(&refusal)))),
        other => Err(ChannelError::OtherVersion(other)),
    }
}

/// The server's side of the exchange. Returns both hellos, the client's first.
pub(super) async fn answer<S: AsyncRead + AsyncWrite + Unpin>(
    stream: &mut S,
) -> Result<Vec<u8>, ChannelError> {
    let theirs = read_hello(stream).await?;
    let version = version_in(&theirs);
    if version != VERSION {
        // A client of version 1 compares no versions, and shows only these words.
        let who = if version < VERSION { "Upgrade yours" } else { "Ask its host to upgrade" };
        let release = env!("CARGO_PKG_VERSION");
        let refusal = format!(
            "The server runs Wardroom {release}. {who}, or open the server's link in a browser."
        );
        write_answer(stream, &refusal).await?;
        return Err(ChannelError::OtherVersion(version));
    }
    write_answer(stream, "").await?;
    Ok([theirs, own_hello(Purpose::Play)].concat())
}

pub(super) async fn refuse<S: AsyncRead + AsyncWrite + Unpin>(
    stream: &mut S,
    reason: &str,
) -> Result<(), ChannelError> {
    // Closing with the hello unread would reset the connection and lose the reason.
    read_hello(stream).await?;
    write_answer(stream, reason).await
}
