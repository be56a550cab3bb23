//! Asks the server one thing, for an HTTP request.

use std::io;

use wardroom_protocol::{Notice, Refusal, Reply, Request};

use crate::{Caller, Handle};

/// Each call has a connection of its own. A proxy sends many people's requests down one HTTP
/// connection, and a password that one of them gave must not let the next one in.
pub async fn ask(
    server: &Handle,
    caller: Caller,
    request: &Request,
) -> io::Result<Result<Reply, Refusal>> {
    let mut channel = server.connect(caller);
    channel.send(request).await.map_err(io::Error::other)?;
    loop {
        match channel.receive().await.map_err(io::Error::other)? {
            Notice::Reply(reply) => return Ok(Ok(reply)),
            Notice::Refused(refusal) => return Ok(Err(refusal)),
            _ => {}
        }
    }
}
