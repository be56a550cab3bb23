//! Asks the server for what `/screen` shows.

use std::io;

use wardroom_protocol::{Notice, Overview, Password, Refusal, Reply, Request};

use crate::{Caller, Handle};

/// Each call has a connection of its own. A proxy sends many people's requests down one HTTP
/// connection, and a password that one of them gave must not let the next one in.
pub async fn overview(
    server: &Handle,
    caller: Caller,
    password: Option<Password>,
) -> io::Result<Result<Overview, Refusal>> {
    let mut channel = server.connect(caller);
    channel.send(&Request::Overview { password }).await.map_err(io::Error::other)?;
    loop {
        match channel.receive().await.map_err(io::Error::other)? {
            Notice::Reply(Reply::Overview(overview)) => return Ok(Ok(*overview)),
            Notice::Refused(refusal) => return Ok(Err(refusal)),
            _ => {}
        }
    }
}
