//! Battleships.

mod coach;
mod dockyard;
mod parse;
mod picture;
mod telling;

use rand::rngs::ChaCha8Rng;
use serde_json::{Value, json};
use wardroom_protocol::battleships::{Chart, Event, Fleet, Move, Sea, Shot};
use wardroom_protocol::{BySeat, Message, Outcome, Refusal, Seat, Secret, Spec, Step};

use super::{Cast, Choice, Entry, Job, Pace, Play, Question};
use crate::render::{Script, counted};
pub use coach::Adviser;
use dockyard::{Dockyard, Progress};

pub const ENTRY: Entry = Entry {
    name: "battleships",
    title: "Battleships",
    about: "find and sink the other fleet",
    questions: &[
        Question {
            key: "rules",
            text: "Which rules?",
            choices: &[
                ("classic", "one shot a turn"),
                ("salvo", "one shot for each of your ships afloat"),
                ("russian", "ten ships that never touch; a hit shoots again"),
            ],
        },
        Question { key: "size", text: "How big a board, up to 16?", choices: &[] },
        Question {
            key: "level",
            text: "How good a computer?",
            choices: &[
                ("easy", "fires at random"),
                ("medium", "hunts as most people do"),
                ("hard", "works out the odds"),
                ("expert", "counts every layout, hides well, and learns your habits"),
            ],
        },
    ],
    open: Battleships::open,
};

struct Battleships {
    cast: Cast,
    sea: Sea,
    /// Until the viewer's fleet is in.
    dockyard: Option<Dockyard>,
    /// The viewer's own, and at the end both.
    fleets: BySeat<Option<Fleet>>,
    /// Each seat's shots at the other's fleet.
    charts: BySeat<Chart>,
    last_volley: BySeat<Vec<Shot>>,
    /// How many shots each turn had.
    volleys: BySeat<Vec<usize>>,
    last_to_fire: Option<Seat>,
    awaited: BySeat<bool>,
    /// The step in which each fleet was committed to.
    placed_in: BySeat<Option<u32>>,
    /// The countdown would be paid for from the viewer's own time.
    has_clock: bool,
    has_hints: bool,
}

impl Battleships {
    fn open(spec: &Spec, cast: Cast) -> Option<Box<dyn Play>> {
        let sea = Sea::of(spec)?;
        Some(Box::new(Self {
            dockyard: cast.is_viewer(cast.near()).then(|| Dockyard::new(sea)),
            has_hints: cast.is_computer(cast.far()) || spec.option("hints").is_some(),
            volleys: BySeat::default(),
            cast,
            sea,
            fleets: BySeat::default(),
            charts: BySeat::from_fn(|_| Chart::new(sea)),
            last_volley: BySeat::default(),
            last_to_fire: None,
            awaited: BySeat::default(),
            placed_in: BySeat::default(),
            has_clock: spec.option("clock").is_some(),
        }))
    }

    fn shots_allowed(&self) -> usize {
        self.charts[self.cast.near()].volley(&self.charts[self.cast.far()])
    }
}

impl Play for Battleships {
    fn welcome(&self, out: &mut Script) {
        picture::welcome(self.sea, out);
    }

    fn step(&mut self, step: &Step, pace: Pace, out: &mut Script) {
        self.awaited = step.awaited;
        let is_live = pace != Pace::CatchingUp;
        match (Event::decode(&step.event), step.by) {
            (Ok(Event::Opened), _) if is_live && self.dockyard.is_some() => {
                self.boards(&[], false, out)
            }
            (Ok(Event::Placed(ships)), Some(by)) => {
                self.placed_in[by] = Some(step.number);
                self.fleets[by] = ships.and_then(|ships| Fleet::whole(self.sea, &ships).ok());
                self.dockyard.take_if(|_| self.cast.is_viewer(by));
                if is_live && self.placed_in.0.iter().all(Option::is_some) {
                    out.gap();
                    self.boards(&[], false, out);
                    out.say(format!(
                        "Both fleets are in place. {} first.",
                        self.cast.does(Seat::First, "fire")
                    ));
                } else if !self.cast.is_viewer(by) && !self.cast.is_computer(by) {
                    out.murmur(&format!("{} fleet is in place.", self.cast.title(by)));
                }
            }
            (Ok(Event::Fired(shots)), Some(by)) => self.fired(by, shots, pace, out),
            _ => {}
        }
    }

