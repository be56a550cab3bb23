//! Typed moves.

use wardroom_games::josephus::Move;
use wardroom_protocol::{Code, Refusal};

use crate::error::not_understood;
use crate::view::HelpEntry;

pub const HELP: HelpEntry = HelpEntry::example("4", "pick the seat with this number");

/// Reads a seat's number, from 1 to `seats`.
pub fn parse(line: &str, seats: u8) -> Result<Move, Refusal> {
    let digits = line.trim_start_matches("pick").trim_start().trim_start_matches("seat");
    let Ok(seat) = digits.trim_matches([' ', '#', '.']).parse::<i128>() else {
        return Err(not_understood("type a seat's number, like `4`."));
    };
    match u8::try_from(seat) {
        Ok(seat) if (1..=seats).contains(&seat) => Ok(Move::Pick(seat - 1)),
        _ => {
            Err(Code::BadSeat.refuse(format!("There is no seat {seat}: the seats are 1–{seats}.")))
        }
    }
}
