//! The keys that lock a player's fleets and drafts, which the server holds only in memory.

use std::collections::HashMap;

use aes_gcm::aead::{Aead, Payload};
use aes_gcm::{Aes256Gcm, KeyInit};
use rand::{Rng, RngExt};
use wardroom_protocol::LockKey;

use crate::limits;
use crate::records::{CodeHash, PlayerId};

const NONCE_BYTES: usize = 12;
const PASSED_KEYS: &[u8] = b"keys";

/// One device's keys. Those that `link` passed to it come before its own, and it locks with the
/// first, so that the device which it came from can open what it locks.
#[derive(Clone)]
pub struct Keyring(Vec<LockKey>);

impl Keyring {
    /// `passed` is for all of a player's devices, latest first. `own` opens only its share.
    pub fn new(own: LockKey, passed: &[Vec<u8>]) -> Self {
        let mut keys = Vec::with_capacity(1);
        for opened in passed.iter().filter_map(|locked| decrypt(own, PASSED_KEYS, locked)) {
            for key in opened.as_chunks().0.iter().copied().map(LockKey) {
                if !keys.contains(&key) && keys.len() + 1 < limits::LOCK_KEYS {
                    keys.push(key);
                }
            }
        }
        keys.push(own);
        Self(keys)
    }

    /// What comes out opens only for the same `purpose`.
    pub fn lock(&self, purpose: &[u8], secret: &[u8], rng: &mut impl Rng) -> Vec<u8> {
        encrypt(self.0[0], purpose, secret, rng)
    }

    pub fn unlock(&self, purpose: &[u8], locked: &[u8]) -> Option<Vec<u8>> {
        self.0.iter().find_map(|&key| decrypt(key, purpose, locked))
    }

    /// These keys, locked for another device.
    pub fn pass_to(&self, device: LockKey, rng: &mut impl Rng) -> Vec<u8> {
        let keys: Vec<u8> = self.0.iter().flat_map(|key| key.0).collect();
        encrypt(device, PASSED_KEYS, &keys, rng)
    }
}

/// AES-256-GCM, after its random nonce.
fn encrypt(key: LockKey, aad: &[u8], msg: &[u8], rng: &mut impl Rng) -> Vec<u8> {
    let nonce: [u8; NONCE_BYTES] = rng.random();
    let encrypted = Aes256Gcm::new(&key.0.into()).encrypt(&nonce.into(), Payload { msg, aad });
    [&nonce[..], &encrypted.expect("a request is far shorter than the cipher's limit")].concat()
}

fn decrypt(key: LockKey, aad: &[u8], locked: &[u8]) -> Option<Vec<u8>> {
    let (&nonce, msg) = locked.split_first_chunk::<NONCE_BYTES>()?;
    Aes256Gcm::new(&key.0.into()).decrypt(&nonce.into(), Payload { msg, aad }).ok()
}

/// Owns the keys that wait for a link code to be used.
///
/// Five words could be guessed from their hash, so the store has only a random stand-in for it.
#[derive(Default)]
pub struct Handovers {
    codes: HashMap<PlayerId, CodeHash>,
    waiting: HashMap<CodeHash, Handover>,
}

pub struct Handover {
    pub player: PlayerId,
    pub keys: Keyring,
    pub stand_in: CodeHash,
}

impl Handovers {
    /// Replaces the player's earlier offer.
    pub fn offer(&mut self, code: CodeHash, handover: Handover) {
        self.withdraw(handover.player);
        self.codes.insert(handover.player, code);
        self.waiting.insert(code, handover);
    }

    pub fn withdraw(&mut self, player: PlayerId) {
        if let Some(code) = self.codes.remove(&player) {
            self.waiting.remove(&code);
        }
    }

    pub fn take(&mut self, code: CodeHash) -> Option<Handover> {
        self.waiting.remove(&code).inspect(|it| _ = self.codes.remove(&it.player))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_opens_only_for_its_own_purpose_with_its_own_key_or_one_that_was_passed_it() {
        let rng = &mut <rand::rngs::ChaCha8Rng as rand::SeedableRng>::seed_from_u64(1);
        let [phone, laptop, stranger] = [1, 2, 3].map(|byte| LockKey([byte; 32]));
        let first = Keyring::new(phone, &[]);
        let passed = [first.pass_to(laptop, rng)];
        let second = Keyring::new(laptop, &passed);
        let locked = first.lock(b"fleet", b"A1", rng);
        assert_eq!(second.unlock(b"fleet", &locked).unwrap(), b"A1");
        assert_eq!(first.unlock(b"fleet", &second.lock(b"fleet", b"B2", rng)).unwrap(), b"B2");
        assert_eq!(first.unlock(b"draft", &locked), None);
        assert_eq!(first.unlock(b"fleet", &locked[1..]), None);
        assert_eq!(Keyring::new(stranger, &passed).unlock(b"fleet", &locked), None);
    }

    #[test]
    fn a_device_holds_its_own_key_and_only_the_latest_that_were_passed_to_it() {
        let rng = &mut <rand::rngs::ChaCha8Rng as rand::SeedableRng>::seed_from_u64(1);
        let own = LockKey([0; 32]);
        let rings = Vec::from_iter(
            (1..=limits::LOCK_KEYS as u8).map(|byte| Keyring::new(LockKey([byte; 32]), &[])),
        );
        let held =
            Keyring::new(own, &Vec::from_iter(rings.iter().map(|ring| ring.pass_to(own, rng))));
        let opened =
            rings.iter().take_while(|ring| held.unlock(b"", &ring.lock(b"", b"A1", rng)).is_some());
        assert_eq!(opened.count(), limits::LOCK_KEYS - 1);
    }
}
