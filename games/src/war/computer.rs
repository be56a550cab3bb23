//! War has no choices, so every level plays alike.

use rand::rngs::ChaCha8Rng;
use wardroom_protocol::Level;

use crate::computer::{Ai, Levels};
use crate::war::{Event, Move, Options, War};

#[derive(Clone, Debug)]
pub struct WarAi;

impl Ai for WarAi {
    type Game = War;

    const LEVELS: Levels = Levels::Alike;

    fn new(_: &Options, _: Level, _: &mut ChaCha8Rng) -> Self {
        Self
    }

    fn observe(&mut self, _: Event, _: bool) {}

    fn is_quick(&self) -> bool {
        true
    }

    fn choose(&self, _: &mut ChaCha8Rng) -> Move {
        Move::Flip
    }
}
