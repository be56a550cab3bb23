//! Players arriving and leaving, and the place that each has meanwhile.

use wardroom_protocol::{
    Attendance, BySeat, ChallengeEnd, Code, Login, MatchId, MatchInfo, Notice, Postgame, Refusal,
    Seat, Welcome, Whereabouts,
};

use super::parts::{Follower, Keyring, Match, Place, Timer, own_table};
use super::{ConnectionId, Hub};
use crate::limits;
use crate::records::{Pairing, Person, PlayerId, Record, Unread};

pub(super) fn replaced() -> Refusal {
    Code::Replaced.refuse("You connected from somewhere else, and that has taken over.")
}

impl Hub {
    /// Gives a connection its player and welcomes it. Any older connection of theirs is dismissed.
    pub(super) fn arrive(
        &mut self,
        connection: ConnectionId,
        login: &Login,
        person: Person,
        unread: Unread,
    ) {
        let (player, name) = (person.id, person.name.clone());
        let Some(caller) = self.sessions.caller(connection) else { return };
        tracing::info!(name, door = %caller.kind, address = %caller.origin, "arrived");
        self.end_challenge(player, ChallengeEnd::Unavailable);
        self.timers.set(Timer::Absence(player), None);
        if unread.is_silenced {
            self.moderation.silence(player);
        }
        // A client that has mutes sends them again.
        self.moderation.keep_mutes(|it| it != player && self.sessions.person(it).is_some());
        let (own_key, resume_code) = self.own_key(login, &person);
        let keyring = Keyring::new(own_key, &unread.passed_keys);
        if let Some(older) = self.sessions.log_in(connection, login, person, keyring, resume_code) {
            self.say_goodbye(older, replaced());
        }
        self.collect_fleets(player, unread.owed);
        if let Some(place) = self.place_on_arrival(player, unread.last_place) {
            self.sessions.set_place(player, place);
        }
        let mut missed = unread.missed.into_iter();

        let ids = self.sessions.matches_of(player);
        for &id in ids.iter().filter(|_| !login.is_returning) {
            if let Ok((running, _)) = self.matches.seat_of(player, id) {
                running.hand_to(None);
            }
        }
        let running = ids.iter().filter_map(|&id| self.matches.get(id));
        let owed = running.clone().find(|it| it.is_settling()).or(self.sessions.owed(connection));
        let table = self.sessions.place_of(player).and_then(Place::table);
        let welcome = Welcome {
            name,
            place: self.whereabouts(player),
            running: running.map(|running| self.info_for(running, player)).collect(),
            missed: missed.next().map(|(info, _)| info),
            owed: owed.map(|owed| self.info_for(owed, player)),
            closed_table: unread.closed_table,
            chat: table.map(|id| self.lobby.chat.lines(id)).unwrap_or_default(),
            motd: self.moderation.policy().motd.clone().filter(|_| !login.is_returning),
            is_silenced: self.moderation.is_silenced(player),
            is_operator: caller.is_operator,
            link: self.link_for(&caller),
            has_chat: caller.is_operator || !self.moderation.policy().is_chat_off,
        };
        self.outbox.send(connection, &Notice::Welcome(Box::new(welcome)));
        for (info, ruling) in missed {
            self.outbox.send(connection, &Notice::Ended { info: Box::new(info), ruling });
        }
        self.deliver(player, unread.letters);
        self.sessions.touch(player);
        let tables = self.lobby.waiting_for(player).filter(|it| it.invitee.is_none());
        Vec::from_iter(tables.map(|it| it.id)).into_iter().for_each(|id| self.keep_table(id));
        for id in ids {
            self.mark_present(player, id);
            self.publish_seats(id);
            self.unlock_fleet(player, id);
        }
        self.tell_opponent(player);
        self.greet_entrant(player);
    }

    /// Opens a returning player's locked fleet, and answers any shot that has waited for it.
    fn unlock_fleet(&mut self, player: PlayerId, id: MatchId) {
        if let Ok((running, seat)) = self.matches.seat_of(player, id)
            && let Some(keyring) = self.sessions.keyring(player)
            && let Some(answer) = running.unlock(seat, keyring, self.timers.now())
        {
            self.outbox.save(answer);
            self.after_move(id);
        }
        self.void_if_locked_out(id);
    }

    /// A match's details, as the device that a player is connected from may have them.
    pub(super) fn info_for(&self, found: &Match, player: PlayerId) -> MatchInfo {
        found.info_for(player, self.sessions.keyring(player))
    }

