//! What can be shown, and how each kind of output draws it. Pure.

mod banner;
mod board;
mod line;
mod logo;
mod ring;
mod script;
mod text;

use serde::Serialize;
use serde_json::Value;

pub use board::{Board, Square};
pub use line::{Line, Tone};
pub use logo::logo;
pub use script::{Beat, Script};
pub use text::{Look, Style};

/// One thing to show. Each output takes the kinds that it has a use for.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", content = "body", rename_all = "snake_case")]
pub enum Block {
    Text(Line),
    /// What the player is being asked.
    Question(Line),
    /// A label, with text that wraps beside it.
    Labelled(Line, Line),
    /// A word in big letters, with a few short lines beside it where there is room.
    Banner {
        word: &'static str,
        tone: Tone,
        aside: Vec<Line>,
    },
    /// A drawing, and the sentences that stand in for it.
    Art {
        drawn: Vec<Line>,
        spoken: Vec<Line>,
    },
    /// Seats in a circle, numbered from 1. Each number is a move.
    Ring {
        seats: u16,
        marked: u16,
    },
    /// Shown only on a screen with room for all of it.
    QrCode(Vec<Line>),
    /// The current boards. `recap` repeats a line that drawing them may push off a terminal.
    Boards {
        boards: Vec<Board>,
        recap: Vec<Line>,
        spoken: Vec<Line>,
    },
    Bell,
    /// An event for `--json`.
    Event(Value),
}

/// `1 card`, `2 cards`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with("ch") || noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// `a, b, c`, or `none`.
pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "none".to_owned() } else { items.join(", ") }
}
