use wardroom_games::war::{Card, Deal, Event, Move, Round};
use wardroom_protocol::{BySeat, Seat};

fn cards(codes: &str) -> Vec<Card> {
    codes.split(' ').map(|code| Card::from_code(code).unwrap()).collect()
}

pub fn deals() -> Vec<Deal> {
    let deal = Deal::Shuffled { deck: cards("2H 14S 11C 10D"), tosses: vec![0xfe] };
    vec![deal]
}

pub fn moves() -> Vec<Move> {
    vec![Move::Flip]
}

pub fn events() -> Vec<Event> {
    let laid = BySeat([cards("3H"), cards("14S")]);
    let round = Round { laid, winner: Some(Seat::Second), left: BySeat([25, 27]) };
    vec![Event::Dealt, Event::Flipped, Event::Round(round)]
}
