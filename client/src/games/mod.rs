//! Each game as a player meets it: its typed moves, its words and its pictures. Pure.

mod battleships;
mod cast;
mod josephus;
mod play;
mod war;

use wardroom_protocol::{Refusal, Spec};
use wardroom_server::{Versus, check_game};

pub use battleships::Adviser;
pub use cast::Cast;
pub use play::{Choice, Job, NOT_UNDERSTOOD, Pace, Play, not_understood};

/// One line a game. The first is the default.
pub const GAMES: &[Entry] = &[battleships::ENTRY, war::ENTRY, josephus::ENTRY];

pub struct Entry {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    /// What the menu asks.
    pub questions: &'static [Question],
    /// `None` if the match has options from a later release.
    pub open: fn(&Spec, Cast) -> Option<Box<dyn Play>>,
}

pub fn entry(name: &str) -> Option<&'static Entry> {
    GAMES.iter().find(|entry| entry.name == name)
}

/// Reads `GAME OPTION…`. Options alone are for the default game.
pub fn read_spec(words: &[String], versus: Versus) -> Result<Spec, Refusal> {
    let for_default = check_game(GAMES[0].name, words, versus);
    let Some((game, options)) = words.split_first() else { return for_default };
    let is_option = game.contains(|c: char| c == '=' || c.is_ascii_digit());
    match check_game(game, options, versus) {
        Err(refusal) if refusal.code == "unknown_game" && (is_option || for_default.is_ok()) => {
            for_default
        }
        named => named,
    }
}

/// A menu question that sets the option `key`.
pub struct Question {
    pub key: &'static str,
    pub text: &'static str,
    /// Each value with a few words about it; empty for a number.
    pub choices: &'static [(&'static str, &'static str)],
}
