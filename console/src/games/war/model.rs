//! Follows a match of War, and tells each round in stages.

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use wardroom_games::Game;
use wardroom_games::war::{self as wire, Card, Move, War};
use wardroom_protocol::{Message, Refusal, Spec, Step};

use crate::error::not_understood;
use crate::games::model::{GameModel, Pace};
use crate::games::timeline::Timeline;
use crate::view::war::{Event, Position, Round};
use crate::view::{GameEvent, GameView, HelpEntry, Perspective, Sides, Turn};

const SUSPENSE: Duration = Duration::from_millis(600);
const HAND: u8 = 26;

const HELP: HelpEntry = HelpEntry::word("flip", "turn up your top card (or just press Enter)");

pub struct Model {
    perspective: Perspective,
    position: Position,
}

impl Model {
    pub fn new(spec: &Spec, perspective: Perspective) -> Option<Self> {
        let options = War::options_in(spec)?;
        let position = Position {
            face_down: options.rules.face_down(),
            most_rounds: options.rounds,
            held: Sides::from_fn(|_| HAND),
            last_round: None,
            history: Vec::new(),
        };
        Some(Self { perspective, position })
    }

    /// Emits each tie in `laid` and what settled it. Returns the cards that lay face down.
    fn tell_ties(
        &self,
        laid: &Sides<Vec<Card>>,
        out: &mut Timeline<GameEvent>,
    ) -> Vec<Sides<Vec<Card>>> {
        let mut hidden = Vec::new();
        let mut showing = 0;
        while is_tie(cards_at(laid, showing)) {
            let Some(face_down) = self.position.face_down else {
                out.emit(Event::CoinToss);
                out.pause(SUSPENSE);
                break;
            };
            out.emit(Event::War { face_down });
            out.pause(SUSPENSE);
            hidden.push(Sides::from_fn(|side| {
                laid[side].iter().skip(showing + 1).take(face_down).copied().collect()
            }));
            showing += face_down + 1;
            if showing >= laid.near.len().min(laid.far.len()) {
                out.emit(Event::TooFewCards);
                break;
            }
            out.emit(Event::TurnedUp { face_down, cards: cards_at(laid, showing) });
            out.pause(SUSPENSE);
        }
        hidden
    }
}

fn cards_at(laid: &Sides<Vec<Card>>, index: usize) -> Sides<Option<Card>> {
    Sides::from_fn(|side| laid[side].get(index).copied())
}

fn is_tie(cards: Sides<Option<Card>>) -> bool {
    cards.near.zip(cards.far).is_some_and(|(near, far)| near.compare(far).is_eq())
}

impl GameModel for Model {
    fn apply(&mut self, step: &Step, _: Pace, out: &mut Timeline<GameEvent>) {
        let Ok(wire::Event::Round(round)) = wire::Event::decode(&step.event) else { return };
        let laid = self.perspective.sides(&round.laid);
        let held = self.perspective.sides(&round.left);
        self.position.held = held;
        self.position.history.push(held.near);

        out.emit(Event::Flipped { round: self.position.history.len(), cards: cards_at(&laid, 0) });
        let hidden = self.tell_ties(&laid, out);
        let winner = round.winner.map(|seat| self.perspective.side(seat));
        let round = Round { laid, hidden, winner, held };
        self.position.last_round = Some(round.clone());
        out.emit(Event::Taken(round));
    }

    fn view(&self) -> GameView {
        GameView::War(self.position.clone())
    }

    fn turn(&self) -> Turn {
        Turn::War
    }

    fn help(&self) -> Vec<HelpEntry> {
        vec![HELP]
    }

    fn handle_line(
        &mut self,
        line: &str,
        _: &mut ChaCha8Rng,
        _: &mut Timeline<GameEvent>,
    ) -> Result<Option<Vec<u8>>, Refusal> {
        Ok(Some(read_move(line)?.encode()))
    }

    fn is_step_of(&self, _: &Step, _: &[u8]) -> bool {
        true
    }

    fn only_move(&self) -> Option<Vec<u8>> {
        Some(Move::Flip.encode())
    }
}

fn read_move(line: &str) -> Result<Move, Refusal> {
    match line {
        "" | "f" | "flip" => Ok(Move::Flip),
        _ => Err(not_understood("press Enter to flip.")),
    }
}
