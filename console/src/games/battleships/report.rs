//! Reads what somebody playing on paper says that a shot found.

use wardroom_games::battleships::{BoardConfig, Cell, Class};
use wardroom_protocol::Refusal;

use super::input::{self, Token};
use crate::error::not_understood;

pub const HOW_TO_ANSWER: &str =
    "answer `miss`, `hit`, `sunk cruiser` or `sunk 3`; or type `undo`, `new` or `quit`.";

/// The length of the patrol boat, in the editions that have one.
const PATROL_BOAT_LENGTH: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reported {
    Miss,
    Hit,
    /// With as much as was said of the ship.
    Sunk {
        class: Option<Class>,
        length: Option<u8>,
    },
}

/// The words of one line, sorted by what they say.
#[derive(Default)]
struct Said<'a> {
    miss: bool,
    hit: bool,
    sunk: bool,
    class: Option<Class>,
    is_patrol_boat: bool,
    /// The cell, and any length.
    rest: Vec<Token<'a>>,
    /// Where in `rest` the words after the ship, or after `sunk`, begin.
    after_ship: usize,
}

impl<'a> Said<'a> {
    fn new(line: &'a str) -> Self {
        let mut said = Self::default();
        for token in input::tokens(line) {
            match token {
                Token::Word("you" | "it" | "is" | "was") => {}
                Token::Word("miss" | "missed") => said.miss = true,
                Token::Word("hit") => said.hit = true,
                Token::Word("sunk" | "sank" | "sink") => said.sunk = true,
                Token::Word("patrol" | "pt") => said.is_patrol_boat = true,
                _ if token.class().is_some() => said.class = token.class(),
                _ => {
                    said.rest.push(token);
                    continue;
                }
            }
            said.after_ship = said.rest.len();
        }
        said
    }

    /// Removes the number that is no part of the cell, if there is one.
    fn take_length(&mut self) -> Option<u8> {
        let is_spare = |&index: &usize| {
            let others = [&self.rest[..index], &self.rest[index + 1..]].concat();
            matches!(self.rest[index], Token::Number(_)) && input::pairs(&others).is_some()
        };
        // `5 b sunk 3` and `sunk 3 b 5` could each lose either number, so the nearest goes.
        let index = (self.after_ship..self.rest.len()).chain(0..self.after_ship).find(is_spare)?;
        let Token::Number(length) = self.rest.remove(index) else { return None };
        Some(length.try_into().unwrap_or(u8::MAX))
    }
}

/// Reads `[CELL] miss`, `[CELL] hit [SHIP]` or `[CELL] sunk [SHIP] [LENGTH]`.
pub fn report(board: BoardConfig, line: &str) -> Result<(Vec<Cell>, Reported), Refusal> {
    let mut said = Said::new(line);
    let names_ship = said.class.is_some() || said.is_patrol_boat;
    let length = if said.sunk || names_ship { said.take_length() } else { None };
    let reported = match (said.miss, said.hit, said.sunk) {
        (true, false, false) => Reported::Miss,
        // By some rules a hit names its ship, which is then still afloat.
        (false, true, false) => Reported::Hit,
        (false, ..) if said.is_patrol_boat => {
            Reported::Sunk { class: None, length: length.or(Some(PATROL_BOAT_LENGTH)) }
        }
        (false, _, is_sunk) if is_sunk || names_ship => {
            Reported::Sunk { class: said.class, length }
        }
        _ => return Err(not_understood(HOW_TO_ANSWER)),
    };
    input::check_latin(&said.rest)?;
    let named = input::pairs(&said.rest).ok_or_else(|| not_understood(HOW_TO_ANSWER))?;
    Ok((input::on_board(board, named)?, reported))
}
