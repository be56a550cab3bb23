use wardroom_protocol::battleships::Heading::{Horizontal, Vertical};
use wardroom_protocol::battleships::{Answer, Cell, Class, Deal, Event, Move, Ship, Shot};

use super::Samples;

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

pub fn deals() -> Samples<Deal> {
    vec![(Deal::Nothing, "00")]
}

pub fn moves() -> Samples<Move> {
    let every_class = Class::ALL.map(|class| Ship { class, at: cell("B5"), heading: Horizontal });
    vec![
        (
            Move::Place(every_class.into()),
            "00 06 00010400 01010400 02010400 03010400 04010400 05010400",
        ),
        (Move::Fire(vec![cell("B5"), cell("P1")]), "01 02 0104 0f00"),
    ]
}

pub fn events() -> Samples<Event> {
    let ship = Ship { class: Class::Carrier, at: cell("C1"), heading: Vertical };
    let answers = [Answer::Miss, Answer::Hit, Answer::Sunk(Class::Cruiser)];
    let shots = answers.map(|answer| Shot { at: cell("B5"), answer });
    vec![
        (Event::Opened, "00"),
        (Event::Placed(None), "01 00"),
        (Event::Placed(Some(vec![ship])), "01 01 01 05 0200 01"),
        (Event::Fired(shots.into()), "02 03 0104 00 0104 01 0104 0203"),
    ]
}
