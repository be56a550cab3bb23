//! Tells from a connection's first bytes who is calling.

use wardroom_protocol::MAGIC;

use crate::gateway::telnet::IAC;
use crate::limits;

const TLS_HANDSHAKE: u8 = 0x16;

/// What a connection's first bytes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Unclear,
    PartOfHttp,
    /// The whole head of a request.
    Http,
    Text,
    /// A Wardroom client's, which was held up on its way.
    LateHello,
    Other,
}

impl Opening {
    pub fn of(bytes: &[u8]) -> Self {
        let has = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
        let has_line = has(b"\r") || has(b"\n") || bytes.len() > limits::LINE_BYTES;
        let has_head = has(b"\n\r\n") || has(b"\n\n") || bytes.len() > limits::HTTP_HEADER_BYTES;
        let method = bytes.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
        match bytes {
            [first, ..] if *first == MAGIC[0] => Self::LateHello,
            [TLS_HANDSHAKE, ..] | [b'S', b'S', b'H', b'-', b'1' | b'2', b'.', ..] => Self::Other,
            _ if is_http(bytes) && has_head => Self::Http,
            _ if is_http(bytes) => Self::PartOfHttp,
            // Telnet may be waiting for an answer to its command.
            _ if has_line || bytes.contains(&IAC) => Self::Text,
            _ if method >= 3 && bytes[method..].starts_with(b" /") => Self::PartOfHttp,
            _ => Self::Unclear,
        }
    }
}

/// Any method counts, so that no web page can make a browser type lines here.
fn is_http(opening: &[u8]) -> bool {
    let text = String::from_utf8_lossy(opening);
    let mut words = text.trim_start().split(['\r', '\n']).next().unwrap_or_default().split(' ');
    words.nth(1).is_some_and(|target| target.starts_with('/') && target.len() > limits::NAME_BYTES)
        || words.any(|word| word.starts_with("HTTP/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_of_any_method_is_http_and_a_name_is_not() {
        let long = format!("POST /{}", "x".repeat(3000));
        for request in
            ["GET / HTTP/1.1\r\n", "BREW /pot HTTP/1.0\n", "\r\nPRI * HTTP/2.0\r\n", &long]
        {
            assert!(is_http(request.as_bytes()), "{request}");
        }
        for name in ["Ann\r\n", "GET\n", "Get Smart\n", "AC /DC\n", "\n"] {
            assert!(!is_http(name.as_bytes()), "{name}");
        }
    }
}
