//! How a match ends. [`Hub::finish`] gives it its result.
//!
//! In a sealed match, play ends first, and the result waits a moment for the fleets. A winner whose
//! fleet has not come by then has an unconfirmed win, which `owed` settles.

use wardroom_games::referee::{Act, Stage};
use wardroom_protocol::{Code, MatchId, Notice, Outcome, Reason, Remedy, Ruling, Seat, Secret};

use super::parts::{Match, Place, Requester, Timer};
use super::{DONE, Handled, Hub};
use crate::records::{Person, PlayerId, Record};

impl Hub {
    /// Once play has ended, it is how a loser says that they have no fleet to reveal.
    pub(super) fn resign(&mut self, who: &Requester, id: MatchId) -> Handled {
        let (running, seat) = self.matches.seat_of(who.player, id)?;
        match running.stage() {
            Stage::Reveals { so_far, .. } if so_far.winner() != Some(seat) => {
                self.try_act(id, seat, &Act::Withhold);
                self.try_settle(id);
            }
            _ => self.end_play(id, Reason::Resigned.outcome(Some(seat.other()))),
        }
        DONE
    }

    /// Calls off a match that has not really begun, or else offers to. Nobody wins it.
    pub(super) fn abort(&mut self, who: &Requester, id: MatchId) -> Handled {
        let (running, seat) = self.matches.seat_in_play(who.player, id)?;
        let refuse = |text| Err(Code::CannotAbort.refuse(text).advising(Remedy::Resign));
        let needs_consent = running.has_begun()
            && running.pairing().partner.is_none()
            && !running.clocks().is_waited_for(seat.other());
        if running.pairing().matchup.is_some() {
            return refuse("A tournament match cannot be aborted.");
        }
        if needs_consent && running.pairing().computer().is_some() {
            return refuse("Both of you have moved, so it is too late to abort.");
        }
        if !needs_consent || running.offer_abort(seat) {
            self.end_play(id, Reason::Aborted.outcome(None));
        }
        self.publish_seats(id);
        DONE
    }

    /// Awards the match to the requester, if it has waited long enough for their opponent.
    pub(super) fn claim(&mut self, who: &Requester, id: MatchId) -> Handled {
        let (running, seat) = self.matches.seat_in_play(who.player, id)?;
        running.clocks().check_claim(seat.other(), who.now)?;
        self.end_play(id, Reason::Claimed.outcome(Some(seat)));
        DONE
    }

    /// Voids a sealed match, on a player's word that the server has started from an old copy.
    pub(super) fn undo(&mut self, who: &Requester, id: MatchId) -> Handled {
        let (running, seat) = self.matches.seat_in_play(who.player, id)?;
        if running.may_object(seat) {
            self.end_play(id, Reason::Undone.outcome(None));
        }
        DONE
    }

    pub(super) fn reveal(&mut self, who: &Requester, id: MatchId, secret: &Secret) -> Handled {
        let reveal = Act::Reveal { salt: secret.salt, body: secret.body.clone() };
        if self.sessions.owed(who.connection).is_some_and(|owed| owed.id() == id) {
            return self.settle_owed(who.connection, &reveal).and(DONE);
        }
        let (running, seat) = self.matches.seat_of(who.player, id)?;
        // A fleet that is no longer sealed has been sent twice, or too late to matter.
        if running.custody(seat).is_sealed {
            self.outbox.save(running.act(seat, &reveal, who.now)?);
            self.try_settle(id);
        }
        DONE
    }

    /// Makes a player lose their running match `id`, unless play has ended. It finishes at once.
    pub(super) fn lose(&mut self, player: PlayerId, id: MatchId, why: Reason) {
        if let Ok((_, seat)) = self.matches.seat_of(player, id) {
            self.end_play(id, why.outcome(Some(seat.other())));
            self.settle(id);
        }
    }

    /// Ends play before the game's own rules have, unless it has ended already.
    pub(super) fn end_play(&mut self, id: MatchId, outcome: Outcome) {
        let Some(running) = self.matches.get(id).filter(|it| !it.is_settling()) else { return };
        match outcome.winner() {
            Some(winner) if running.is_sealed() => {
                self.try_act(id, winner, &Act::Win(outcome.reason));
                self.ask_for_reveals(id);
            }
            _ => self.finish(id, outcome),
        }
    }

