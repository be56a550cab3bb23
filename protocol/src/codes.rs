//! Codes that people say aloud or type from memory, and how a typed one is read.

use crate::text::fold;

/// 128 words that are easy to hear and to spell, so four of them make 28 bits.
pub const WORDS: &str = "acorn amber anchor apple arrow badger bamboo banana basket beacon biscuit \
    blanket bottle breeze bridge bucket butter button cabin cactus camel candle canoe captain \
    carpet castle cherry circus cloud coconut coffee comet compass copper coral cotton crystal \
    daisy diamond dolphin donkey dragon eagle elbow engine falcon feather fiddle forest fossil \
    garden garlic ginger guitar hammer helmet honey igloo island jacket jelly jungle kettle \
    kitten ladder lagoon lantern lemon lizard lobster magnet mango maple marble meadow melon \
    mirror monkey muffin napkin noodle ocean olive onion orange otter oyster paddle panda parrot \
    peanut pebble pencil penguin pepper piano pillow pirate planet pocket potato pumpkin puzzle \
    rabbit rainbow river robot rocket saddle salad silver spider sugar summer temple thunder \
    tiger tomato trumpet tulip turtle velvet violin wagon walnut window wizard zebra";
/// Words in a private table's code.
pub const TABLE_CODE_WORDS: usize = 4;
/// A name is worth more than a seat, so its code has 35 bits.
pub const LINK_CODE_WORDS: usize = 5;

/// What was typed, in a table code's form, if it has the right number of words.
pub fn read_table_code(typed: &str) -> Option<String> {
    read_words(TABLE_CODE_WORDS, typed)
}

/// Whether a line that could be anything is meant as a table's code.
pub fn is_table_code(typed: &str) -> bool {
    read_table_code(typed).is_some_and(|code| has_code_words(&code))
}

/// What was typed, in a link code's form, if it has the right number of words.
pub fn read_link_code(typed: &str) -> Option<String> {
    read_words(LINK_CODE_WORDS, typed)
}

/// Whether a line that could be anything is meant as a link code.
pub fn is_link_code(typed: &str) -> bool {
    read_link_code(typed).is_some_and(|code| has_code_words(&code))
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

/// Whether `typed` has the shape of a guest's resume code: `k3m7-x0qa-9fzd-2hvc`.
pub fn is_resume_code(typed: &str) -> bool {
    let groups: Vec<&str> = typed.split('-').collect();
    let is_group = |it: &&str| it.len() == 4 && it.bytes().all(|byte| byte.is_ascii_alphanumeric());
    groups.len() == 4 && groups.iter().all(is_group)
}

#[cfg(test)]
mod tests {
    #[test]
    fn there_are_128_different_words() {
        let words: std::collections::BTreeSet<&str> = super::WORDS.split(' ').collect();
        assert_eq!((words.len(), super::WORDS.split(' ').count()), (128, 128));
    }
}
