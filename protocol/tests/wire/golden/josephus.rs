use wardroom_protocol::josephus::{Circle, Count, Deal, Event, Move};
use wardroom_protocol::{BySeat, Seat};

use super::Samples;

const CIRCLE: Circle = Circle { places: 7, start: 4, skip: 3 };

pub fn deals() -> Samples<Deal> {
    vec![(Deal::Circles(vec![CIRCLE]), "00 01 070403")]
}

pub fn moves() -> Samples<Move> {
    vec![(Move::Pick(40), "00 28")]
}

pub fn events() -> Samples<Event> {
    let count = Count {
        picks: BySeat([1, 2]),
        order: vec![0, 1, 2],
        winner: Some(Seat::Second),
        next: Some(CIRCLE),
    };
    vec![
        (Event::Opened(CIRCLE), "00 070403"),
        (Event::Picked(None), "01 00"),
        (Event::Picked(Some(5)), "01 0105"),
        (Event::Counted(count), "02 0102 03 000102 0101 01 070403"),
    ]
}