    pub(super) fn ask_for_reveals(&mut self, id: MatchId) {
        if let Some(running) = self.matches.get(id)
            && running.expects_reveal(self.timers.now())
            && let Some(notice) = running.awaiting_notice()
        {
            self.outbox.send_all(running.followers(), &notice);
        }
        self.try_settle(id);
    }

    /// Finishes a sealed match in which play has ended, unless a reveal is on its way.
    pub(super) fn try_settle(&mut self, id: MatchId) {
        match self.matches.get(id) {
            Some(running) if running.expects_reveal(self.timers.now()) => {
                self.timers.set(Timer::Match(id), running.next_deadline());
            }
            _ => self.settle(id),
        }
    }

    /// Finishes a sealed match in which play has ended, with the fleets that it has.
    pub(super) fn settle(&mut self, id: MatchId) {
        if let Some(Stage::Reveals { so_far, .. }) = self.matches.get(id).map(Match::stage) {
            self.finish(id, so_far);
        }
    }

    /// An act that does not fit has nothing left to do: a revealed fleet cannot be withheld.
    pub(super) fn try_act(&mut self, id: MatchId, seat: Seat, act: &Act) {
        if let Some(running) = self.matches.get_mut(id)
            && let Ok(record) = running.act(seat, act, self.timers.now())
        {
            self.outbox.save(record);
        }
    }

    /// Decides a match's result, saves it and tells everybody, who then stay at its table.
    pub(super) fn finish(&mut self, id: MatchId, outcome: Outcome) {
        let Some(mut finished) = self.matches.remove(id) else { return };
        let (ruling, record) = finished.finish(outcome, finished.pairing().members());
        log_result(&finished, ruling);
        self.timers.set(Timer::Match(id), None);
        self.count_in_tournament(&finished, outcome);
        self.outbox.save(record);

        let players: Vec<Person> = finished.pairing().seated().map(|(_, it)| it.clone()).collect();
        for person in &players {
            self.sessions.remove_match(person.id, id);
            if self.sessions.is_at(person.id, id) {
                self.move_to(person.id, Place::AfterMatch { id, wants_rematch: false });
            } else if finished.can_wait() {
                let info = Box::new(finished.info_for(person.id, None));
                self.send_to(person.id, &Notice::Ended { info, ruling });
                self.sessions.touch(person.id);
            }
        }
        // A client deletes its fleet on hearing the result, so one that owes it is asked instead.
        let debtor = self.debtor(&finished);
        let over = finished.over_notice(ruling, self.postgame(id, finished.pairing()));
        self.outbox.send_all(finished.followers().filter(|&it| Some(it) != debtor), &over);
        if let Some(reveal) = finished.awaiting_notice() {
            self.outbox.send_all(finished.followers().filter(|&it| Some(it) == debtor), &reveal);
        }
        finished.followers().for_each(|connection| self.sessions.set_following(connection, None));
        let is_attended = players.iter().any(|it| self.sessions.is_at(it.id, id))
            || self.sessions.watchers(id).next().is_some();
        if is_attended || !finished.can_wait() {
            self.lobby.add_finished(id, finished.table(outcome.winner()));
        } else if self.lobby.chat.remove(id) {
            self.outbox.save(Record::TableClosed(id));
        }
        // Somebody who is at another match is asked at their next login.
        if debtor.is_some_and(|it| {
            self.sessions
                .requester(it, self.timers.now())
                .is_ok_and(|who| who.place.table() == Some(id) || !finished.can_wait())
        }) {
            self.await_fleet(finished);
        }

        for Person { id: player, guest, .. } in players {
            // Somebody who lost by staying away is not about to play again. A guest's place is kept
            // even so, because it is their only way to see the result.
            let has_left = outcome.reason == Reason::Abandoned
                || (outcome.reason == Reason::Claimed && !guest);
            match self.sessions.connection_of(player) {
                Some(_) => {}
                None if has_left => self.forget(player),
                None => self.keep_or_forget(player),
            }
        }
    }
}

pub(super) fn log_result(finished: &Match, ruling @ Ruling { outcome, .. }: Ruling) {
    let (id, game, names) =
        (finished.id(), &finished.pairing().spec.game, finished.pairing().names());
    let (result, reason) = (outcome.result.name(), outcome.reason.as_str());
    let (winner, counted) = (outcome.winner().map(|seat| &names[seat]), ruling.is_counted());
    tracing::info!(%id, %game, players = ?names.0, winner, %reason, %result, counted, "match over");
}
