use sha2::{Digest, Sha256};
use wardroom_protocol::MatchUid;

/// A match's own randomness. It is saved with the match and never sent, and everything
/// derived from it is the same after a restart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Salt(pub [u8; 32]);

impl Salt {
    /// Derives random bytes for one purpose. They reveal nothing about any others derived.
    pub fn derive(&self, purpose: &str, number: u32) -> [u8; 32] {
        let hash = Sha256::new().chain_update(self.0).chain_update(number.to_be_bytes());
        hash.chain_update(purpose).finalize().into()
    }

    /// What tells its match from any other.
    pub fn uid(&self) -> MatchUid {
        let identity = self.derive("identity", 0);
        MatchUid(std::array::from_fn(|index| identity[index]))
    }
}

impl std::fmt::Debug for Salt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Salt(..)")
    }
}
