//! Battleships.

mod battle;
mod saved;
#[cfg(test)]
mod tests;

use rand::Rng;
use wardroom_protocol::battleships::{Deal, Event, Fleet, Move, Rules, Sea};
use wardroom_protocol::{BySeat, Outcome, Reason, Refusal, Seat};

pub use self::battle::Battle;
use super::options::{Number, OneOf, OptionDef, OptionParser, Switch, Wording};
use super::{Game, GameInfo, Scoring};

const RULES: OptionDef<OneOf<Rules>> = OptionDef {
    key: "rules",
    label: "Rules",
    question: Some("Which rules?"),
    wording: Wording::Value,
    values: OneOf {
        choices: &[
            (Rules::Classic, "one shot a turn"),
            (Rules::Salvo, "one shot for each of your ships afloat"),
            (Rules::Russian, "ten ships that never touch; a hit shoots again"),
        ],
        name: Rules::name,
        default: Rules::Classic,
    },
};

fn size_option(rules: Rules) -> OptionDef<Number> {
    let (least, most) = rules.sizes().into_inner();
    OptionDef {
        key: "size",
        label: "Board size",
        question: Some("How big a board, up to 16?"),
        wording: Wording::Square,
        values: Number { range: least.into()..=most.into(), default: rules.default_size().into() },
    }
}

const HINTS: OptionDef<Switch> = OptionDef {
    key: "hints",
    label: "Allow hints",
    question: None,
    wording: Wording::Key,
    values: Switch { default: false },
};

pub const SEALED: OptionDef<Switch> = OptionDef {
    key: "sealed",
    label: "Let terminals seal fleets",
    question: None,
    wording: Wording::Key,
    values: Switch { default: true },
};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub sea: Sea,
    /// Whether people may ask the coach, which makes the match unrated.
    pub hints: bool,
}

#[derive(Debug)]
pub struct Battleships {
    fleets: BySeat<Option<Fleet>>,
    battle: Battle,
}

impl Game for Battleships {
    const INFO: GameInfo = GameInfo {
        name: "battleships",
        title: "Battleships",
        about: "find and sink the other fleet",
    };
    const BOARD_KEYS: &[&str] = &["rules", "size"];
    const OPENS_WITH_SETUP: bool = true;

    type Options = Options;
    type Deal = Deal;
    type Move = Move;
    type Event = Event;

    fn options(parser: &mut OptionParser) -> Result<Options, Refusal> {
        let rules = parser.choice(&RULES)?;
        let size = parser.number(&size_option(rules))?;
        let sea = Sea::new(rules, u8::try_from(size).unwrap_or(u8::MAX))?;
        let hints = parser.switch(&HINTS)?;
        // It chooses the referee, and changes no rule.
        parser.switch(&SEALED)?;
        Ok(Options { sea, hints })
    }

    fn scoring(options: &Options) -> Scoring {
        if options.hints { Scoring::Nothing } else { Scoring::Rated }
    }

    fn deal(_: &Options, _: &mut impl Rng) -> Deal {
        Deal::Nothing
    }

    fn begin(options: Options, _: Deal) -> Option<(Self, Event)> {
        let game = Self { fleets: BySeat::default(), battle: Battle::new(options.sea) };
        Some((game, Event::Opened))
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.battle.awaits(seat)
    }

    fn apply(&mut self, seat: Seat, action: &Move) -> Result<Event, Refusal> {
        match (action, &self.fleets[seat], &self.fleets[seat.other()]) {
            (Move::Place(ships), None, _) => {
                self.fleets[seat] = Some(Fleet::whole(self.battle.sea(), ships)?);
                self.battle.place(seat);
                Ok(Event::Placed(Some(ships.clone())))
            }
            (Move::Fire(cells), Some(_), Some(target)) => {
                self.battle.check_volley(seat, cells)?;
                Ok(Event::Fired(self.battle.fire(seat, cells, target)))
            }
            _ => Err(self.battle.unexpected_move(seat)),
        }
    }

    fn tally(&self, seat: Seat) -> u32 {
        self.battle.afloat(seat)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.battle.outcome()
    }

    fn masked(event: &Event) -> Option<Event> {
        matches!(event, Event::Placed(_)).then_some(Event::Placed(None))
    }

    fn public_move(_: Seat, event: &Event) -> Option<Move> {
        let Event::Fired(shots) = event else { return None };
        Some(Move::Fire(shots.iter().map(|shot| shot.at).collect()))
    }

    fn shots_to_win(outcome: &Outcome, moves: impl Iterator<Item = Move>) -> Option<u32> {
        let shots = |action| if let Move::Fire(cells) = action { cells.len() as u32 } else { 0 };
        (outcome.known_reason() == Some(Reason::Sunk)).then(|| moves.map(shots).sum())
    }
}
