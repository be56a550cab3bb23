//! Reads a question about the board: `B5?`, `row 5` or `column B`.

use wardroom_games::battleships::BoardConfig;
use wardroom_protocol::{Code, Refusal};

use super::input::{self, Token};
use crate::phrase::Phrase;
use crate::view::battleships::{Area, Turn};

/// A whole row or column, from 0, on the board or not.
enum Strip {
    Row(i64),
    Column(u8),
}

/// Whether the line asks about the board. `placing` is the question that a fleet's editor has put,
/// which `row 5` or `column B` may be the answer to.
pub fn is_look(phrase: &Phrase, placing: Option<Turn>) -> bool {
    match (strip(phrase.words()), placing) {
        (Some(Strip::Row(_)), Some(Turn::Row { .. }))
        | (Some(Strip::Column(_)), Some(Turn::Column { .. })) => phrase.is_question(),
        (Some(_), _) => true,
        (None, _) => phrase.is_question() && names_cells(phrase.words()),
    }
}

pub fn areas(board: BoardConfig, words: &str) -> Result<Vec<Area>, Refusal> {
    Ok(match strip(words) {
        Some(Strip::Row(row)) => vec![Area::Row(input::row(board, row)?)],
        Some(Strip::Column(column)) => vec![Area::Column(input::column(board, column)?)],
        None if names_cells(words) => {
            let mut cells = input::cells(board, words)?;
            cells.sort();
            cells.dedup();
            cells.into_iter().map(Area::Cell).collect()
        }
        None => {
            input::check_latin(&input::tokens(words))?;
            return Err(Code::BadCell.refuse("Look where? Type `look B5`, `row 5` or `column B`."));
        }
    })
}

fn names_cells(words: &str) -> bool {
    input::pairs(&input::tokens(words)).is_some_and(|named| !named.is_empty())
}

fn strip(words: &str) -> Option<Strip> {
    let mut runs = words.split(|c: char| !c.is_alphabetic());
    let keyword = runs.find(|run| matches!(*run, "row" | "column" | "col"))?;
    match (keyword, input::tokens(words).as_slice()) {
        ("row", &[Token::Number(number)]) => Some(Strip::Row(number - 1)),
        ("column" | "col", &[token]) => token.column_or_its_number().map(Strip::Column),
        _ => None,
    }
}
