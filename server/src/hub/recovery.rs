//! Matches that leave memory, and all that comes back from the store. Everybody starts out as away.
//!
//! A match that everybody has left is shelved: kept on disk alone, so that it costs no memory. The
//! store wakes it when a query touches it: a player's login, a watcher's request or a resume code.
//! One that stays shelved for too long is closed as abandoned.

use std::time::Duration;

use wardroom_protocol::{ChatLine, MatchId, Reason, Ruling, Scoring, Seat};

use super::Hub;
use super::parts::{FinishedTable, Match, Place, Timer, Tournament};
use crate::limits;
use crate::records::{Person, Query, Record, Recovery, SavedMatch};

const ABANDON_AFTER_SECONDS: i64 = limits::ABANDON_AFTER.as_secs().cast_signed();

impl Hub {
    /// The error is the first match whose saved moves break its rules.
    pub(super) fn recover(&mut self, stored: Recovery) -> Result<(), MatchId> {
        self.schedule_abandonment(stored.earliest_left, stored.earliest_due);
        let owners = stored.tables.iter().filter(|table| !table.can_wait());
        let owners = owners.map(|table| (table.owner.clone(), Place::Table(table.id)));
        let others = stored.places.into_iter().map(|(person, place)| (person, place.into()));
        for (person, place) in owners.chain(others) {
            // Each place is kept for its full time from now, so that downtime counts against
            // nobody.
            self.timers.set(Timer::Absence(person.id), Some(limits::PLACE_KEPT));
            self.sessions.add_absent_player(person, place);
        }
        for table in stored.tables {
            let (id, kept_until) = (table.id, table.kept_until);
            self.lobby.open_table(table);
            match kept_until {
                Some(at) => self.timers.set(Timer::Table(id), Some(self.timers.hub_time(at))),
                None => self.keep_table(id),
            }
        }
        for SavedMatch { id, pairing, salt, sealing, ruling, .. } in stored.finished {
            let winner = ruling.and_then(|ruling| ruling.outcome.winner());
            self.lobby.add_finished(id, FinishedTable { pairing, winner, salt, sealing });
        }
        self.recover_chat(stored.chat);
        for saved in stored.tournaments {
            self.tournaments.insert(Tournament::restore(saved, Duration::ZERO));
        }
        for saved in stored.running {
            let (id, is_restored) = (saved.id, saved.is_restored);
            self.recover_match(Match::restore(saved).ok_or(id)?, is_restored);
        }
        Ok(())
    }

    pub(super) fn recover_chat(&mut self, lines: Vec<(MatchId, ChatLine)>) {
        lines.into_iter().for_each(|(table, line)| self.lobby.chat.add(table, line));
    }

    /// Drops an idle match from memory, unless it is in use.
    pub(super) fn shelve(&mut self, id: MatchId, left_at: Duration) {
        let is_connected = |(_, it): (Seat, &Person)| self.sessions.connection_of(it.id).is_some();
        if self
            .matches
            .get(id)
            .is_some_and(|it| it.is_in_use() || it.pairing().seated().any(is_connected))
        {
            return;
        }
        let Some(idle) = self.matches.shelve(id) else { return };
        self.timers.set(Timer::Match(id), None);
        // The store gives the chat back when it wakes the match.
        self.lobby.chat.remove(id);
        for (_, person) in idle.pairing().seated() {
            self.sessions.remove_match(person.id, id);
            if self.sessions.is_at(person.id, id) {
                self.sessions.set_place(person.id, Place::Lobby);
            }
            // Any other place of theirs is given up in its own time.
            if self.sessions.place_of(person.id) == Some(Place::Lobby) {
                self.sessions.remove_if_idle(person.id);
            }
        }
        let left_at = self.timers.unix_time(left_at);
        let due = idle.clocks().due().0.into_iter().flatten().min();
        self.schedule_abandonment(Some(left_at), due.map(|at| self.timers.run_time(at)));
        self.outbox.save(idle.into_shelved(left_at));
    }

    /// Rebuilds a match that the store has woken. One whose record is damaged is closed instead.
    pub(super) fn wake(&mut self, saved: SavedMatch) {
        let (id, moves, is_restored) = (saved.id, saved.moves.clone(), saved.is_restored);
        if let Some(woken) = Match::restore(saved) {
            return self.recover_match(woken, is_restored);
        }
        tracing::error!(%id, "a saved match breaks its rules, and is closed");
        let ruling = Ruling::new(Reason::Abandoned.outcome(None), Scoring::Nothing, false);
        self.outbox.save(Record::Finished {
            id,
            ruling,
            moves,
            unseen_by: Vec::new(),
            owed_by: Vec::new(),
        });
    }

    /// Asks the store to wake the matches that have been shelved for too long, so that they can
    /// end.
    pub(super) fn ask_for_abandoned(&mut self) {
        let left_by = self.timers.date() - ABANDON_AFTER_SECONDS;
        let run_time = self.timers.run_time(self.timers.now());
        self.outbox.save(Record::Ran(run_time));
        self.outbox.ask(Query::Abandoned { left_by, run_time });
    }

    /// Makes sure that a timer will close a shelved match that was left at this Unix time, and will
    /// look at a slow clock that is `due` at this run time.
    pub(super) fn schedule_abandonment(&mut self, left_at: Option<i64>, due: Option<i64>) {
        let now = self.timers.now();
        let closing =
            left_at.map(|at| self.timers.hub_time(at.saturating_add(ABANDON_AFTER_SECONDS)));
        // A match whose clock has run out takes a moment to end.
        let looking = due.map(|due| {
            self.timers
                .at_run_time(due)
                .clamp(now + Duration::from_secs(1), now + limits::CLOCKS_SAVED_EVERY)
        });
        if let Some(at) = closing.into_iter().chain(looking).min() {
            self.timers.set_no_later_than(Timer::Abandonment, at);
        }
    }

    /// A match that `is_restored` from a backup waits for both players. It is void if a sealed
    /// fleet could have answered more than the backup holds.
    fn recover_match(&mut self, mut recovered: Box<Match>, is_restored: bool) {
        let (id, is_in_play) = (recovered.id(), !recovered.is_settling());
        let people: Vec<_> =
            recovered.pairing().seated().map(|(seat, it)| (seat, it.clone())).collect();
        for (seat, person) in people {
            let player = person.id;
            let is_live = !recovered.can_wait();
            self.sessions
                .add_absent_player(person, if is_live { Place::Match(id) } else { Place::Lobby });
            self.sessions.add_match(player, id);
            if is_in_play && is_live {
                self.sessions.set_place(player, Place::Match(id));
                self.timers.set(Timer::Absence(player), None);
            }
            recovered.mark_not_here(seat, is_restored, self.timers.now());
        }
        if !is_restored {
            recovered.run_on(|due| self.timers.at_run_time(due));
        }
        let has_sealed_fleet = Seat::BOTH.into_iter().any(|seat| recovered.custody(seat).is_sealed);
        self.resume_in_tournament(&recovered);
        self.matches.insert(recovered);
        if is_restored && has_sealed_fleet {
            self.finish(id, Reason::Undone.outcome(None));
        } else {
            self.set_going(id);
        }
    }
}