    fn draw(&self, out: &mut Script) {
        let last = self.last_to_fire.unwrap_or(Seat::First);
        self.boards(&[last.other(), last], true, out);
    }

    fn turn(&self) -> Value {
        match self.dockyard {
            Some(_) => json!({"action": "place"}),
            None => json!({"action": "fire", "shots": self.shots_allowed()}),
        }
    }

    fn ask(&self, out: &mut Script) {
        out.ask(&match (&self.dockyard, self.shots_allowed()) {
            (Some(dockyard), _) => dockyard.question(),
            (None, 1) => "Your shot, like `B5`:".to_owned(),
            (None, shots) => format!("Your volley of {}, like `B5 C6 …`:", counted(shots, "shot")),
        });
    }

    fn choices(&self) -> Vec<Choice> {
        let fire = || {
            let hint =
                self.has_hints.then_some(Choice::new("hint", "show the odds, and the best shot"));
            [Choice::new("B5", "fire at a cell (a volley: `B5 C6 D7`)")]
                .into_iter()
                .chain(hint)
                .collect()
        };
        self.dockyard.as_ref().map_or_else(fire, Dockyard::choices)
    }

    fn typed(
        &mut self,
        line: &str,
        rng: &mut ChaCha8Rng,
        out: &mut Script,
    ) -> Result<Option<Vec<u8>>, Refusal> {
        let Some(dockyard) = &mut self.dockyard else {
            if line.is_empty() {
                return Ok(None);
            }
            let cells = parse::cells(self.sea, line)?;
            self.charts[self.cast.near()].check_volley(&cells, self.shots_allowed())?;
            return Ok(Some(Move::Fire(cells).encode()));
        };
        match dockyard.typed(line, rng)? {
            Progress::Ready => {
                return Ok(Some(Move::Place(dockyard.fleet.ships().to_vec()).encode()));
            }
            Progress::Changed(news) => {
                self.boards(&[], true, out);
                out.say(news);
            }
            Progress::Asked => {
                if let Some(at) = dockyard.anchor() {
                    let message = format!("{at} needs a direction: h or v.");
                    out.event(json!({"event": "error", "code": "bad_heading", "message": message}));
                    self.boards(&[], false, out);
                }
            }
        }
        Ok(None)
    }

    fn hint(&self) -> Result<Job, Refusal> {
        if !self.has_hints {
            let text = "Between people, hints need an unrated table: `open battleships hints=on`.";
            return Err(Refusal::new("no_hints", text));
        }
        if self.dockyard.is_some() {
            return Err(Refusal::new("not_now", "Hints are for firing. Place your fleet first."));
        }
        let (chart, shots) = (self.charts[self.cast.near()].clone(), self.shots_allowed());
        let own = self.waters(self.cast.near()).board();
        Ok(Box::new(move || coach::hint(&chart, shots, own)))
    }

    fn review(&self, seat: Seat) -> Option<Job> {
        let review = coach::Review {
            seat,
            cast: self.cast.clone(),
            charts: self.charts.clone(),
            volleys: self.volleys[seat].clone(),
        };
        Some(Box::new(move || review.run()))
    }

    fn explain(&self, outcome: &Outcome) -> String {
        let winner = outcome.winner.unwrap_or(Seat::First);
        let shots = counted(self.charts[winner].shots().len(), "shot");
        format!(
            "{} sank {} fleet in {shots}.",
            self.cast.who(winner),
            self.cast.whose(winner.other())
        )
    }

    fn reveal(&mut self, secrets: &[Secret], out: &mut Script) {
        for seat in Seat::BOTH {
            let secret = secrets.iter().find(|secret| Some(secret.step) == self.placed_in[seat]);
            if let Some(Ok(Move::Place(ships))) = secret.map(|secret| Move::decode(&secret.body)) {
                self.fleets[seat] = Fleet::whole(self.sea, &ships).ok();
            }
        }
        (self.dockyard, self.awaited) = (None, BySeat::default());
        if self.placed_in != BySeat::default() {
            self.boards(&[], true, out);
        }
    }
}
