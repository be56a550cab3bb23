//! What is known of a cell, a row or a column, in sentences.

use wardroom_games::battleships::Cell;

use crate::layout::{Document, Line, Tone};
use crate::view::battleships::{Area, Board, Look, Ship, ShotResult};
use crate::view::{Names, Side};

/// For a match, which has two boards.
pub fn both(look: &Look, names: Names<'_>, doc: &mut Document) {
    let position = &look.position;
    for &area in &look.areas {
        for owner in Side::BOTH {
            let whose = names.possessive(owner);
            doc.line(sentence(area, position.rules.size, &position.boards[owner], &whose));
        }
    }
}

/// For the adviser, which has one.
pub fn one(areas: &[Area], size: u8, board: &Board, doc: &mut Document) {
    for &area in areas {
        doc.line(sentence(area, size, board, "their"));
    }
}

/// `B5 in your fleet: cruiser, hit.`
fn sentence(area: Area, size: u8, board: &Board, whose: &str) -> Line {
    let (name, known) = match area {
        Area::Cell(cell) => (cell.to_string(), state(cell, board)),
        Area::Row(row) => {
            let cells = (0..size).filter_map(|column| Cell::new(column, row));
            (format!("Row {}", row + 1), runs(cells, board))
        }
        Area::Column(column) => {
            let cells = (0..size).filter_map(|row| Cell::new(column, row));
            (format!("Column {}", char::from(b'A' + column)), runs(cells, board))
        }
    };
    Line::toned(Tone::Plain, format!("{name} in {whose} fleet: {known}."))
}

/// Tells neighbours that are alike together: `A5 to C5 not fired at; D5 miss`.
fn runs(cells: impl Iterator<Item = Cell>, board: &Board) -> String {
    let states: Vec<(Cell, String)> = cells.map(|cell| (cell, state(cell, board))).collect();
    let tell = |run: &[(Cell, String)]| match run {
        [(first, state), .., (last, _)] => format!("{first} to {last} {state}"),
        _ => run.iter().map(|(cell, state)| format!("{cell} {state}")).collect(),
    };
    states.chunk_by(|(_, a), (_, b)| a == b).map(tell).collect::<Vec<_>>().join("; ")
}

fn state(cell: Cell, board: &Board) -> String {
    let covering = |ships: &[Ship]| {
        ships.iter().find(|it| it.berth.cells().any(|own| own == cell)).map(|it| it.name)
    };
    if let Some(wreck) = covering(&board.wrecks) {
        return format!("{wreck}, sunk");
    }
    let result = board.shots.iter().find(|shot| shot.at == cell).map(|shot| shot.result);
    match (result, board.ships.as_deref().and_then(covering)) {
        (Some(ShotResult::Sunk { ship }), _) => format!("{ship}, sunk"),
        _ if board.wrecked.contains(&cell) => "part of a sunk ship".to_owned(),
        (Some(ShotResult::Hit), Some(ship)) => format!("{ship}, hit"),
        (Some(ShotResult::Hit), None) => "hit".to_owned(),
        (Some(ShotResult::Miss), _) => "miss".to_owned(),
        (None, Some(ship)) => format!("{ship}, not fired at"),
        (None, None) if board.cleared.contains(&cell) => "water, beside a wreck".to_owned(),
        (None, None) if board.ships.is_some() => "water, not fired at".to_owned(),
        (None, None) => "not fired at".to_owned(),
    }
}
