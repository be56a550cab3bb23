//! Splits bytes into lines, whichever system ended or encoded them, and applies erasing keys.

use crate::limits;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub const BACKSPACE: u8 = 0x08;
const DELETE: u8 = 0x7f;
/// Ctrl-U.
pub const ERASE_LINE: u8 = 0x15;
/// Ctrl-W.
const ERASE_WORD: u8 = 0x17;

#[derive(Debug, Default)]
pub struct LineSplitter {
    line: Vec<u8>,
    after_return: bool,
}

impl LineSplitter {
    /// Takes one byte, and returns the line that it ends, if any.
    pub fn push(&mut self, byte: u8) -> Option<String> {
        // Never in UTF-8 text, but they are what makes ASCII into UTF-16, as PowerShell writes it.
        if matches!(byte, 0 | 0xfe | 0xff) {
            return None;
        }
        let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
        match byte {
            b'\n' if after_return => return None,
            b'\r' | b'\n' => return Some(self.take()),
            ERASE_LINE => self.line.clear(),
            // One byte over the limit is kept, so that the console sees the line is too long.
            _ if self.line.len() > limits::LINE_BYTES => {}
            BACKSPACE | DELETE => self.erase_character(),
            ERASE_WORD => self.erase_word(),
            _ => self.line.push(byte),
        }
        None
    }

    /// The last line, if the input ended in the middle of one.
    pub fn finish(&mut self) -> Option<String> {
        (!self.line.is_empty()).then(|| self.take())
    }

    fn erase_character(&mut self) {
        let is_continuation = |byte: u8| byte & 0xc0 == 0x80;
        while self.line.pop().is_some_and(is_continuation) {}
    }

    fn erase_word(&mut self) {
        let space = self.line.trim_ascii_end().iter().rposition(u8::is_ascii_whitespace);
        self.line.truncate(space.map_or(0, |at| at + 1));
    }

    fn take(&mut self) -> String {
        let line = std::mem::take(&mut self.line);
        // A line that was cut short keeps its mark, and so stays too long.
        let unmarked =
            line.strip_prefix(BYTE_ORDER_MARK).filter(|_| line.len() <= limits::LINE_BYTES);
        String::from_utf8_lossy(unmarked.unwrap_or(&line)).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(bytes: &[u8]) -> Vec<String> {
        let mut splitter = LineSplitter::default();
        let mut lines: Vec<String> = bytes.iter().filter_map(|&byte| splitter.push(byte)).collect();
        lines.extend(splitter.finish());
        lines
    }

    #[test]
    fn every_line_ending_ends_one_line() {
        assert_eq!(cut(b"a\r\nb\rc\n\nd"), ["a", "b", "c", "", "d"]);
        assert_eq!(cut(b"\xff\xfeB\x005\0\r\0\n\0"), ["B5"]);
        assert_eq!(cut("\u{feff}B5\r\n".as_bytes()), ["B5"]);
    }

    #[test]
    fn every_erasing_key_erases() {
        for typed in ["B1\x082", "B1\x7f2", "\x08Bé\x082", "fire A1\x15B2", "A1 \x17B2"] {
            assert_eq!(cut(typed.as_bytes()), ["B2"], "{typed:?}");
        }
        assert_eq!(cut(b"say a b\x17c"), ["say a c"]);
    }

    #[test]
    fn a_long_line_is_cut_short_and_the_next_is_whole() {
        let lines = cut(&[&vec![b'x'; 100_000][..], b"\nB5\n"].concat());
        assert_eq!((lines[0].len(), lines[1].as_str()), (limits::LINE_BYTES + 1, "B5"));
    }
}
