use wardroom_games::josephus::{Circle, Count, Deal, Event, Move};
use wardroom_protocol::{BySeat, Seat};

const CIRCLE: Circle = Circle { places: 7, start: 4, skip: 3 };

pub fn deals() -> Vec<Deal> {
    vec![Deal::Circles(vec![CIRCLE])]
}

pub fn moves() -> Vec<Move> {
    vec![Move::Pick(40)]
}

pub fn events() -> Vec<Event> {
    let count = Count {
        picks: BySeat([1, 2]),
        order: vec![0, 1, 2],
        winner: Some(Seat::Second),
        next: Some(CIRCLE),
    };
    vec![Event::Opened(CIRCLE), Event::Picked(None), Event::Picked(Some(5)), Event::Counted(count)]
}
