//! War has no choices, so every level plays alike.

use rand::rngs::ChaCha8Rng;
use wardroom_protocol::war::{Event, Move};

use super::{Computer, Level};
use crate::games::war::{Options, War};

#[derive(Clone, Debug)]
pub struct Flipper;

impl Computer for Flipper {
    type Game = War;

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
