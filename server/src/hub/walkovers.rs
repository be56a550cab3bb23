//! A tournament's pairing that is forfeited unplayed is saved as a match with no moves.

use wardroom_protocol::{MatchId, Reason, Seat};

use super::Hub;
use super::parts::Match;
use crate::records::{Pairing, Record};

impl Hub {
    /// Whoever is connected learns of it from the standings, and the others on their return.
    pub(super) fn record_walkover(&mut self, pairing: Pairing, winner: Option<Seat>) {
        let id = MatchId(self.matches.next_number());
        let players = pairing.seated().map(|(_, person)| person.id);
        let unseen_by = players.filter(|&player| !self.sessions.is_here(player)).collect();
        let Ok((mut dealt, saved)) = Match::deal(id, pairing, false, None, &mut self.rng) else {
            return;
        };
        let (ruling, record) = dealt.finish(Reason::Forfeit.outcome(winner), unseen_by);
        super::endings::log_result(&dealt, ruling);
        self.outbox.save(Record::Started(Box::new(saved)));
        self.outbox.save(record);
    }
}
