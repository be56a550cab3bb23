//! A match from its start to its last step: people's moves, the computer's, and the clocks.

use std::cmp::Ordering;

use wardroom_games::referee::{Act, Stage};
use wardroom_protocol::{
    Awaiting, BySeat, ChallengeEnd, Code, MatchId, Notice, Reason, Refusal, Seat,
};

use super::caller::ClientKind;
use super::parts::{AiJob, ClockEvent, ComputerTurn, Match, Place, Requester, Timer};
use super::{DONE, Handled, Hub};
use crate::hub::Sessions;
use crate::limits;
use crate::records::{Pairing, Person, Query, Record, SavedMatch, Ticket};

/// Where a new match comes from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    /// It has had no table.
    Request,
    /// This open table, whose number it takes.
    Table(MatchId),
    /// The table of this finished match.
    Rematch(MatchId),
}

impl Hub {
    /// Starts a match that a player has asked for, unless a tournament has a claim on either side.
    pub(super) fn start_if_free(&mut self, pairing: Pairing, source: Source) -> Handled {
        if !pairing.can_wait() {
            self.tournaments.check_all_free(&pairing)?;
        }
        let id = match source {
            Source::Table(id) => id,
            Source::Request | Source::Rematch(_) => MatchId(self.matches.next_number()),
        };
        self.start_match(id, pairing, source).and(DONE)
    }

    /// Deals a match, seats its players and sends the opening step.
    pub(super) fn start_match(
        &mut self,
        id: MatchId,
        mut pairing: Pairing,
        source: Source,
    ) -> Result<(), Refusal> {
        let is_bot = |it: &Option<Person>| {
            it.as_ref().and_then(|it| self.sessions.caller_of(it.id)).is_some_and(|it| it.is_bot)
        };
        pairing.spared =
            BySeat::from_fn(|seat| is_bot(&pairing.people[seat])).leader().map(Seat::other);
        // A tournament's players have said that they are ready.
        let may_be_asleep = pairing.matchup.is_none() && !pairing.can_wait();
        let may_seal = pairing.seated().any(|(_, person)| self.can_keep_fleet(person));
        let salt = self
            .moderation
            .policy()
            .contest
            .map(|it| wardroom_games::referee::Salt(it.derive("match", id.0 as u32)));
        let (mut dealt, saved) = Match::deal(id, pairing, may_seal, salt, &mut self.rng)?;
        let table = match source {
            Source::Request => None,
            Source::Table(id) | Source::Rematch(id) => Some(id),
        };
        // A slow match takes nobody away from anything else.
        let (is_slow, is_live) = (saved.pairing.is_slow(), !saved.pairing.can_wait());
        let is_left_alone = |sessions: &Sessions, player| match sessions.place_of(player) {
            Some(Place::Lobby | Place::AfterMatch { .. }) | None => false,
            Some(place) => is_slow && place.table() != table,
        };
        for (seat, person) in saved.pairing.seated() {
            self.sessions.add_absent_player(person.clone(), Place::Lobby);
            if !self.sessions.is_here(person.id) || is_left_alone(&self.sessions, person.id) {
                dealt.mark_not_here(seat, false, self.timers.now());
            }
        }
        tracing::debug!(%id, game = saved.pairing.spec.game, "match started");
        let players: Vec<_> =
            dealt.pairing().seated().map(|(_, it)| (it.id, dealt.info_for(it.id, None))).collect();
        self.outbox.save(Record::Started(Box::new(saved)));

        if let Source::Rematch(last) = source {
            self.carry_table_over(last, &dealt);
        }
        table.into_iter().for_each(|table| self.remove_table(table));
        self.matches.insert(dealt);

        for (player, info) in players {
            self.sessions.add_match(player, id);
            self.sessions.touch(player);
            if is_left_alone(&self.sessions, player) {
                continue;
            }
            if !table.is_some_and(|table| self.sessions.is_at(player, table)) {
                self.step_out(player);
            }
            self.end_challenge(player, ChallengeEnd::Unavailable);
            self.move_to(player, Place::Match(id));
            self.timers.set(Timer::Absence(player), None);
            if let Some(connection) = self.sessions.connection_of(player) {
                if is_live {
                    self.sessions.set_ready(player, false);
                }
                self.follow(connection, id, info.seat);
                self.outbox.send(connection, &Notice::Started(Box::new(info)));
                self.mark_present(player, id);
                if may_be_asleep
                    && self.sessions.is_here(player)
                    && let Ok((running, seat)) = self.matches.seat_of(player, id)
                {
                    running.doubt_turnout(seat);
                    self.outbox.send(connection, &Notice::Probe);
                }
            }
        }
        self.set_going(id);
        Ok(())
    }

