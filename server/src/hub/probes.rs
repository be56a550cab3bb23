//! Finds out who is really there, before a clock that has run out decides a match.
//!
//! A dead link takes longer to notice than a clock may last. So the players are asked, and whoever
//! does not answer counts as away at once. If that is everybody, the clocks stand still.

use wardroom_protocol::{MatchId, Notice};

use super::parts::{Match, Timer, Tournament};
use super::{ConnectionId, Hub};
use crate::hub::parts::Place;
use crate::limits;
use crate::records::PlayerId;

impl Hub {
    /// Probes a match's players, and all those who show whether its tournament's network works.
    pub(super) fn probe_for(&mut self, id: MatchId) {
        let Some(running) = self.matches.get(id) else { return };
        let entrants =
            self.tournament_of(running).into_iter().flat_map(Tournament::remote_entrants);
        let players = running.pairing().seated().map(|(_, person)| person.id);
        for player in players.chain(entrants).collect::<Vec<_>>() {
            if self.sessions.begin_probe(player) {
                self.timers.set(Timer::Probe(player), Some(self.timers.now() + limits::PROBE_TIME));
                self.send_to(player, &Notice::Probe);
            }
        }
    }

    /// Takes the answer to a probe.
    pub(super) fn hear_from(&mut self, connection: ConnectionId) {
        let Ok(who) = self.sessions.requester(connection, self.timers.now()) else { return };
        self.timers.set(Timer::Probe(who.player), None);
        let was_away = self.sessions.end_probe(who.player);
        if was_away {
            self.tournaments.touch_own(who.player);
        }
        for id in self.sessions.matches_of(who.player) {
            let Ok((running, seat)) = self.matches.seat_of(who.player, id) else { continue };
            if running.can_wait() && who.place != Place::Match(id) {
                continue;
            }
            if was_away {
                running.mark_present(seat, who.now);
                self.publish_seats(id);
                continue;
            }
            running.mark_heard(seat);
            // Somebody on the server's own machine says nothing of a tournament's network.
            if let Some(running) = self.matches.get(id)
                && let Some(timeout) = running.clocks().timeout()
                && (who.caller.is_remote()
                    || !self.tournament_of(running).is_some_and(Tournament::needs_network))
            {
                self.end_play(id, timeout);
            }
        }
    }

    pub(super) fn give_up_on_probe(&mut self, player: PlayerId) {
        if self.sessions.give_up_on_probe(player) {
            self.mark_away(player);
            // A tournament must know of an outage before its clocks are looked at again.
            self.run_tournaments();
        }
    }

    fn tournament_of(&self, running: &Match) -> Option<&Tournament> {
        self.tournaments.get(running.pairing().tournament()?)
    }
}
