//! Makes the codes for private tables, links and guests.

use rand::Rng;
use rand::seq::IndexedRandom;
use sha2::{Digest, Sha256};
use wardroom_games::referee::Salt;
use wardroom_protocol::codes::{LINK_CODE_WORDS, TABLE_CODE_WORDS, WORDS};
use wardroom_protocol::text::{fold, trim_punctuation};
use wardroom_protocol::{MatchId, Seat};

use crate::records::LinkHash;

/// Crockford's base 32, which leaves out the letters that look like digits.
const SYMBOLS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const RESUME_CODE_SYMBOLS: usize = 12;

pub fn table_code(rng: &mut impl Rng) -> String {
    random_words(TABLE_CODE_WORDS, rng)
}

pub fn link_code(rng: &mut impl Rng) -> String {
    random_words(LINK_CODE_WORDS, rng)
}

pub fn link_hash(code: &str) -> LinkHash {
    LinkHash(Sha256::new().chain_update("link").chain_update(code).finalize().into())
}

fn random_words(count: usize, rng: &mut impl Rng) -> String {
    let words: Vec<&str> = WORDS.split(' ').collect();
    let picked = (0..count).filter_map(|_| words.choose(rng).copied());
    picked.collect::<Vec<_>>().join("-")
}

/// The match's or the tournament's number, then 60 secret bits: `12-3k7m-x0qa-9fzd`.
pub fn resume_code(number: u64, salt: &Salt, seat: Seat) -> String {
    let bytes = salt.derive("resume", seat as u32);
    let symbol = |byte: &u8| char::from(SYMBOLS[usize::from(byte % 32)]);
    let groups = bytes[..RESUME_CODE_SYMBOLS].chunks(4);
    groups.fold(number.to_string(), |code, group| {
        format!("{code}-{}", group.iter().map(symbol).collect::<String>())
    })
}

/// The seat at table `id` whose resume code this is.
pub fn seat_with_code(id: MatchId, salt: &Salt, code: &str) -> Option<Seat> {
    Seat::BOTH.into_iter().find(|&seat| resume_code(id.0, salt, seat) == code)
}

/// The number in a typed resume code, and the code in its proper form.
pub fn read_resume_code(typed: &str) -> Option<(u64, String)> {
    let typed = fold(trim_punctuation(typed)).replace('o', "0").replace(['i', 'l'], "1");
    let groups: Vec<&str> =
        typed.split([' ', '-', '–']).filter(|group| !group.is_empty()).collect();
    Some((groups.first()?.parse().ok()?, groups.join("-")))
}
