//! What `wardroom advise` says.

use super::board::ship_list;
use super::odds::{heat_map, percent};
use crate::games::battleships::report::HOW_TO_ANSWER;
use crate::layout::{Document, Line, Tone, counted, listed};
use crate::view::battleships::{Advice, ShipKind};

pub fn event(advice: &Advice, doc: &mut Document) {
    match advice {
        Advice::NewGame { rules } => {
            doc.section(Tone::Good, "Ships", ship_list(&rules.fleet));
            help(rules.is_salvo, doc);
        }
        Advice::Call { odds } => {
            doc.blank_line();
            heat_map(odds, None, doc);
            let cells = listed(odds.best.iter().map(|(cell, _)| cell));
            doc.line(Line::toned(Tone::Good, format!("Fire at {cells}.")));
            if let Some(&(next, odds)) = odds.best.first() {
                let odds = percent(odds);
                let answers = "`miss`, `hit` or `sunk SHIP`";
                doc.question(&format!("{next} is {odds} to hit. Was it {answers}?"));
            }
        }
        Advice::Sunk { shots } => {
            let text = format!("The fleet is sunk, in {}.", counted(*shots, "shot"));
            doc.line(Line::toned(Tone::Good, text));
            doc.question("`new` for another game, or `quit`:");
        }
    }
}

pub fn length_assumed(ShipKind { name, length }: ShipKind, other: u8, doc: &mut Document) {
    let text = format!(
        "The {name} is taken to have {length} cells. If yours has {other}, type `undo` \
         and give that answer again as `sunk {other}`."
    );
    doc.line(Line::prose(Tone::Warning, &text));
}

pub fn help(is_salvo: bool, doc: &mut Document) {
    let play = format!(
        "Fire the shot that is called, then {HOW_TO_ANSWER} \
         If you fired elsewhere, say where: `B5 miss`."
    );
    doc.section(Tone::Command, "Play", play);
    if is_salvo {
        let salvo = "Answer a volley's shots in order. When you lose a ship, type `shots 4`.";
        doc.section(Tone::Warning, "Salvo", salvo);
    }
}
