//! Runs any [`Game`] in terms of bytes, so that the hub need not know one game from another.

mod act;
mod audit;
mod log;
mod salt;

use std::time::Duration;

pub use act::Act;
pub use audit::{Heard, Verdict};
pub(crate) use audit::{audit, is_early_ending};
pub use log::Log;
pub use salt::Salt;
use wardroom_protocol::{BySeat, Code, Message, Outcome, PublicKey, Refusal, Seat, Secret};

use crate::{Game, Saved};

/// How far a match has got. Only a sealed match is ever at `Answer` or `Reveals`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It waits for a move.
    Move,
    /// The move `body` is saved, and waits for the other player to say what came of it.
    Answer { by: Seat, body: Vec<u8> },
    /// Play has ended as `played`. With what has been revealed so far, the outcome is `so_far`.
    Reveals { played: Outcome, so_far: Outcome },
    /// The game's own rules have decided it.
    Over(Outcome),
}

/// How one player of a sealed match stands with their secret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Custody {
    /// Whether they keep a secret that they may yet reveal.
    pub is_sealed: bool,
    /// The key of the device that keeps it.
    pub holder: Option<PublicKey>,
    /// Whether the referee has their secret only in locked form, and so cannot answer for it.
    pub is_locked: bool,
}

/// Owns one match's game state and log, and checks each move against the rules.
pub trait Referee: Send {
    /// Makes a move from its wire encoding, and returns its saved form.
    fn play(&mut self, seat: Seat, body: &[u8]) -> Result<String, Refusal>;
    /// Makes a move from its saved form.
    fn replay(&mut self, seat: Seat, saved: &str) -> Result<(), Refusal>;

    /// Completes the move that waits at [`Stage::Answer`] with its encoded event. Returns the saved
    /// form.
    fn answer(&mut self, _seat: Seat, _body: &[u8]) -> Result<String, Refusal> {
        Err(not_sealed())
    }

    /// Takes anything else that happens in a sealed match. One that is refused changes nothing.
    fn act(&mut self, _seat: Seat, _act: &Act) -> Result<(), Refusal> {
        Err(not_sealed())
    }

    /// Whether this move is a secret that must be saved as an [`Act::Lock`], and not played.
    /// It refuses one that breaks the rules, and a seal unless the player `may_seal`.
    fn needs_lock(&self, _body: &[u8], _may_seal: bool) -> Result<bool, Refusal> {
        Ok(false)
    }

    /// The encrypted secret of the seat's [`Act::Lock`], until it has been revealed.
    fn locked(&self, _seat: Seat) -> Option<&[u8]> {
        None
    }

    /// Takes what is inside the seat's lock. Anything else changes nothing.
    fn unlock(&mut self, _seat: Seat, _salt: [u8; 32], _body: &[u8]) {}

    /// The seat's locked secret, once the referee has been given it.
    fn unlocked(&self, _seat: Seat) -> Option<&Secret> {
        None
    }

    /// Answers any move that waits for an unlocked secret. Returns whose it is, and the saved form.
    fn answer_unlocked(&mut self) -> Option<(Seat, String)> {
        None
    }

    /// How long the steps since the last call take to show.
    fn take_showing_time(&mut self) -> Duration;

    fn stage(&self) -> Stage;

    fn custody(&self, _seat: Seat) -> Custody {
        Custody::default()
    }

    fn tally(&self) -> BySeat<u32>;
    fn log(&self) -> &Log;

    /// Who the match waits for.
    fn awaited(&self) -> BySeat<bool> {
        self.log().awaited()
    }

    /// How many moves the seat has had accepted.
    fn moves_by(&self, seat: Seat) -> u32 {
        self.log().moves_by(seat)
    }

    /// What is revealed when the match is over.
    fn secrets(&self) -> Vec<Secret> {
        self.log().secrets()
    }
}

struct GameReferee<G> {
    game: G,
    log: Log,
    showing_time: Duration,
}

/// Opens a match from its saved deal. `None` if the deal is impossible.
pub(crate) fn begin<G: Game>(
    options: G::Options,
    deal: &str,
    salt: Salt,
) -> Option<Box<dyn Referee>> {
    Some(Box::new(GameReferee::<G>::begin(options, G::Deal::load(deal)?, salt)?))
}

pub(crate) fn not_sealed() -> Refusal {
    Code::BadMove.refuse("That match is not sealed.")
}

pub(crate) fn unreadable() -> Refusal {
    Code::BadMove.refuse("That is not a move in this game.")
}

impl<G: Game> GameReferee<G> {
    fn begin(options: G::Options, deal: G::Deal, salt: Salt) -> Option<Self> {
        let secret = deal.encode();
        let (game, event) = G::begin(options, deal)?;
        let mut referee = Self { game, log: Log::new(salt), showing_time: Duration::ZERO };
        referee.append(None, &event, Some(secret));
        Some(referee)
    }

    fn apply(&mut self, seat: Seat, action: &G::Move) -> Result<(), Refusal> {
        if !self.log.awaited()[seat] {
            return Err(Code::NotYourTurn.refuse("It is not your turn."));
        }
        let event = self.game.apply(seat, action)?;
        let secret = G::public_move(seat, &event).is_none().then(|| action.encode());
        self.append(Some(seat), &event, secret);
        Ok(())
    }

    fn append(&mut self, by: Option<Seat>, event: &G::Event, secret: Option<Vec<u8>>) {
        let running = self.game.outcome().is_none();
        let awaited = BySeat::from_fn(|seat| running && self.game.awaits(seat));
        let (public, for_mover) = match G::masked(event) {
            Some(masked) => (masked.encode(), Some(event.encode())),
            None => (event.encode(), None),
        };
        self.showing_time += G::showing_time(event);
        self.log.append(by, awaited, &public, for_mover, secret);
    }
}

impl<G: Game> Referee for GameReferee<G> {
    fn play(&mut self, seat: Seat, body: &[u8]) -> Result<String, Refusal> {
        let action = G::Move::decode(body).map_err(|_| unreadable())?;
        self.apply(seat, &action)?;
        Ok(action.save())
    }

    fn replay(&mut self, seat: Seat, saved: &str) -> Result<(), Refusal> {
        self.apply(seat, &G::Move::load(saved).ok_or_else(unreadable)?)
    }

    fn take_showing_time(&mut self) -> Duration {
        std::mem::take(&mut self.showing_time)
    }

    fn stage(&self) -> Stage {
        self.game.outcome().map_or(Stage::Move, Stage::Over)
    }

    fn tally(&self) -> BySeat<u32> {
        BySeat::from_fn(|seat| self.game.tally(seat))
    }

    fn log(&self) -> &Log {
        &self.log
    }
}
