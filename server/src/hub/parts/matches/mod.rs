//! The matches that are running.

mod clocks;
mod computer;
mod state;

use std::collections::BTreeMap;

pub use clocks::ClockEvent;
pub use computer::ComputerTurn;
use state::Unsaved;
pub use state::{Follower, Match};
use wardroom_protocol::{Code, MatchId, Refusal, Seat};

use crate::limits;
use crate::records::PlayerId;

/// Owns the running matches that are in memory, hands out match numbers, and knows whether there
/// is room for another.
pub struct Matches {
    running: BTreeMap<MatchId, Box<Match>>,
    /// What the store cannot hold of the matches that have been shelved since the server started.
    shelved: BTreeMap<MatchId, Unsaved>,
    last_id: u64,
    store_is_full: bool,
}

impl Matches {
    pub fn new(last_id: u64, store_is_full: bool) -> Self {
        Self { running: BTreeMap::new(), shelved: BTreeMap::new(), last_id, store_is_full }
    }

    /// The next in the one series of numbers that tables, matches and tournaments share.
    pub fn next_number(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    /// Whether this number has been handed out, so that the store may hold a match with it.
    pub fn was_issued(&self, id: MatchId) -> bool {
        id.0 <= self.last_id
    }

    pub fn set_store_full(&mut self, is_full: bool) {
        self.store_is_full = is_full;
    }

    /// Refuses a new match if the store or the server is full.
    pub fn check_room(&self) -> Result<(), Refusal> {
        if self.store_is_full {
            let text = "This server's store is full, so no new match can start. Tell its host.";
            return Err(Code::StoreFull.refuse(text));
        }
        if self.running.len() >= limits::RUNNING_MATCHES {
            let text = "This server has too many matches running. Try again later.";
            return Err(Code::Busy.refuse(text));
        }
        Ok(())
    }

    pub fn insert(&mut self, mut running: Box<Match>) {
        if let Some(unsaved) = self.shelved.remove(&running.id()) {
            running.take_back(unsaved);
        }
        self.running.insert(running.id(), running);
    }

    pub fn remove(&mut self, id: MatchId) -> Option<Box<Match>> {
        self.running.remove(&id)
    }

    /// Like [`remove`](Self::remove), for a match that will be inserted again.
    pub fn shelve(&mut self, id: MatchId) -> Option<Box<Match>> {
        let idle = self.running.remove(&id)?;
        if idle.is_sealed() && self.shelved.len() < limits::SHELVED_FLEETS {
            self.shelved.insert(id, idle.unsaved());
        }
        Some(idle)
    }

    pub fn count(&self) -> usize {
        self.running.len()
    }

    pub fn contains(&self, id: MatchId) -> bool {
        self.running.contains_key(&id)
    }

    pub fn get(&self, id: MatchId) -> Option<&Match> {
        self.running.get(&id).map(Box::as_ref)
    }

    pub fn get_mut(&mut self, id: MatchId) -> Option<&mut Match> {
        self.running.get_mut(&id).map(Box::as_mut)
    }

    /// The match `id` and the player's seat in it. Refuses a player who has none.
    pub fn seat_of(
        &mut self,
        player: PlayerId,
        id: MatchId,
    ) -> Result<(&mut Match, Seat), Refusal> {
        let refusal =
            || Code::NotInMatch.refuse("You are not playing in that match, or it is over.");
        let running = self.get_mut(id).ok_or_else(refusal)?;
        let seat = running.seat_of(player).ok_or_else(refusal)?;
        Ok((running, seat))
    }

    /// Like [`seat_of`](Self::seat_of), but also refuses a sealed match in which play has ended.
    pub fn seat_in_play(
        &mut self,
        player: PlayerId,
        id: MatchId,
    ) -> Result<(&mut Match, Seat), Refusal> {
        let found = Some(self.seat_of(player, id)?).filter(|(running, _)| !running.is_settling());
        found.ok_or_else(|| {
            Code::NotInMatch.refuse("Play has ended, and the fleets are being checked.")
        })
    }

    /// The matches that anybody may watch, oldest first.
    pub fn public(&self) -> impl Iterator<Item = &Match> + Clone {
        self.running.values().map(Box::as_ref).filter(|running| !running.is_private())
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.running.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;
    use wardroom_games::catalog::{Versus, check_game};
    use wardroom_protocol::BySeat;

    use super::*;
    use crate::records::{Pairing, Person};

    #[test]
    fn only_so_many_shelved_matches_keep_their_fleets_open() {
        let spec = check_game("battleships", &[], Versus::Person).unwrap();
        let person = |id| Some(Person { id: PlayerId(id), name: id.to_string(), guest: false });
        let pairing = Pairing::new(&spec, BySeat([1, 2].map(person)), Seat::First);
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut deal =
            |id| Match::deal(MatchId(id), pairing.clone(), false, None, &mut rng).unwrap().0;
        let (mut matches, old, most) =
            (Matches::new(0, false), deal(0), limits::SHELVED_FLEETS as u64);
        matches.shelved.extend((1..most).map(|id| (MatchId(id), old.unsaved())));
        for (id, is_kept) in [(most, true), (most + 1, false)] {
            matches.insert(deal(id));
            assert!(matches.shelve(MatchId(id)).is_some());
            assert_eq!(matches.shelved.contains_key(&MatchId(id)), is_kept);
        }
    }
}
