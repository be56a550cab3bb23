//! On disk: the deal as `14S 3H …/tosses in hex`, and each move as `flip`.

use crate::Saved;
use crate::war::{Card, Deal, Move};

impl Saved for Deal {
    fn save(&self) -> String {
        let Self::Shuffled { deck, tosses } = self;
        let codes: Vec<String> = deck.iter().map(|card| card.code()).collect();
        format!("{}/{}", codes.join(" "), hex::encode(tosses))
    }

    fn load(line: &str) -> Option<Self> {
        let (deck, tosses) = line.split_once('/')?;
        let deck = deck.split(' ').map(Card::from_code).collect::<Option<_>>()?;
        Some(Self::Shuffled { deck, tosses: hex::decode(tosses).ok()? })
    }
}

impl Saved for Move {
    fn save(&self) -> String {
        "flip".to_owned()
    }

    fn load(line: &str) -> Option<Self> {
        (line == "flip").then_some(Self::Flip)
    }
}
