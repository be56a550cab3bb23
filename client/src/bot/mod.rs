//! Somebody's program as a player: it reads the `--json` events, and writes the lines.

mod contest;
mod contestant;
mod gallery;
mod joined;
mod pair;
mod player;
mod process;
mod program;
mod scoreboard;
mod supervisor;

pub use contest::{Entrant, Plan, Progress};
pub use gallery::Gallery;
pub use joined::JoinedBot;
pub use player::Bot;
pub use program::Program;
pub use scoreboard::Scoreboard;
