//! Tells a browser from a person typing, by the first line.

use std::io::{self, Cursor};
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use wardroom_protocol::{MAGIC, PublicKey, TEXT_GREETING};
use wardroom_server::{Caller, Visitor};

use super::{Guests, http, settings};
use crate::console::{Venue, ask_name};
use crate::frontends::{RawText, TELNET_COMMAND};
use crate::games::logo;
use crate::limits;
use crate::render::{Look, Script};
use crate::session::Stop;

const TLS_HANDSHAKE: u8 = 0x16;
const PROBE_EVERY: Duration = Duration::from_secs(5);

pub async fn receive(guests: Guests, visitor: Visitor) {
    let address = visitor.address;
    if let Err(error) = sort(guests, visitor).await {
        tracing::debug!(%address, %error, "a guest's connection ended");
    }
}

async fn sort(
    guests: Guests,
    Visitor { mut stream, address, pass, .. }: Visitor,
) -> io::Result<()> {
    let mut opening = Vec::with_capacity(256);
    let is_silent =
        stream.try_read_buf(&mut opening).is_err() || opening.first() == Some(&TELNET_COMMAND);
    let is_greeted = is_silent && pass.is_ok();
    if is_greeted {
        greet(&mut stream).await?;
    }
    if is_greeted || !is_silent {
        let patience = if is_greeted { limits::GUEST_NAME_TIME } else { limits::HELLO_TIME };
        timeout(patience, read_first_line(&mut stream, &mut opening)).await??;
    }
    if is_http(&opening) {
        let (reader, writer) = stream.into_split();
        return http::serve(
            guests,
            tokio::io::join(Cursor::new(opening).chain(reader), writer),
            address,
            pass,
        )
        .await;
    }
    let _pass = match pass {
        Ok(pass) => pass,
        Err(refusal) => return stream.write_all(format!("{refusal}\r\n").as_bytes()).await,
    };
    if !is_greeted {
        greet(&mut stream).await?;
    }
    // Nobody types heartbeats, so the system is asked to notice a dead link.
    let probes = TcpKeepalive::new()
        .with_time(limits::PING_AFTER)
        .with_interval(PROBE_EVERY)
        .with_retries(3);
    SockRef::from(&stream).set_tcp_keepalive(&probes)?;
    let mut frontend = RawText::new(stream, &opening);
    let caller = Caller::guest(PublicKey(rand::random()), address);
    let farewell = match guests.attend(caller, settings(Venue::Guest), &mut frontend).await {
        Ok(()) => return Ok(()),
        Err(Stop::ServerGone) => {
            "The server has stopped. When it is back, your resume code will work.".to_owned()
        }
        Err(Stop::Failed(cause)) => cause,
    };
    frontend.write(&format!("{farewell}\n")).await
}

async fn greet(stream: &mut TcpStream) -> io::Result<()> {
    let mut out = Script::default();
    out.say(TEXT_GREETING);
    logo(&mut out);
    out.say("You are a guest here. `colour` turns colour on, and `help` helps.");
    out.say("To go back to a match, type `resume` and its code.");
    ask_name(None, &mut out);
    stream
        .write_all(Look::PLAIN_TEXT.draw(&out.into_blocks()).replace('\n', "\r\n").as_bytes())
        .await
}

async fn read_first_line(stream: &mut TcpStream, opening: &mut Vec<u8>) -> io::Result<()> {
    loop {
        // A client whose hello came late has seen the greeting, and calls again by itself.
        if opening.first().is_some_and(|&first| first == MAGIC[0] || first == TLS_HANDSHAKE) {
            return Err(io::Error::other("not text"));
        }
        if opening.iter().any(|byte| b"\r\n".contains(byte)) || opening.len() > limits::LINE_BYTES {
            return Ok(());
        }
        if stream.read_buf(opening).await? == 0 {
            return if opening.is_empty() {
                Err(io::ErrorKind::UnexpectedEof.into())
            } else {
                Ok(())
            };
        }
    }
}

/// Any method counts, so that no web page can make a browser type lines here.
fn is_http(opening: &[u8]) -> bool {
    let text = String::from_utf8_lossy(opening);
    let mut words = text.trim_start().split(['\r', '\n']).next().unwrap_or_default().split(' ');
    words.nth(1).is_some_and(|target| target.starts_with('/') && target.len() > limits::NAME_BYTES)
        || words.any(|word| word.starts_with("HTTP/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_of_any_method_is_http_and_a_name_is_not() {
        let long = format!("POST /{}", "x".repeat(3000));
        for request in
            ["GET / HTTP/1.1\r\n", "BREW /pot HTTP/1.0\n", "\r\nPRI * HTTP/2.0\r\n", &long]
        {
            assert!(is_http(request.as_bytes()), "{request}");
        }
        for name in ["Ann\r\n", "GET\n", "Get Smart\n", "AC /DC\n", "\n"] {
            assert!(!is_http(name.as_bytes()), "{name}");
        }
    }
}
