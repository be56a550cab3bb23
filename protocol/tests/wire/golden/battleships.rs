use wardroom_games::battleships::Heading::{Horizontal, Vertical};
use wardroom_games::battleships::{Answer, Cell, Class, Deal, Event, Move, Ship, Shot};

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

pub fn deals() -> Vec<Deal> {
    vec![Deal::Nothing]
}

pub fn moves() -> Vec<Move> {
    let every_class = Class::ALL.map(|class| Ship { class, at: cell("B5"), heading: Horizontal });
    vec![
        Move::Place(every_class.into()),
        Move::Fire(vec![cell("B5"), cell("P1")]),
        Move::Seal(wardroom_protocol::Commitment([3; 32])),
    ]
}

pub fn events() -> Vec<Event> {
    let ship = Ship { class: Class::Carrier, at: cell("C1"), heading: Vertical };
    let answers = [Answer::Miss, Answer::Hit, Answer::Sunk(Class::Cruiser)];
    let shots = answers.map(|answer| Shot { at: cell("B5"), answer });
    vec![
        Event::Opened,
        Event::Placed(None),
        Event::Placed(Some(vec![ship])),
        Event::Fired(shots.into()),
    ]
}
