//! Battleships in which a player keeps their own fleet, and answers each shot at it.
//!
//! Its referee writes the same steps as the ordinary one. When play ends it checks the
//! revealed fleets, and a client's audit does the same over again.

mod audit;
mod referee;
mod saved;
#[cfg(test)]
mod tests;

use wardroom_protocol::Spec;

pub(crate) use self::audit::audit;
pub(crate) use self::referee::SealedReferee;
pub use self::saved::as_played;
use crate::battleships::{BoardConfig, SEALED};

/// The board, if `spec` is for a game that can be sealed and does not turn that off.
pub(crate) fn sealable_board(spec: &Spec) -> Option<BoardConfig> {
    super::board_of(spec).filter(|_| spec.option(SEALED.key) != Some("off"))
}
