//! Keeps a match's fleets and drafts off the disk, by saving each under its owner's key.

use std::time::Duration;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use wardroom_games::Saved;
use wardroom_games::referee::Act;
use wardroom_protocol::{BySeat, Refusal, Sealing, Seat, Secret};

use super::Match;
use crate::hub::parts::Keyring;
use crate::records::{Record, move_line};

/// Goes before the hex of a draft that is locked.
const LOCKED: &str = "locked ";
/// Longer than any fleet's draft, whose own length would show how many ships start below row 9.
const PADDED_DRAFT: usize = 320;

/// What a shelved match needs, and the store must not hold.
pub struct Unsaved {
    fleets: BySeat<Option<Secret>>,
    may_object: BySeat<bool>,
}

impl Match {
    /// Like [`play`](Self::play), for a person's first move. A fleet is locked.
    pub fn play_first(
        &mut self,
        seat: Seat,
        body: &[u8],
        keyring: &Keyring,
        rng: &mut ChaCha8Rng,
        now: Duration,
    ) -> Result<Record, Refusal> {
        if !self.referee.needs_lock(body, self.sealing == Sealing::On)? {
            return self.play(seat, body, now);
        }
        // With the match's own salt, the commitment would let the host check guesses at the fleet.
        let secret = Secret { step: self.log().steps(), salt: rng.random(), body: body.to_vec() };
        let locked =
            keyring.lock(&self.purpose("fleet", seat), &[&secret.salt, body].concat(), rng);
        let lock = Act::Lock { commitment: secret.commitment(), locked };
        self.referee.act(seat, &lock)?;
        self.referee.unlock(seat, secret.salt, body);
        self.note_move(seat, now);
        Ok(self.record(move_line(seat, &lock.save()), now))
    }

    /// Opens the seat's fleet, if it is locked and these keys fit. Returns the record of any shot
    /// that this lets be answered.
    pub fn unlock(&mut self, seat: Seat, keyring: &Keyring, now: Duration) -> Option<Record> {
        let opened = self.open(seat, keyring)?;
        let (&salt, body) = opened.split_first_chunk()?;
        self.referee.unlock(seat, salt, body);
        let (by, saved) = self.referee.answer_unlocked()?;
        Some(self.record(move_line(by, &saved), now))
    }

    /// Whether the seat's fleet is locked with a key that its device lacks.
    pub fn hides_fleet(&self, seat: Seat, keyring: Option<&Keyring>) -> bool {
        self.referee.locked(seat).is_some()
            && keyring.is_none_or(|it| self.open(seat, it).is_none())
    }

    /// For a match that is over: adds each fleet that has been unlocked to its moves, in the clear.
    /// Returns the new lines.
    pub fn reveal_unlocked(&mut self) -> String {
        let mut lines = String::new();
        for seat in Seat::BOTH {
            if let Some(Secret { salt, body, .. }) = self.referee.unlocked(seat).cloned()
                && let reveal = (Act::Reveal { salt, body })
                && self.referee.act(seat, &reveal).is_ok()
            {
                lines += &move_line(seat, &reveal.save());
            }
        }
        self.moves.push_str(&lines);
        lines
    }

    /// Keeps a draft, and returns its record. `None` if the seat has already moved.
    pub fn save_draft(
        &mut self,
        seat: Seat,
        draft: &str,
        keyring: &Keyring,
        rng: &mut ChaCha8Rng,
    ) -> Option<Record> {
        if self.has_moved(seat) {
            return None;
        }
        let padded = format!("{draft:PADDED_DRAFT$}");
        let locked = keyring.lock(&self.purpose("draft", seat), padded.as_bytes(), rng);
        let draft = self.drafts[seat].insert([LOCKED, &hex::encode(locked)].concat()).clone();
        Some(Record::Drafted { id: self.id, seat, draft })
    }

    /// The seat's draft, if it has yet to move and these keys fit. Format 2 saved drafts as they
    /// were.
    pub(super) fn draft(&self, seat: Seat, keyring: &Keyring) -> Option<String> {
        let saved = self.drafts[seat].as_ref().filter(|_| !self.has_moved(seat))?;
        let Some(locked) = saved.strip_prefix(LOCKED) else { return Some(saved.clone()) };
        let draft = keyring.unlock(&self.purpose("draft", seat), &hex::decode(locked).ok()?)?;
        Some(str::from_utf8(&draft).ok()?.trim_end().to_owned())
    }

    pub(in crate::hub::parts::matches) fn unsaved(&self) -> Unsaved {
        let fleets = BySeat::from_fn(|seat| self.referee.unlocked(seat).cloned());
        Unsaved { fleets, may_object: self.may_object }
    }

    pub(in crate::hub::parts::matches) fn take_back(&mut self, unsaved: Unsaved) {
        self.may_object = unsaved.may_object;
        for seat in Seat::BOTH {
            if let Some(secret) = &unsaved.fleets[seat] {
                self.referee.unlock(seat, secret.salt, &secret.body);
            }
        }
    }

    /// The salt and then the body of the seat's locked fleet.
    fn open(&self, seat: Seat, keyring: &Keyring) -> Option<Vec<u8>> {
        keyring.unlock(&self.purpose("fleet", seat), self.referee.locked(seat)?)
    }

    /// Ties a lock to its place, so that a copy of it opens nowhere else.
    fn purpose(&self, what: &str, seat: Seat) -> Vec<u8> {
        [what.as_bytes(), &self.uid().0, &[seat as u8]].concat()
    }
}
