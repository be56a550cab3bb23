//! On disk: `place destroyer:A1:h carrier:C3:v …`, `seal COMMITMENT` and `fire B5 C6`.

use std::fmt::{Display, Write};

use hex::FromHex;
use wardroom_protocol::Commitment;

use crate::Saved;
use crate::battleships::{Class, Deal, Heading, Move, Ship};

impl Saved for Deal {
    fn save(&self) -> String {
        String::new()
    }

    fn load(line: &str) -> Option<Self> {
        line.is_empty().then_some(Self::Nothing)
    }
}

impl Saved for Move {
    fn save(&self) -> String {
        match self {
            Self::Place(ships) => words("place", ships.iter().map(save_ship)),
            Self::Fire(cells) => words("fire", cells.iter()),
            Self::Seal(commitment) => format!("seal {commitment}"),
        }
    }

    fn load(line: &str) -> Option<Self> {
        let mut words = line.split(' ');
        match words.next()? {
            "place" => words.map(load_ship).collect::<Option<_>>().map(Self::Place),
            "fire" => words.map(|cell| cell.parse().ok()).collect::<Option<_>>().map(Self::Fire),
            "seal" => Some(Self::Seal(Commitment(FromHex::from_hex(words.next()?).ok()?))),
            _ => None,
        }
    }
}

fn words(verb: &str, objects: impl Iterator<Item = impl Display>) -> String {
    objects.fold(verb.to_owned(), |mut line, object| {
        let _ = write!(line, " {object}");
        line
    })
}

fn save_ship(ship: &Ship) -> String {
    let heading = if ship.heading == Heading::Horizontal { 'h' } else { 'v' };
    format!("{}:{}:{heading}", ship.class, ship.at)
}

fn load_ship(word: &str) -> Option<Ship> {
    let (class, rest) = word.split_once(':')?;
    let (at, heading) = match rest.split_once(':')? {
        (at, "h") => (at, Heading::Horizontal),
        (at, "v") => (at, Heading::Vertical),
        _ => return None,
    };
    Some(Ship { class: Class::named(class)?, at: at.parse().ok()?, heading })
}
