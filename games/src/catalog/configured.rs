//! A game and its options behind a trait object, so that the hub needs no game's types.

use std::marker::PhantomData;

use rand::rngs::ChaCha8Rng;
use wardroom_protocol::{Level, Outcome, Refusal, Scoring, Seat};

use crate::computer::{self, Ai, Opponent};
use crate::options::OptionParser;
use crate::referee::{self, Heard, Referee, Salt, Verdict};
use crate::{Game, Saved};

/// A game with its options chosen. It makes the parts that a match needs.
pub trait ConfiguredGame: Send {
    fn scoring(&self) -> Scoring;
    /// Makes a new deal, in its saved form.
    fn deal(&self, rng: &mut ChaCha8Rng) -> String;
    /// A referee at the opening position, or `None` if the deal is impossible.
    fn referee(&self, deal: &str, salt: Salt) -> Option<Box<dyn Referee>>;
    /// The game's computer player, in `seat`.
    fn opponent(&self, level: Level, seat: Seat, seed: [u8; 32]) -> Box<dyn Opponent>;
    fn audit(&self, heard: Heard<'_>) -> Verdict;
    fn board_keys(&self) -> &'static [&'static str];
    /// As [`Game::shots_to_win`], from the winner's moves in their saved form.
    fn shots_to_win(&self, outcome: Outcome, moves: &[&str]) -> Option<u32>;
}

/// Reads the options of the game `G`, whose computer player is `A`.
pub(super) fn configure<G: Game, A: Ai<Game = G>>(
    parser: &mut OptionParser,
) -> Result<Box<dyn ConfiguredGame>, Refusal> {
    Ok(Box::new(Configured::<G, A> { options: G::options(parser)?, ai: PhantomData }))
}

struct Configured<G: Game, A> {
    options: G::Options,
    ai: PhantomData<A>,
}

impl<G: Game, A: Ai<Game = G>> ConfiguredGame for Configured<G, A> {
    fn scoring(&self) -> Scoring {
        G::scoring(&self.options)
    }

    fn deal(&self, rng: &mut ChaCha8Rng) -> String {
        G::deal(&self.options, rng).save()
    }

    fn referee(&self, deal: &str, salt: Salt) -> Option<Box<dyn Referee>> {
        referee::begin::<G>(self.options.clone(), deal, salt)
    }

    fn opponent(&self, level: Level, seat: Seat, seed: [u8; 32]) -> Box<dyn Opponent> {
        computer::opponent::<A>(&self.options, level, seat, seed)
    }

    fn audit(&self, heard: Heard<'_>) -> Verdict {
        referee::audit::<G>(self.options.clone(), heard)
    }

    fn board_keys(&self) -> &'static [&'static str] {
        G::BOARD_KEYS
    }

    fn shots_to_win(&self, outcome: Outcome, moves: &[&str]) -> Option<u32> {
        G::shots_to_win(outcome, moves.iter().filter_map(|saved| G::Move::load(saved)))
    }
}
