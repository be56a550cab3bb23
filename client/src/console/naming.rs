//! The name prompt, which the menu shares.

use wardroom_protocol::{Refusal, text::Name};

use crate::render::Script;

pub fn ask_name(default: Option<&Name>, out: &mut Script) {
    out.ask(&match default {
        Some(name) => format!("What is your name? (Enter for {name})"),
        None => "What is your name?".to_owned(),
    });
}

pub fn read_name(line: &str, default: Option<&Name>) -> Result<Name, Refusal> {
    default.filter(|_| line.trim().is_empty()).cloned().map_or_else(|| Name::new(line), Ok)
}
