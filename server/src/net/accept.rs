//! Takes connections from a listener.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use wardroom_protocol::{Channel, MAGIC, PublicKey, Purpose, Refusal, SecretKey};

use super::connection;
use super::limiter::ConnectionPermit;
use super::shared::Shared;
use super::socket::Socket;
use crate::gateway::{Gateway, Visitor};
use crate::hub::Caller;
use crate::limits;

const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);
/// A client says hello at once, so a caller who is silent for this long is a person.
const FIRST_BYTE_WAIT: Duration = Duration::from_millis(500);

/// Accepts connections, does the handshake with Wardroom clients, and passes others to the gateway.
pub struct Acceptor {
    pub shared: Arc<Shared>,
    pub key: SecretKey,
    /// A client that proves this is the operator.
    pub public_key: PublicKey,
    pub gateway: Option<Gateway>,
}

impl Acceptor {
    pub async fn run(self: Arc<Self>, listener: TcpListener) {
        let refusals = Arc::new(Semaphore::new(limits::REFUSALS_IN_PROGRESS));
        let mut is_failing = false;
        while let Some(accepted) = self.shared.stopping.run_until_cancelled(listener.accept()).await
        {
            let (stream, address) = match accepted {
                Ok((stream, peer)) => (stream, peer.ip().to_canonical()),
                // Most likely out of descriptors, which come back as connections close.
                Err(error) => {
                    if !std::mem::replace(&mut is_failing, true) {
                        tracing::warn!(%error, "cannot accept connections for now");
                    }
                    sleep(PAUSE_AFTER_ERROR).await;
                    continue;
                }
            };
            is_failing = false;
            let is_proxy = self.gateway.as_ref().is_some_and(|gateway| gateway.is_proxy(address));
            let counted_as = if is_proxy { Ipv4Addr::LOCALHOST.into() } else { address };
            let permit = self.shared.limiter.admit(counted_as);
            let turn = permit.is_err().then(|| Arc::clone(&refusals).try_acquire_owned());
            let Ok(turn) = turn.transpose() else {
                self.note_any_refusal(address, &permit);
                continue;
            };
            let acceptor = Arc::clone(&self);
            tokio::spawn(async move {
                acceptor.receive(stream, address, permit).await;
                drop(turn);
            });
        }
    }

    fn note_any_refusal(&self, address: IpAddr, permit: &Result<ConnectionPermit, Refusal>) {
        if let Err(refusal) = permit {
            self.shared.limiter.note_refusal(address, refusal);
        }
    }

    async fn receive(
        &self,
        stream: TcpStream,
        address: IpAddr,
        permit: Result<ConnectionPermit, Refusal>,
    ) {
        let _ = stream.set_nodelay(true);
        if let Some(gateway) = &self.gateway {
            let mut first = [0];
            let _ = timeout(FIRST_BYTE_WAIT, stream.peek(&mut first)).await;
            if first[0] != MAGIC[0] {
                self.note_any_refusal(address, &permit);
                return gateway.visit(Visitor { stream, address, permit });
            }
        }
        let permit = match permit {
            Ok(permit) => Some(permit),
            // A full server is one that its operator will want to look at.
            Err(_) if claims_to_operate(&stream).await => None,
            Err(refusal) => {
                self.shared.limiter.note_refusal(address, &refusal);
                return drop(
                    timeout(limits::HELLO_TIME, Channel::turn_away(stream, &refusal.text)).await,
                );
            }
        };
        let handshake = Channel::accept(Socket(stream), &self.key);
        let (channel, client) = match timeout(limits::HELLO_TIME, handshake).await {
            Ok(Ok(opened)) => opened,
            Ok(Err(error)) => return tracing::debug!(%address, %error, "no handshake"),
            Err(_) => return tracing::debug!(%address, "no hello in time"),
        };
        let caller = Caller::player(client, address);
        let caller = match permit {
            _ if client == self.public_key => caller.operating(),
            Some(_) => caller,
            None => return,
        };
        // A new task, so that the handshake's memory is not kept for the connection's life.
        let serving =
            connection::serve(Arc::clone(&self.shared), channel, caller, Some(limits::DEAD_AFTER));
        self.shared.tasks.spawn(serving.map(|()| drop(permit)));
    }
}

async fn claims_to_operate(stream: &TcpStream) -> bool {
    let mut opening = [0; 32];
    let Ok(Ok(length)) = timeout(FIRST_BYTE_WAIT, stream.peek(&mut opening)).await else {
        return false;
    };
    Purpose::Operate.is_stated_in(&opening[..length])
}

// macOS allows a process too few sockets for this.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use tokio::io::AsyncReadExt;
    use wardroom_protocol::ChannelError;

    use super::*;
    use crate::{Config, Server};

    #[tokio::test]
    async fn a_full_server_tells_only_so_many_callers_at_once() {
        let server = Server::start(Config { most_connections: 0, ..Config::in_memory() }).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        server.handle().listen(listener, SecretKey::new([1; 32]), None);
        let mut callers = Vec::new();
        for _ in 0..=limits::REFUSALS_IN_PROGRESS {
            callers.push(TcpStream::connect(address).await.unwrap());
        }
        assert_eq!(callers.pop().unwrap().read(&mut [0]).await.unwrap(), 0);
        let key = SecretKey::new([2; 32]);
        let told = Channel::connect(callers.pop().unwrap(), &key, Purpose::Play).await;
        assert!(matches!(told, Err(ChannelError::TurnedAway(why)) if why.contains("full")));
    }
}
