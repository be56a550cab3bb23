//! Text that players write: names, chat and mistyped words.

use std::fmt;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::{Code, Refusal, limits};

/// What the computer player is called. No person may take it.
pub const COMPUTER: &str = "Computer";

/// A player's name: 1 to 20 visible characters of any script, inner spaces allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    /// Checks a typed name, dropping surrounding space and doubled inner space.
    ///
    /// # Errors
    /// If it is empty, too long or reserved, or holds a control or invisible character.
    pub fn new(typed: &str) -> Result<Self, Refusal> {
        let refuse = |text: String| Err(Code::BadName.refuse(text));
        let typed = typed.trim_start_matches('\u{feff}').trim();
        if let Some(odd) = typed.chars().find(|&c| is_control(c) || is_blank(c)) {
            let code = u32::from(odd);
            return refuse(format!(
                "A name cannot hold control or invisible characters (this has U+{code:04X})."
            ));
        }
        let name: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        let (length, most) = (name.graphemes(true).count(), limits::NAME_CHARACTERS);
        if fold(&name).is_empty() {
            refuse("A name needs at least one visible character.".to_owned())
        } else if length > most {
            refuse(format!("A name has at most {most} characters; that one has {length}."))
        } else if name.len() > limits::NAME_BYTES {
            refuse("That name has too many combining marks.".to_owned())
        } else if fold(&name) == fold(COMPUTER) {
            refuse("That is the computer player's name.".to_owned())
        } else {
            Ok(Self(name))
        }
    }

    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The form in which names are compared: case, letter width and joiners make no difference.
///
/// ```
/// use wardroom_protocol::text::fold;
///
/// assert_eq!(fold("Straße"), fold("STRASSE"));
/// ```
pub fn fold(name: &str) -> String {
    // Every typed line is folded, and nearly all are ASCII, which normalising leaves alone.
    if name.is_ascii() {
        return name.trim().to_ascii_lowercase();
    }
    let bare: String = name.nfkc().filter(|&c| !is_joiner(c)).collect();
    bare.trim().to_lowercase().to_uppercase().to_lowercase()
}

/// A name as somebody would type it on a plain keyboard: [`fold`]ed, with no accents, apostrophes
/// or other punctuation. Several names can share one, so it finds a name but never identifies it.
///
/// A question mark stays, because `Ann?` asks about Ann and does not name her.
///
/// ```
/// use wardroom_protocol::text::plain_spelling;
///
/// assert_eq!(plain_spelling("Zoë D’Arcy-Løw"), plain_spelling("zoe d'arcy low!"));
/// assert_ne!(plain_spelling("Ann a"), plain_spelling("Anna"));
/// ```
pub fn plain_spelling(name: &str) -> String {
    // Apostrophes go first, because folding turns `´` into a space and an accent.
    let folded = fold(&name.replace(['\'', '’', '‘', 'ʼ', 'ʻ', '`', '´'], ""));
    let mut plain = String::new();
    for c in folded.nfd() {
        match c {
            '\u{300}'..='\u{36f}' => {}
            // Unicode does not split these into a letter and an accent.
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'þ' => plain.push_str("th"),
            'đ' | 'ð' => plain.push('d'),
            'ł' => plain.push('l'),
            'ø' => plain.push('o'),
            '?' => plain.push(c),
            '‐'..='―' => plain.push(' '),
            _ if c.is_ascii_punctuation() || is_quote(c) || is_closing_mark(c) => plain.push(' '),
            _ => plain.push(c),
        }
    }
    let words: Vec<&str> = plain.split_whitespace().collect();
    if words.is_empty() { fold(name) } else { words.join(" ") }
}

