//! Opening one connection to a server, or saying why not.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::OnceLock;
use std::time::Duration;

use futures_util::future::select_ok;
use tokio::net::{TcpStream, lookup_host};
use tokio::time::{sleep, timeout};
use wardroom_console::address::Address;
use wardroom_protocol::{Channel, ChannelError, PublicKey, Purpose, SecretKey, VERSION};

use self::DialError::Unanswered;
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
    pub purpose: Purpose,
}

/// Why there is no connection, in a sentence for the player.
#[derive(Clone, Debug, thiserror::Error)]
pub enum DialError {
    /// No Wardroom server took the call.
    #[error("{0}")]
    Unanswered(String),
    #[error("{address} turned us away: {reason}")]
    TurnedAway { address: Address, reason: String },
    #[error("The server runs {}, or open http://{address}/ in a browser.", advice(*version))]
    OtherVersion { address: Address, version: u16 },
}

pub async fn dial(
    address: &Address,
    key: &SecretKey,
    purpose: Purpose,
) -> Result<ServerConnection, DialError> {
    let unknown = || {
        let host = &address.host;
        Unanswered(format!(
            "Cannot find the host “{host}”. Check its spelling, or use its IP address."
        ))
    };
    let found = lookup_host((address.host.as_str(), address.port)).await.map_err(|_| unknown())?;
    let sockets: Vec<SocketAddr> = found.collect();
    if sockets.is_empty() {
        return Err(unknown());
    }
    for _ in 0..HELLO_TRIES {
        let stream =
            connect(&sockets).await.map_err(|cause| Unanswered(unreachable(address, &cause)))?;
        let is_remote =
            stream.peer_addr().is_ok_and(|peer| !peer.ip().to_canonical().is_loopback());
        let (handshake, address) = (Channel::connect(stream, key, purpose), address.clone());
        return Err(match timeout(limits::HELLO_TIME, handshake).await {
            Ok(Ok((channel, server))) => {
                return Ok(ServerConnection { channel, server, address, is_remote, purpose });
            }
            Ok(Err(ChannelError::TakenForText)) => continue,
            Ok(Err(ChannelError::TurnedAway(reason))) => DialError::TurnedAway { address, reason },
            Ok(Err(ChannelError::OtherVersion(version))) => {
                DialError::OtherVersion { address, version }
            }
            Ok(Err(ChannelError::Encryption)) => {
                Unanswered(format!("The handshake with {address} failed. Try again."))
            }
            Ok(Err(_)) | Err(_) => Unanswered(format!(
                "What answers at {address} is not a Wardroom server. Check the address and the port."
            )),
        });
    }
    Err(Unanswered(format!("The link to {address} is too slow to say hello over. Try again.")))
}

fn advice(servers_version: u16) -> &'static str {
    if servers_version < VERSION {
        "an older Wardroom. Ask its host to upgrade"
    } else {
        "a newer Wardroom. Upgrade yours"
    }
}

/// Connects by whichever announced address first proves the announced key.
pub async fn dial_announced(
    server: &Announcement,
    key: &SecretKey,
    purpose: Purpose,
) -> Result<ServerConnection, DialError> {
    let addresses = server.addresses();
    let Some(likeliest) = addresses.first() else {
        return Err(Unanswered("That server gave no address.".to_owned()));
    };
    let refusal = &OnceLock::new();
    let attempts = addresses.iter().zip(0..).map(|(address, place)| {
        Box::pin(async move {
            sleep(STAGGER * place).await;
            match dial(address, key, purpose).await {
                Ok(connection) if connection.server == server.key => Ok(connection),
                Ok(_) | Err(Unanswered(_)) => Err(()),
                Err(refused) => {
                    let _ = refusal.set(refused);
                    Err(())
                }
            }
        })
    });
    select_ok(attempts).await.map(|(connection, _)| connection).map_err(|()| {
        let silence = format!(
            "A server is announced at {likeliest}, but it does not take the call. \
             Check the host's firewall."
        );
        refusal.get().cloned().unwrap_or(Unanswered(silence))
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
