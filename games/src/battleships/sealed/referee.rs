//! Referees a match without seeing the sealed fleets, and judges them once they are revealed.

use std::time::Duration;

use wardroom_protocol::{
    BySeat, Code, Commitment, Message, Outcome, PublicKey, Reason, Refusal, Seat, Secret,
};

use super::saved::{load_answers, save_answers};
use crate::battleships::{
    Answer, Battle, Battleships, BoardConfig, Cell, Deal, Event, Fleet, Move, Shot,
};
use crate::referee::{Act, Custody, Log, Referee, Salt, Stage, unreadable};
use crate::{Game, Saved, limits};

/// Owns all that is saved of a match between people. Each fleet is sealed on its owner's device, or
/// else locked here. Either way its answers are saved, so the match can be read back without it.
pub struct SealedReferee {
    battle: Battle,
    log: Log,
    sides: BySeat<Side>,
    /// A volley at a sealed fleet that has yet to be answered, and who fired it.
    volley: Option<(Seat, Vec<Cell>)>,
    /// How play ended, if it has.
    win: Option<Outcome>,
    showing_time: Duration,
}

#[derive(Default)]
struct Side {
    fleet: Keeping,
    holder: Option<PublicKey>,
}

/// Who has a fleet.
#[derive(Default)]
enum Keeping {
    #[default]
    Unplaced,
    /// Saved as it is, as format 2 did.
    Open(Fleet),
    Locked {
        step: u32,
        commitment: Commitment,
        locked: Vec<u8>,
        /// Never saved, so it is missing after a restart until its owner comes back.
        inside: Option<(Secret, Fleet)>,
    },
    Sealed {
        step: u32,
        commitment: Commitment,
    },
    Revealed {
        secret: Secret,
        is_honest: bool,
    },
    Withheld,
}

/// What is known of a player's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Honesty {
    /// Their fleet bears it out, or they never had to give it.
    Honest,
    Liar,
    /// They may yet reveal.
    Sealed,
    /// They did not reveal in time.
    Withheld,
}

impl SealedReferee {
    pub fn new(board: BoardConfig, salt: Salt) -> Self {
        let mut log = Log::new(salt);
        let deal = Some(Deal::Nothing.encode());
        log.append(None, BySeat([true; 2]), &Event::Opened.encode(), None, deal);
        Self {
            battle: Battle::new(board),
            log,
            sides: BySeat::default(),
            volley: None,
            win: None,
            showing_time: Duration::ZERO,
        }
    }

    /// How play ended. The result depends on this and on the reveals.
    pub fn win(&self) -> Option<Outcome> {
        self.win
    }

    pub fn honesty(&self, seat: Seat) -> Honesty {
        match self.sides[seat].fleet {
            Keeping::Sealed { .. } => Honesty::Sealed,
            Keeping::Revealed { is_honest: false, .. } => Honesty::Liar,
            Keeping::Withheld => Honesty::Withheld,
            Keeping::Unplaced
            | Keeping::Open(_)
            | Keeping::Locked { .. }
            | Keeping::Revealed { .. } => Honesty::Honest,
        }
    }

    /// The result as things stand, once play has ended. A winner who is still
    /// [`Sealed`](Honesty::Sealed) has yet to earn it.
    pub fn result(&self) -> Option<Outcome> {
        let win = self.win?;
        let may_win =
            |&seat: &Seat| matches!(self.honesty(seat), Honesty::Honest | Honesty::Sealed);
        let winner =
            win.winner().into_iter().flat_map(|first| [first, first.other()]).find(may_win);
        Some(match winner {
            _ if Seat::BOTH.into_iter().any(|seat| self.honesty(seat) == Honesty::Liar) => {
                Reason::Lied.outcome(winner)
            }
            None => Reason::Abandoned.outcome(None),
            _ if winner == win.winner() => win,
            _ => Reason::Unrevealed.outcome(winner),
        })
    }

    /// # Errors
    /// If the move breaks the rules. Nothing changes then.
    pub fn apply(&mut self, seat: Seat, action: &Move) -> Result<(), Refusal> {
        if self.win.is_some() || self.volley.is_some() || !self.battle.awaits(seat) {
            return Err(Code::NotYourTurn.refuse("It is not your turn."));
        }
        let hidden = || Event::Placed(None).encode();
        match (action, self.battle.may_fire(seat)) {
            (Move::Place(ships), false) => {
                self.sides[seat].fleet = Keeping::Open(Fleet::whole(self.battle.board(), ships)?);
                self.battle.place(seat);
                let shown = Some(Event::Placed(Some(ships.clone())).encode());
                self.log.append(Some(seat), self.turn(), &hidden(), shown, Some(action.encode()));
            }
            (&Move::Seal(commitment), false) => {
                self.sides[seat].fleet = Keeping::Sealed { step: self.log.steps(), commitment };
                self.battle.place(seat);
                self.log.append_sealed(seat, self.turn(), &hidden(), commitment);
            }
            (Move::Fire(cells), true) => {
                self.battle.check_volley(seat, cells)?;
                if let Keeping::Open(target) = &self.sides[seat.other()].fleet {
                    let shots = self.battle.fire(seat, cells, target);
                    self.append_fired(seat, shots);
                } else {
                    self.volley = Some((seat, cells.clone()));
                }
            }
            _ => return Err(self.battle.unexpected_move(seat)),
        }
        Ok(())
    }

