//! The card game War.

use rand::rngs::ChaCha8Rng;
use serde_json::{Value, json};
use wardroom_protocol::war::{Card, Event, Move, Round, Rules};
use wardroom_protocol::{BySeat, Message, Outcome, Refusal, Seat, Spec, Step};

use super::{Cast, Choice, Entry, Pace, Play, Question, not_understood};
use crate::render::{Line, Script, Tone, counted, listed, logo};

pub const ENTRY: Entry = Entry {
    name: "war",
    title: "War",
    about: "turn up cards; the higher takes both",
    questions: &[Question {
        key: "rules",
        text: "What settles a tie?",
        choices: &[
            ("classic", "one card down and one up"),
            ("three-down", "three down and one up: the shortest game"),
            ("coin", "a coin toss"),
        ],
    }],
    open: War::open,
};

const SUSPENSE_MILLIS: u64 = 600;

struct War {
    cast: Cast,
    rules: Rules,
    most_rounds: String,
    rounds: u32,
    held: BySeat<u8>,
}

impl War {
    fn open(spec: &Spec, cast: Cast) -> Option<Box<dyn Play>> {
        let (rules, most_rounds) = (Rules::of(spec)?, spec.option("rounds")?.to_owned());
        Some(Box::new(Self { cast, rules, most_rounds, rounds: 0, held: BySeat([26, 26]) }))
    }

    /// `you Ace of Spades, Bob 3 of Hearts`, for the cards at these places in what was laid.
    fn cards(&self, round: &Round, places: std::ops::Range<usize>) -> String {
        let side = |seat: Seat| {
            let cards = round.laid[seat].iter().take(places.end).skip(places.start);
            format!("{}: {}", self.cast.who(seat), listed(cards))
        };
        format!("{}.  {}.", side(self.cast.near()), side(self.cast.far()))
    }

    fn tell(&self, round: &Round, out: &mut Script) {
        out.section(Tone::Strong, &format!("Round {} ", self.rounds), self.cards(round, 0..1));
        let shortest = round.laid.0.iter().map(Vec::len).min().unwrap_or(0);
        let ties_at = |place: usize| match round.laid.0.each_ref().map(|laid| laid.get(place)) {
            [Some(first), Some(second)] => first.compare(*second).is_eq(),
            _ => false,
        };
        let (mut showing, mut hidden) = (0, Vec::new());
        while ties_at(showing) {
            let Some(down) = self.rules.face_down() else {
                out.section(Tone::Warning, "A tie!", "The coin is in the air…");
                out.pause(SUSPENSE_MILLIS);
                break;
            };
            let order = format!("Each lays {} face down, and turns one up…", counted(down, "card"));
            out.section(Tone::Warning, "WAR!", order);
            out.pause(SUSPENSE_MILLIS);
            hidden.push(showing + 1..showing + 1 + down);
            showing += down + 1;
            if showing >= shortest {
                out.section(Tone::Plain, "", "There are too few cards to finish the war.");
                break;
            }
            out.section(Tone::Plain, "", self.cards(round, showing..showing + 1));
            out.pause(SUSPENSE_MILLIS);
        }
        for places in hidden {
            out.section(Tone::Faint, "Hidden", Line::toned(Tone::Faint, self.cards(round, places)));
        }
        let taken = counted(round.laid.0.iter().map(Vec::len).sum(), "card");
        let result = round.winner.map_or(Line::from("Nobody takes them."), |seat| {
            Line::toned(
                self.cast.tone_for(seat),
                format!("{} {taken}.", self.cast.does(seat, "take")),
            )
        });
        out.section(Tone::Plain, "", result.and(Tone::Plain, format!(" {}", self.counts())));
    }

    fn counts(&self) -> String {
        format!("Cards: {}.", self.cast.tally(&self.held))
    }

    fn event(&self, round: &Round) -> Value {
        let (near, far) = (self.cast.near(), self.cast.far());
        let codes =
            |seat: Seat| round.laid[seat].iter().copied().map(Card::code).collect::<Vec<_>>();
        json!({
            "event": "round",
            "winner": round.winner.map(|seat| self.cast.role(seat)),
            "you": codes(near),
            "opponent": codes(far),
            "left": {"you": round.left[near], "opponent": round.left[far]},
        })
    }
}

impl Play for War {
    fn welcome(&self, out: &mut Script) {
        logo(out);
        out.section(
            Tone::Good,
            "War",
            "26 cards each. Both turn one up; the higher takes both. Ace is high.",
        );
        let ties = self.rules.face_down().map_or("A coin decides.".to_owned(), |down| {
            format!("War! {} face down and one up, until one is higher.", counted(down, "card"))
        });
        out.section(Tone::Warning, "Ties", ties);
        let goal = format!("Take every card, or hold more after {} rounds.", self.most_rounds);
        out.section(Tone::Bad, "To win", goal);
        out.section(
            Tone::Command,
            "Play",
            "Enter flips a card. `auto` flips for you; `skip` goes to the end.",
        );
    }

    fn step(&mut self, step: &Step, _: Pace, out: &mut Script) {
        if let Ok(Event::Round(round)) = Event::decode(&step.event) {
            (self.rounds, self.held) = (self.rounds + 1, round.left);
            self.tell(&round, out);
            out.event(self.event(&round));
        }
    }

    fn draw(&self, out: &mut Script) {
        out.say(format!("After {}. {}", counted(self.rounds as usize, "round"), self.counts()));
    }

    fn turn(&self) -> Value {
        json!({"action": "flip"})
    }

    fn ask(&self, out: &mut Script) {
        out.ask("Enter to flip, or `auto` or `skip`:");
    }

    fn choices(&self) -> Vec<Choice> {
        vec![Choice::new("flip", "turn up your top card (or just press Enter)")]
    }

    fn typed(
        &mut self,
        line: &str,
        _: &mut ChaCha8Rng,
        _: &mut Script,
    ) -> Result<Option<Vec<u8>>, Refusal> {
        match line {
            "" | "f" | "flip" => Ok(self.only_move()),
            _ => Err(not_understood("press Enter to flip.")),
        }
    }

    fn only_move(&self) -> Option<Vec<u8>> {
        Some(Move::Flip.encode())
    }

    fn explain(&self, outcome: &Outcome) -> String {
        let rounds = counted(self.rounds as usize, "round");
        match (outcome.winner, outcome.reason.as_str()) {
            (_, "rounds") => format!("That was the last of {rounds}. {}", self.counts()),
            (Some(seat), _) => format!("{} every card in {rounds}.", self.cast.does(seat, "take")),
            (None, _) => "Both ran out of cards in the same war.".to_owned(),
        }
    }
}
