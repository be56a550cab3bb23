use wardroom_protocol::war::{Card, Deal, Event, Move, Round};
use wardroom_protocol::{BySeat, Seat};

use super::Samples;

fn cards(codes: &str) -> Vec<Card> {
    codes.split(' ').map(|code| Card::from_code(code).unwrap()).collect()
}

pub fn deals() -> Samples<Deal> {
    let deal = Deal::Shuffled { deck: cards("2H 14S 11C 10D"), tosses: vec![0xfe] };
    vec![(deal, "00 04 0200 0e01 0b02 0a03 01 fe")]
}

pub fn moves() -> Samples<Move> {
    vec![(Move::Flip, "00")]
}

pub fn events() -> Samples<Event> {
    let laid = BySeat([cards("3H"), cards("14S")]);
    let round = Round { laid, winner: Some(Seat::Second), left: BySeat([25, 27]) };
    vec![
        (Event::Dealt, "00"),
        (Event::Flipped, "01"),
        (Event::Round(round), "02 01 0300 01 0e01 0101 19 1b"),
    ]
}
