//! A person on netcat or telnet.

use std::io;
use std::net::IpAddr;
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use wardroom_protocol::PublicKey;
use wardroom_server::Caller;

use super::{Guests, settings};
use crate::console::{Venue, ask_name};
use crate::frontends::RawText;
use crate::limits;
use crate::render::{Look, Script, logo};
use crate::session::Stop;

const PROBE_EVERY: Duration = Duration::from_secs(5);

/// Writes no empty line: to a browser, that would end [`wardroom_protocol::TEXT_GREETING`] early.
pub async fn greet(stream: &mut TcpStream, first_line: &str) -> io::Result<()> {
    let mut out = Script::default();
    logo(&mut out);
    out.say("You are a guest here. `colour` turns colour on, and `help` helps.");
    out.say("To go back to a match, type `resume` and its code.");
    ask_name(None, &mut out);
    let rest = Look::PLAIN_TEXT.draw(&out.into_blocks()).replace('\n', "\r\n");
    stream.write_all([first_line, &rest].concat().as_bytes()).await
}

/// `opening` is what has been read so far.
pub async fn serve(
    guests: &Guests,
    stream: TcpStream,
    address: IpAddr,
    opening: &[u8],
) -> io::Result<()> {
    // Nobody types heartbeats, so the system is asked to notice a dead link.
    let probes = TcpKeepalive::new().with_time(limits::PING_AFTER).with_interval(PROBE_EVERY);
    SockRef::from(&stream).set_tcp_keepalive(&probes.with_retries(3))?;
    let mut frontend = RawText::new(stream, opening);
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
