//! Cells, however they are spelt, and the tokens that longer lines are read from.

use wardroom_games::battleships::{BoardConfig, Cell, Class};
use wardroom_protocol::{Code, Refusal};

use crate::error::not_understood;
use crate::view::HelpEntry;

pub const FIRE_HELP: HelpEntry = HelpEntry::example("B5", "fire at a cell (a volley: `B5 C6 D7`)");

/// Words that people put round a cell or a ship, which change nothing.
const FILLERS: &[&str] = &[
    "fire", "shoot", "shot", "at", "place", "put", "the", "my", "to", "from", "and", "row",
    "column", "col", "aircraft", "size", "length", "long", "cells",
];

/// A column and a row from 0, on the board or not.
pub type Named = (u8, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a str),
    Number(i64),
    /// A letter and a number written as one word. Neither can pair with anything else.
    Cell(Named),
}

impl Token<'_> {
    /// The column that a single letter names.
    pub fn column(self) -> Option<u8> {
        let Self::Word(word) = self else { return None };
        match word.as_bytes() {
            [letter @ b'a'..=b'z'] => Some(letter - b'a'),
            _ => None,
        }
    }

    /// For a line that can only mean a column, where `2` is B.
    pub fn column_or_its_number(self) -> Option<u8> {
        match self {
            Self::Number(number @ 1..=26) => u8::try_from(number - 1).ok(),
            _ => self.column(),
        }
    }

    pub fn class(self) -> Option<Class> {
        match self {
            Self::Word("sub") => Some(Class::Submarine),
            Self::Word(word) => Class::named(word),
            Self::Number(_) | Self::Cell(_) => None,
        }
    }
}

/// Runs of letters and runs of digits. Punctuation only separates them.
pub fn tokens(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    for word in line.split(|c: char| !c.is_alphanumeric()) {
        let runs = runs(word);
        let mut rest = runs.as_slice();
        while let [letter, Token::Number(row), after @ ..] = rest
            && let Some(column) = letter.column()
        {
            tokens.push(Token::Cell((column, row - 1)));
            rest = after;
        }
        tokens.extend(rest);
    }
    tokens
}

fn runs(mut word: &str) -> Vec<Token<'_>> {
    let mut runs = Vec::new();
    while !word.is_empty() {
        let is_number = word.starts_with(|c: char| c.is_ascii_digit());
        let end = word.find(|c: char| c.is_ascii_digit() != is_number).unwrap_or(word.len());
        let (run, rest) = word.split_at(end);
        if is_number {
            runs.push(Token::Number(run.parse().unwrap_or(i64::MAX)));
        } else if !FILLERS.contains(&run) {
            runs.push(Token::Word(run));
        }
        word = rest;
    }
    runs
}

