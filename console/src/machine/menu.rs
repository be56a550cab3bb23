//! Reads the answers that both the console and the opening menu ask for.

use wardroom_protocol::codes::{is_link_code, is_resume_code, is_table_code};
use wardroom_protocol::text::{Name, nearest};
use wardroom_protocol::{Code, Refusal};

use super::settings::Login;
use crate::phrase::Phrase;
use crate::view::Menu;

/// What was typed when a name was asked for.
pub enum NameAnswer {
    Login(Login),
    /// A table's code or number, from somebody who followed the host's words too soon.
    Table(String),
}

/// The index of the choice given by its number or its name.
pub fn read_choice(line: &str, menu: &Menu) -> Result<usize, Refusal> {
    let phrase = Phrase::new(line);
    let line = match phrase.order()? {
        "" => &menu.default,
        typed => typed,
    };
    let names = || menu.choices.iter().map(|choice| choice.name.as_str());
    let by_number = line.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let by_number = by_number.filter(|&index| index < menu.choices.len());
    by_number.or_else(|| names().position(|name| name == line)).ok_or_else(|| {
        let advice = match nearest(line, names()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("type a number from 1 to {}.", menu.choices.len()),
        };
        Code::BadChoice.refuse(format!("That is not on the menu: {advice}"))
    })
}

/// Reads an answer, or returns `None` for `back`.
pub fn unless_back<T>(
    line: &str,
    read: impl FnOnce(&str) -> Result<T, Refusal>,
) -> Result<Option<T>, Refusal> {
    let is_back = matches!(Phrase::new(line).order(), Ok("back" | "/back" | "go back"));
    if is_back { Ok(None) } else { read(line).map(Some) }
}

/// Anything that is not a code is a name, with its punctuation.
pub fn read_name_answer(line: &str, default: Option<&Name>) -> Result<NameAnswer, Refusal> {
    let phrase = Phrase::new(line);
    let words = phrase.words();
    let is_table = |text: &str| is_table_code(text) || text.parse::<u64>().is_ok();
    let answer = match words.split_once(' ') {
        Some(("join", table)) if is_table(table) => NameAnswer::Table(table.to_owned()),
        Some(("login", code)) => NameAnswer::Login(Login::Code(code.to_owned())),
        _ if is_table_code(words) => NameAnswer::Table(words.to_owned()),
        _ if let Some(login) = read_code(words) => NameAnswer::Login(login),
        _ => return Ok(NameAnswer::Login(Login::Name(read_name(line, default)?))),
    };
    phrase.order().and(Ok(answer))
}

/// A code that gives a name back. As a name it would be shown to everybody.
pub fn read_code(words: &str) -> Option<Login> {
    let link = is_link_code(words).then(|| Login::Code(words.to_owned()));
    link.or_else(|| is_resume_code(words).then(|| Login::Resume(words.to_owned())))
}

fn read_name(line: &str, default: Option<&Name>) -> Result<Name, Refusal> {
    match default {
        Some(default) if line.trim().is_empty() => Ok(default.clone()),
        _ => Name::new(line),
    }
}