    /// Tells a connection why, and closes it. Its client will not reconnect by itself.
    pub(super) fn say_goodbye(&mut self, connection: ConnectionId, why: Refusal) {
        self.outbox.send(connection, &Notice::Goodbye(why));
        self.outbox.close(connection);
        self.close(connection);
    }

    /// Ends a session. A player keeps their seat in each running match, and for a while their place
    /// at a table.
    pub(super) fn close(&mut self, connection: ConnectionId) {
        self.unfollow(connection);
        self.feed.remove(connection);
        self.timers.set(Timer::Operator(connection), None);
        let Some(player) = self.sessions.close(connection) else { return };
        tracing::info!(name = self.sessions.name_of(player), "left");
        self.end_challenge(player, ChallengeEnd::Unavailable);
        self.mark_away(player);
        self.keep_or_forget(player);
        self.tell_opponent(player);
    }

    /// Tells a player's matches and tournament that they cannot be reached.
    pub(super) fn mark_away(&mut self, player: PlayerId) {
        self.tournaments.touch_own(player);
        self.sessions.matches_of(player).into_iter().for_each(|id| self.mark_absent(player, id));
    }

    pub(super) fn mark_absent(&mut self, player: PlayerId, id: MatchId) {
        if let Ok((running, seat)) = self.matches.seat_of(player, id) {
            running.mark_away(seat, self.timers.now());
            self.publish_seats(id);
        }
    }

    /// Gives up the place of a player who has been away for too long.
    pub(super) fn give_up_place(&mut self, player: PlayerId) {
        if let Some(place @ Place::Table(id)) = self.sessions.place_of(player)
            && self.waiting_place(place).is_none()
        {
            self.outbox.save(Record::TableLapsed { id, owner: player });
        }
        self.forget(player);
    }

    /// Tells a match that its player is here, if they are at it. A guest is sent their resume code.
    pub(super) fn mark_present(&mut self, player: PlayerId, id: MatchId) {
        let Ok((running, seat)) = self.matches.seat_of(player, id) else { return };
        let is_at = self.sessions.is_at(player, id) || !running.can_wait();
        if is_at && self.sessions.is_here(player) {
            running.mark_present(seat, self.timers.now());
        }
        // An entrant is told theirs with the standings.
        if running.pairing().matchup.is_none() {
            self.tell_resume_code(player);
        }
    }

    /// Does nothing unless the player is a guest.
    pub(super) fn tell_resume_code(&mut self, player: PlayerId) {
        if let Some(code) = self.sessions.resume_code(player).map(str::to_owned) {
            self.send_to(player, &Notice::ResumeCode { code });
        }
    }

    /// Does nothing if the player is not connected.
    pub(super) fn send_to(&mut self, player: PlayerId, notice: &Notice) {
        self.outbox.send_all(self.sessions.connection_of(player), notice);
    }

    /// Makes a connection follow the running match `id`, in place of the lobby or any other match.
    /// `seat` is `None` for a watcher.
    pub(super) fn follow(&mut self, connection: ConnectionId, id: MatchId, seat: Option<Seat>) {
        self.unfollow(connection);
        if let Some(running) = self.matches.get_mut(id) {
            running.add_follower(Follower { connection, seat });
            self.sessions.set_following(connection, Some(id));
        }
    }

    /// Returns a connection to hearing the lobby.
    pub(super) fn unfollow(&mut self, connection: ConnectionId) {
        let Some(id) = self.sessions.following(connection) else { return };
        if let Some(running) = self.matches.get_mut(id) {
            running.remove_follower(connection);
        }
        self.sessions.set_following(connection, None);
    }

    /// Changes a player's place, and saves it if it is one that a restart must bring back.
    pub(super) fn move_to(&mut self, player: PlayerId, place: Place) {
        let before = self.sessions.saved_place(player);
        let waiting = self.waiting_place(place);
        if self.sessions.place_of(player).and_then(|it| self.waiting_place(it)) != waiting {
            self.outbox.save(Record::Entered(player, waiting));
            self.sessions.touch(player);
        }
        self.sessions.set_place(player, place);
        if let Some(connection) = self.sessions.connection_of(player) {
            self.feed.mark_returned(connection);
        }
        let after = self.sessions.saved_place(player);
        if before != after {
            self.outbox.save(Record::Placed(player, after));
        }
    }

