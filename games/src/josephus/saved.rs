//! On disk: the deal as `places:start:skip` for each circle, and a move as `pick 3`.

use crate::Saved;
use crate::josephus::{Circle, Deal, Move};

impl Saved for Deal {
    fn save(&self) -> String {
        let Self::Circles(circles) = self;
        let words =
            circles.iter().map(|Circle { places, start, skip }| format!("{places}:{start}:{skip}"));
        words.collect::<Vec<_>>().join(" ")
    }

    fn load(line: &str) -> Option<Self> {
        let circle = |word: &str| {
            let mut numbers = word.split(':').map(|number| number.parse().ok());
            Some(Circle {
                places: numbers.next()??,
                start: numbers.next()??,
                skip: numbers.next()??,
            })
        };
        line.split(' ').map(circle).collect::<Option<_>>().map(Self::Circles)
    }
}

impl Saved for Move {
    fn save(&self) -> String {
        let Self::Pick(place) = self;
        format!("pick {place}")
    }

    fn load(line: &str) -> Option<Self> {
        line.strip_prefix("pick ")?.parse().ok().map(Self::Pick)
    }
}
