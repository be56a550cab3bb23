//! Takes connections from a listener.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use wardroom_protocol::{Channel, SecretKey, limits};

use super::admission::Pass;
use super::{Handle, connection};
use crate::hub::Caller;

const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

pub async fn run(handle: Handle, listener: TcpListener, key: SecretKey) {
    let key = Arc::new(key);
    let refusals = Arc::new(Semaphore::new(limits::REFUSALS_IN_PROGRESS));
    let mut is_failing = false;
    while let Some(accepted) = handle.0.stopping.run_until_cancelled(listener.accept()).await {
        let (stream, peer) = match accepted {
            Ok(accepted) => accepted,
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
        let _ = stream.set_nodelay(true);
        match handle.0.admission.admit(peer.ip()) {
            Ok(pass) => {
                let serving = serve(handle.clone(), stream, peer.ip(), Arc::clone(&key), pass);
                tokio::spawn(serving);
            }
            Err(refusal) => {
                let Ok(permit) = Arc::clone(&refusals).try_acquire_owned() else { continue };
                tokio::spawn(async move {
                    let _ = timeout(limits::HELLO_TIME, Channel::turn_away(stream, &refusal.text))
                        .await;
                    drop(permit);
                });
            }
        }
    }
}

async fn serve(
    handle: Handle,
    stream: TcpStream,
    address: IpAddr,
    key: Arc<SecretKey>,
    pass: Pass,
) {
    let (mut channel, client) =
        match timeout(limits::HELLO_TIME, Channel::accept(stream, &key)).await {
            Ok(Ok(opened)) => opened,
            Ok(Err(error)) => return tracing::debug!(%address, %error, "no handshake"),
            Err(_) => return tracing::debug!(%address, "no hello in time"),
        };
    // A new task, so that the handshake's memory is not kept for the connection's life.
    handle.clone().0.tasks.spawn(async move {
        let caller = Caller::player(client, address);
        connection::serve(&handle, &mut channel, caller, Some(limits::DEAD_AFTER)).await;
        drop(pass);
    });
}
