//! Battleships in words and drawings.

pub mod advice;
mod board;
pub mod look;
mod odds;
mod plot;
mod review;

use board::{BoardText, extent, last_column, ship_list};

use crate::layout::{Block, Document, Line, Tone, counted};
use crate::view::battleships::{
    DraftChange, Event, Position, Rules, ShipKind, Shot, ShotResult, Turn,
};
use crate::view::{Names, Outcome, Side};

/// Whether a screen reader gets the boards spelt out, which is too much after every shot.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spoken {
    InFull,
    No,
}

pub fn rules(rules: &Rules, doc: &mut Document) {
    doc.section(Tone::Good, "Ships", ship_list(&rules.fleet));
    let touching =
        if rules.ships_may_touch { "may touch" } else { "may not touch, even at corners" };
    let (size, last) = (rules.size, last_column(rules.size));
    let board = format!("{size}×{size}, from A1 to {last}{size}. Ships {touching}.");
    doc.section(Tone::Water, "Board", board);
    let goal = format!("Sink the other fleet first: that takes {} hits.", rules.hits_to_win);
    doc.section(Tone::Bad, "To win", goal);
    doc.key("Markers", board::legend(rules));
    let turn = if rules.is_salvo {
        "fire one shot per ship afloat, like `B5 C6 D7`."
    } else if rules.hit_shoots_again {
        "fire in turn, like `B5`. A hit shoots again."
    } else {
        "fire in turn, like `B5`. `help` has more."
    };
    doc.section(Tone::Command, "Play", format!("Place your ships, then {turn}"));
}

pub fn question(turn: Turn) -> String {
    let named = |ship: ShipKind| format!("{} (size {})", ship.name, ship.length);
    match turn {
        Turn::Place { ship } => {
            let example = if ship.length == 1 { "`A1`" } else { "`A1 h` or `A1 v`" };
            format!("Place your {}, like {example}, or type `random`:", named(ship))
        }
        Turn::Row { ship, size } => format!("Row for the {}, 1–{size}:", named(ship)),
        Turn::Column { ship, size } => {
            format!("Column for the {}, A–{}:", named(ship), last_column(size))
        }
        Turn::Direction { from } => {
            format!("Which way from {from}? `h` (across), `v` (down), or the far end:")
        }
        Turn::Ready => "Type `ready` to start, `random` to re-roll, or `undo`:".to_owned(),
        Turn::Accept => {
            "Enter to start, `random` to re-roll, or `undo` to place your own:".to_owned()
        }
        Turn::Fire { shots: 1 } => "Your shot, like `B5`:".to_owned(),
        Turn::Fire { shots } => {
            format!("Your volley of {}, like `B5 C6 …`:", counted(shots, "shot"))
        }
    }
}

pub fn position(position: &Position, names: Names<'_>, doc: &mut Document) {
    let last = position.last_to_fire.unwrap_or(Side::Near);
    draw(position, &[last.other(), last], Spoken::InFull, names, doc);
}

/// Both fleets at the end, unless neither was placed.
pub fn reveal(position: &Position, names: Names<'_>, doc: &mut Document) {
    if position.boards.near.is_placed || position.boards.far.is_placed {
        draw(position, &[], Spoken::InFull, names, doc);
    }
}

pub fn ending(position: &Position, outcome: &Outcome, names: Names<'_>) -> String {
    let winner = outcome.winner.unwrap_or(Side::Near);
    let shots = counted(position.boards[winner.other()].shots.len(), "shot");
    let (who, whose) = (names.subject(winner), names.possessive(winner.other()));
    format!("{who} sank {whose} fleet in {shots}.")
}

pub fn event(event: &Event, names: Names<'_>, doc: &mut Document) {
    match event {
        Event::PlacingBegan { position } | Event::Anchored { position, .. } => {
            draw(position, &[], Spoken::No, names, doc);
        }
        Event::DraftChanged { change, position } => {
            draw(position, &[], Spoken::InFull, names, doc);
            doc.line(match change {
                DraftChange::Placed { ship } => {
                    format!("The {} is at {}.", ship.name, extent(ship))
                }
                DraftChange::Shuffled => "Your fleet is placed.".to_owned(),
                DraftChange::Suggested => "Here is a fleet at random.".to_owned(),
                DraftChange::Undone => "Taken back.".to_owned(),
            });
        }
        Event::Placed { by } => {
            doc.dim(&format!("{} fleet is in place.", names.leading_possessive(*by)));
        }
        Event::Accepted { .. } => {}
        Event::BattleBegan { position } => {
            doc.blank_line();
            draw(position, &[], Spoken::No, names, doc);
            let fires = names.does(names.0.perspective.first, "fire");
            doc.line(format!("Both fleets are in place. {fires} first."));
        }
        Event::Countdown { by, seconds } => {
            doc.dim(&format!("{} in {seconds}…", names.does(*by, "fire")));
        }
        Event::Fired { by, shots, position, .. } => {
            if let Some(position) = position {
                doc.blank_line();
                draw(position, &[by.other()], Spoken::No, names, doc);
            }
            if let Some(line) = volley(*by, shots, names) {
                doc.line(line);
            }
        }
        Event::Hint { odds, position } => {
            odds::hint(odds, BoardText::of(position, Side::Near, names).grid(), doc);
        }
        Event::Review(review) => review::write(review, names, doc),
    }
}

/// Draws the boards, and under them repeats the last volley of each side in `recap`.
fn draw(position: &Position, recap: &[Side], spoken: Spoken, names: Names<'_>, doc: &mut Document) {
    if doc.is_spoken() && spoken == Spoken::No {
        return;
    }
    let owners: &[Side] = if position.draft.is_some() { &[Side::Near] } else { &Side::BOTH };
    let boards: Vec<BoardText<'_>> =
        owners.iter().map(|&owner| BoardText::of(position, owner, names)).collect();
    let last_volley = |&by: &Side| volley(by, position.boards[by.other()].last_volley(), names);
    let recap: Vec<Line> = recap.iter().filter_map(last_volley).collect();
    let spoken = match spoken {
        Spoken::InFull => boards.iter().map(BoardText::sentences).chain(recap.clone()).collect(),
        Spoken::No => Vec::new(),
    };
    doc.push(Block::Boards { boards: boards.iter().map(BoardText::grid).collect(), recap, spoken });
}

/// `You fire at B5: hit!`, or `None` if there are no shots.
fn volley(by: Side, shots: &[Shot], names: Names<'_>) -> Option<Line> {
    if shots.is_empty() {
        return None;
    }
    let mut line = Line::toned(Tone::Plain, format!("{} at", names.does(by, "fire")));
    for shot in shots {
        let (tone, result) = match shot.result {
            ShotResult::Miss => (Tone::Water, "miss.".to_owned()),
            ShotResult::Hit => (names.tone_for(by), "hit!".to_owned()),
            ShotResult::Sunk { ship } => {
                let whose = names.possessive(by.other());
                (names.tone_for(by), format!("hit, and {whose} {} is sunk!", ship.name()))
            }
        };
        line = line.and(Tone::Plain, format!(" {}: ", shot.at)).and(tone, result);
    }
    Some(line)
}
