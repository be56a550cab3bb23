//! Keeps right-to-left text from reordering the words round it.
//!
//! Our own words all run left to right, so any other run is a player's name or chat.

use std::ops::Range;

use unicode_script::{Script, UnicodeScript};

pub const ISOLATE: char = '\u{2068}';
pub const END_ISOLATE: char = '\u{2069}';

fn is_right_to_left(character: char) -> bool {
    use Script::{Adlam, Arabic, Hebrew, Mandaic, Nko, Syriac, Thaana};
    let scripts = || character.script_extension();
    character >= '\u{590}'
        && !scripts().is_common()
        && !scripts().is_inherited()
        && scripts()
            .iter()
            .any(|it| matches!(it, Adlam | Arabic | Hebrew | Mandaic | Nko | Syriac | Thaana))
}

/// The bytes of each right-to-left phrase. It may hold digits and punctuation, but ends at what
/// would part two names.
pub fn phrases(text: &str) -> Vec<Range<usize>> {
    let mut phrases: Vec<Range<usize>> = Vec::new();
    for (at, letter) in text.char_indices().filter(|&(_, it)| is_right_to_left(it)) {
        let parts = |gap: &str| {
            gap.contains(|it: char| it.is_ascii_alphabetic() || "<>:,·–\n".contains(it))
                || gap.contains("  ")
        };
        match phrases.last_mut().filter(|last| !parts(&text[last.end..at])) {
            Some(last) => last.end = at + letter.len_utf8(),
            None => phrases.push(at..at + letter.len_utf8()),
        }
    }
    phrases
}

pub fn isolated(mut text: String) -> String {
    for phrase in phrases(&text).into_iter().rev() {
        text.insert(phrase.end, END_ISOLATE);
        text.insert(phrase.start, ISOLATE);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_and_its_chat_are_isolated_apart() {
        let marked =
            |text: &str| isolated(text.into()).replace(ISOLATE, "(").replace(END_ISOLATE, ")");
        assert_eq!(marked("<علي> 3 more games?"), "<(علي)> 3 more games?");
        assert_eq!(marked("<علي> لدي 3 سفن"), "<(علي)> (لدي 3 سفن)");
        assert_eq!(marked("Here: דן, علي, Zoe\u{308}"), "Here: (דן), (علي), Zoe\u{308}");
    }
}
