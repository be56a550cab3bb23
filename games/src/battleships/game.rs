//! The rules of a match in which the referee holds both fleets.

use std::time::Duration;

use rand::Rng;
use wardroom_protocol::{BySeat, Outcome, Reason, Refusal, Scoring, Seat};

use super::Options;
use super::battle::Battle;
use crate::battleships::{Deal, Event, Fleet, Move};
use crate::options::OptionParser;
use crate::{Game, GameInfo};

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
    const BOARD_KEYS: &[&str] = &["rules", "fleet", "touch", "again", "size"];
    const OPENS_WITH_SETUP: bool = true;

    type Options = Options;
    type Deal = Deal;
    type Move = Move;
    type Event = Event;

    fn options(parser: &mut OptionParser) -> Result<Options, Refusal> {
        Options::read(parser)
    }

    fn scoring(options: &Options) -> Scoring {
        if options.hints.0.contains(&true) { Scoring::Stats } else { Scoring::Rated }
    }

    fn deal(_: &Options, _: &mut impl Rng) -> Deal {
        Deal::Nothing
    }

    fn begin(options: Options, _: Deal) -> Option<(Self, Event)> {
        let game = Self { fleets: BySeat::default(), battle: Battle::new(options.board) };
        Some((game, Event::Opened))
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.battle.awaits(seat)
    }

    fn apply(&mut self, seat: Seat, action: &Move) -> Result<Event, Refusal> {
        match (action, &self.fleets[seat], &self.fleets[seat.other()]) {
            (Move::Place(ships), None, _) => {
                self.fleets[seat] = Some(Fleet::whole(self.battle.board(), ships)?);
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

    fn showing_time(event: &Event) -> Duration {
        let Event::Fired(shots) = event else { return Duration::ZERO };
        Duration::from_millis(1900) + Duration::from_millis(100) * shots.len() as u32
    }

    fn shots_to_win(outcome: Outcome, moves: impl Iterator<Item = Move>) -> Option<u32> {
        let shots = |action| if let Move::Fire(cells) = action { cells.len() as u32 } else { 0 };
        (outcome.reason == Reason::Sunk).then(|| moves.map(shots).sum())
    }
}

#[cfg(test)]
mod tests;
