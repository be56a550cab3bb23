//! A server's address, however it was written or pasted.

use std::fmt;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::str::FromStr;

use wardroom_protocol::codes::is_table_code;
use wardroom_protocol::text::{fold, trim_punctuation};

use crate::limits;

/// The port that a server listens on, and that `join` assumes, unless another is given.
pub const DEFAULT_PORT: u16 = 7117;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub host: String,
    pub port: u16,
    /// The table that a host's link invites to.
    pub table: Option<String>,
}

impl FromStr for Address {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let typed = typed.trim();
        // An IPv6 address may end in colons of its own.
        let typed = if typed.ends_with("::") { typed } else { trim_punctuation(typed) };
        let rest = typed.split_once("://").map_or(typed, |(_, rest)| rest);
        let table = invited_table(rest);
        let rest = fold(rest.split(['/', '?', '#']).next().unwrap_or(rest));
        if is_table_code(&rest) && !rest.contains(['.', ':']) {
            return Err(format!(
                "“{typed}” is a table's code. Give the host's address first, or none to search, \
                 and type the code once you are connected."
            ));
        }
        let is_ipv6 = rest.split('%').next().is_some_and(|host| host.parse::<Ipv6Addr>().is_ok());
        let (host, port) = match rest.rsplit_once(':') {
            Some((host, port)) if !is_ipv6 && !rest.ends_with(']') => (host, Some(port)),
            _ => (rest.as_str(), None),
        };
        let host = host.trim_start_matches('[').trim_end_matches(']');
        if host.is_empty() || host.contains(|c: char| c.is_whitespace() || c.is_control()) {
            return Err(format!(
                "“{typed}” is not an address. Give one like 192.168.1.20 or myhost:7117."
            ));
        }
        let host = in_decimal(host).ok_or_else(|| {
            format!(
                "“{host}” is not an IP address, which is four numbers up to 255 with dots between."
            )
        })?;
        let number =
            port.map_or(Some(DEFAULT_PORT), |port| port.parse().ok().filter(|&port| port != 0));
        let bad_port =
            || format!("“{}” is not a port. Ports run from 1 to 65535.", port.unwrap_or_default());
        Ok(Self { host, port: number.ok_or_else(bad_port)?, table })
    }
}

/// Writes a host made of numbers so that the system cannot read `020` as octal, or fill in a
/// missing part. `None` if it is not four bytes. Any other host is left as it is.
fn in_decimal(host: &str) -> Option<String> {
    if !host.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',') {
        return Some(host.to_owned());
    }
    let bytes: Vec<u8> =
        host.split('.').map(|part| part.parse::<u8>().ok()).collect::<Option<_>>()?;
    Some(Ipv4Addr::from(<[u8; 4]>::try_from(bytes).ok()?).to_string())
}

fn invited_table(link: &str) -> Option<String> {
    let (_, query) = link.split_once('?')?;
    let table = query.split(['&', '#']).find_map(|pair| pair.strip_prefix("join="))?;
    (table.len() <= limits::NAME_BYTES).then(|| table.to_owned())
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port, .. } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_writing_an_address_is_read() {
        for (typed, expected) in [
            ("Cabin", "cabin:7117"),
            (" 192.0.2.1:9 ", "192.0.2.1:9"),
            ("127.0.0.020", "127.0.0.20:7117"),
            ("192.168.001.009:80.", "192.168.1.9:80"),
            ("`１２７.０.０.１`!", "127.0.0.1:7117"),
            ("<http://cabin:8000>,", "cabin:8000"),
            ("2001:db8::", "[2001:db8::]:7117"),
            ("::1", "[::1]:7117"),
            ("[::1]", "[::1]:7117"),
            ("[::1]:80", "[::1]:80"),
            ("fe80::1%eth0", "[fe80::1%eth0]:7117"),
            ("http://cabin:8000/?join=3", "cabin:8000"),
            ("http://[2001:db8::1]:7117/", "[2001:db8::1]:7117"),
        ] {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), expected);
        }
        for bad in ["", ":7117", "cabin:99999", "cabin:x", "two words"] {
            assert!(bad.parse::<Address>().is_err(), "{bad}");
        }
    }

    #[test]
    fn what_only_resembles_an_address_is_refused_with_the_cause() {
        for (typed, cause) in [
            ("192.168.1", "four numbers"),
            ("192.168.1.256", "four numbers"),
            ("192,168,1,20", "four numbers"),
            ("7117", "four numbers"),
            ("acorn-amber-otter-zebra", "a table's code"),
        ] {
            let text = typed.parse::<Address>().unwrap_err();
            assert!(text.contains(cause), "{typed}: {text}");
        }
    }
}
