//! Who a request is really from, when it may have come through a proxy.

use std::net::{IpAddr, SocketAddr};

use axum::http::{HeaderMap, header};

/// The nearest address that is not a trusted proxy's. Whatever lies beyond that in
/// `X-Forwarded-For` was written by the caller, and is not believed.
pub fn real_address(
    peer: IpAddr,
    headers: &HeaderMap,
    is_proxy: impl Fn(IpAddr) -> bool,
) -> IpAddr {
    let lists =
        headers.get_all("x-forwarded-for").iter().map(|list| list.to_str().unwrap_or_default());
    let hops = lists.flat_map(|list| list.split(',')).rev().map(str::trim);
    let hops =
        hops.map_while(|hop| hop.parse().or_else(|_| hop.parse().map(|s: SocketAddr| s.ip())).ok());
    hops.fold(peer, |nearest, hop| if is_proxy(nearest) { hop } else { nearest })
}

/// Whether a browser is calling from this server's own page. Other programs send no origin.
pub fn is_own_origin(headers: &HeaderMap, is_from_proxy: bool) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin =
        origin.to_str().ok().and_then(|origin| origin.split_once("://")).map(|(_, host)| host);
    let forwarded = headers.get("x-forwarded-host").filter(|_| is_from_proxy);
    let host = forwarded.or(headers.get(header::HOST)).and_then(|host| host.to_str().ok());
    let (Some(origin), Some(host)) = (origin, host) else { return false };
    // nginx's stock settings drop the port. A page cannot add this header to its own WebSocket.
    let portless = origin.rsplit_once(':').filter(|_| headers.contains_key("x-forwarded-for"));
    origin.eq_ignore_ascii_case(host)
        || portless.is_some_and(|(origin, _)| origin.eq_ignore_ascii_case(host))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proxy_may_drop_the_port_but_not_change_the_host() {
        let is_own = |origin: &str, host: &str, extra: &'static str| {
            let pairs = [("origin", origin), ("host", host), (extra, "192.0.2.1")];
            let pairs = pairs.map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
            is_own_origin(&HeaderMap::from_iter::<[(header::HeaderName, _); 3]>(pairs), false)
        };
        assert!(is_own("http://cabin:8080", "cabin", "x-forwarded-for"));
        assert!(!is_own("http://cabin:8080", "cabin", "x-other"));
        assert!(!is_own("http://cabin:8080", "cabin:7117", "x-forwarded-for"));
        assert!(!is_own("http://other:8080", "cabin", "x-forwarded-for"));
    }

    #[test]
    fn only_a_trusted_proxy_is_believed_and_only_about_its_own_caller() {
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", "127.0.0.1, 203.0.113.7, 192.0.2.2".parse().unwrap());
        let is_proxy = |address: IpAddr| address.to_string().starts_with("192.0.2.");
        let from = |peer: &str| real_address(peer.parse().unwrap(), &headers, is_proxy).to_string();
        assert_eq!(from("192.0.2.1"), "203.0.113.7");
        assert_eq!(from("198.51.100.5"), "198.51.100.5");
    }
}
