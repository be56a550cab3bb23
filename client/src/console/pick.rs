//! A numbered menu.

use wardroom_protocol::Refusal;
use wardroom_protocol::text::{fold, nearest};

use crate::render::{Block, Line, Script, Tone};

pub fn ask(question: &str, choices: &[(&str, &str)], default: &str, out: &mut Script) {
    let width = choices.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    out.gap();
    for ((name, about), number) in choices.iter().zip(1..) {
        let label = Line::toned(Tone::Command, format!("  {number}  {name:width$}  "));
        out.show(Block::Labelled(label, Line::toned(Tone::Plain, about)));
    }
    out.ask(&format!("{question} (Enter for {default})"));
}

/// The index of the choice given by its number or its name.
pub fn read(line: &str, choices: &[(&str, &str)], default: &str) -> Result<usize, Refusal> {
    let line = fold(line);
    let line = if line.is_empty() { default } else { line.trim_end_matches(['.', ')']) };
    let names = || choices.iter().map(|&(name, _)| name);
    let by_number = line.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let by_number = by_number.filter(|&index| index < choices.len());
    by_number.or_else(|| names().position(|name| name == line)).ok_or_else(|| {
        let advice = match nearest(line, names()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("type a number from 1 to {}.", choices.len()),
        };
        Refusal::new("bad_choice", format!("That is not on the menu: {advice}"))
    })
}
