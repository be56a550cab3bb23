//! The player's side of a sealed match: it keeps their fleet, answers for it, and reveals it.
//!
//! The session saves a file before it sends the requests that came with it, so nothing reaches the
//! server that is not on disk.

use rand::RngExt;
use wardroom_games::battleships::{Event, Move, Shot};
use wardroom_protocol::{Message, Request, Sealing};

use super::client_match::{ClientMatch, SealedStage};
use super::context::Context;
use super::ledger;
use crate::Chore;
use crate::sealed::{FleetFile, Keeper};
use crate::view::{News, Objection, Side, Verdict};

/// Where the player's fleet is.
pub enum OwnFleet {
    /// The server has yet to show the player's first step. There may be a file that it will name.
    Unconfirmed(Option<Box<FleetFile>>),
    /// With the server, in any match where the player did not seal it.
    Open,
    Kept(Box<Keeper>),
    /// Sealed, in a file that is missing or damaged.
    Lost,
    /// The server shows another fleet than the one in this file, which has been played with.
    Replaced(Box<FleetFile>),
}

impl Default for OwnFleet {
    fn default() -> Self {
        Self::Unconfirmed(None)
    }
}

impl OwnFleet {
    /// Asks for any file that an earlier run left. It comes to [`restore`](Self::restore).
    pub fn load(cx: &mut Context, current: &ClientMatch) {
        if let Some(name) = ledger::name(&cx.settings, current.info()) {
            cx.chore(Chore::LoadFleet(name));
        }
    }

    pub fn restore(&mut self, file: Option<Box<FleetFile>>) {
        if let Self::Unconfirmed(unconfirmed) = self {
            *unconfirmed = file;
        }
    }

    /// This fleet, for a match that is about to be heard again from its start.
    pub fn restarted(&self) -> Self {
        Self::Unconfirmed(match self {
            Self::Unconfirmed(file) => file.clone(),
            Self::Kept(keeper) => Some(Box::new(keeper.file().clone())),
            Self::Replaced(file) => Some(file.clone()),
            Self::Open | Self::Lost => None,
        })
    }

    /// Why the player cannot play on, if they cannot.
    pub fn trouble(&self) -> Option<News> {
        match self {
            Self::Kept(keeper) => {
                keeper.objection().cloned().map(|objection| News::Objection { objection })
            }
            Self::Lost => Some(News::FleetLost),
            Self::Replaced(_) => Some(News::Objection { objection: Objection::OtherFleet }),
            Self::Unconfirmed(_) | Self::Open => None,
        }
    }

    /// Whether that trouble could come from a server that has started from an old copy of its store.
    pub fn suspects_old_copy(&self) -> bool {
        match self.trouble() {
            Some(News::Objection { objection }) => !objection.proves_cheating(),
            trouble => trouble.is_some(),
        }
    }

    pub fn is_open(&self) -> bool {
        matches!(self, Self::Open)
    }

    pub fn allows_moves(&self) -> bool {
        match self {
            Self::Kept(keeper) => keeper.is_in_play(),
            Self::Lost | Self::Replaced(_) => false,
            Self::Unconfirmed(_) | Self::Open => true,
        }
    }

    /// Saves what must be saved of the player's move, and returns what to send for it.
    pub fn prepare(&mut self, cx: &mut Context, current: &ClientMatch, body: Vec<u8>) -> Vec<u8> {
        let Some(name) = ledger::name(&cx.settings, current.info()) else { return body };
        if current.info().sealing != Sealing::On {
            // Any file is from another match, whose number a restored server has used again.
            if let Self::Unconfirmed(file) = self
                && file.take().is_some()
            {
                cx.chore(Chore::DeleteFleet(name));
            }
            return body;
        }
        match (Move::decode(&body), &mut *self) {
            (Ok(Move::Place(_)), _) => {
                let file = Box::new(FleetFile::new(&current.info().spec, cx.rng.random(), body));
                let seal = Move::Seal(file.commitment());
                cx.chore(Chore::SaveFleet(name, file.clone()));
                *self = Self::Unconfirmed(Some(file));
                seal.encode()
            }
            (Ok(Move::Fire(cells)), Self::Kept(keeper)) => {
                keeper.fire(&cells);
                save(cx, current, keeper);
                body
            }
            _ => body,
        }
    }