/// `None` unless every token is part of a cell.
pub fn pairs(mut tokens: &[Token<'_>]) -> Option<Vec<Named>> {
    let mut named = Vec::new();
    loop {
        let (cell, rest) = match tokens {
            [] => return Some(named),
            [Token::Cell(cell), rest @ ..] => (*cell, rest),
            [letter, Token::Number(row), rest @ ..] | [Token::Number(row), letter, rest @ ..] => {
                ((letter.column()?, row - 1), rest)
            }
            _ => return None,
        };
        named.push(cell);
        tokens = rest;
    }
}

pub fn on_board(board: BoardConfig, named: Vec<Named>) -> Result<Vec<Cell>, Refusal> {
    named.into_iter().map(|(column, row)| board.cell(column, row)).collect()
}

/// Checks a row that was typed by itself, and so is refused without naming a cell.
pub fn row(board: BoardConfig, row: i64) -> Result<u8, Refusal> {
    board.cell(0, row).map(Cell::row).map_err(|_| {
        let (number, size) = (row.saturating_add(1), board.size());
        Code::OffBoard.refuse(format!("There is no row {number}: rows are 1–{size}."))
    })
}

/// Refuses a column that is off the board.
pub fn column(board: BoardConfig, column: u8) -> Result<u8, Refusal> {
    board.cell(column, 0).map(Cell::column).map_err(|_| {
        let [letter, last] = [column, board.size() - 1].map(|index| char::from(b'A' + index));
        Code::OffBoard.refuse(format!("There is no column {letter}: columns are A–{last}."))
    })
}

/// Refuses a lone letter of another alphabet. Mapping it would misfire: Cyrillic В looks like the
/// second column and is the third.
pub fn check_latin(tokens: &[Token<'_>]) -> Result<(), Refusal> {
    for token in tokens {
        if let Token::Word(word) = token
            && let Ok(letter) = word.parse::<char>()
            && letter.is_alphabetic()
            && !letter.is_ascii()
        {
            return Err(Code::BadCell.refuse(format!(
                "“{letter}” is not one of the board's letters, which are Latin. \
                 Switch your keyboard's layout, and type a cell like `B5`."
            )));
        }
    }
    Ok(())
}

/// The cells of a shot or a volley.
pub fn cells(board: BoardConfig, line: &str) -> Result<Vec<Cell>, Refusal> {
    let tokens = tokens(line);
    if let Some(named) = pairs(&tokens).filter(|named| !named.is_empty()) {
        return on_board(board, named);
    }
    check_latin(&tokens)?;
    let lacks =
        |what: &str| Code::BadCell.refuse(format!("That has no {what}: a cell is like `B5`."));
    Err(match *tokens {
        [Token::Number(_)] | [Token::Number(_), Token::Number(_)] => lacks("column letter"),
        [letter] if letter.column().is_some() => lacks("row number"),
        _ => not_understood("a shot is a letter and a number, like `B5`."),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use wardroom_games::battleships::{Heading, Rules};

    use super::*;
    use crate::games::battleships::placement::{Placement, placement};

    fn board(size: u8) -> BoardConfig {
        BoardConfig::new(Rules::Classic, size).unwrap()
    }

    #[test]
    fn a_slip_names_its_cause() {
        for (line, cause) in [
            ("z9", "Z9 is off the board: columns are A–H and rows are 1–8."),
            ("z5", "Z5 is off the board: columns are A–H."),
            ("a0", "A0 is off the board: rows are 1–8."),
            ("a99999999999999999999999", "rows are 1–8"),
            ("5 5", "no column letter"),
            ("b", "no row number"),
            ("b5x", "a letter and a number"),
        ] {
            let text = cells(board(8), line).unwrap_err().text;
            assert!(text.contains(cause), "{line}: {text}");
        }
        assert!(placement(board(8), "carier a1 h").unwrap_err().text.contains("`carrier`?"));
        assert_eq!(placement(board(8), "a1 x").unwrap_err().code.as_str(), "bad_heading");
    }

    #[test]
    fn h_is_a_column_or_a_heading_as_the_line_needs() {
        for (line, at, heading) in [
            ("h1 v", "H1", Some(Heading::Vertical)),
            ("h1h", "H1", Some(Heading::Horizontal)),
            ("h a1", "A1", Some(Heading::Horizontal)),
            ("v h 2", "H2", Some(Heading::Vertical)),
            ("1h", "H1", None),
        ] {
            let expected = Placement { class: None, cells: vec![at.parse().unwrap()], heading };
            assert_eq!(placement(board(8), line).unwrap(), expected, "{line}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_spelling_of_a_cell_is_that_cell(
            column in 0..16u8, row in 0..16u8, row_first: bool,
            lead in "(fire |shoot at |\\(| )?", between in "[ ,.:/-]{0,2}", tail in "[)!. ]?",
        ) {
            let (letter, number) = (char::from(b'a' + column).to_string(), (row + 1).to_string());
            let (a, b) = if row_first { (number, letter) } else { (letter, number) };
            let line = format!("{lead}{a}{between}{b}{tail}");
            prop_assert_eq!(cells(board(16), &line), Ok(vec![Cell::new(column, row).unwrap()]));
        }

        #[test]
        fn whatever_is_accepted_is_on_the_board(line in "[a-j0-9 v,é٣-]{0,8}") {
            let placed = placement(board(6), &line).map(|placement| placement.cells);
            for cell in cells(board(6), &line).into_iter().chain(placed).flatten() {
                prop_assert!(board(6).index(cell).is_some());
            }
        }
    }
}
