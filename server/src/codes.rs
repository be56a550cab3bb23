//! Makes the codes for private tables, links and guests.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use sha2::{Digest, Sha256};
use wardroom_protocol::LockKey;
use wardroom_protocol::codes::{LINK_CODE_WORDS, TABLE_CODE_WORDS, WORDS};
use wardroom_protocol::text::{fold, trim_punctuation};

use crate::records::CodeHash;

/// Crockford's base 32, which leaves out the letters that look like digits.
const SYMBOLS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const RESUME_CODE_SYMBOLS: usize = 16;

pub fn table_code(rng: &mut impl Rng) -> String {
    random_words(TABLE_CODE_WORDS, rng)
}

pub fn link_code(rng: &mut impl Rng) -> String {
    random_words(LINK_CODE_WORDS, rng)
}

pub fn link_hash(code: &str) -> CodeHash {
    CodeHash(Sha256::new().chain_update("link").chain_update(code).finalize().into())
}

fn random_words(count: usize, rng: &mut impl Rng) -> String {
    let words: Vec<&str> = WORDS.split(' ').collect();
    let picked = (0..count).filter_map(|_| words.choose(rng).copied());
    picked.collect::<Vec<_>>().join("-")
}

/// 79 random bits, which begin with a letter: `k3m7-x0qa-9fzd-2hvc`.
pub fn resume_code(rng: &mut impl Rng) -> String {
    let mut bytes: [u8; RESUME_CODE_SYMBOLS] = rng.random();
    bytes[0] = rng.random_range(10..32);
    in_groups(&bytes)
}

/// A symbol for each byte, in fours.
pub fn in_groups(bytes: &[u8]) -> String {
    let symbol = |byte: &u8| char::from(SYMBOLS[usize::from(byte % 32)]);
    bytes
        .chunks(4)
        .map(|group| group.iter().map(symbol).collect())
        .collect::<Vec<String>>()
        .join("-")
}

pub fn resume_hash(code: &str) -> CodeHash {
    CodeHash(Sha256::new().chain_update("resume").chain_update(code).finalize().into())
}

/// The key that a resume code gives. One from format 2 gives none, since it followed from what the
/// store holds. Those begin with a number.
pub fn resume_key(code: &str) -> Option<LockKey> {
    code.starts_with(char::is_alphabetic).then(|| LockKey::derive(code.as_bytes(), b"guest"))
}

/// A typed resume code in its proper form.
pub fn read_resume_code(typed: &str) -> String {
    let typed = fold(trim_punctuation(typed)).replace('o', "0").replace(['i', 'l'], "1");
    let groups: Vec<&str> =
        typed.split([' ', '-', '–']).filter(|group| !group.is_empty()).collect();
    match groups[..] {
        [whole] => {
            let symbols: Vec<char> = whole.chars().collect();
            symbols.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-")
        }
        _ => groups.join("-"),
    }
}