/// `text` without closing punctuation, or quotes or brackets round it. A question mark stays, and
/// so does punctuation with nothing else, which must not pass for an empty line.
///
/// ```
/// use wardroom_protocol::text::trim_punctuation;
///
/// assert_eq!(trim_punctuation(" `random`! "), "random");
/// assert_eq!(trim_punctuation("B5?"), "B5?");
/// assert_eq!(trim_punctuation("..."), "...");
/// ```
pub fn trim_punctuation(text: &str) -> &str {
    let opens = |c: char| c.is_whitespace() || is_quote(c) || matches!(c, '(' | '<');
    let closes = |c: char| c.is_whitespace() || is_quote(c) || is_closing_mark(c);
    match text.trim_start_matches(opens).trim_end_matches(closes) {
        "" => text.trim(),
        bare => bare,
    }
}

/// `text` without the characters that could control a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c == '\t' { ' ' } else { c }).filter(|&c| !is_control(c)).collect()
}

/// A chat line, made [`printable`].
///
/// # Errors
/// If nothing is left of it, or it is too long.
pub fn chat_line(typed: &str) -> Result<String, Refusal> {
    let line = printable(typed).trim().to_owned();
    let (length, most) = (line.chars().count(), limits::CHAT_CHARACTERS);
    if line.is_empty() {
        Err(Code::BadChat.refuse("There is nothing in that line to say."))
    } else if length > most {
        let text = format!("A chat line has at most {most} characters; that one has {length}.");
        Err(Code::TooLong.refuse(text))
    } else {
        Ok(line)
    }
}

/// The known word that `typed` is most likely a typo of, if any is close.
///
/// ```
/// use wardroom_protocol::text::nearest;
///
/// assert_eq!(nearest("radnom", ["ready", "random"]), Some("random"));
/// assert_eq!(nearest("banana", ["ready", "random"]), None);
/// ```
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = typed.chars().count();
    let slips = match length {
        0..=2 => return None,
        3..=5 => 1,
        _ => 2,
    };
    let distance = |word: &str| {
        if word.starts_with(typed) { 1 } else { strsim::damerau_levenshtein(typed, word) }
    };
    known
        .into_iter()
        .filter(|word| length <= word.len() + slips)
        .map(|word| (distance(word), word))
        .filter(|&(distance, _)| distance <= slips)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| word)
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '„' | '«' | '»')
}

fn is_closing_mark(c: char) -> bool {
    matches!(c, '.' | ',' | ';' | ':' | '!' | ')' | '>' | '…' | '。' | '、' | '，' | '！')
}

fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2066}'..='\u{206f}' | '\u{feff}')
}

/// Characters that draw nothing, and so would let two names look alike.
fn is_blank(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}')
        || matches!(c, '\u{2060}'..='\u{2064}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}')
}

/// Invisible too, but needed to spell Persian, Indic scripts and emoji.
fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e01ef}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_any_script_are_accepted() {
        for name in ["Ann", "Mary Read", "李小龙", "Zoë", "محمد", "👩‍🚀", &"é".repeat(20)]
        {
            assert_eq!(Name::new(name).unwrap().as_str(), name);
        }
        assert_eq!(Name::new("\u{feff} Mary   Read \r").unwrap().as_str(), "Mary Read");
    }

    #[test]
    fn a_bad_name_is_refused_with_its_cause() {
        for (name, cause) in [
            ("  ", "at least one"),
            ("\u{200d}", "at least one"),
            ("abcdefghijklmnopqrstu", "has 21"),
            ("a\u{1b}[2J", "U+001B"),
            ("a\u{202e}b", "U+202E"),
            ("a\u{200b}b", "U+200B"),
            ("computer", "computer player"),
            (&format!("a{}", "\u{301}".repeat(300)), "combining"),
        ] {
            let text = Name::new(name).unwrap_err().text;
            assert!(text.contains(cause), "{name:?}: {text}");
        }
    }

    #[test]
    fn chat_loses_its_control_characters() {
        assert_eq!(chat_line(" hi\u{1b}[31m\u{202e}\tthere\u{9b}\n").unwrap(), "hi[31m there");
        assert_eq!(chat_line(&"x".repeat(401)).unwrap_err().code, Code::TooLong);
    }
}
