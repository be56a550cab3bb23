//! Finding servers on the local network, by mDNS.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::time::Duration;

use mdns_sd::{IfKind, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};
use tokio::time::{Instant, timeout_at};
use wardroom_console::address::Address;
use wardroom_protocol::PublicKey;
use wardroom_protocol::text::printable;

use crate::limits;

const SERVICE: &str = "_wardroom._tcp.local.";
const SEARCH_TIME: Duration = Duration::from_secs(3);
/// Having found one server, a search listens this long for others: most answer in about a second.
const SHORTEST_SEARCH: Duration = Duration::from_secs(2);
const LABEL_CHARACTERS: usize = 40;

/// The mDNS thread. Dropping this stops it, and withdraws any announcement.
pub struct Mdns(ServiceDaemon);

impl Mdns {
    fn start() -> Result<Self, mdns_sd::Error> {
        let mdns = Self(ServiceDaemon::new()?);
        // Wi-Fi that has only just come up would otherwise be missed by a whole search.
        mdns.0.set_ip_check_interval(1)?;
        Ok(mdns)
    }
}

impl Drop for Mdns {
    fn drop(&mut self) {
        // Waiting lets it withdraw its announcement before the process ends.
        if let Ok(stopped) = self.0.shutdown() {
            let _ = stopped.recv_timeout(Duration::from_millis(200));
        }
    }
}

/// Announces a server wherever it listens, for as long as the result is kept.
pub fn announce(bound: SocketAddr, key: PublicKey, label: &str) -> Result<Mdns, mdns_sd::Error> {
    let mdns = Mdns::start()?;
    let key = key.to_string();
    let instance = format!("wardroom-{}-{}", &key[..12], bound.port());
    let label: String = label.chars().take(LABEL_CHARACTERS).collect();
    let (host, facts) = (format!("{instance}.local."), [("key", key.as_str()), ("label", &label)]);
    let service = if bound.ip().is_unspecified() {
        ServiceInfo::new(SERVICE, &instance, &host, (), bound.port(), &facts[..])?
            .enable_addr_auto()
    } else {
        mdns.0.disable_interface(IfKind::All)?;
        mdns.0.enable_interface(IfKind::Addr(bound.ip()))?;
        ServiceInfo::new(SERVICE, &instance, &host, bound.ip(), bound.port(), &facts[..])?
    };
    mdns.0.register(service)?;
    Ok(mdns)
}

/// A server as announced. Anyone can announce anything: only a handshake proves the key.
#[derive(Debug)]
pub struct Announcement {
    pub key: PublicKey,
    pub label: String,
    /// Each host with its port. An IPv6 host may name its interface.
    pub places: BTreeSet<(String, u16)>,
}

/// The servers that answer within three seconds. With `wanted`, stops on seeing that one.
pub async fn search(wanted: Option<PublicKey>) -> Result<Vec<Announcement>, mdns_sd::Error> {
    let mdns = Mdns::start()?;
    let events = mdns.0.browse(SERVICE)?;
    let started = Instant::now();
    let mut deadline = started + SEARCH_TIME;
    let mut seen: BTreeMap<[u8; 32], Announcement> = BTreeMap::new();
    while let Ok(Ok(event)) = timeout_at(deadline, events.recv_async()).await {
        let ServiceEvent::ServiceResolved(service) = event else { continue };
        let announcement =
            read(&service).filter(|announcement| wanted.is_none_or(|key| key == announcement.key));
        let Some(announcement) = announcement else { continue };
        note(&mut seen, announcement);
        let soon = Instant::now() + Duration::from_millis(300);
        deadline =
            deadline.min(if wanted.is_some() { soon } else { soon.max(started + SHORTEST_SEARCH) });
    }
    Ok(seen.into_values().collect())
}

/// Answers come repeatedly, and each may bring other addresses.
fn note(seen: &mut BTreeMap<[u8; 32], Announcement>, mut announcement: Announcement) {
    let earlier = seen.remove(&announcement.key.0).into_iter().flat_map(|earlier| earlier.places);
    announcement.places.extend(earlier);
    announcement.places = announcement.places.into_iter().take(limits::SERVERS_FOUND).collect();
    if seen.len() < limits::SERVERS_FOUND {
        seen.insert(announcement.key.0, announcement);
    }
}

fn read(service: &ResolvedService) -> Option<Announcement> {
    let mut key = PublicKey([0; 32]);
    hex::decode_to_slice(service.get_property_val_str("key")?, &mut key.0).ok()?;
    let label = printable(service.get_property_val_str("label").unwrap_or_default());
    let reachable = service.addresses.iter().filter(|address| !address.is_loopback());
    let places: BTreeSet<_> =
        reachable.map(|address| (address.to_string(), service.port)).collect();
    (!places.is_empty()).then_some(Announcement {
        key,
        label: label.chars().take(LABEL_CHARACTERS).collect(),
        places,
    })
}

impl Announcement {
    /// Everywhere that a server was announced, IPv4 first.
    pub fn addresses(&self) -> Vec<Address> {
        let mut all: Vec<Address> = self
            .places
            .iter()
            .cloned()
            .map(|(host, port)| Address { host, port, table: None })
            .collect();
        all.sort_by_key(|address| address.host.contains(':'));
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_keeps_only_so_many_servers_and_addresses() {
        let (mut seen, most) = (BTreeMap::new(), limits::SERVERS_FOUND);
        for (key, port) in
            (0..=most as u8).flat_map(|key| (0..=most as u16).map(move |port| (key, port)))
        {
            let places = BTreeSet::from([("10.0.0.1".to_owned(), port)]);
            note(
                &mut seen,
                Announcement { key: PublicKey([key; 32]), label: String::new(), places },
            );
        }
        assert_eq!(seen.len(), most);
        assert!(seen.values().all(|server| server.places.len() == most));
    }
}
