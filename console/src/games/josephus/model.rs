//! Follows a match of Josephus, and tells each count a few seats at a time.

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use wardroom_games::Game;
use wardroom_games::josephus::{self as wire, Josephus};
use wardroom_protocol::{BySeat, Code, Message, Refusal, Spec, Step};

use crate::error::not_understood;
use crate::games::model::{GameModel, Pace};
use crate::games::timeline::Timeline;
use crate::view::josephus::{Circle, Count, Event, Position};
use crate::view::{GameEvent, GameView, HelpEntry, Perspective, Sides, Turn};

const FALLS_AT_ONCE: usize = 8;
const BEFORE_COUNT: Duration = Duration::from_millis(600);
const AFTER_RESULT: Duration = Duration::from_secs(2);

const HELP: HelpEntry = HelpEntry::example("4", "pick the seat with this number");

pub struct Model {
    perspective: Perspective,
    position: Position,
}

/// The wire counts places from 0, and players count seats from 1.
fn seat_number(place: u8) -> u16 {
    u16::from(place) + 1
}

impl Model {
    pub fn new(spec: &Spec, perspective: Perspective) -> Option<Self> {
        let position = Position {
            rounds: Josephus::options_in(spec)?.rounds,
            circle: None,
            pick: None,
            won: Sides::default(),
            last_count: None,
        };
        Some(Self { perspective, position })
    }

    fn circle(&self) -> Circle {
        self.position.circle.unwrap_or_default()
    }

    fn open_round(
        &mut self,
        next: Option<wire::Circle>,
        pace: Pace,
        out: &mut Timeline<GameEvent>,
    ) {
        let round = self.circle().round + 1;
        self.position.pick = None;
        self.position.circle = next.map(|wire::Circle { places, start, skip }| Circle {
            round,
            seats: places,
            start: seat_number(start),
            skip,
        });
        if let Some(circle) = self.position.circle
            && pace != Pace::CatchingUp
        {
            out.emit(Event::RoundOpened { circle, rounds: self.position.rounds });
        }
    }

    fn play_out(&mut self, count: &wire::Count, pace: Pace, out: &mut Timeline<GameEvent>) {
        let picks = self.perspective.sides(&BySeat(count.picks.0.map(seat_number)));
        let order: Vec<u16> = count.order.iter().copied().map(seat_number).collect();
        let winner = count.winner.map(|seat| self.perspective.side(seat));
        if let Some(winner) = winner {
            self.position.won[winner] += 1;
        }

        out.emit(Event::PicksShown { picks });
        out.pause(BEFORE_COUNT);
        for (index, seats) in order.chunks(FALLS_AT_ONCE).enumerate() {
            out.emit(Event::Fell { seats: seats.to_vec(), picks, is_first: index == 0 });
            out.pause(self.circle().fall_time() * seats.len() as u32);
        }
        let count = Count { circle: self.circle(), picks, order, winner };
        self.position.last_count = Some(count.clone());
        out.emit(Event::Counted { count, won: self.position.won });
        if pace == Pace::Slow {
            out.pause(AFTER_RESULT);
        }
    }
}

impl GameModel for Model {
    fn apply(&mut self, step: &Step, pace: Pace, out: &mut Timeline<GameEvent>) {
        let by = step.by.map(|seat| self.perspective.side(seat));
        match (wire::Event::decode(&step.event), by) {
            (Ok(wire::Event::Opened(circle)), _) => self.open_round(Some(circle), pace, out),
            (Ok(wire::Event::Counted(count)), _) => {
                self.play_out(&count, pace, out);
                self.open_round(count.next, pace, out);
            }
            (Ok(wire::Event::Picked(_)), Some(by)) if self.perspective.is_other_person(by) => {
                out.emit(Event::Picked { by });
            }
            (Ok(wire::Event::Picked(Some(place))), _) => {
                self.position.pick = Some(seat_number(place));
            }
            _ => {}
        }
    }

    fn is_step_of(&self, step: &Step, body: &[u8]) -> bool {
        let place = match (wire::Event::decode(&step.event), step.by) {
            (Ok(wire::Event::Picked(place)), _) => place,
            (Ok(wire::Event::Counted(count)), Some(by)) => Some(count.picks[by]),
            _ => None,
        };
        place.is_some_and(|place| wire::Move::Pick(place).encode() == body)
    }

    fn view(&self) -> GameView {
        GameView::Josephus(self.position.clone())
    }

    fn turn(&self) -> Turn {
        Turn::Josephus(self.circle())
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
        if line.is_empty() {
            return Ok(None);
        }
        Ok(Some(read_move(line, self.circle().seats)?.encode()))
    }
}

/// Reads a seat's number, from 1 to `seats`.
fn read_move(line: &str, seats: u8) -> Result<wire::Move, Refusal> {
    let digits = line.trim_start_matches("pick").trim_start().trim_start_matches("seat");
    let Ok(seat) = digits.trim_matches([' ', '#', '.']).parse::<i128>() else {
        return Err(not_understood("type a seat's number, like `4`."));
    };
    match u8::try_from(seat) {
        Ok(seat) if (1..=seats).contains(&seat) => Ok(wire::Move::Pick(seat - 1)),
        _ => {
            Err(Code::BadSeat.refuse(format!("There is no seat {seat}: the seats are 1–{seats}.")))
        }
    }
}
