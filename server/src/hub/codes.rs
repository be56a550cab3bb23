//! Codes that people say aloud or type from memory.

use rand::{Rng, seq::IndexedRandom};
use sha2::{Digest, Sha256};
use wardroom_protocol::text::{fold, trim_punctuation};
use wardroom_protocol::{MatchId, Seat};

use crate::records::LinkHash;
use crate::referee::Salt;

/// 128 words that are easy to hear and to spell, so four of them make 28 bits.
const WORDS: &str = "acorn amber anchor apple arrow badger bamboo banana basket beacon biscuit \
    blanket bottle breeze bridge bucket butter button cabin cactus camel candle canoe captain \
    carpet castle cherry circus cloud coconut coffee comet compass copper coral cotton crystal \
    daisy diamond dolphin donkey dragon eagle elbow engine falcon feather fiddle forest fossil \
    garden garlic ginger guitar hammer helmet honey igloo island jacket jelly jungle kettle \
    kitten ladder lagoon lantern lemon lizard lobster magnet mango maple marble meadow melon \
    mirror monkey muffin napkin noodle ocean olive onion orange otter oyster paddle panda parrot \
    peanut pebble pencil penguin pepper piano pillow pirate planet pocket potato pumpkin puzzle \
    rabbit rainbow river robot rocket saddle salad silver spider sugar summer temple thunder \
    tiger tomato trumpet tulip turtle velvet violin wagon walnut window wizard zebra";
const TABLE_CODE_WORDS: usize = 4;
/// A name is worth more than a seat, so its code has 35 bits.
const LINK_CODE_WORDS: usize = 5;

/// Crockford's base 32, which leaves out the letters that look like digits.
const SYMBOLS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const RESUME_CODE_SYMBOLS: usize = 12;

pub fn table_code(rng: &mut impl Rng) -> String {
    random_words(TABLE_CODE_WORDS, rng)
}

/// What was typed, in a table code's form, if it has the right number of words.
pub fn read_table_code(typed: &str) -> Option<String> {
    read_words(TABLE_CODE_WORDS, typed)
}

/// Whether a line that could be anything is meant as a table's code.
pub fn is_table_code(typed: &str) -> bool {
    read_table_code(typed).is_some_and(|code| has_code_words(&code))
}

pub fn link_code(rng: &mut impl Rng) -> String {
    random_words(LINK_CODE_WORDS, rng)
}

/// What was typed, in a link code's form, if it has the right number of words.
pub fn read_link_code(typed: &str) -> Option<String> {
    read_words(LINK_CODE_WORDS, typed)
}

/// Whether a line that could be anything is meant as a link code.
pub fn is_link_code(typed: &str) -> bool {
    read_link_code(typed).is_some_and(|code| has_code_words(&code))
}

pub fn link_hash(code: &str) -> LinkHash {
    LinkHash(Sha256::new().chain_update("link").chain_update(code).finalize().into())
}

fn random_words(count: usize, rng: &mut impl Rng) -> String {
    let words: Vec<&str> = WORDS.split(' ').collect();
    let picked = (0..count).filter_map(|_| words.choose(rng).copied());
    picked.collect::<Vec<_>>().join("-")
}

fn read_words(count: usize, typed: &str) -> Option<String> {
    let typed = fold(typed);
    let words = typed.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.collect();
    (words.len() == count).then(|| words.join("-"))
}

/// One word may be mistyped, so that the player hears of a wrong code and not of a bad name.
fn has_code_words(code: &str) -> bool {
    code.split('-').filter(|&word| WORDS.split(' ').all(|known| known != word)).count() <= 1
}

/// The match's number, then 60 secret bits: `12-3k7m-x0qa-9fzd`.
pub fn resume_code(id: MatchId, salt: &Salt, seat: Seat) -> String {
    let bytes = salt.derive("resume", seat as u32);
    let symbol = |byte: &u8| char::from(SYMBOLS[usize::from(byte % 32)]);
    let groups = bytes[..RESUME_CODE_SYMBOLS].chunks(4);
    groups.fold(id.to_string(), |code, group| {
        format!("{code}-{}", group.iter().map(symbol).collect::<String>())
    })
}

/// The seat at table `id` whose resume code this is.
pub fn seat_with_code(id: MatchId, salt: &Salt, code: &str) -> Option<Seat> {
    Seat::BOTH.into_iter().find(|&seat| resume_code(id, salt, seat) == code)
}

/// The match that a typed resume code is for, and the code in its proper form.
pub fn read_resume_code(typed: &str) -> Option<(MatchId, String)> {
    let typed = fold(trim_punctuation(typed)).replace('o', "0").replace(['i', 'l'], "1");
    let groups: Vec<&str> =
        typed.split([' ', '-', '–']).filter(|group| !group.is_empty()).collect();
    Some((MatchId(groups.first()?.parse().ok()?), groups.join("-")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn there_are_128_different_words() {
        let words: std::collections::BTreeSet<&str> = super::WORDS.split(' ').collect();
        assert_eq!((words.len(), super::WORDS.split(' ').count()), (128, 128));
    }
}
