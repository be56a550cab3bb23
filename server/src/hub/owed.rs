//! Fleets that come after their match has finished.
//!
//! A locked fleet only completes the record. A winner's sealed fleet confirms the result, or else
//! reverses it.

use wardroom_games::referee::{Act, Stage};
use wardroom_protocol::{Notice, Postgame, Refusal, Seat};

use super::parts::{Match, Timer};
use super::{ConnectionId, Hub};
use crate::limits;
use crate::records::{PlayerId, Record, SavedMatch};

impl Hub {
    /// Takes up the finished matches that wait for a fleet of somebody who has just logged in.
    pub(super) fn collect_fleets(&mut self, player: PlayerId, owed: Vec<SavedMatch>) {
        for mut finished in owed.into_iter().filter_map(Match::restore) {
            let (Some(seat), Some(keyring)) =
                (finished.seat_of(player), self.sessions.keyring(player))
            else {
                continue;
            };
            finished.unlock(seat, keyring, self.timers.now());
            let (id, lines) = (finished.id(), finished.reveal_unlocked());
            if lines.is_empty() {
                self.await_fleet(finished);
            } else {
                self.outbox.save(Record::Amended {
                    id,
                    by: player,
                    lines,
                    ruling: None,
                    unseen_by: Vec::new(),
                });
            }
        }
    }

    /// The connection of the device that keeps a finished match's unconfirmed winning fleet.
    pub(super) fn debtor(&self, finished: &Match) -> Option<ConnectionId> {
        let winner = finished.saved_ruling().filter(|it| it.is_unconfirmed())?.outcome.winner()?;
        let player = finished.pairing().people[winner].as_ref()?.id;
        let is_holder =
            finished.custody(winner).holder == Some(self.sessions.caller_of(player)?.key);
        self.sessions.connection_of(player).filter(|_| is_holder)
    }

    /// Starts the [`debtor`](Self::debtor)'s time to reveal, unless it owes another fleet first.
    pub(super) fn await_fleet(&mut self, finished: Box<Match>) {
        if let Some(debtor) = self.debtor(&finished).filter(|&it| self.sessions.owed(it).is_none())
        {
            self.sessions.replace_owed(debtor, Some(finished));
            self.timers.set(Timer::Reveal(debtor), Some(self.timers.now() + limits::REVEAL_TIME));
        }
    }

    pub(super) fn give_up_on_fleet(&mut self, connection: ConnectionId) {
        // Only a fleet that is not sealed could refuse this, and none such is owed.
        let _ = self.settle_owed(connection, &Act::Withhold);
    }

    /// Ends the wait for the fleet that a connection owes, and gives its match the final result.
    pub(super) fn settle_owed(
        &mut self,
        connection: ConnectionId,
        act: &Act,
    ) -> Result<(), Refusal> {
        let Some(mut finished) = self.sessions.replace_owed(connection, None) else {
            return Ok(());
        };
        let by = self.sessions.player_on(connection)?;
        let Some(seat) = finished.seat_of(by) else { return Ok(()) };
        match finished.act(seat, act, self.timers.now()) {
            Ok(Record::Moved { line, .. }) => self.amend(&finished, by, seat, line),
            refused => {
                self.sessions.replace_owed(connection, Some(finished));
                return refused.map(drop);
            }
        }
        self.timers.set(Timer::Reveal(connection), None);
        Ok(())
    }

    fn amend(&mut self, finished: &Match, by: PlayerId, seat: Seat, lines: String) {
        let Stage::Reveals { so_far: outcome, .. } = finished.stage() else { return };
        let (id, pairing, ruling) =
            (finished.id(), finished.pairing(), finished.ruling_on(outcome));
        super::endings::log_result(finished, ruling);
        self.outbox.save(Record::Amended {
            id,
            by,
            lines,
            ruling: Some(ruling),
            unseen_by: pairing.members(),
        });

        let is_at_table = self.sessions.is_at(by, id);
        let table = Postgame { is_at_table, ..self.postgame(id, pairing) };
        self.send_to(by, &finished.over_notice(ruling, table));
        if let Some(other) = &pairing.people[seat.other()] {
            let info = Box::new(finished.info_for(other.id, None));
            self.send_to(other.id, &Notice::Settled { info, ruling });
        }
        if outcome.winner() != Some(seat) {
            if self.lobby.finished(id).is_some() {
                self.lobby.add_finished(id, finished.table(outcome.winner()));
            }
            self.reverse_in_tournament(finished, by, outcome);
        }
    }
}
