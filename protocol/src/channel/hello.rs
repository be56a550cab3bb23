//! The first bytes each way. Their layout never changes, so any two releases can at least
//! tell each other why they cannot talk.

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::ChannelError;
use crate::text::printable;

/// Opens every connection. Its first byte starts no UTF-8 text, HTTP request or telnet command.
pub const MAGIC: [u8; 8] = *b"\x89WARDRM\n";

/// What a server says first to a silent caller, whom it takes for a person about to type.
///
/// The caller may be a browser that connected ahead of need, so this also opens an interim HTTP
/// response, which a browser skips. On a terminal, the carriage return hides that part.
pub const TEXT_GREETING: &str = "HTTP/1.1 100\rWardroom    \r\n";

const VERSION: u16 = 1;
/// None is defined yet. Unknown bits are ignored.
const CAPABILITIES: u32 = 0;

fn own_hello() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_be_bytes(), &CAPABILITIES.to_be_bytes()].concat()
}

async fn read_hello<S: AsyncRead + Unpin>(stream: &mut S) -> Result<Vec<u8>, ChannelError> {
    let mut hello = own_hello();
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

async fn write_answer<S: AsyncWrite + Unpin>(
    stream: &mut S,
    refusal: &str,
) -> Result<(), ChannelError> {
    let length = u16::try_from(refusal.len()).unwrap_or(u16::MAX);
    let text = &refusal.as_bytes()[..usize::from(length)];
    Ok(stream.write_all(&[&own_hello(), &length.to_be_bytes()[..], text].concat()).await?)
}

/// The client's side. Returns both hellos, for the handshake to vouch for.
pub(super) async fn offer<S: AsyncRead + AsyncWrite + Unpin>(
    stream: &mut S,
) -> Result<Vec<u8>, ChannelError> {
    stream.write_all(&own_hello()).await?;
    let theirs = read_hello(stream).await?;
    let mut refusal = vec![0; usize::from(stream.read_u16().await?)];
    stream.read_exact(&mut refusal).await?;
    if refusal.is_empty() {
        Ok([own_hello(), theirs].concat())
    } else {
        Err(ChannelError::TurnedAway(printable(&String::from_utf8_lossy(&refusal))))
    }
}

/// The server's side. A newer client is answered with this version, and must speak it.
pub(super) async fn answer<S: AsyncRead + AsyncWrite + Unpin>(
    stream: &mut S,
) -> Result<Vec<u8>, ChannelError> {
    let theirs = read_hello(stream).await?;
    write_answer(stream, "").await?;
    Ok([theirs, own_hello()].concat())
}

pub(super) async fn refuse<S: AsyncRead + AsyncWrite + Unpin>(
    stream: &mut S,
    reason: &str,
) -> Result<(), ChannelError> {
    // Closing with the hello unread would reset the connection and lose the reason.
    read_hello(stream).await?;
    write_answer(stream, reason).await
}
