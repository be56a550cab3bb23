//! The Josephus opponent. A higher level picks among fewer of the last places to fall.

use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;
use wardroom_protocol::Level;

use crate::computer::{Ai, Levels};
use crate::josephus::{Circle, Event, Josephus, Move, Options, falling_order};

#[derive(Clone, Debug)]
pub struct JosephusAi {
    level: Level,
    circle: Option<Circle>,
}

impl Ai for JosephusAi {
    type Game = Josephus;

    const LEVELS: Levels = Levels::Differ(&[
        (Level::Easy, "sits anywhere"),
        (Level::Medium, "outlasts half the circle"),
        (Level::Hard, "is among the last three"),
        (Level::Expert, "always finds the survivor"),
    ]);

    fn new(_: &Options, level: Level, _: &mut ChaCha8Rng) -> Self {
        Self { level, circle: None }
    }

    fn observe(&mut self, event: Event, _: bool) {
        match event {
            Event::Opened(circle) => self.circle = Some(circle),
            Event::Counted(count) => self.circle = count.next,
            _ => {}
        }
    }

    fn is_quick(&self) -> bool {
        true
    }

    fn choose(&self, rng: &mut ChaCha8Rng) -> Move {
        let order = self.circle.map(falling_order).unwrap_or_default();
        let among_last = match self.level {
            Level::Easy => order.len(),
            Level::Medium => order.len() / 2,
            Level::Hard => 3,
            Level::Expert => 1,
        };
        Move::Pick(order.into_iter().rev().take(among_last).choose(rng).unwrap_or(0))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::SeedableRng;

    use super::*;

    #[test]
    fn each_level_picks_among_its_share_of_the_last_to_fall() {
        let circle = Circle { places: 12, start: 5, skip: 2 };
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (&level, share) in Level::ALL.iter().zip([12, 6, 3, 1]) {
            let ai = JosephusAi { level, circle: Some(circle) };
            let pick = |_| {
                let Move::Pick(place) = ai.choose(&mut rng);
                place
            };
            let picked: BTreeSet<u8> = (0..200).map(pick).collect();
            assert_eq!(picked, falling_order(circle)[12 - share..].iter().copied().collect());
        }
    }
}