    /// Whether the person has a machine of their own to keep a fleet on. One who is away may have.
    fn can_keep_fleet(&self, person: &Person) -> bool {
        !person.guest
            && self.sessions.caller_of(person.id).is_none_or(|it| it.kind == ClientKind::Client)
    }

    /// Gives a rematch the chat and the watchers of the match `last`.
    fn carry_table_over(&mut self, last: MatchId, rematch: &Match) {
        if self.lobby.chat.carry_over(last, rematch.id()) {
            self.outbox.save(Record::TableMoved { from: last, to: rematch.id() });
        }
        for watcher in self.sessions.watchers(last).collect::<Vec<_>>() {
            self.move_to(watcher, Place::Watching(rematch.id()));
            self.send_to(watcher, &Notice::Started(Box::new(rematch.info_for(watcher, None))));
        }
    }

    /// Sets a match going once it has been started or recovered. A computer that learns is first
    /// given its opponent's finished matches.
    pub(super) fn set_going(&mut self, id: MatchId) {
        if let Some(running) = self.matches.get_mut(id)
            && self.moderation.policy().contest.is_none()
            && let Some(player) = running.first_person()
            && let Some(computer) = running.computer_mut().filter(|computer| computer.learns())
        {
            computer.await_study();
            let query = Query::PastMatches { player, game: running.pairing().spec.game.clone() };
            self.ai.await_study(self.outbox.ask(query), id);
        }
        self.after_move(id);
    }

    /// Keeps a first move that the player has not finished making.
    pub(super) fn save_draft(&mut self, who: &Requester, id: MatchId, draft: &str) -> Handled {
        let (running, seat) = self.matches.seat_of(who.player, id)?;
        if draft.len() > limits::DRAFT_BYTES {
            return Err(Code::TooLong.refuse("That draft is too long to keep."));
        }
        let keyring = self.sessions.keyring(who.player);
        let record =
            keyring.and_then(|keyring| running.save_draft(seat, draft, keyring, &mut self.rng));
        record.into_iter().for_each(|record| self.outbox.save(record));
        DONE
    }

    /// `number` is how many moves the sender had made before this one.
    pub(super) fn make_move(
        &mut self,
        who: &Requester,
        id: MatchId,
        number: u32,
        body: &[u8],
    ) -> Result<(), Refusal> {
        let (running, seat) = self.matches.seat_of(who.player, id)?;
        match number.cmp(&running.moves_by(seat)) {
            // The client sent it again after a lost connection. It is already saved.
            Ordering::Less => return Ok(()),
            Ordering::Equal
                if number == 0
                    && let Some(keyring) = self.sessions.keyring(who.player) =>
            {
                self.outbox.save(running.play_first(
                    seat,
                    body,
                    keyring,
                    &mut self.rng,
                    who.now,
                )?);
            }
            Ordering::Equal => self.outbox.save(running.play(seat, body, who.now)?),
            Ordering::Greater => return Err(Code::OutOfOrder.refuse("An earlier move is missing.")),
        }
        if number == 0 && running.custody(seat).is_sealed {
            self.try_act(id, seat, &Act::Hold(who.caller.key));
        }
        self.after_move(id);
        Ok(())
    }

    /// Takes a defender's word for what came of the move that waits to be this `step`.
    pub(super) fn answer(
        &mut self,
        who: &Requester,
        id: MatchId,
        step: u32,
        body: &[u8],
    ) -> Handled {
        let (running, seat) = self.matches.seat_of(who.player, id)?;
        match step.cmp(&running.log().steps()) {
            // It was sent again, or play ended while it was on its way.
            Ordering::Less => return DONE,
            _ if running.is_settling() => return DONE,
            Ordering::Equal => self.outbox.save(running.answer(seat, body, who.now)?),
            Ordering::Greater => {
                return Err(Code::OutOfOrder.refuse("That step has not been reached."));
            }
        }
        self.after_move(id);
        DONE
    }

    /// Starts a clock on the move of an opponent who has been idle.
    pub(super) fn hurry(&mut self, who: &Requester, id: MatchId) -> Handled {
        let (running, seat) = self.matches.seat_in_play(who.player, id)?;
        running.hurry(seat.other(), who.now)?;
        self.publish_seats(id);
        DONE
    }

    /// Follows any change to a match's clocks, or to who is at it.
    pub(super) fn publish_seats(&mut self, id: MatchId) {
        let Some(running) = self.matches.get_mut(id) else { return };
        self.timers.set(Timer::Match(id), running.next_deadline());
        if let Some(notice) = running.seats_update(self.timers.now()) {
            self.outbox.send_all(running.followers(), &notice);
        }
        if running.can_wait() {
            let elsewhere = running.pairing().seated().map(|(_, person)| person.id);
            for player in elsewhere.filter(|&it| !self.sessions.is_at(it, id)).collect::<Vec<_>>() {
                self.sessions.touch(player);
            }
            if let Some(record) = running.clocks_to_save(|at| self.timers.run_time(at)) {
                self.outbox.save(record);
                self.outbox.save(Record::Ran(self.timers.run_time(self.timers.now())));
                self.timers.set_no_later_than(
                    Timer::Abandonment,
                    self.timers.now() + limits::CLOCKS_SAVED_EVERY,
                );
            }
        }
    }

