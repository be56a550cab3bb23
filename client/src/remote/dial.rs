//! Opening one connection to a server, or saying why not.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::OnceLock;
use std::time::Duration;

use futures_util::future::select_ok;
use tokio::net::{TcpStream, lookup_host};
use tokio::time::{sleep, timeout};
use wardroom_console::address::Address;
use wardroom_protocol::{Capabilities, Channel, ChannelError, Peer, PublicKey, SecretKey};

use crate::discovery::Announcement;
use crate::limits;

const CONNECT_TIME: Duration = Duration::from_secs(5);
/// A hello that is held up is taken for a person typing; the next one rarely is.
const HELLO_TRIES: usize = 5;
/// The head start that each announced address has on the next.
const STAGGER: Duration = Duration::from_millis(100);

pub struct ServerConnection {
    pub channel: Channel<TcpStream>,
    pub server: PublicKey,
    pub address: Address,
    /// Whether the server is on another machine, and so might move.
    pub is_remote: bool,
    /// What was offered, as it is again when reconnecting.
    pub offer: Capabilities,
    /// What both sides have.
    pub capabilities: Capabilities,
}

/// The error is a sentence for the player.
pub async fn dial(address: &Address, key: &SecretKey) -> Result<ServerConnection, String> {
    dial_offering(address, key, Capabilities::SUPPORTED).await
}

/// The same, with more to offer: that the caller is a bot, or the operator.
pub async fn dial_offering(
    address: &Address,
    key: &SecretKey,
    offer: Capabilities,
) -> Result<ServerConnection, String> {
    call(address, key, offer).await?
}

/// The outer error is a call that no Wardroom server took, and the inner one its refusal.
async fn call(
    address: &Address,
    key: &SecretKey,
    offer: Capabilities,
) -> Result<Result<ServerConnection, String>, String> {
    let unknown = || {
        format!(
            "Cannot find the host “{}”. Check its spelling, or use its IP address.",
            address.host
        )
    };
    let found = lookup_host((address.host.as_str(), address.port)).await.map_err(|_| unknown())?;
    let sockets: Vec<SocketAddr> = found.collect();
    if sockets.is_empty() {
        return Err(unknown());
    }
    let not_wardroom = || {
        format!(
            "What answers at {address} is not a Wardroom server. Check the address and the port."
        )
    };
    for _ in 0..HELLO_TRIES {
        let stream = connect(&sockets).await.map_err(|cause| unreachable(address, &cause))?;
        let is_remote =
            stream.peer_addr().is_ok_and(|peer| !peer.ip().to_canonical().is_loopback());
        let handshake = Channel::connect_offering(stream, key, offer);
        return match timeout(limits::HELLO_TIME, handshake).await {
            Ok(Ok((channel, Peer { key: server, capabilities, .. }))) => Ok(Ok(ServerConnection {
                channel,
                server,
                address: address.clone(),
                is_remote,
                offer,
                capabilities,
            })),
            Ok(Err(ChannelError::TakenForText)) => continue,
            Ok(Err(ChannelError::TurnedAway(reason))) => {
                Ok(Err(format!("{address} turned us away: {reason}")))
            }
            Ok(Err(ChannelError::Encryption)) => {
                Err(format!("The handshake with {address} failed. Try again."))
            }
            Ok(Err(_)) | Err(_) => Err(not_wardroom()),
        };
    }
    Err(format!("The link to {address} is too slow to say hello over. Try again."))
}

/// Connects by whichever announced address first proves the announced key.
pub async fn dial_announced(
    server: &Announcement,
    key: &SecretKey,
    offer: Capabilities,
) -> Result<ServerConnection, String> {
    let addresses = server.addresses();
    let Some(likeliest) = addresses.first() else {
        return Err("That server gave no address.".to_owned());
    };
    let refusal = &OnceLock::new();
    let attempts = addresses.iter().zip(0..).map(|(address, place)| {
        Box::pin(async move {
            sleep(STAGGER * place).await;
            match call(address, key, offer).await {
                Ok(Ok(connection)) if connection.server == server.key => Ok(connection),
                Ok(Err(reason)) => {
                    let _ = refusal.set(reason);
                    Err(())
                }
                _ => Err(()),
            }
        })
    });
    select_ok(attempts).await.map(|(connection, _)| connection).map_err(|()| {
        refusal.get().cloned().unwrap_or_else(|| {
        format!("A server is announced at {likeliest}, but it does not take the call. Check the host's firewall.")
        })
    })
}

/// Tries every address of a host at once, since some may lead nowhere.
async fn connect(sockets: &[SocketAddr]) -> io::Result<TcpStream> {
    let attempts = select_ok(sockets.iter().map(|&socket| Box::pin(TcpStream::connect(socket))));
    let (stream, _) = timeout(CONNECT_TIME, attempts).await??;
    stream.set_nodelay(true)?;
    Ok(stream)
}

fn unreachable(address: &Address, cause: &io::Error) -> String {
    match cause.kind() {
        ErrorKind::ConnectionRefused => {
            format!(
                "Connection refused at {address}. Check that `wardroom host` is running there, on that port."
            )
        }
        ErrorKind::TimedOut => {
            format!("No answer from {address}. Check the address, and the host's firewall.")
        }
        _ => format!("Cannot reach {address}: {cause}. Check the address and your network."),
    }
}
