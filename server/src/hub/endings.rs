//! How a match ends. [`Hub::finish`] gives it its result.
//!
//! In a sealed match, play ends first, and the result then waits for the winner's fleet.

use wardroom_games::referee::{Act, Stage};
use wardroom_protocol::{Code, MatchId, Notice, Outcome, Reason, Remedy, Seat, Secret};

use super::parts::{Match, Place, Requester, Timer};
use super::{DONE, Handled, Hub};
use crate::records::{Person, PlayerId, Record};

impl Hub {
    pub(super) fn resign(&mut self, who: &Requester, id: MatchId) -> Handled {
        let (_, seat) = self.matches.seat_of(who.player, id)?;
        self.end_play(id, Reason::Resigned.outcome(Some(seat.other())));
        DONE
    }

    /// Calls off a match that has not really begun. Nobody wins it.
    pub(super) fn abort(&mut self, who: &Requester, id: MatchId) -> Handled {
        let (running, _) = self.matches.seat_in_play(who.player, id)?;
        let text = if running.pairing().matchup.is_some() {
            "A tournament match cannot be aborted."
        } else if running.has_begun() {
            "Both of you have moved, so it is too late to abort."
        } else {
            self.end_play(id, Reason::Aborted.outcome(None));
            return DONE;
        };
        Err(Code::CannotAbort.refuse(text).advising(Remedy::Resign))
    }

    /// Awards the match to the requester, if their opponent has been away for long enough.
    pub(super) fn claim(&mut self, who: &Requester, id: MatchId) -> Handled {
        let (running, seat) = self.matches.seat_in_play(who.player, id)?;
        running.clocks().check_claim(seat.other(), who.now)?;
        self.end_play(id, Reason::Claimed.outcome(Some(seat)));
        DONE
    }

    pub(super) fn reveal(&mut self, who: &Requester, id: MatchId, secret: &Secret) -> Handled {
        let (running, seat) = self.matches.seat_of(who.player, id)?;
        // Otherwise it was sent again after a lost connection, or has come too late.
        if running.custody(seat).is_sealed {
            let reveal = Act::Reveal { salt: secret.salt, body: secret.body.clone() };
            self.outbox.save(running.act(seat, &reveal, who.now)?);
            self.try_settle(id);
        }
        DONE
    }

    /// Makes a player lose their running match `id`.
    pub(super) fn lose(&mut self, player: PlayerId, id: MatchId, why: Reason) {
        if let Ok((_, seat)) = self.matches.seat_of(player, id) {
            self.end_play(id, why.outcome(Some(seat.other())));
        }
    }

    /// Afterwards the player is out of the match, even if it is a sealed one with no result yet.
    pub(super) fn resign_at_once(&mut self, player: PlayerId, id: MatchId) {
        self.lose(player, id, Reason::Resigned);
        if let Ok((_, seat)) = self.matches.seat_of(player, id) {
            self.try_act(id, seat, &Act::Withhold);
            self.try_settle(id);
            self.release(player, id);
        }
    }

    /// Ends play before the game's own rules have. If it has ended already, whoever would lose by
    /// this `outcome` loses their chance to reveal instead.
    pub(super) fn end_play(&mut self, id: MatchId, outcome: Outcome) {
        let Some(running) = self.matches.get(id) else { return };
        match outcome.winner() {
            winner if running.is_settling() => {
                for loser in Seat::BOTH.into_iter().filter(|&seat| Some(seat) != winner) {
                    self.try_act(id, loser, &Act::Withhold);
                }
                self.try_settle(id);
            }
            Some(winner) if running.is_sealed() => {
                self.try_act(id, winner, &Act::Win(outcome.reason));
                self.ask_for_reveals(id);
            }
            _ => self.finish(id, outcome),
        }
    }

    pub(super) fn ask_for_reveals(&mut self, id: MatchId) {
        if let Some(running) = self.matches.get(id)
            && let Some(notice) = running.awaiting_notice()
        {
            self.outbox.send_all(running.followers(), &notice);
        }
        self.try_settle(id);
    }

    /// Finishes a sealed match if there is no more to wait for. Otherwise it frees a player who has
    /// waited long enough for the winner.
    pub(super) fn try_settle(&mut self, id: MatchId) {
        let Some(running) = self.matches.get_mut(id) else { return };
        let Stage::Reveals { so_far, .. } = running.stage() else { return };
        let unrevealed = Seat::BOTH.into_iter().filter(|&seat| running.custody(seat).is_sealed);
        let waits = unrevealed.filter_map(|seat| running.clocks().reveal_wait_ends(seat));
        let waits_until = waits.max().filter(|&at| self.timers.now() < at);
        let free_to_go = match so_far.winner().filter(|&winner| running.custody(winner).is_sealed) {
            _ if waits_until.is_some() => None,
            None => return self.finish(id, so_far),
            Some(winner) => running.players().find(|&(seat, _)| {
                seat != winner
                    && !running.custody(seat).is_sealed
                    && running.follower_in(seat).is_some()
            }),
        };
        let free_to_go = free_to_go.map(|(_, person)| person.id);
        running.settle_again_at(waits_until);
        self.timers.set(Timer::Match(id), running.next_deadline());
        free_to_go.into_iter().for_each(|player| self.release(player, id));
    }

    /// Tells a player how things stand, and takes them to the lobby. The match goes on without
    /// them.
    fn release(&mut self, player: PlayerId, id: MatchId) {
        let Ok((_, seat)) = self.matches.seat_of(player, id) else { return };
        self.try_act(id, seat, &Act::Leave);
        let Some(running) = self.matches.get(id) else { return };
        self.timers.set(Timer::Match(id), running.next_deadline());
        self.outbox.save(Record::LeftEarly(player));
        if let Some((connection, over)) =
            running.follower_in(seat).zip(running.provisional_notice())
        {
            self.outbox.send(connection, &over);
            self.unfollow(connection);
        }
        self.sessions.remove_match(player, id);
        self.move_to(player, Place::Lobby);
        if self.sessions.connection_of(player).is_none() {
            self.forget(player);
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
        let Some(finished) = self.matches.remove(id) else { return };
        let ruling = finished.ruling_on(outcome);
        log_result(&finished, outcome);
        self.timers.set(Timer::Match(id), None);
        self.count_in_tournament(&finished, outcome);
        self.outbox.save(finished.result_record(ruling));

        let players: Vec<Person> = finished.players().map(|(_, person)| person.clone()).collect();
        for person in &players {
            self.sessions.remove_match(person.id, id);
            self.move_to(person.id, Place::AfterMatch { id, wants_rematch: false });
        }
        let over = finished.over_notice(ruling, self.postgame(id, finished.pairing()));
        self.outbox.send_all(finished.followers(), &over);
        finished.followers().for_each(|connection| self.sessions.set_following(connection, None));
        for (_, person) in
            finished.pairing().seated().filter(|&(seat, _)| finished.custody(seat).has_left)
        {
            self.send_to(
                person.id,
                &Notice::Settled { info: Box::new(finished.info_for(person.id)), ruling },
            );
        }
        self.lobby.add_finished(id, finished.into_table(outcome.winner()));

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

fn log_result(finished: &Match, outcome: Outcome) {
    let (id, game, names) =
        (finished.id(), &finished.pairing().spec.game, finished.pairing().names());
    let (result, reason) = (outcome.result.name(), outcome.reason.as_str());
    let winner = outcome.winner().map(|seat| &names[seat]);
    tracing::info!(%id, %game, players = ?names.0, winner, %reason, %result, "match over");
}
