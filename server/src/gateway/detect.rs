//! Waits for a caller's first line, and hands the connection to HTTP or to a guest's console.

use std::io::{self, Cursor};
use std::net::IpAddr;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout_at};
use wardroom_protocol::{Refusal, TEXT_GREETING};

use super::host::{Gateway, NO_GUESTS};
use super::opening::Opening;
use super::{guest, http};
use crate::gateway::telnet::IAC;
use crate::limits;
use crate::net::ConnectionPermit;

const NO_NAME: &str = "No name came in time. Connect again to go on.";

/// A connection with nothing yet read from it.
#[derive(Debug)]
pub struct Visitor {
    /// The connection.
    pub stream: TcpStream,
    /// Where it is from.
    pub address: IpAddr,
    /// Keep the permit while the connection is open. On `Err`, send the refusal and close at once.
    pub permit: Result<ConnectionPermit, Refusal>,
}

pub async fn receive(gateway: Gateway, visitor: Visitor) {
    let address = visitor.address;
    if let Err(error) = detect_and_serve(gateway, visitor).await {
        tracing::debug!(%address, %error, "a connection to the gateway ended");
    }
}

async fn detect_and_serve(
    gateway: Gateway,
    Visitor { stream, address, permit }: Visitor,
) -> io::Result<()> {
    // The socket moves to this thread's reactor, or each line would wake the hub's thread first.
    let stream = stream.into_std()?;
    let has_spoken = stream.peek(&mut [0]).is_ok();
    let mut stream = TcpStream::from_std(stream)?;
    let mut opening = Vec::with_capacity(256);
    if has_spoken {
        stream.read_buf(&mut opening).await?;
    }
    // A proxy connects ahead of need too, and unlike a browser it takes a greeting for a fault.
    let is_proxy = gateway.is_proxy(address);
    let takes_guests = gateway.offer().takes_guests;
    let is_person = opening.first() == Some(&IAC) || !(has_spoken || is_proxy);
    let is_silent = takes_guests && is_person;
    let is_greeted = is_silent && permit.is_ok();
    if is_greeted {
        guest::greet(&mut stream, TEXT_GREETING).await?;
    }
    let patience = match (is_silent, &permit) {
        (true, Ok(_)) => limits::GUEST_NAME_TIME,
        (true, Err(refusal)) => return turn_away(stream, &refusal.text).await,
        (false, Ok(_)) if !has_spoken && takes_guests => limits::HTTP_TIME,
        (false, _) => limits::HELLO_TIME,
    };
    let kind = match read_opening(&mut stream, &mut opening, patience).await {
        Err(error) if error.kind() == io::ErrorKind::TimedOut && is_person => {
            return turn_away(stream, if takes_guests { NO_NAME } else { NO_GUESTS }).await;
        }
        read => read?,
    };
    match (kind, permit) {
        (Opening::Http, permit) => {
            if is_greeted {
                // Ends the interim response that the greeting began.
                stream.write_all(b"\r\n").await?;
            }
            let (reader, writer) = stream.into_split();
            let whole = tokio::io::join(Cursor::new(opening).chain(reader), writer);
            http::serve(gateway, whole, address, permit).await
        }
        (Opening::Text, _) if !takes_guests => turn_away(stream, NO_GUESTS).await,
        (Opening::Text, Ok(_permit)) => {
            if !is_greeted {
                guest::greet(&mut stream, "Wardroom\r\n").await?;
            }
            guest::serve(&gateway, stream, address, &opening).await
        }
        (Opening::Text, Err(refusal)) => turn_away(stream, &refusal.text).await,
        // The greeting makes a client call again.
        (Opening::LateHello, _) if !is_greeted => stream.write_all(TEXT_GREETING.as_bytes()).await,
        _ => Err(io::Error::other("neither text nor HTTP")),
    }
}

async fn turn_away(mut stream: TcpStream, why: &str) -> io::Result<()> {
    stream.write_all(format!("{why}\r\n").as_bytes()).await
}

/// Reads until it is clear who is calling. Only a person gets all of `patience`.
async fn read_opening(
    stream: &mut (impl AsyncRead + Unpin),
    opening: &mut Vec<u8>,
    patience: Duration,
) -> io::Result<Opening> {
    let mut deadline = Instant::now() + patience;
    loop {
        let so_far = Opening::of(opening);
        match so_far {
            Opening::Unclear => {}
            Opening::PartOfHttp => deadline = deadline.min(Instant::now() + limits::HELLO_TIME),
            _ => return Ok(so_far),
        }
        if timeout_at(deadline, stream.read_buf(opening)).await?? == 0 {
            let is_text = so_far == Opening::Unclear && !opening.is_empty();
            return Ok(if is_text { Opening::Text } else { Opening::Other });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_dripped_request_gets_ten_seconds_but_a_name_gets_minutes() {
        for (typed, seconds) in [("GET /a", 10), ("GET / HTTP/1.1\r\nHo", 10), ("ANN B", 300)] {
            let (_caller, mut stream) = tokio::io::duplex(1);
            let (started, mut opening) = (Instant::now(), typed.into());
            assert!(
                read_opening(&mut stream, &mut opening, limits::GUEST_NAME_TIME).await.is_err()
            );
            assert_eq!(started.elapsed().as_secs(), seconds, "{typed}");
        }
    }
}
