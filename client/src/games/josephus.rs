//! The Josephus game. Players see seats numbered from 1.

use rand::rngs::ChaCha8Rng;
use serde_json::{Value, json};
use wardroom_protocol::josephus::{Circle, Count, Event, Move};
use wardroom_protocol::{BySeat, Message, Outcome, Refusal, Spec, Step};

use super::{Cast, Choice, Entry, Pace, Play, Question, not_understood};
use crate::render::{Block, Line, Script, Tone, counted, logo};

pub const ENTRY: Entry = Entry {
    name: "josephus",
    title: "Josephus",
    about: "pick the seat that outlasts the count",
    questions: &[Question {
        key: "level",
        text: "How good a computer?",
        choices: &[
            ("easy", "sits anywhere"),
            ("medium", "outlasts half the circle"),
            ("hard", "is among the last three"),
            ("expert", "always finds the survivor"),
        ],
    }],
    open: Josephus::open,
};

const FALLS_PER_LINE: usize = 8;
const LINE_MILLIS: u64 = 600;
const RESULT_MILLIS: u64 = 2000;

struct Josephus {
    cast: Cast,
    rounds: String,
    round: u32,
    circle: Option<Circle>,
    won: BySeat<u32>,
}

fn number(place: u8) -> u16 {
    u16::from(place) + 1
}

impl Josephus {
    fn open(spec: &Spec, cast: Cast) -> Option<Box<dyn Play>> {
        let rounds = spec.option("rounds")?.to_owned();
        Some(Box::new(Self { cast, rounds, round: 1, circle: None, won: BySeat::default() }))
    }

    fn show_circle(&self, out: &mut Script) {
        let Some(Circle { places, start, skip }) = self.circle else { return };
        out.show(Block::Ring { seats: places.into(), marked: number(start) });
        let rule = format!(
            "{places} seats. Start at seat {}; pass over {skip}, and the next falls.",
            number(start)
        );
        out.section(Tone::Strong, &format!("Round {} of {}: ", self.round, self.rounds), rule);
    }

    fn play_out(&self, count: &Count, pace: Pace, out: &mut Script) {
        let cast = &self.cast;
        let sitter = |place: u8| {
            [cast.near(), cast.far()].into_iter().find(|&seat| count.picks[seat] == place)
        };
        let tone = |place: u8| sitter(place).map_or(Tone::Plain, |seat| cast.tone_for(seat));
        out.section(
            Tone::Strong,
            "Seats",
            format!("{}.", cast.tally(&BySeat(count.picks.0.map(number)))),
        );
        let mut label = "Falling";
        for falls in count.order.chunks(FALLS_PER_LINE) {
            let with_fall = |line: Line, &place: &u8| {
                let who = match (sitter(place), count.winner) {
                    (None, _) => String::new(),
                    (Some(_), None) => " (both)".to_owned(),
                    (Some(seat), Some(_)) => format!(" ({})", cast.whom(seat)),
                };
                line.and(tone(place), format!("{}{who}  ", number(place)))
            };
            out.pause(LINE_MILLIS);
            out.section(
                Tone::Warning,
                std::mem::take(&mut label),
                falls.iter().fold(Line::default(), with_fall),
            );
        }
        let result = count.winner.map_or(Line::from("The same seat: a tie."), |seat| {
            Line::toned(cast.tone_for(seat), format!("{} longer.", cast.does(seat, "stay")))
        });
        out.section(Tone::Strong, "Result", result.and(Tone::Plain, format!(" {}", self.score())));
        if pace == Pace::Leisurely {
            out.pause(RESULT_MILLIS);
        }
        out.event(json!({
            "event": "count",
            "winner": count.winner.map(|seat| cast.role(seat)),
            "you": number(count.picks[cast.near()]),
            "opponent": number(count.picks[cast.far()]),
            "order": count.order.iter().copied().map(number).collect::<Value>(),
        }));
    }

    fn score(&self) -> String {
        format!("Rounds won: {}.", self.cast.tally(&self.won))
    }
}

impl Play for Josephus {
    fn welcome(&self, out: &mut Script) {
        logo(out);
        out.section(Tone::Good, "Josephus", "Seats stand in a circle, and a count goes round it.");
        out.section(Tone::Warning, "Count", "From the starting seat, some are passed over and the next falls; and so on round, leaving out the fallen.");
        let rounds = counted(self.rounds.parse().unwrap_or(0), "round");
        out.section(
            Tone::Bad,
            "To win",
            format!("Stay longer to take a round. The match has {rounds}."),
        );
        out.section(
            Tone::Command,
            "Play",
            "Both pick a seat in secret: type its number, like `4`.",
        );
    }

    fn step(&mut self, step: &Step, pace: Pace, out: &mut Script) {
        match (Event::decode(&step.event), step.by) {
            (Ok(Event::Opened(circle)), _) => self.circle = Some(circle),
            (Ok(Event::Counted(count)), _) => {
                if let Some(winner) = count.winner {
                    self.won[winner] += 1;
                }
                self.play_out(&count, pace, out);
                (self.circle, self.round) = (count.next, self.round + 1);
            }
            (Ok(Event::Picked(_)), Some(by))
                if !self.cast.is_viewer(by) && !self.cast.is_computer(by) =>
            {
                return out.murmur(&format!("{} has picked a seat.", self.cast.who(by)));
            }
            _ => return,
        }
        if pace != Pace::CatchingUp {
            self.show_circle(out);
        }
    }

    fn draw(&self, out: &mut Script) {
        self.show_circle(out);
        out.say(self.score());
    }

    fn turn(&self) -> Value {
        let circle = self.circle.unwrap_or(Circle { places: 0, start: 0, skip: 0 });
        json!({
            "action": "seat",
            "seats": circle.places,
            "start": number(circle.start),
            "skip": circle.skip,
        })
    }

    fn ask(&self, out: &mut Script) {
        out.ask(&format!("Your seat, 1–{}:", self.circle.map_or(0, |circle| circle.places)));
    }

    fn choices(&self) -> Vec<Choice> {
        vec![Choice::new("4", "pick the seat with this number")]
    }

    fn typed(
        &mut self,
        line: &str,
        _: &mut ChaCha8Rng,
        _: &mut Script,
    ) -> Result<Option<Vec<u8>>, Refusal> {
        let places = self.circle.map_or(0, |circle| circle.places);
        let digits = line.trim_start_matches("pick").trim_start().trim_start_matches("seat");
        match digits.trim_matches([' ', '#', '.']).parse::<i128>() {
            _ if line.is_empty() => Ok(None),
            Ok(seat) if (1..=places.into()).contains(&seat) => {
                Ok(Some(Move::Pick(seat as u8 - 1).encode()))
            }
            Ok(seat) => Err(Refusal::new(
                "bad_seat",
                format!("There is no seat {seat}: the seats are 1–{places}."),
            )),
            Err(_) => Err(not_understood("type a seat's number, like `4`.")),
        }
    }

    fn explain(&self, _: &Outcome) -> String {
        self.score()
    }
}
