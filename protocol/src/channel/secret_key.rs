use std::fmt;

use curve25519_dalek::MontgomeryPoint;

use crate::{LockKey, PublicKey};

/// The private half of a [`PublicKey`]. It is never sent, and never printed.
#[derive(Clone)]
pub struct SecretKey(pub(super) [u8; 32]);

impl SecretKey {
    /// A key from 32 random bytes.
    pub fn new(random: [u8; 32]) -> Self {
        Self(random)
    }

    /// The identity that this key proves.
    pub fn public(&self) -> PublicKey {
        PublicKey(MontgomeryPoint::mul_base_clamped(self.0).to_bytes())
    }

    /// What this key's fleets are locked with on `server`.
    pub fn lock_key(&self, server: PublicKey) -> LockKey {
        LockKey::derive(&self.0, &server.0)
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(..)")
    }
}
