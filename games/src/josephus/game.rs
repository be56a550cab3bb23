//! The Josephus game: pick the place that stays longest.

use std::time::Duration;

use rand::{Rng, RngExt};
use wardroom_protocol::{BySeat, Code, Outcome, Reason, Refusal, Scoring, Seat};

use crate::game::unexpected_move;
use crate::josephus::{Circle, Count, Deal, Event, Move};
use crate::options::{Number, OptionDef, OptionParser, Wording};
use crate::{Game, GameInfo};

const FEWEST_PLACES: u32 = 7;
const MOST_PLACES: u32 = 41;
const SKIPS: std::ops::RangeInclusive<u8> = 1..=6;

const ROUNDS: OptionDef<Number> = OptionDef {
    key: "rounds",
    label: "Rounds",
    question: None,
    wording: Wording::Count("round"),
    values: Number { range: 1..=100, default: 5 },
};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub rounds: u32,
}

impl Options {
    /// Each round's size, growing evenly.
    fn sizes(self) -> impl Iterator<Item = u8> {
        let steps = (self.rounds - 1).max(1);
        (0..self.rounds)
            .map(move |round| (FEWEST_PLACES + (MOST_PLACES - FEWEST_PLACES) * round / steps) as u8)
    }
}

#[derive(Debug)]
pub struct Josephus {
    /// The circles still to play, in reverse, so that the current one is last.
    circles: Vec<Circle>,
    first_pick: Option<(Seat, u8)>,
    won: BySeat<u32>,
}

/// Every place, in the order that they fall.
pub fn falling_order(circle: Circle) -> Vec<u8> {
    let places: Vec<u8> = (0..circle.places).collect();
    super::counting::josephus_permutation(&places, circle.start.into(), circle.skip.into())
        .into_iter()
        .copied()
        .collect()
}

impl Game for Josephus {
    const INFO: GameInfo = GameInfo {
        name: "josephus",
        title: "Josephus",
        about: "pick the seat that outlasts the count",
    };

    type Options = Options;
    type Deal = Deal;
    type Move = Move;
    type Event = Event;

    fn options(parser: &mut OptionParser) -> Result<Options, Refusal> {
        Ok(Options { rounds: parser.number(&ROUNDS)? })
    }

    fn scoring(_: &Options) -> Scoring {
        Scoring::Tally
    }

    fn deal(options: &Options, rng: &mut impl Rng) -> Deal {
        let circle = |places| Circle {
            places,
            start: rng.random_range(0..places),
            skip: rng.random_range(SKIPS),
        };
        Deal::Circles(options.sizes().map(circle).collect())
    }

    fn begin(options: Options, deal: Deal) -> Option<(Self, Event)> {
        let Deal::Circles(mut circles) = deal;
        let is_possible = circles.iter().map(|circle| circle.places).eq(options.sizes())
            && circles
                .iter()
                .all(|circle| circle.start < circle.places && SKIPS.contains(&circle.skip));
        let first = *circles.first().filter(|_| is_possible)?;
        circles.reverse();
        Some((Self { circles, first_pick: None, won: BySeat::default() }, Event::Opened(first)))
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.first_pick.is_none_or(|(picker, _)| picker != seat)
    }

    fn apply(&mut self, seat: Seat, action: &Move) -> Result<Event, Refusal> {
        let (&Move::Pick(place), Some(&circle)) = (action, self.circles.last()) else {
            return Err(unexpected_move("pick a seat"));
        };
        if place >= circle.places {
            return Err(Code::BadSeat.refuse(format!("The seats are 1 to {}.", circle.places)));
        }
        let Some((_, others_place)) = self.first_pick.take() else {
            self.first_pick = Some((seat, place));
            return Ok(Event::Picked(Some(place)));
        };
        let picks = BySeat::from_fn(|picker| if picker == seat { place } else { others_place });
        let order = falling_order(circle);
        let winner =
            BySeat::from_fn(|s| order.iter().position(|&fallen| fallen == picks[s])).leader();
        if let Some(winner) = winner {
            self.won[winner] += 1;
        }
        self.circles.pop();
        Ok(Event::Counted(Count { picks, order, winner, next: self.circles.last().copied() }))
    }

    fn tally(&self, seat: Seat) -> u32 {
        self.won[seat]
    }

    fn outcome(&self) -> Option<Outcome> {
        self.circles.is_empty().then(|| Reason::Rounds.outcome(self.won.leader()))
    }

    fn showing_time(event: &Event) -> Duration {
        Duration::from_secs(if let Event::Counted(_) = event { 8 } else { 0 })
    }

    fn masked(event: &Event) -> Option<Event> {
        matches!(event, Event::Picked(_)).then_some(Event::Picked(None))
    }

    fn public_move(by: Seat, event: &Event) -> Option<Move> {
        if let Event::Counted(count) = event { Some(Move::Pick(count.picks[by])) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Saved;

    #[test]
    fn circles_grow_from_7_to_41() {
        assert_eq!(Options { rounds: 5 }.sizes().collect::<Vec<_>>(), [7, 15, 24, 32, 41]);
    }

    #[test]
    fn the_later_to_fall_takes_the_round_and_one_seat_is_a_tie() {
        let deal = Deal::load("7:0:2 41:0:2").unwrap();
        assert_eq!(deal.save(), "7:0:2 41:0:2");
        let (mut game, _) = Josephus::begin(Options { rounds: 2 }, deal).unwrap();
        assert_eq!(game.apply(Seat::First, &Move::Pick(7)).unwrap_err().code.as_str(), "bad_seat");
        let picked = game.apply(Seat::Second, &Move::Pick(3)).unwrap();
        assert_eq!(Josephus::masked(&picked), Some(Event::Picked(None)));
        assert_eq!(Josephus::public_move(Seat::Second, &picked), None);
        game.apply(Seat::First, &Move::Pick(3)).unwrap();
        assert_eq!((game.won, game.outcome()), (BySeat([0, 0]), None));
        game.apply(Seat::First, &Move::Pick(15)).unwrap();
        game.apply(Seat::Second, &Move::Pick(30)).unwrap();
        assert_eq!(game.outcome(), Some(Reason::Rounds.outcome(Some(Seat::Second))));
    }
}
