//! Which of this machine's addresses to give a friend.

use std::fs;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use if_addrs::Interface;

/// Linux's IPv4 routes, in a table with a heading. Other systems have no such file.
const ROUTES: &str = "/proc/net/route";
/// How bridges and tunnels are usually named. It decides only where the routes do not.
const VIRTUAL_PREFIXES: [&str; 6] = ["docker", "br-", "virbr", "vmnet", "tun", "utun"];

/// Where a friend can reach a server bound to `bound`, likeliest first. Never empty.
pub fn reachable_at(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|i| {
        !i.is_loopback() && (i.ip().is_ipv4() || bound.is_ipv6() && !i.is_link_local())
    });
    // IPv6 addresses are too long to say aloud, so they are given only if there is no other.
    if interfaces.iter().any(|interface| interface.ip().is_ipv4()) {
        interfaces.retain(|interface| interface.ip().is_ipv4());
    }
    let routes = fs::read_to_string(ROUTES).unwrap_or_default();
    let source = if routes.is_empty() { default_source() } else { None };
    interfaces.sort_by_cached_key(|interface| rank(interface, &routes, source));
    let mut ips: Vec<IpAddr> = interfaces.iter().map(Interface::ip).collect();
    if ips.is_empty() {
        ips.push(Ipv4Addr::LOCALHOST.into());
    }
    ips.into_iter().map(|ip| SocketAddr::new(ip, bound.port())).collect()
}

/// Least is best. A VPN's tunnel may have the preferred default route, but no friend is on it.
fn rank(interface: &Interface, routes: &str, source: Option<IpAddr>) -> impl Ord + use<> {
    let metric = default_route_metric(routes, &interface.name)
        .or((source == Some(interface.ip())).then_some(0));
    let is_virtual = VIRTUAL_PREFIXES.iter().any(|prefix| interface.name.starts_with(prefix));
    (
        !interface.is_oper_up(),
        metric.is_none(),
        interface.is_p2p(),
        metric,
        is_virtual,
        interface.is_link_local(),
    )
}

/// The address that the default route leaves by. Connecting a UDP socket sends nothing.
fn default_source() -> Option<IpAddr> {
    const NOWHERE: (Ipv4Addr, u16) = (Ipv4Addr::new(192, 0, 2, 1), 9);
    let socket = std::net::UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(NOWHERE).and_then(|()| socket.local_addr()).ok().map(|address| address.ip())
}

/// The metric of the best default route through this interface, if it has any.
fn default_route_metric(routes: &str, interface: &str) -> Option<u32> {
    const ANY: &str = "00000000";
    let metric = |route: &str| match route.split_whitespace().collect::<Vec<_>>()[..] {
        [name, ANY, _gateway, _flags, _references, _uses, metric, ANY, ..] if name == interface => {
            metric.parse().ok()
        }
        _ => None,
    };
    routes.lines().filter_map(metric).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_route_to_everywhere_is_a_default_route() {
        let routes = "Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
            tun0 00000000 0100080A 0003 0 0 0 00000080 0 0 0
            wlan0 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0
            lxcbr0 0003000A 00000000 0001 0 0 0 00FFFFFF 0 0 0";
        let metrics = ["tun0", "wlan0", "lxcbr0"].map(|name| default_route_metric(routes, name));
        assert_eq!(metrics, [None, Some(600), None]);
    }
}
