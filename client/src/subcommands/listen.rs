//! A server on a port, as `host` and `serve` both start it.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;
use wardroom_server::{Config, Gateway, Links, Offer, Server};

use super::{addresses, logs};
use crate::cli::ServerFlags;
use crate::discovery::{self, Mdns};
use crate::failure::Failure;
use crate::home::Home;

const ADDRESS_CHECK_GAP: Duration = Duration::from_secs(2);
const BACKLOG: i32 = 4096;
const CLOSING_TIME: Duration = Duration::from_secs(1);

pub struct Listening {
    pub server: Server,
    pub bound: SocketAddr,
    pub services: Services,
}

/// What runs beside the server.
pub struct Services {
    /// Announces the server until it is dropped.
    pub mdns: Option<Mdns>,
    /// Where friends can reach the server now, likeliest first.
    pub addresses: Arc<RwLock<Vec<SocketAddr>>>,
    _follows_addresses: AbortOnDropHandle<()>,
    gateway: Gateway,
}

impl Services {
    /// Once the server has stopped, gives browsers and guests a moment to be told.
    pub async fn close(self) {
        let _ = timeout(CLOSING_TIME, self.gateway.wait_closed()).await;
    }
}

/// `label` is what people searching the network see.
pub fn start(
    home: &Home,
    flags: &ServerFlags,
    default_port: u16,
    label: &str,
) -> Result<Listening, Failure> {
    // If this fails, the server still takes as many players as it has descriptors for.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let mut config = Config::saving_to(home.server_store());
    config.most_connections = flags.max_connections;
    config.most_store_bytes = flags.max_store_mib.saturating_mul(1 << 20);
    config.policy = flags.policy()?;
    let server = Server::start(config)?;
    logs::tell_errors_to(server.handle());

    let everywhere = |ip: IpAddr| bind(SocketAddr::new(ip, default_port));
    let listener = match flags.bind {
        Some(address) => bind(address),
        // One IPv6 socket takes IPv4 too, where the machine has IPv6 at all.
        None => everywhere(Ipv6Addr::UNSPECIFIED.into()).or_else(|cause| match cause.kind() {
            // Some systems would let an IPv4 socket take the other server's players.
            ErrorKind::AddrInUse => Err(cause),
            _ => everywhere(Ipv4Addr::UNSPECIFIED.into()),
        }),
    };
    let port = flags.bind.map_or(default_port, |address| address.port());
    let failed = |cause: io::Error| {
        Failure::new(match cause.kind() {
            ErrorKind::AddrInUse => format!(
                "Port {port} is already in use. Stop what is using it, or pick another with --bind ADDR:PORT."
            ),
            _ => format!(
                "Cannot listen on port {port}: {cause}. Choose an address with --bind ADDR:PORT."
            ),
        })
    };
    let listener = listener.map_err(failed)?;
    let bound = listener.local_addr().map_err(failed)?;
    let key = home.key()?;
    let is_announced = !flags.no_announce && !bound.ip().to_canonical().is_loopback();
    // A server that cannot announce itself can still be joined by its address.
    let mdns = is_announced.then(|| discovery::announce(bound, key.public(), label)).and_then(
        |announced| {
            announced.inspect_err(|error| tracing::warn!(%error, "cannot announce the server")).ok()
        },
    );
    let offer = Offer {
        takes_guests: !flags.no_guests,
        has_metrics: flags.metrics,
        store: Some(home.server_store()),
    };
    let addresses = Arc::new(RwLock::new(Vec::new()));
    let (handle, known, public) =
        (server.handle().clone(), Arc::clone(&addresses), flags.public_url.clone());
    let takes_guests = offer.takes_guests;
    let look = move || {
        let (present, mut known) =
            (addresses::reachable_at(bound), known.write().unwrap_or_else(PoisonError::into_inner));
        if takes_guests && *known != present {
            handle.set_links(links(
                bound,
                present.first().copied().unwrap_or(bound),
                public.clone(),
            ));
        }
        *known = present;
    };
    look();
    // A laptop may move to another network while it hosts.
    let follower = AbortOnDropHandle::new(tokio::spawn(async move {
        loop {
            tokio::time::sleep(ADDRESS_CHECK_GAP).await;
            look();
        }
    }));
    let gateway = Gateway::new(server.handle().clone(), offer, flags.trusted_proxy.clone());
    let gateway =
        gateway.map_err(|cause| Failure::new(format!("Cannot start the server: {cause}.")))?;
    server.handle().listen(listener, key, Some(gateway.clone()));
    let is_everywhere = bound.ip().is_unspecified();
    let nearby = if is_everywhere { (Ipv4Addr::LOCALHOST, bound.port()).into() } else { bound };
    if let Err(error) = home.remember_server_address(nearby) {
        tracing::warn!(%error, "cannot note the server's address, so `admin` will need --at");
    }
    Ok(Listening {
        server,
        bound,
        services: Services { mdns, addresses, _follows_addresses: follower, gateway },
    })
}

fn links(bound: SocketAddr, likeliest: SocketAddr, public: Option<String>) -> Links {
    let is_on_localhost = bound.ip().is_unspecified()
        || [IpAddr::from(Ipv4Addr::LOCALHOST), Ipv6Addr::LOCALHOST.into()].contains(&bound.ip());
    let own = if is_on_localhost {
        format!("http://localhost:{}/", bound.port())
    } else {
        format!("http://{bound}/")
    };
    Links {
        operator: public.clone().filter(|link| link.starts_with("https:")).unwrap_or(own),
        is_public: public.is_some(),
        players: public.unwrap_or_else(|| format!("http://{likeliest}/")),
    }
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // Lets a restarted server have its port back at once. On Windows it would allow stealing it.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}