    /// Does what a match's timer fired for.
    pub(super) fn check_clocks(&mut self, id: MatchId) {
        let Some(running) = self.matches.get_mut(id) else { return };
        let event = running.check_clocks(self.timers.now());
        self.timers.set(Timer::Match(id), running.next_deadline());
        match event {
            Some(ClockEvent::Doubt) => self.probe_for(id),
            Some(ClockEvent::Over(outcome)) => self.end_play(id, outcome),
            Some(ClockEvent::Idle(left_at)) => self.shelve(id, left_at),
            Some(ClockEvent::Settle) => self.try_settle(id),
            None => {}
        }
    }

    /// Tells everybody of the latest move, and goes on to whatever follows it.
    pub(super) fn after_move(&mut self, id: MatchId) {
        let Some(running) = self.matches.get(id) else { return };
        let stage = running.stage();
        if let Stage::Answer { by, body } = stage {
            let what = Awaiting::Answer { step: running.log().steps(), by, body };
            let notice = Notice::Awaiting { id, what };
            self.outbox.send_all(running.followers_in(|seat| seat == Some(by.other())), &notice);
            self.outbox.send_deferrable(running.followers_in(|seat| seat == Some(by)), &notice);
            self.publish_seats(id);
            return self.void_if_locked_out(id);
        }
        // The step is encoded once for everybody, and once more if its mover sees more than the
        // others.
        let latest = running.log().steps() - 1;
        let private_viewer = running.log().private_viewer(latest);
        for view in [None].into_iter().chain(private_viewer.map(Some)) {
            let followers =
                running.followers_in(|seat| seat.filter(|_| seat == private_viewer) == view);
            if let Some(notice) = running.step_notice(latest, view) {
                self.outbox.send_all(followers, &notice);
            }
        }
        match stage {
            Stage::Over(outcome) => self.finish(id, outcome),
            Stage::Reveals { .. } => self.ask_for_reveals(id),
            Stage::Move | Stage::Answer { .. } => {
                self.publish_seats(id);
                self.prompt_computer(id);
            }
        }
    }

    /// Voids a match in which a shot waits at a locked fleet, whose owner is here without its key.
    pub(super) fn void_if_locked_out(&mut self, id: MatchId) {
        if let Some(running) = self.matches.get(id)
            && let Stage::Answer { by, .. } = running.stage()
            && running.custody(by.other()).is_locked
            && let Some(owner) = &running.pairing().people[by.other()]
            && self.sessions.connection_of(owner.id).is_some()
        {
            self.end_play(id, Reason::Abandoned.outcome(None));
        }
    }

    /// Takes the result of an [`AiJob`], which is `None` if the job failed.
    pub(super) fn finish_ai_job(&mut self, id: MatchId, body: Option<Vec<u8>>) {
        self.ai.job_finished();
        self.count_duel(id, body.as_deref());
        self.make_computer_move(id, body);
    }

    /// Gives the computer the past matches that it asked for, and lets it move.
    pub(super) fn study(&mut self, ticket: Ticket, past: &[SavedMatch]) {
        let Some(running) = self.ai.take_study(ticket).and_then(|id| self.matches.get_mut(id))
        else {
            return;
        };
        let (id, player) = (running.id(), running.first_person());
        if let Some((player, computer)) = player.zip(running.computer_mut())
            && let matches @ 1.. = computer.study(player, past)
        {
            self.send_to(player, &Notice::Studied { id, matches });
        }
        self.prompt_computer(id);
    }

    fn prompt_computer(&mut self, id: MatchId) {
        match self.matches.get_mut(id).and_then(Match::begin_computer_turn) {
            Some(ComputerTurn::Chosen(body)) => self.make_computer_move(id, Some(body)),
            Some(ComputerTurn::Slow(plan)) => self.ai.push_job(AiJob { id, plan }),
            None => {}
        }
    }

    fn make_computer_move(&mut self, id: MatchId, body: Option<Vec<u8>>) {
        let Some(running) = self.matches.get_mut(id) else { return };
        let Some(seat) = running.computer_mut().map(|computer| computer.end_turn()) else { return };
        if let Some(record) =
            body.and_then(|body| running.play(seat, &body, self.timers.now()).ok())
        {
            self.outbox.save(record);
            self.after_move(id);
        } else {
            tracing::error!(%id, "the computer found no legal move, and resigns");
            self.end_play(id, Reason::Resigned.outcome(Some(seat.other())));
        }
    }
}
