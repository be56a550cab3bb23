//! Reads where a ship is to go.

use wardroom_games::battleships::{BoardConfig, Cell, Class, Heading};
use wardroom_protocol::text::nearest;
use wardroom_protocol::{Code, Refusal};

use super::input::{self, Named, Token};
use crate::error::not_understood;

/// As much of a ship's place as one line gives.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub class: Option<Class>,
    /// Its first cell, or both its ends.
    pub cells: Vec<Cell>,
    pub heading: Option<Heading>,
}

type Reading = (Vec<Named>, Option<Heading>);

pub fn placement(board: BoardConfig, line: &str) -> Result<Placement, Refusal> {
    let mut tokens = input::tokens(line);
    let named = tokens.iter().position(|token| token.class().is_some());
    let class = named.and_then(|index| tokens.remove(index).class());
    let reading = match class {
        Some(class) => read_with_length(class, &tokens)?,
        None if tokens.is_empty() => None,
        None => read(&tokens),
    };
    let Some((named, heading)) = reading else {
        input::check_latin(&tokens)?;
        return Err(misplaced(&tokens));
    };
    Ok(Placement { class, cells: input::on_board(board, named)?, heading })
}

fn read(tokens: &[Token<'_>]) -> Option<Reading> {
    // `h` is also a column, so it is a heading only if the rest then reads as cells.
    let with_heading =
        |(end, rest): (&Token<'_>, &[Token<'_>])| Some((input::pairs(rest)?, Some(heading(*end)?)));
    let (named, heading) = (input::pairs(tokens).map(|named| (named, None)))
        .or_else(|| tokens.split_last().and_then(with_heading))
        .or_else(|| tokens.split_first().and_then(with_heading))?;
    Some((ends(named)?, heading))
}

/// The prompt gives a ship's length beside its name, and people copy both: `destroyer (2) A1 h`.
fn read_with_length(class: Class, tokens: &[Token<'_>]) -> Result<Option<Reading>, Refusal> {
    let without_number = |index: usize| {
        let Token::Number(number) = tokens[index] else { return None };
        Some((number, read(&[&tokens[..index], &tokens[index + 1..]].concat())?))
    };
    let length = i64::from(class.length());
    match (read(tokens), (0..tokens.len()).find_map(without_number)) {
        // `2 a 1 h` also reads as A2 and H1, but those are not the ends of a destroyer.
        (Some((named, _)), Some((number, reading)))
            if number == length && named.len() == 2 && span(named[0], named[1]) != Some(length) =>
        {
            Ok(Some(reading))
        }
        (None, Some((number, reading))) if number == length => Ok(Some(reading)),
        (None, Some((number, (named, _)))) if !named.is_empty() => {
            let text = format!("The {class} is {length} long here, not {number}.");
            Err(Code::WrongLength.refuse(text))
        }
        (whole, _) => Ok(whole),
    }
}

/// Of a ship given cell by cell, keeps the two ends. `None` if the cells make no unbroken line.
fn ends(mut named: Vec<Named>) -> Option<Vec<Named>> {
    if named.len() <= 2 {
        return Some(named);
    }
    named.sort_unstable();
    let (first, last) = (*named.first()?, *named.last()?);
    let is_unbroken = named.windows(2).all(|pair| span(pair[0], pair[1]) == Some(2));
    (is_unbroken && span(first, last).is_some()).then(|| vec![first, last])
}

/// How many cells run from one to the other, if they are in one row or column.
fn span((column, row): Named, (other_column, other_row): Named) -> Option<i64> {
    let across = i64::from(column.abs_diff(other_column));
    let down = row.saturating_sub(other_row).saturating_abs();
    (across == 0 || down == 0).then(|| across.max(down).saturating_add(1))
}

fn heading(token: Token<'_>) -> Option<Heading> {
    match token {
        Token::Word("h" | "horizontal" | "horizontally" | "across" | "right") => {
            Some(Heading::Horizontal)
        }
        Token::Word("v" | "vertical" | "vertically" | "down") => Some(Heading::Vertical),
        _ => None,
    }
}

fn misplaced(tokens: &[Token<'_>]) -> Refusal {
    let near_class = |token: &Token<'_>| match token {
        Token::Word(word) => nearest(word, Class::ALL.map(Class::name)),
        Token::Number(_) | Token::Cell(_) => None,
    };
    match (tokens.iter().find_map(near_class), tokens) {
        (Some(name), _) => {
            Code::NoSuchShip.refuse(format!("There is no such ship: did you mean `{name}`?"))
        }
        (None, [cell @ .., Token::Word(word)])
            if input::pairs(cell).is_some_and(|named| named.len() == 1) =>
        {
            Code::BadHeading
                .refuse(format!("“{word}” is not a direction: use `h` (across) or `v` (down)."))
        }
        _ => not_understood("place a ship like `A1 h`, `A1 v` or `A1-A2`, or type `random`."),
    }
}
