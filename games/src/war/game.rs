//! The card game War.

use std::collections::VecDeque;
use std::time::Duration;

use rand::Rng;
use rand::seq::SliceRandom;
use wardroom_protocol::{BySeat, Outcome, Reason, Refusal, Scoring, Seat};

use crate::options::{Number, OneOf, OptionDef, OptionParser, Wording};
use crate::war::{Card, Deal, Event, Move, Round, Rules};
use crate::{Game, GameInfo};

const MOST_ROUNDS: u32 = 10_000;

const RULES: OptionDef<OneOf<Rules>> = OptionDef {
    key: "rules",
    label: "Ties",
    question: Some("What settles a tie?"),
    wording: Wording::Value,
    values: OneOf {
        choices: &[
            (Rules::Classic, "one card down and one up"),
            (Rules::ThreeDown, "three down and one up: the shortest game"),
            (Rules::Coin, "a coin toss"),
        ],
        name: Rules::name,
        default: Rules::Classic,
    },
};

const ROUNDS: OptionDef<Number> = OptionDef {
    key: "rounds",
    label: "Most rounds",
    question: None,
    wording: Wording::Count("round"),
    values: Number { range: 1..=MOST_ROUNDS, default: MOST_ROUNDS },
};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub rules: Rules,
    pub rounds: u32,
}

impl Options {
    /// A round has at most one toss.
    fn toss_bytes(self) -> usize {
        if self.rules == Rules::Coin { self.rounds.div_ceil(8) as usize } else { 0 }
    }
}

#[derive(Debug)]
pub struct War {
    options: Options,
    /// Top card first.
    hands: BySeat<VecDeque<Card>>,
    tosses: Vec<u8>,
    tosses_used: usize,
    flipped: Option<Seat>,
    rounds_played: u32,
}

impl Game for War {
    const INFO: GameInfo =
        GameInfo { name: "war", title: "War", about: "turn up cards; the higher takes both" };
    const TOURNAMENT_DEFAULTS: &[(&str, &str)] = &[("rounds", "26")];

    type Options = Options;
    type Deal = Deal;
    type Move = Move;
    type Event = Event;

    fn options(parser: &mut OptionParser) -> Result<Options, Refusal> {
        Ok(Options { rules: parser.choice(&RULES)?, rounds: parser.number(&ROUNDS)? })
    }

    fn scoring(_: &Options) -> Scoring {
        Scoring::Tally
    }

    fn deal(options: &Options, rng: &mut impl Rng) -> Deal {
        let mut deck = Card::deck();
        deck.shuffle(rng);
        let mut tosses = vec![0; options.toss_bytes()];
        rng.fill_bytes(&mut tosses);
        Deal::Shuffled { deck, tosses }
    }

    fn begin(options: Options, deal: Deal) -> Option<(Self, Event)> {
        let Deal::Shuffled { deck, tosses } = deal;
        let whole = Card::deck();
        let is_whole = deck.len() == whole.len() && whole.iter().all(|card| deck.contains(card));
        if !is_whole || tosses.len() != options.toss_bytes() {
            return None;
        }
        let hands =
            BySeat::from_fn(|seat| deck.iter().skip(seat as usize).step_by(2).copied().collect());
        let war = Self { options, hands, tosses, tosses_used: 0, flipped: None, rounds_played: 0 };
        Some((war, Event::Dealt))
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.flipped != Some(seat)
    }

    fn apply(&mut self, seat: Seat, _: &Move) -> Result<Event, Refusal> {
        if self.flipped.take().is_some() {
            return Ok(Event::Round(self.play_round()));
        }
        self.flipped = Some(seat);
        Ok(Event::Flipped)
    }

    fn tally(&self, seat: Seat) -> u32 {
        self.hands[seat].len() as u32
    }

    fn outcome(&self) -> Option<Outcome> {
        let held = self.held();
        if held.0.contains(&0) {
            Some(Reason::OutOfCards.outcome(held.leader()))
        } else {
            (self.rounds_played == self.options.rounds)
                .then(|| Reason::Rounds.outcome(held.leader()))
        }
    }

    fn showing_time(event: &Event) -> Duration {
        let Event::Round(Round { laid, .. }) = event else { return Duration::ZERO };
        Duration::from_secs(1) * laid.0.iter().map(Vec::len).max().unwrap_or(0) as u32
    }

    fn masked(_: &Event) -> Option<Event> {
        None
    }

    fn public_move(_: Seat, _: &Event) -> Option<Move> {
        Some(Move::Flip)
    }
}

impl War {
    fn held(&self) -> BySeat<u8> {
        BySeat::from_fn(|seat| self.hands[seat].len() as u8)
    }

    fn play_round(&mut self) -> Round {
        self.rounds_played += 1;
        let mut laid: BySeat<Vec<Card>> = BySeat::default();
        let mut count = 1;
        let winner = loop {
            let held = self.held();
            for seat in Seat::BOTH {
                laid[seat].extend(self.hands[seat].drain(..count.min(held[seat].into())));
            }
            if held.0.iter().any(|&held| usize::from(held) < count) {
                break held.leader();
            }
            let showing = BySeat::from_fn(|seat| laid[seat].last().map(|card| card.number()));
            match (showing.leader(), self.options.rules.face_down()) {
                (Some(higher), _) => break Some(higher),
                (None, None) => break Some(self.toss()),
                (None, Some(face_down)) => count = face_down + 1,
            }
        };
        if let Some(winner) = winner {
            self.hands[winner].extend(laid[winner].iter().chain(&laid[winner.other()]));
        }
        Round { laid, winner, left: self.held() }
    }

    fn toss(&mut self) -> Seat {
        let bit = self.tosses[self.tosses_used / 8] >> (self.tosses_used % 8) & 1;
        self.tosses_used += 1;
        Seat::BOTH[usize::from(bit)]
    }
}

#[cfg(test)]
mod tests;
