//! Greets and serves a guest, who is a person on netcat or telnet.

use std::io;
use std::net::IpAddr;
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use wardroom_console::Mode;
use wardroom_console::session::Stop;
use wardroom_protocol::PublicKey;

use super::host::{Gateway, settings};
use super::text_socket::TextSocket;
use crate::{Caller, limits};

const PROBE_EVERY: Duration = Duration::from_secs(5);

/// Each line is also a valid HTTP header, since it may follow [`wardroom_protocol::TEXT_GREETING`].
const GREETING: &str = "\
    Welcome: You are a guest here. `colour` turns colour on, and `help` helps.\r\n\
    Returning: To go back to a match, type `resume` and its code.\r\n\
    First: What is your name?\r\n";

pub async fn greet(stream: &mut TcpStream, first_line: &str) -> io::Result<()> {
    stream.write_all([first_line, GREETING].concat().as_bytes()).await
}

/// `opening` is what has been read so far.
pub async fn serve(
    gateway: &Gateway,
    stream: TcpStream,
    address: IpAddr,
    opening: &[u8],
) -> io::Result<()> {
    // Nobody types heartbeats, so the system is asked to notice a dead link. One that cannot, such
    // as an older Windows, leaves that to the limit on idling.
    let probes = TcpKeepalive::new().with_time(limits::PING_AFTER).with_interval(PROBE_EVERY);
    let _ = SockRef::from(&stream).set_tcp_keepalive(&probes.with_retries(3));
    let mut frontend = TextSocket::new(stream, opening);
    let caller = Caller::guest(PublicKey(rand::random()), address);
    let farewell = match gateway.run_session(caller, settings(Mode::Guest), &mut frontend).await {
        Ok(_) => return Ok(()),
        Err(Stop::ServerGone) => {
            "The server has stopped. When it is back, your resume code will work.".to_owned()
        }
        Err(Stop::Failed(cause)) => cause,
    };
    frontend.write(&format!("{farewell}\n")).await
}
