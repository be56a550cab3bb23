//! What the console asks of a game.

use rand::rngs::ChaCha8Rng;
use wardroom_protocol::{Code, Refusal, Secret, Step};

use super::timeline::Timeline;
use crate::error::not_now;
use crate::phrase::Phrase;
use crate::view::battleships::Look;
use crate::view::{GameEvent, GameView, HelpEntry, Side, Turn};

/// How a step is being shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Among many that were missed, so nothing is drawn for it.
    CatchingUp,
    /// As it happens, without pauses.
    Fast,
    /// As it happens, with pauses for suspense.
    Slow,
}

/// Work for the coach, which is too slow for the console's own thread. Each call does a little of
/// it, and the last returns the result, so that others can use the thread in between.
pub type CoachJob<T = Result<GameEvent, Refusal>> = Box<dyn FnMut() -> Option<T> + Send>;

/// One match of one game, as far as one viewer knows it. It writes no text.
pub trait GameModel: Send {
    /// Takes in the match's next step, and emits what happened in it.
    fn apply(&mut self, step: &Step, pace: Pace, out: &mut Timeline<GameEvent>);

    fn view(&self) -> GameView;

    /// The move that the viewer would be asked for now.
    fn turn(&self) -> Turn;

    /// What can be typed as that move.
    fn help(&self) -> Vec<HelpEntry>;

    /// Acts on a line typed in the viewer's turn, already in lower case. Returns the encoded
    /// move once there is a whole one. A refused line loses no finished part of the move.
    fn handle_line(
        &mut self,
        line: &str,
        rng: &mut ChaCha8Rng,
        out: &mut Timeline<GameEvent>,
    ) -> Result<Option<Vec<u8>>, Refusal>;

    /// Drafts the viewer's first move at random, if they have not begun it. Enter then makes it.
    fn suggest(&mut self, _rng: &mut ChaCha8Rng, _out: &mut Timeline<GameEvent>) {}

    /// Whether `step` shows the viewer making the encoded move `body`.
    fn is_step_of(&self, step: &Step, body: &[u8]) -> bool;

    /// The viewer's first move as far as they have made it, as text to save.
    fn draft(&self) -> Option<String> {
        None
    }

    /// Takes a saved [`draft`](Self::draft) back. Returns `false` if nothing of it could be used.
    fn restore_draft(&mut self, _draft: &str) -> bool {
        false
    }

    /// The move, in a game where there is never a choice. It makes `auto` and `skip` work.
    fn only_move(&self) -> Option<Vec<u8>> {
        None
    }

    /// Whether the game has a board to [`look`](Self::look) at.
    fn has_cells(&self) -> bool {
        false
    }

    /// Whether a line that is no command asks about the board, as `B5?` does.
    fn is_look(&self, _phrase: &Phrase) -> bool {
        false
    }

    /// What the viewer knows of the part of the board that `words` name.
    fn look(&self, _words: &str) -> Result<Look, Refusal> {
        Err(not_now("This game has no cells to look at. `board` shows where things stand."))
    }

    /// Whether [`hint`](Self::hint) would work now.
    fn has_hint(&self) -> bool {
        false
    }

    /// Advice on the viewer's turn.
    fn hint(&self) -> Result<CoachJob, Refusal> {
        Err(Code::NoHints.refuse("This game has no hints."))
    }

    /// Whether [`review`](Self::review) would work.
    fn has_review(&self) -> bool {
        false
    }

    /// A look back at one side's play in a finished match.
    fn review(&self, _side: Side) -> Result<CoachJob, Refusal> {
        Err(not_now("This game has no reviews."))
    }

    /// Takes in what the viewer's next step hides, where the server has only a commitment to it.
    fn know_own(&mut self, _secret: &Secret) {}

    /// Takes in what was hidden, once the match is over.
    fn reveal(&mut self, _secrets: &[Secret]) {}
}
