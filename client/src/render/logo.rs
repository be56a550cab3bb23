//! The name in big letters, with its ship.

use super::{Block, Line, Script, Tone};

pub fn logo(out: &mut Script) {
    let aside = vec![
        Line::toned(Tone::Faint, "          |>  _"),
        Line::toned(Tone::Faint, "   ==[_]_/|__| |__[_]=="),
        Line::toned(Tone::Water, "~~")
            .and(Tone::Faint, r"\___o___o___o_______/")
            .and(Tone::Water, "~~~"),
    ];
    out.show(Block::Banner { word: "Wardroom", tone: Tone::Water, aside });
}
