//! Battleships in which no fleet is saved as it is: a player keeps their own and answers each shot
//! at it, or the server saves it under their key.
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
use crate::battleships::SEALED;

/// Whether `spec` is for a game that can be sealed, and does not turn that off.
pub(crate) fn is_allowed(spec: &Spec) -> bool {
    super::board_of(spec).is_some()
        && spec.option(SEALED.key).map_or(!spec.is_slow(), |it| it == "on")
}
