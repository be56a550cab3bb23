//! What the console asks of a game.

use rand::rngs::ChaCha8Rng;
use serde_json::Value;
use wardroom_protocol::{Outcome, Refusal, Seat, Secret, Step};

use crate::render::Script;

/// Something that can be typed: for help, completion, suggestions and buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Capitals and digits mark an example or a placeholder, and brackets what is optional.
    pub usage: &'static str,
    pub about: &'static str,
}

impl Choice {
    pub const fn new(usage: &'static str, about: &'static str) -> Self {
        Self { usage, about }
    }

    /// From rows of whether it applies, its usage, and what it does.
    pub fn those_that_apply(all: &[(bool, &'static str, &'static str)]) -> Vec<Self> {
        let applying = all.iter().filter(|(applies, ..)| *applies);
        applying.map(|&(_, usage, about)| Self::new(usage, about)).collect()
    }

    /// The word that it starts with, unless it is only an example.
    pub fn word(&self) -> Option<&'static str> {
        self.usage.split(' ').next().filter(|word| word.bytes().all(|b| b.is_ascii_lowercase()))
    }
}

/// How a step is being shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Among many that were missed: words only.
    CatchingUp,
    /// As it happens, without pauses.
    Brisk,
    /// As it happens, with suspense.
    Leisurely,
}

/// Slow work, to be done on another thread, and what it has to show.
pub type Job = Box<dyn FnOnce() -> Script + Send>;

/// One match of one game, from one viewer's side.
pub trait Play: Send {
    /// The rules, on one screen.
    fn welcome(&self, out: &mut Script);

    /// Takes in the next step, and tells of it.
    fn step(&mut self, step: &Step, pace: Pace, out: &mut Script);

    /// Shows where things stand.
    fn draw(&self, out: &mut Script);

    /// The fields of the JSON `turn` event.
    fn turn(&self) -> Value;

    /// Asks for the viewer's move.
    fn ask(&self, out: &mut Script);

    /// What can be typed as a move.
    fn choices(&self) -> Vec<Choice>;

    /// Acts on a line typed in the viewer's turn, already in lower case. Returns the encoded
    /// move once there is one. A refusal loses nothing.
    fn typed(
        &mut self,
        line: &str,
        rng: &mut ChaCha8Rng,
        out: &mut Script,
    ) -> Result<Option<Vec<u8>>, Refusal>;

    /// The move, in a game where there is never a choice. It makes `auto` and `skip` work.
    fn only_move(&self) -> Option<Vec<u8>> {
        None
    }

    /// One sentence on an ending that the game's own rules brought about.
    fn explain(&self, outcome: &Outcome) -> String;

    /// Advice on the viewer's turn.
    fn hint(&self) -> Result<Job, Refusal> {
        Err(Refusal::new("no_hints", "This game has no hints."))
    }

    /// A look back at one seat's play in a finished match, in a game that has reviews.
    fn review(&self, _seat: Seat) -> Option<Job> {
        None
    }

    /// Shows what was hidden.
    fn reveal(&mut self, _secrets: &[Secret], _out: &mut Script) {}
}

/// The code of a refusal for a line that means nothing here, which is worth a suggestion.
pub const NOT_UNDERSTOOD: &str = "not_understood";

pub fn not_understood(advice: &str) -> Refusal {
    Refusal::new(NOT_UNDERSTOOD, advice)
}
