//! Battleships in which a player keeps their own fleet, and answers each shot at it.
//!
//! The [`SealedReferee`] writes the same steps as the ordinary one. When play ends it checks the
//! revealed fleets, and a client's [`audit`] does the same over again.

mod act;
mod audit;
mod referee;
#[cfg(test)]
mod tests;

use wardroom_protocol::Spec;

pub use self::act::{Act, as_played};
pub use self::audit::{Finding, audit};
pub use self::referee::{Honesty, SealedReferee};
use crate::Game;
use crate::battleships::{Battleships, SEALED, Sea};

/// The board, if `spec` is for a game that can be sealed and does not turn that off.
pub fn sea_of(spec: &Spec) -> Option<Sea> {
    let is_wanted = spec.game == Battleships::INFO.name && spec.option(SEALED.key) != Some("off");
    Sea::of(spec).filter(|_| is_wanted)
}