    pub fn take_answers(&mut self, seat: Seat, answers: &[Answer]) -> Result<(), Refusal> {
        let asked = |(by, cells): &&(Seat, Vec<Cell>)| *by != seat && cells.len() == answers.len();
        let Some(&(by, ref cells)) = self.volley.as_ref().filter(asked) else {
            return Err(Code::BadMove.refuse("No such volley waits for your answer."));
        };
        let shots: Vec<Shot> =
            cells.iter().zip(answers).map(|(&at, &answer)| Shot { at, answer }).collect();
        self.battle.record(by, &shots)?;
        self.volley = None;
        self.append_fired(by, shots);
        Ok(())
    }

    fn append_fired(&mut self, by: Seat, shots: Vec<Shot>) {
        self.win = self.battle.outcome();
        let event = Event::Fired(shots);
        self.showing_time += Battleships::showing_time(&event);
        self.log.append(Some(by), self.turn(), &event.encode(), None, None);
    }

    fn fleet_in(&self, body: &[u8]) -> Option<Fleet> {
        let Ok(Move::Place(ships)) = Move::decode(body) else { return None };
        Fleet::whole(self.battle.board(), &ships).ok()
    }

    fn lock(&mut self, seat: Seat, commitment: Commitment, locked: Vec<u8>) -> Result<(), Refusal> {
        let step = self.log.steps();
        self.apply(seat, &Move::Seal(commitment))?;
        self.sides[seat].fleet = Keeping::Locked { step, commitment, locked, inside: None };
        Ok(())
    }

    fn turn(&self) -> BySeat<bool> {
        BySeat::from_fn(|seat| self.battle.awaits(seat))
    }

    fn reveal(&mut self, seat: Seat, salt: [u8; 32], body: &[u8]) -> Result<(), Refusal> {
        let refusal = || Code::BadMove.refuse("That is not the fleet that you sealed.");
        let (Keeping::Sealed { step, commitment } | Keeping::Locked { step, commitment, .. }) =
            self.sides[seat].fleet
        else {
            return Err(refusal());
        };
        let secret = Secret { step, salt, body: body.to_vec() };
        if body.len() > limits::SECRET_BYTES {
            return Err(Code::BadMove.refuse("That is too long to be a fleet."));
        }
        if secret.commitment() != commitment {
            return Err(refusal());
        }
        self.unlock(seat, salt, body);
        let is_honest = self.fleet_in(body).is_some_and(|fleet| self.battle.fits(seat, &fleet));
        self.sides[seat].fleet = Keeping::Revealed { secret, is_honest };
        Ok(())
    }
}

impl Referee for SealedReferee {
    fn play(&mut self, seat: Seat, body: &[u8]) -> Result<String, Refusal> {
        let action = Move::decode(body).map_err(|_| unreadable())?;
        self.apply(seat, &action)?;
        Ok(action.save())
    }

    fn replay(&mut self, seat: Seat, saved: &str) -> Result<(), Refusal> {
        match (Act::load(saved), load_answers(saved)) {
            (Some(act), _) => self.act(seat, &act),
            (_, Some(answers)) => self.take_answers(seat, &answers),
            _ => self.apply(seat, &Move::load(saved).ok_or_else(unreadable)?),
        }
    }

    fn answer(&mut self, seat: Seat, body: &[u8]) -> Result<String, Refusal> {
        let Ok(Event::Fired(shots)) = Event::decode(body) else { return Err(unreadable()) };
        // A locked fleet's answers are not checked at the end, so nobody's word is taken for them.
        if self.honesty(seat) != Honesty::Sealed {
            return Err(Code::BadMove.refuse("Your fleet is not sealed."));
        }
        let answers: Vec<Answer> = shots.iter().map(|shot| shot.answer).collect();
        self.take_answers(seat, &answers)?;
        Ok(save_answers(&answers))
    }

