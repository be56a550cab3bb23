//! Messages as bytes. The only file that names bincode.

use bincode::config::{self, Config};
use serde::{Serialize, de::DeserializeOwned};

/// Without a limit, a few bytes can claim a huge list and have it allocated.
const DECODED_BYTES: usize = 1 << 20;

fn format() -> impl Config {
    config::standard().with_limit::<DECODED_BYTES>()
}

/// The bytes of any value that a message could hold.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(32);
    bincode::serde::encode_into_std_write(value, &mut bytes, format())
        .expect("plain data always encodes into memory");
    bytes
}

/// An enum that crosses the wire as one byte for its kind (the variant's position), then the
/// variant's fields.
pub trait Message: Serialize + DeserializeOwned {
    /// The message's bytes.
    fn encode(&self) -> Vec<u8> {
        encode(self)
    }

    /// Reads one whole message.
    ///
    /// # Errors
    /// If the bytes are not exactly one message.
    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        match bincode::serde::decode_from_slice(bytes, format()) {
            Ok((message, length)) if length == bytes.len() => Ok(message),
            _ => Err(Malformed),
        }
    }
}

/// A [`Message`] was cut short, was followed by other bytes, or held an impossible value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a message was malformed")]
pub struct Malformed;
