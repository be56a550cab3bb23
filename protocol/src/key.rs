use std::fmt;

use hkdf::Hkdf;
use serde::{Deserialize, Serialize};
use sha2::Sha256;

/// Who a player or a server is: an X25519 public key. Displays as hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PublicKey(pub [u8; 32]);

impl fmt::Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// The key under which a server saves a player's fleet. It comes from a secret of the player's, and
/// the server holds it only in memory. It is never printed.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct LockKey(pub [u8; 32]);

impl LockKey {
    /// HKDF-SHA-256 of `secret`. Keys for different `context`s say nothing about each other.
    pub fn derive(secret: &[u8], context: &[u8]) -> Self {
        let mut key = [0; 32];
        Hkdf::<Sha256>::new(Some(b"wardroom lock key"), secret)
            .expand(context, &mut key)
            .expect("HKDF can give 32 bytes");
        Self(key)
    }
}

impl fmt::Debug for LockKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LockKey(..)")
    }
}