    fn act(&mut self, seat: Seat, act: &Act) -> Result<(), Refusal> {
        let (has_ended, is_sealed) = (self.win.is_some(), self.honesty(seat) == Honesty::Sealed);
        match act {
            Act::Lock { commitment, locked } => self.lock(seat, *commitment, locked.clone())?,
            Act::Hold(key) if is_sealed => self.sides[seat].holder = Some(*key),
            Act::Win(reason) if !has_ended => {
                self.volley = None;
                self.win = Some(reason.outcome(Some(seat)));
            }
            // A match that is called off shows its locked fleets too.
            Act::Reveal { salt, body } if has_ended || !is_sealed => {
                self.reveal(seat, *salt, body)?
            }
            Act::Withhold if has_ended && is_sealed => self.sides[seat].fleet = Keeping::Withheld,
            Act::Leave => {}
            _ => return Err(Code::OutOfOrder.refuse("That does not fit the match as it stands.")),
        }
        Ok(())
    }

    fn needs_lock(&self, body: &[u8], may_seal: bool) -> Result<bool, Refusal> {
        match Move::decode(body) {
            Ok(Move::Place(ships)) => Fleet::whole(self.battle.board(), &ships).and(Ok(true)),
            Ok(Move::Seal(_)) if !may_seal => Err(crate::referee::not_sealed()),
            _ => Ok(false),
        }
    }

    fn locked(&self, seat: Seat) -> Option<&[u8]> {
        let Keeping::Locked { locked, .. } = &self.sides[seat].fleet else { return None };
        Some(locked)
    }

    fn unlock(&mut self, seat: Seat, salt: [u8; 32], body: &[u8]) {
        if let Ok(Move::Place(ships)) = Move::decode(body)
            && let Ok(fleet) = Fleet::whole(self.battle.board(), &ships)
            && let Keeping::Locked { step, commitment, inside, .. } = &mut self.sides[seat].fleet
            && let secret = (Secret { step: *step, salt, body: body.to_vec() })
            && secret.commitment() == *commitment
        {
            self.log.show_mover(*step, Event::Placed(Some(ships)).encode());
            *inside = Some((secret, fleet));
        }
    }

    fn unlocked(&self, seat: Seat) -> Option<&Secret> {
        let Keeping::Locked { inside, .. } = &self.sides[seat].fleet else { return None };
        inside.as_ref().map(|(secret, _)| secret)
    }

    fn answer_unlocked(&mut self) -> Option<(Seat, String)> {
        let by = self.volley.as_ref()?.0;
        let Keeping::Locked { inside: Some((_, target)), .. } = &self.sides[by.other()].fleet
        else {
            return None;
        };
        let shots = self.battle.fire(by, &self.volley.take()?.1, target);
        let answers: Vec<Answer> = shots.iter().map(|shot| shot.answer).collect();
        self.append_fired(by, shots);
        Some((by.other(), save_answers(&answers)))
    }

    fn take_showing_time(&mut self) -> Duration {
        std::mem::take(&mut self.showing_time)
    }

    fn stage(&self) -> Stage {
        match (self.win.zip(self.result()), &self.volley) {
            (Some((played, so_far)), _) => Stage::Reveals { played, so_far },
            (None, Some((by, cells))) => {
                Stage::Answer { by: *by, body: Move::Fire(cells.clone()).encode() }
            }
            (None, None) => Stage::Move,
        }
    }

    fn custody(&self, seat: Seat) -> Custody {
        let (side, is_sealed) = (&self.sides[seat], self.honesty(seat) == Honesty::Sealed);
        let is_locked = matches!(side.fleet, Keeping::Locked { inside: None, .. });
        Custody { is_sealed, holder: side.holder.filter(|_| is_sealed), is_locked }
    }

    fn tally(&self) -> BySeat<u32> {
        BySeat::from_fn(|seat| self.battle.afloat(seat))
    }

    fn log(&self) -> &Log {
        &self.log
    }

    fn awaited(&self) -> BySeat<bool> {
        BySeat::from_fn(|seat| match self.volley {
            _ if self.win.is_some() => self.honesty(seat) == Honesty::Sealed,
            Some((by, _)) => seat != by,
            None => self.battle.awaits(seat),
        })
    }

    fn moves_by(&self, seat: Seat) -> u32 {
        self.log.moves_by(seat) + u32::from(self.volley.as_ref().is_some_and(|&(by, _)| by == seat))
    }

    fn secrets(&self) -> Vec<Secret> {
        let mut secrets = self.log.secrets();
        for side in &self.sides.0 {
            if let Keeping::Revealed { secret, .. } = &side.fleet {
                secrets.push(secret.clone());
            }
        }
        secrets.sort_by_key(|secret| secret.step);
        secrets
    }
}
