//! Typed moves.

use wardroom_games::war::Move;
use wardroom_protocol::Refusal;

use crate::error::not_understood;
use crate::view::HelpEntry;

pub const HELP: HelpEntry = HelpEntry::word("flip", "turn up your top card (or just press Enter)");

pub fn parse(line: &str) -> Result<Move, Refusal> {
    match line {
        "" | "f" | "flip" => Ok(Move::Flip),
        _ => Err(not_understood("press Enter to flip.")),
    }
}