    /// Takes a player from an open or finished table, or from watching, to the lobby.
    /// A running match is left alone.
    pub(super) fn stand_up(&mut self, player: PlayerId) {
        let Some(place) = self.sessions.place_of(player) else { return };
        let (Place::Table(id) | Place::AfterMatch { id, .. } | Place::Watching(id)) = place else {
            return;
        };
        let stays_open = self.waiting_place(place).is_some();
        self.move_to(player, Place::Lobby);
        if let Place::AfterMatch { .. } = place {
            self.publish_postgame(id, player);
        }
        let is_open_table = self.lobby.table(id).is_some() && !stays_open;
        let is_deserted = self.lobby.finished(id).is_some()
            && self.players_at(id).is_empty()
            && self.sessions.watchers(id).next().is_none();
        if is_open_table || is_deserted {
            self.lobby.remove_table(id);
            if self.lobby.chat.remove(id) || is_open_table {
                self.outbox.save(Record::TableClosed(id));
            }
        }
    }

    /// The players of the finished match `id` who are still at its table.
    pub(super) fn players_at(&self, id: MatchId) -> Vec<PlayerId> {
        let people = self.lobby.finished(id).into_iter().flat_map(|table| table.pairing.seated());
        people
            .map(|(_, person)| person.id)
            .filter(|&player| self.sessions.is_at(player, id))
            .collect()
    }

    /// How the table of the finished match `id` stands, for somebody who is at it.
    pub(super) fn postgame(&self, id: MatchId, pairing: &Pairing) -> Postgame {
        let player = |seat: Seat| pairing.people[seat].as_ref().map(|person| person.id);
        let attendance = BySeat::from_fn(|seat| match player(seat) {
            Some(player) if !self.sessions.is_at(player, id) => Attendance::Left,
            Some(player) if self.sessions.connection_of(player).is_none() => Attendance::Away,
            _ => Attendance::Here,
        });
        let asking = Some(Place::AfterMatch { id, wants_rematch: true });
        let asked = BySeat::from_fn(|seat| {
            player(seat).and_then(|it| self.sessions.place_of(it)) == asking
        });
        Postgame { is_at_table: true, attendance, asked }
    }

    /// Tells the other player at a finished table of a change that this one has made.
    pub(super) fn tell_opponent(&mut self, player: PlayerId) {
        if let Some(Place::AfterMatch { id, .. }) = self.sessions.place_of(player) {
            self.publish_postgame(id, player);
        }
    }

    fn publish_postgame(&mut self, id: MatchId, changed_by: PlayerId) {
        // A tournament has no rematches, and moves its players on by itself.
        let Some(finished) = self.lobby.finished(id).filter(|it| it.pairing.matchup.is_none())
        else {
            return;
        };
        let notice = Notice::Postgame { id, table: self.postgame(id, &finished.pairing) };
        for other in self.players_at(id).into_iter().filter(|&other| other != changed_by) {
            self.send_to(other, &notice);
        }
    }

    /// Keeps the place of a player who is away, if they can come back to it, or else forgets them.
    pub(super) fn keep_or_forget(&mut self, player: PlayerId) {
        if self.sessions.has_lasting_place(player)
            && self.sessions.absent_count() <= limits::PLACES_KEPT
        {
            self.timers.set(Timer::Absence(player), Some(self.timers.now() + limits::PLACE_KEPT));
        } else {
            self.forget(player);
        }
    }

    /// Gives up the place of a player who is not connected, and drops them unless they have a
    /// match.
    pub(super) fn forget(&mut self, player: PlayerId) {
        match self.sessions.place_of(player) {
            // The store remembers that they were there.
            Some(place @ Place::Table(_)) if self.waiting_place(place).is_some() => {
                self.sessions.set_place(player, Place::Lobby)
            }
            _ => self.stand_up(player),
        }
        if let Some(person) = self.sessions.remove_if_idle(player) {
            self.release_name_if_gone(&person);
        }
    }

    /// Frees a guest's name, unless they are still connected or have a place.
    pub(super) fn release_name_if_gone(&mut self, person: &Person) {
        if person.guest && self.sessions.person(person.id).is_none() {
            self.outbox.save(Record::Released(person.id));
        }
    }

    fn whereabouts(&self, player: PlayerId) -> Whereabouts {
        let found = match self.sessions.place_of(player) {
            Some(Place::Table(id)) => self.lobby.table(id).map(own_table).map(Whereabouts::Table),
            Some(Place::Match(id)) => {
                self.matches.get(id).map(|it| Whereabouts::Playing(self.info_for(it, player)))
            }
            Some(Place::AfterMatch { id, .. }) => self.lobby.finished(id).map(|table| {
                Whereabouts::Finished(table.pairing.info(id, &table.salt, table.sealing, player))
            }),
            Some(Place::Watching(id)) => Some(Whereabouts::Watching(id)),
            Some(Place::Lobby) | None => None,
        };
        found.unwrap_or(Whereabouts::Lobby)
    }
}
