//! Takes telnet's commands (RFC 854) out of a stream of bytes, and leaves the lines.

use wardroom_console::Typed;
use wardroom_console::lines::{BACKSPACE, ERASE_LINE, LineSplitter};

/// "Interpret as command", which starts every command.
pub const IAC: u8 = 255;
const DONT: u8 = 254;
const DO: u8 = 253;
const WONT: u8 = 252;
const WILL: u8 = 251;
const SUBNEGOTIATION: u8 = 250;
const ERASE_LINE_COMMAND: u8 = 248;
const ERASE_CHARACTER: u8 = 247;
/// Ctrl-C.
const INTERRUPT: u8 = 244;
const SUBNEGOTIATION_END: u8 = 240;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Text,
    Command,
    /// The next byte is the option that this verb is about.
    Option(u8),
    Subnegotiation,
    CommandInSubnegotiation,
}

/// Owns a line that is half typed, and a command that is half read.
#[derive(Debug, Default)]
pub struct TelnetFilter {
    state: State,
    splitter: LineSplitter,
}

impl TelnetFilter {
    /// Takes one read's bytes, and adds any answers to `replies`. Every option is refused: telnet
    /// shows no more output until it has an answer.
    pub fn push(&mut self, bytes: &[u8], replies: &mut Vec<u8>) -> Vec<Typed> {
        let mut lines = Vec::new();
        let mut is_interrupted = false;
        for &byte in bytes {
            match (self.state, byte) {
                (State::Text, IAC) => {}
                (State::Text, _) => lines.extend(self.splitter.push(byte)),
                (State::Command, ERASE_CHARACTER) => lines.extend(self.splitter.push(BACKSPACE)),
                (State::Command, ERASE_LINE_COMMAND) => {
                    lines.extend(self.splitter.push(ERASE_LINE))
                }
                (State::Command, INTERRUPT) => is_interrupted = true,
                (State::Option(DO), option) => replies.extend([IAC, WONT, option]),
                (State::Option(WILL), option) => replies.extend([IAC, DONT, option]),
                _ => {}
            }
            self.state = self.state.after(byte);
        }
        // Nobody types two lines at once, so several are a script's, and wait for their turns.
        let wrap = if lines.len() > 1 { Typed::Scripted } else { Typed::Line };
        lines.into_iter().map(wrap).chain(is_interrupted.then_some(Typed::Interrupt)).collect()
    }

    /// What the end of input leaves.
    pub fn finish(&mut self) -> Typed {
        self.splitter.finish().map_or(Typed::End, Typed::Scripted)
    }
}

impl State {
    fn after(self, byte: u8) -> Self {
        match (self, byte) {
            (Self::Text, IAC) => Self::Command,
            (Self::Command, SUBNEGOTIATION) => Self::Subnegotiation,
            (Self::Command, WILL..=DONT) => Self::Option(byte),
            (Self::Text | Self::Command | Self::Option(_), _)
            | (Self::CommandInSubnegotiation, SUBNEGOTIATION_END) => Self::Text,
            (Self::Subnegotiation, IAC) => Self::CommandInSubnegotiation,
            (Self::Subnegotiation | Self::CommandInSubnegotiation, _) => Self::Subnegotiation,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads a byte at a time, as some clients send them.
    fn read(bytes: &[u8]) -> (Vec<Typed>, Vec<u8>) {
        let (mut filter, mut replies) = (TelnetFilter::default(), Vec::new());
        (bytes.chunks(1).flat_map(|byte| filter.push(byte, &mut replies)).collect(), replies)
    }

    #[test]
    fn the_erase_commands_erase() {
        for typed in [&b"B1\xff\xf72\r\n"[..], b"A1\xff\xf8B2\r\0"] {
            assert_eq!(read(typed), (vec![Typed::Line("B2".into())], Vec::new()));
        }
    }

    #[test]
    fn offers_and_requests_are_refused_and_refusals_are_not_answered() {
        let bytes = [IAC, INTERRUPT, IAC, DO, 6, IAC, WILL, 24, IAC, WONT, 1, IAC, DONT, 3];
        assert_eq!(read(&bytes), (vec![Typed::Interrupt], vec![IAC, WONT, 6, IAC, DONT, 24]));
    }
}