    /// Takes in the match's latest step, before that is shown.
    pub fn follow(&mut self, cx: &mut Context, current: &mut ClientMatch) {
        let Some(step) = current.steps().last() else { return };
        match self {
            Self::Kept(keeper) => watch(cx, current, keeper, |keeper| keeper.follow(step)),
            Self::Unconfirmed(file) if step.by.is_some() && step.by == current.info().seat => {
                let is_sealed = current.info().sealing == Sealing::On
                    && !current.info().is_fleet_hidden
                    && matches!(Event::decode(&step.event), Ok(Event::Placed(None)));
                let keep = |file: Box<_>| Keeper::new(*file, &current.info().spec, current.steps());
                *self = match (file.clone().filter(|_| is_sealed).and_then(keep), file.take()) {
                    (Some(keeper), _) => {
                        current.know_own(keeper.secret());
                        Self::Kept(Box::new(keeper))
                    }
                    (None, Some(file)) if file.has_given_away() => Self::Replaced(file),
                    (None, _) if is_sealed => Self::Lost,
                    (None, _) => Self::Open,
                };
            }
            _ => {}
        }
    }

    /// Gives the server any answer or reveal that it is waiting for, once all steps have come.
    pub fn respond(&mut self, cx: &mut Context, current: &ClientMatch) {
        let id = current.id();
        let Some(stage) = current.sealed().filter(|_| current.is_caught_up()) else { return };
        match (self, stage) {
            (Self::Kept(keeper), SealedStage::Answer { by: Side::Far, step, cells }) => {
                let answers = keeper.answer(*step, cells);
                save(cx, current, keeper);
                if let Some(answers) = answers {
                    let shots = cells.iter().zip(answers).map(|(&at, answer)| Shot { at, answer });
                    let body = Event::Fired(shots.collect()).encode();
                    cx.connection.send(Request::Answer { id, step: *step, body });
                }
            }
            (Self::Kept(keeper), SealedStage::Reveals { .. }) => {
                keeper.caught_up(true);
                let secret = keeper.reveal();
                save(cx, current, keeper);
                cx.connection.send(Request::Reveal { id, secret });
            }
            (Self::Kept(keeper), SealedStage::Move | SealedStage::Answer { .. }) => {
                watch(cx, current, keeper, |keeper| keeper.caught_up(false));
            }
            // A loser with nothing to reveal says so, and need not wait.
            (Self::Lost, &SealedStage::Reveals { winner }) if winner != Some(Side::Near) => {
                cx.connection.send(Request::Resign { id });
            }
            _ => {}
        }
    }

    /// The verdict on a match that is over, given that of the `audit` of its steps.
    pub fn verdict(&self, audit: Verdict) -> Verdict {
        match (self.trouble(), audit) {
            (Some(News::Objection { objection }), _) if objection.proves_cheating() => {
                Verdict::ServerCheated
            }
            (Some(_), Verdict::Verified) => Verdict::NotChecked,
            _ => audit,
        }
    }
}

/// Saves the file if `change` raises an objection, so that a restart does not forget it.
fn watch(
    cx: &mut Context,
    current: &ClientMatch,
    keeper: &mut Keeper,
    change: impl FnOnce(&mut Keeper),
) {
    let had_objected = keeper.objection().is_some();
    change(keeper);
    if !had_objected && keeper.objection().is_some() {
        save(cx, current, keeper);
    }
}

fn save(cx: &mut Context, current: &ClientMatch, keeper: &Keeper) {
    if let Some(name) = ledger::name(&cx.settings, current.info()) {
        cx.chore(Chore::SaveFleet(name, Box::new(keeper.file().clone())));
    }
}
