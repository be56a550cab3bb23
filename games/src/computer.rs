//! Computer players. Each is fed the steps that its seat is sent, and nothing else.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use wardroom_protocol::{Level, Message, Seat, Step};

use crate::options::OptionParser;
use crate::{Game, Saved};

/// What the levels mean in one game.
#[derive(Clone, Copy, Debug)]
pub enum Levels {
    /// Each level, easiest first, with a few words about how it plays.
    Differ(&'static [(Level, &'static str); 4]),
    /// Every level plays the same, so nobody is asked to choose one.
    Alike,
}

type OptionsOf<A> = <<A as Ai>::Game as Game>::Options;
type EventOf<A> = <<A as Ai>::Game as Game>::Event;
type MoveOf<A> = <<A as Ai>::Game as Game>::Move;

/// A computer player of one game.
pub trait Ai: Clone + Send + 'static {
    type Game: Game;

    const LEVELS: Levels;

    fn new(options: &OptionsOf<Self>, level: Level, rng: &mut ChaCha8Rng) -> Self;

    /// Takes in an event, as its own seat sees it.
    fn observe(&mut self, event: EventOf<Self>, own_move: bool);

    /// Whether it wants to [`study`](Self::study) its opponent's past matches.
    fn learns(&self) -> bool {
        false
    }

    /// Looks at its opponent's own moves in their finished matches, oldest first. Returns how
    /// many of those it learned from, or 0 if they told it nothing.
    fn study(&mut self, _past: Vec<(OptionsOf<Self>, Vec<MoveOf<Self>>)>) -> u32 {
        0
    }

    /// Whether the next choice is so cheap that handing it to another thread would cost more.
    fn is_quick(&self) -> bool;

    /// The next move. The work is bounded by counts, never by time, so a seed repeats a game.
    fn choose(&self, rng: &mut ChaCha8Rng) -> MoveOf<Self>;
}

/// Works out an encoded move, on any thread.
pub type Plan = Box<dyn FnOnce() -> Vec<u8> + Send>;

/// One player's side of a finished match, as saved.
pub struct PastMoves<'a> {
    pub options: &'a [String],
    pub moves: Vec<&'a str>,
}

/// An [`Ai`] in its seat, with its game's types erased, as the hub uses it.
pub trait Opponent: Send {
    fn learns(&self) -> bool;
    fn study(&mut self, past: &[PastMoves<'_>]) -> u32;
    fn observe(&mut self, step: &Step);
    fn is_quick(&self) -> bool;
    fn plan(&self, seed: [u8; 32]) -> Plan;
}

struct Seated<A> {
    computer: A,
    seat: Seat,
}

pub fn opponent<A: Ai>(
    options: &OptionsOf<A>,
    level: Level,
    seat: Seat,
    seed: [u8; 32],
) -> Box<dyn Opponent> {
    Box::new(Seated { computer: A::new(options, level, &mut ChaCha8Rng::from_seed(seed)), seat })
}

impl<A: Ai> Opponent for Seated<A> {
    fn learns(&self) -> bool {
        self.computer.learns()
    }

    fn study(&mut self, past: &[PastMoves<'_>]) -> u32 {
        let read = |past: &PastMoves<'_>| {
            let moves = past.moves.iter().map(|line| Saved::load(line)).collect::<Option<_>>()?;
            Some((A::Game::options(&mut OptionParser::new(past.options)).ok()?, moves))
        };
        self.computer.study(past.iter().filter_map(read).collect())
    }

    fn observe(&mut self, step: &Step) {
        if let Ok(event) = EventOf::<A>::decode(&step.event) {
            self.computer.observe(event, step.by == Some(self.seat));
        }
    }

    fn is_quick(&self) -> bool {
        self.computer.is_quick()
    }

    fn plan(&self, seed: [u8; 32]) -> Plan {
        let computer = self.computer.clone();
        Box::new(move || computer.choose(&mut ChaCha8Rng::from_seed(seed)).encode())
    }
}
