//! The server's state machine: `(now, input) -> effects`. Pure.
//!
//! - [`parts`] own the state, behind private fields. No part calls another.
//! - [`handlers`] are free functions. Each takes the parts that it touches, and no others.
//! - [`Hub`] holds the parts, and routes each input to a handler.
//!
//! Starting a match, ending one and logging a player in each touch nearly every part. So the
//! handler that decides on one only returns a [`Next`] or an [`Ending`], and the hub routes that
//! to `lifecycle` or `connections`. This keeps the arguments of most handlers few.

mod caller;
mod codes;
mod first_release;
mod handlers;
mod parts;
#[cfg(test)]
mod tests;
mod token_bucket;

use std::collections::BTreeMap;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use wardroom_games::catalog::{self, MatchConfig, TournamentConfig, Versus};
use wardroom_protocol::{Code, MatchId, Notice, Reason, Refusal, Request};

use crate::limits;
use crate::records::{Answer, NameClaim, PlayerId, Query, Receipt, Recovery, Ticket, Work};
pub use caller::{Caller, ConnectionId, Origin};
pub use handlers::sanctions::OPERATOR_LOG;
use handlers::settling::{self, AfterPlay};
pub use handlers::status::Census;
use handlers::turns::{self, SentMove};
use handlers::{
    Ending, NewMatch, Next, challenges, chat, connections, endings, entries, lifecycle, linking,
    listing, login, recovery, rounds, sanctions, sealing, shelving, standings, status, tables,
    viewing,
};
pub use parts::{AiJob, Mail, Policy, Rated};
use parts::{
    AiQueue, ClockEvent, Lobby, Match, Matches, Moderation, Outbox, PendingRequests, Requester,
    Sessions, Timer, Timers, Tournament, Tournaments, Troubles,
};

/// Something that happened outside the hub.
#[derive(Debug)]
pub enum Input {
    Connected(ConnectionId, Caller),
    /// `None` is a kind of request from a later release.
    Request(ConnectionId, Option<Request>),
    Closed(ConnectionId),
    /// The last [`Work`] taken is on disk.
    Saved(Receipt),
    /// An [`AiJob`] has chosen a move, or has failed if this is `None`.
    Decided(MatchId, Option<Vec<u8>>),
    /// The [`deadline`](Hub::deadline) has come.
    Tick,
    /// The Unix time. It can jump, as when the machine has slept.
    Date(i64),
    /// Something has gone wrong, which `status` should mention.
    Error(String),
}

/// Owns everything that a server holds in memory.
///
/// Its driver calls [`handle`](Self::handle), then carries out the effects from
/// [`take_mail`](Self::take_mail), [`take_work`](Self::take_work) and
/// [`take_ai_jobs`](Self::take_ai_jobs), then waits for an input or the
/// [`deadline`](Self::deadline).
pub struct Hub {
    sessions: Sessions,
    pending: PendingRequests,
    moderation: Moderation,
    lobby: Lobby,
    matches: Matches,
    tournaments: Tournaments,
    ai: AiQueue,
    timers: Timers,
    outbox: Outbox,
    troubles: Troubles,
    rng: ChaCha8Rng,
}

impl Hub {
    /// A hub with every running match back in play, and every table as it was.
    ///
    /// # Errors
    /// The first match whose saved moves break its rules.
    pub fn new(seed: [u8; 32], policy: Policy, stored: Recovery) -> Result<Self, MatchId> {
        let mut hub = Self {
            sessions: Sessions::default(),
            pending: PendingRequests::default(),
            moderation: Moderation::new(policy, stored.silenced),
            lobby: Lobby::default(),
            matches: Matches::new(stored.last_id, stored.full),
            tournaments: Tournaments::default(),
            ai: AiQueue::default(),
            timers: Timers::new(stored.unix_time),
            outbox: Outbox::default(),
            troubles: Troubles::default(),
            rng: ChaCha8Rng::from_seed(seed),
        };
        shelving::schedule_abandonment(&mut hub.timers, stored.earliest_left);
        let Self { sessions, lobby, timers, .. } = &mut hub;
        recovery::tables(sessions, lobby, timers, stored.tables, stored.finished, stored.places);
        recovery::chat(lobby, stored.chat);
        for saved in stored.tournaments {
            hub.tournaments.insert(Tournament::restore(saved, Duration::ZERO));
        }
        for saved in stored.running {
            let id = saved.id;
            hub.recover_match(Match::restore(saved).ok_or(id)?);
        }
        hub.run_tournaments();
        hub.outbox.seal_batch();
        Ok(hub)
    }

    /// Takes one input. `now` is the time since the hub was made.
    pub fn handle(&mut self, now: Duration, input: Input) {
        self.timers.advance_to(now);
        match input {
            Input::Connected(connection, caller) => self.sessions.open(connection, caller),
            Input::Request(connection, request) => self.handle_request(connection, request),
            Input::Closed(connection) => {
                let Self { sessions, lobby, matches, tournaments, timers, outbox, .. } = self;
                if let Ok(player) = sessions.player_on(connection) {
                    tournaments.touch_own(player);
                }
                connections::close(sessions, lobby, matches, timers, outbox, connection);
            }
            Input::Saved(receipt) => self.handle_receipt(receipt),
            Input::Decided(id, body) => {
                let Self { matches, tournaments, timers, ai, outbox, .. } = self;
                rounds::count_duel(tournaments, id, body.as_deref());
                let ending = turns::finish_ai_job(matches, timers, ai, outbox, id, body);
                self.finish_match_if(ending);
            }
            Input::Date(unix_time) => self.timers.set_date(unix_time),
            Input::Error(text) => self.troubles.note_error(&text, self.timers.date()),
            Input::Tick => {
                while let Some(timer) = self.timers.pop_due() {
                    self.handle_timer(timer);
                }
            }
        }
        self.run_tournaments();
        self.outbox.seal_batch();
    }

    /// When the next [`Input::Tick`] is due. The hub needs no tick before then.
    pub fn deadline(&self) -> Option<Duration> {
        self.timers.next_deadline()
    }

    /// The next transaction, unless there is none or the last one is not yet saved.
    pub fn take_work(&mut self) -> Option<Work> {
        self.outbox.take_work()
    }

    /// Whether the next transaction is worth delaying, so that other moves can join it.
    pub fn work_can_wait(&self) -> bool {
        self.outbox.work_can_wait()
    }

    /// Mail that may go out, because everything that it reports is on disk.
    pub fn take_mail(&mut self) -> impl Iterator<Item = (ConnectionId, Mail)> {
        self.outbox.take_mail()
    }

    /// Computer moves to work out on another thread.
    pub fn take_ai_jobs(&mut self) -> impl Iterator<Item = AiJob> {
        self.ai.take_jobs()
    }

    /// Whether so much mail waits for the disk that no more input should be given.
    pub fn is_backed_up(&self) -> bool {
        self.outbox.held() > limits::HELD_NOTICES
    }

    /// How many people are in running matches and connected, other than the one with `name`.
    pub fn others_playing(&self, name: &str) -> usize {
        self.sessions.others_playing(name)
    }

    pub(crate) fn census(&self) -> Census {
        status::census(&self.sessions, &self.lobby, &self.matches)
    }

    /// Computer moves that are being chosen, or are waiting for a thread.
    pub(crate) fn ai_backlog(&self) -> usize {
        self.ai.unfinished()
    }

    /// How many requests were refused with each code, since the last call.
    pub(crate) fn take_refusals(&mut self) -> BTreeMap<String, u64> {
        self.troubles.take_refusals()
    }

    /// Takes each connection's requests in order: while one waits for the store, the rest queue.
    fn handle_request(&mut self, connection: ConnectionId, request: Option<Request>) {
        if !self.sessions.is_open(connection) {
            return;
        }
        if self.pending.is_waiting(connection) {
            if let Err(refusal) = self.pending.queue(connection, request) {
                self.dismiss(connection, refusal);
            }
            return;
        }
        match request {
            None => self.refuse(connection, unsupported(), Notice::Refused),
            Some(Request::Ping) => self.outbox.send(connection, &Notice::Pong),
            Some(Request::Move { id, number, body }) => {
                if let Err(refusal) = self.route_move(connection, SentMove { id, number, body }) {
                    self.refuse(connection, refusal, |refusal| Notice::MoveRefused {
                        id,
                        number,
                        refusal,
                    });
                }
            }
            Some(request) => {
                let next = self.route(connection, &request);
                self.conclude(connection, request, next);
            }
        }
    }

    fn route_move(&mut self, connection: ConnectionId, sent: SentMove) -> Result<(), Refusal> {
        let Self { sessions, matches, timers, ai, outbox, .. } = self;
        let who = sessions.requester(connection, timers.now())?;
        let ending = turns::make_move(matches, timers, ai, outbox, &who, &sent)?;
        self.finish_match_if(ending);
        Ok(())
    }

    /// The routing table: one arm for each kind of request, apart from `Ping` and `Move`.
    fn route(&mut self, connection: ConnectionId, request: &Request) -> Result<Next, Refusal> {
        let Self {
            sessions, moderation, lobby, matches, tournaments, ai, timers, outbox, rng, ..
        } = self;
        let now = timers.now();
        let who = match request {
            Request::Login { name, .. } | Request::ResignAs { name } => {
                return login::begin(sessions, moderation, now, connection, name);
            }
            Request::Reclaim { code }
                if let Some(guest) = entries::guest_with_code(sessions, tournaments, code) =>
            {
                return login::rejoin(sessions, moderation, now, connection, guest);
            }
            Request::Overview => {
                return standings::overview(
                    sessions,
                    moderation,
                    matches,
                    tournaments,
                    outbox,
                    connection,
                    now,
                );
            }
            Request::Cancel { id } if let Ok(by) = sessions.operator(connection) => {
                return entries::cancel_any(sessions, tournaments, timers, &by, *id);
            }
            Request::Reclaim { code } => {
                return login::begin_reclaim(
                    sessions, moderation, lobby, matches, now, connection, code,
                );
            }
            Request::Preview { table } => {
                let table =
                    tables::preview(sessions, moderation, lobby, matches, now, connection, table)?;
                outbox.send(connection, &Notice::Preview(table));
                return Ok(Next::Done);
            }
            Request::LoginByCode { code, .. } => {
                return linking::redeem(sessions, moderation, timers, connection, code);
            }
            Request::Password(typed) => {
                return login::give_password(sessions, moderation, now, connection, typed);
            }
            Request::Who { page } => {
                return listing::who(sessions, matches, tournaments, outbox, connection, *page);
            }
            Request::Status
            | Request::Sanction { .. }
            | Request::Rename { .. }
            | Request::LinkFor { .. }
            | Request::Announce { .. }
            | Request::Export(_) => return self.route_order(connection, request),
            _ => &sessions.requester(connection, now)?,
        };
        if let Request::Say { .. } | Request::SayAtTable { .. } | Request::Tell { .. } = request {
            moderation.check_may_chat(&who.caller, who.player)?;
        }
        if let Request::Join { table } = request
            && let Some(id) = entries::numbered(tournaments, table)
        {
            return entries::begin_entry(sessions, tournaments, who, Some(id));
        }
        if let Request::Play { .. }
        | Request::Open { .. }
        | Request::Join { .. }
        | Request::Challenge { .. }
        | Request::Accept { .. } = request
        {
            tournaments.check_free(who.player, None)?;
        }
        match request {
            Request::Play { game, options } => {
                let config = MatchConfig::parse(game, options, Versus::Computer)?;
                tables::play(sessions, matches, ai, who, config)
            }
            Request::Open { game, options } => {
                let config = MatchConfig::parse(game, options, Versus::Person)?;
                tables::open(sessions, lobby, matches, outbox, rng, who, config)
            }
            Request::Join { table } => {
                tables::join(sessions, moderation, lobby, matches, who, table)
            }
            Request::Leave => tables::leave(sessions, lobby, matches, outbox, who),
            Request::Rematch { id } => {
                tables::rematch(sessions, lobby, matches, ai, outbox, who, *id)
            }
            Request::Resign { id } => endings::resign(matches, who, *id),
            Request::Answer { id, step, body } => {
                turns::answer(matches, timers, ai, outbox, who, (*id, *step), body)
            }
            Request::Reveal { id, secret } => settling::reveal(matches, outbox, who, *id, secret),
            Request::Claim { id } => endings::claim(matches, who, *id),
            Request::Abort { id } => endings::abort(matches, who, *id),
            Request::Hurry { id } => endings::hurry(sessions, matches, timers, outbox, who, *id),
            Request::SaveDraft { id, draft } => {
                turns::save_draft(sessions, matches, outbox, who, *id, draft)
            }
            Request::Challenge { line } => {
                let challenge = challenges::prepare(sessions, lobby, matches, who, line)?;
                tournaments.check_free(challenge.to, Some(&sessions.name_of(challenge.to)))?;
                challenges::send(sessions, moderation, lobby, timers, outbox, challenge)
            }
            Request::Accept { id } => {
                if let Some(from) = lobby.challenges.of(who.player).map(|open| open.from) {
                    tournaments.check_free(from, Some(&sessions.name_of(from)))?;
                }
                challenges::accept(sessions, moderation, lobby, matches, rng, who, *id)
            }
            Request::Decline { id } => challenges::decline(sessions, lobby, outbox, who, *id),
            Request::SayAtTable { text } => {
                chat::say_at_table(sessions, lobby, matches, outbox, who, text)
            }
            Request::Tell { line } => chat::tell(sessions, outbox, who, line),
            Request::Watch { name } => viewing::watch(sessions, lobby, matches, outbox, who, name),
            Request::Link => linking::offer(sessions, timers, outbox, rng, who),
            Request::Seen { id } => Ok(Next::Ask(Query::Seen { player: who.player, id: *id })),
            Request::Stats => {
                sessions.count(Rated::StoreWork, connection, now)?;
                Ok(Next::Ask(Query::Stats(who.player)))
            }
            Request::Say { text } => chat::say(sessions, lobby, matches, outbox, who, text),
            Request::List { page } => {
                listing::list(sessions, lobby, matches, tournaments, outbox, who, *page)
            }
            Request::Find { id } => viewing::find(sessions, lobby, matches, outbox, who, *id),
            Request::Fetch { id, from } => {
                viewing::fetch(sessions, lobby, matches, outbox, who, *id, *from)
            }
            Request::History { page } => {
                Ok(Next::Ask(Query::History { player: who.player, page: *page }))
            }
            Request::Top { game } => {
                Ok(Next::Ask(Query::Top { game: catalog::game_name(game)?, of_bots: false }))
            }
            Request::TopBots { game } => {
                sessions.count(Rated::StoreWork, connection, now)?;
                Ok(Next::Ask(Query::Top { game: catalog::game_name(game)?, of_bots: true }))
            }
            _ => self.route_tournament(who, request),
        }
    }

    /// Routes a request about a tournament.
    fn route_tournament(&mut self, who: &Requester, request: &Request) -> Result<Next, Refusal> {
        let Self { sessions, matches, tournaments, timers, outbox, rng, .. } = self;
        match request {
            Request::OpenTournament { game, options } => {
                let config = TournamentConfig::parse(game, options)?;
                entries::open(sessions, matches, tournaments, outbox, rng, who, config)
            }
            Request::Enter { id } => entries::begin_entry(sessions, tournaments, who, *id),
            Request::Withdraw => entries::withdraw(sessions, matches, tournaments, who),
            Request::AddComputer { level } => {
                entries::add_computer(sessions, tournaments, who, level)
            }
            Request::Begin => entries::begin(sessions, tournaments, who),
            Request::Cancel { id } => entries::cancel(tournaments, timers, who, *id),
            Request::Standings { id } => standings::show(sessions, tournaments, outbox, who, *id),
            Request::Ready => entries::ready(sessions, tournaments, who),
            _ => Err(unsupported()),
        }
    }

    /// Routes a request that only the operator may make.
    fn route_order(
        &mut self,
        connection: ConnectionId,
        request: &Request,
    ) -> Result<Next, Refusal> {
        let Self { sessions, outbox, .. } = self;
        let by = &sessions.operator(connection)?;
        match request {
            Request::Status => Ok(Next::Ask(Query::Summary)),
            Request::Sanction { name, .. } | Request::LinkFor { name } => {
                Ok(sanctions::look_up(by, name))
            }
            Request::Rename { name, to } => sanctions::begin_rename(by, name, to),
            Request::Announce { text } => chat::announce(sessions, outbox, by, text),
            Request::Export(export) => Ok(status::allow_export(by, *export)),
            _ => Err(unsupported()),
        }
    }

    /// Routes the second half of a request that asked the store something.
    fn route_answer(
        &mut self,
        connection: ConnectionId,
        request: &Request,
        answer: Answer,
    ) -> Result<Next, Refusal> {
        let Self {
            sessions,
            moderation,
            lobby,
            matches,
            tournaments,
            timers,
            outbox,
            troubles,
            rng,
            ..
        } = self;
        let now = timers.now();
        match (request, answer) {
            // Something happened to them while the store was answering, so the answer is stale.
            (_, Answer::Name(NameClaim::Granted { person, .. }))
                if outbox.has_unsaved_news_for(person.id) =>
            {
                Ok(Next::Ask(Query::Unread(person.id)))
            }
            (_, Answer::Player(Ok(found))) if outbox.has_unsaved_news_for(found.person.id) => {
                self.route_order(connection, request)
            }
            (&Request::Login { session, returning, .. }, Answer::Name(claim)) => {
                login::finish(sessions, moderation, now, connection, session, returning, claim)
            }
            (Request::ResignAs { .. }, Answer::Name(claim)) => {
                login::finish_resigning(sessions, moderation, outbox, now, connection, claim)
            }
            (&Request::LoginByCode { session, .. }, Answer::Name(claim)) => {
                linking::redeemed(sessions, moderation, now, connection, session, claim)
            }
            (Request::Reclaim { .. }, Answer::Name(claim)) => {
                login::finish(sessions, moderation, now, connection, 0, false, claim)
            }
            (Request::Reclaim { code }, Answer::LoadMatch(finished)) => {
                login::check_not_over(lobby, finished, code)?;
                login::reclaim(sessions, moderation, lobby, matches, now, connection, code)
            }
            (Request::Find { id } | Request::Fetch { id, .. }, Answer::LoadMatch(saved)) => {
                viewing::open_replay(sessions, matches, now, connection, *id, saved)?;
                self.route(connection, request)
            }
            (Request::Sanction { sanction, name }, Answer::Player(found)) => {
                let found = found.map_err(|why| sanctions::unknown(sessions, why, name))?;
                let by = &sessions.operator(connection)?;
                sanctions::impose(sessions, moderation, outbox, by, *sanction, found)
            }
            (Request::LinkFor { name }, Answer::Player(found)) => {
                let found = found.map_err(|why| sanctions::unknown(sessions, why, name))?;
                linking::offer_for(timers, outbox, rng, &sessions.operator(connection)?, found)
            }
            (Request::Rename { name, .. }, Answer::Rename(result)) => {
                let by = &sessions.operator(connection)?;
                sanctions::finish_rename(sessions, outbox, by, name, result)
            }
            (_, Answer::Rating { tournament, rating }) => {
                let who = &sessions.requester(connection, now)?;
                entries::enter(sessions, tournaments, outbox, who, tournament, rating)
            }
            (_, Answer::Tournament(saved)) => {
                standings::show_saved(sessions, outbox, connection, saved, now)
            }
            (_, Answer::Summary(store)) => {
                let census = status::census(sessions, lobby, matches);
                let policy = moderation.policy();
                Ok(status::report(policy, timers, troubles, outbox, connection, census, store))
            }
            (_, answer) => listing::pass_on(sessions, outbox, connection, answer),
        }
    }

    /// Does what a handler left to do, and closes the request with `Done` or `Refused`.
    fn conclude(
        &mut self,
        connection: ConnectionId,
        request: Request,
        next: Result<Next, Refusal>,
    ) {
        let next = next.and_then(|next| match next {
            Next::LogIn(login) => sealing::check_login(
                &self.sessions,
                &self.matches,
                &mut self.outbox,
                connection,
                login,
            ),
            next => Ok(next),
        });
        let result = match next {
            Ok(Next::Ask(query)) => {
                return self.pending.wait(self.outbox.ask(query), connection, request);
            }
            Ok(Next::Dismiss(why)) => return self.dismiss(connection, why),
            Ok(Next::Done) => Ok(()),
            Ok(Next::Start(new)) => {
                self.tournaments.check_all_free(&new.pairing).and_then(|()| self.start_match(new))
            }
            Ok(Next::Finish(ending)) => {
                self.finish_match(ending);
                Ok(())
            }
            Ok(Next::Review(id)) => {
                self.review(id);
                Ok(())
            }
            Ok(Next::Resign(player)) => {
                self.resign_at_once(player);
                Ok(())
            }
            Ok(Next::LogIn(login)) => {
                let Self {
                    sessions, moderation, lobby, matches, tournaments, timers, outbox, ..
                } = self;
                let is_first_arrival = !login.is_reconnecting;
                connections::log_in(sessions, lobby, matches, timers, outbox, connection, login);
                entries::welcome(sessions, tournaments, outbox, connection);
                if is_first_arrival {
                    chat::send_motd(sessions, moderation.policy(), outbox, connection);
                }
                Ok(())
            }
            Ok(Next::Remove(player, why)) => {
                self.remove_player(player, why);
                Ok(())
            }
            Err(refusal) => Err(refusal),
        };
        // A script may leave as soon as it has `Done`, so the standings go first.
        self.run_tournaments();
        match result {
            Ok(()) => self.outbox.send(connection, &Notice::Done),
            Err(refusal) => self.refuse(connection, refusal, Notice::Refused),
        }
    }

    fn refuse(
        &mut self,
        connection: ConnectionId,
        refusal: Refusal,
        notice: impl FnOnce(Refusal) -> Notice,
    ) {
        self.troubles.count_refusal(&refusal);
        connections::log_refusal(&self.sessions, connection, &refusal);
        match self.sessions.count(Rated::Refusal, connection, self.timers.now()) {
            Ok(()) => self.outbox.send(connection, &notice(refusal)),
            Err(too_many) => self.dismiss(connection, too_many),
        }
    }

    fn dismiss(&mut self, connection: ConnectionId, why: Refusal) {
        let Self { sessions, lobby, matches, timers, outbox, troubles, .. } = self;
        troubles.count_refusal(&why);
        connections::log_refusal(sessions, connection, &why);
        connections::dismiss(sessions, lobby, matches, timers, outbox, connection, why);
    }

    /// The result goes out first, so that they see how their match ended.
    fn remove_player(&mut self, player: PlayerId, why: Refusal) {
        self.resign_at_once(player);
        // Somebody who is kicked may come back to their tournament, unless they are a guest.
        if why.is(Code::Banned) || self.sessions.person(player).is_some_and(|it| it.guest) {
            entries::expel(&mut self.tournaments, player);
        }
        self.sessions.set_ready(player, false);
        self.run_tournaments();
        let Self { sessions, lobby, matches, timers, outbox, .. } = self;
        connections::remove(sessions, lobby, matches, timers, outbox, player, why);
    }

    fn handle_receipt(&mut self, receipt: Receipt) {
        self.outbox.mark_saved();
        self.matches.set_store_full(receipt.full);
        recovery::chat(&mut self.lobby, receipt.chat);
        for saved in receipt.woken {
            if let Some(woken) = shelving::wake(&mut self.outbox, saved) {
                self.recover_match(woken);
            }
        }
        for (ticket, answer) in receipt.answers {
            self.handle_answer(ticket, answer);
        }
    }

    fn handle_answer(&mut self, ticket: Ticket, answer: Answer) {
        let Self { sessions, pending, lobby, matches, tournaments, timers, ai, outbox, .. } = self;
        if let Answer::Rename(Ok(renaming)) = &answer {
            sanctions::apply_rename(sessions, lobby, matches, outbox, renaming);
            tournaments.rename(&renaming.to);
        }
        match answer {
            Answer::PastMatches(past) => {
                let ending = turns::study(sessions, matches, timers, ai, outbox, ticket, &past);
                self.finish_match_if(ending);
            }
            Answer::Abandoned { matches, earliest_left } => {
                shelving::schedule_abandonment(timers, earliest_left);
                for id in matches {
                    self.finish_match(Ending { id, outcome: Reason::Abandoned.outcome(None) });
                }
            }
            answer => {
                let Some((connection, request, queued)) = pending.resume(ticket) else { return };
                if !sessions.is_open(connection) {
                    return login::cancel(sessions, outbox, &answer);
                }
                let next = self.route_answer(connection, &request, answer);
                self.conclude(connection, request, next);
                for request in queued {
                    self.handle_request(connection, request);
                }
            }
        }
    }

    fn handle_timer(&mut self, timer: Timer) {
        let Self { sessions, lobby, matches, timers, outbox, .. } = self;
        match timer {
            Timer::Match(id) => match turns::check_clocks(matches, timers, id) {
                Some(ClockEvent::Warn(seat, seconds)) => {
                    turns::warn(sessions, matches, outbox, id, seat, seconds);
                }
                Some(ClockEvent::Idle(left_at)) => {
                    shelving::shelve(sessions, lobby, matches, timers, outbox, id, left_at);
                }
                Some(ClockEvent::Over(outcome)) => self.finish_match(Ending { id, outcome }),
                Some(ClockEvent::Review) => self.review(id),
                None => {}
            },
            Timer::Abandonment => shelving::ask_for_abandoned(timers, outbox),
            Timer::Absence(player) => connections::give_up_place(sessions, lobby, outbox, player),
            Timer::Challenge(challenger) => challenges::lapse(sessions, lobby, outbox, challenger),
            Timer::Tournament(id) => rounds::check(&mut self.tournaments, timers, id),
        }
    }

    /// Advances, saves and reports each tournament that has been touched.
    fn run_tournaments(&mut self) {
        loop {
            let Self { sessions, matches, tournaments, ai, timers, outbox, rng, .. } = self;
            let Some(tournament) = tournaments.pop_touched() else { return };
            let new_matches = rounds::advance(sessions, matches, ai, timers, rng, tournament);
            let endings = rounds::stalled(matches, tournament, timers.now());
            rounds::save(sessions, outbox, tournament);
            standings::publish(sessions, outbox, tournament, timers.now());
            rounds::set_timer(timers, tournament);
            for new in new_matches {
                if let Err(refusal) = self.start_match(new) {
                    tracing::error!(refusal.text, "a tournament's match could not start");
                }
            }
            endings.into_iter().for_each(|ending| self.finish_match(ending));
        }
    }

    fn start_match(&mut self, new: NewMatch) -> Result<(), Refusal> {
        let Self { sessions, lobby, matches, timers, outbox, rng, .. } = self;
        let id = new.id;
        lifecycle::start(sessions, lobby, matches, timers, outbox, rng, new)?;
        self.begin_turns(id);
        Ok(())
    }

    fn recover_match(&mut self, recovered: Box<Match>) {
        let id = recovered.id();
        // A tournament is not told of a match that a restore has ended, and so plays it again.
        let is_restored = recovered.is_restored();
        if !is_restored {
            rounds::recover_match(&mut self.tournaments, &recovered);
        }
        recovery::running_match(
            &mut self.sessions,
            &mut self.matches,
            self.timers.now(),
            recovered,
        );
        if is_restored {
            return self.finish_match(Ending { id, outcome: Reason::Abandoned.outcome(None) });
        }
        self.begin_turns(id);
    }

    fn begin_turns(&mut self, id: MatchId) {
        let Self { matches, timers, ai, outbox, .. } = self;
        let ending = turns::begin(matches, timers, ai, outbox, id);
        self.finish_match_if(ending);
    }

    fn finish_match_if(&mut self, ending: Option<Ending>) {
        if let Some(ending) = ending {
            self.finish_match(ending);
        }
    }

    fn finish_match(&mut self, ending: Ending) {
        match settling::end_play(&mut self.matches, &mut self.outbox, self.timers.now(), ending) {
            AfterPlay::Final(ending) => self.close_match(ending),
            AfterPlay::Settling(id) => self.review(id),
        }
    }

    fn review(&mut self, id: MatchId) {
        let Self { sessions, lobby, matches, timers, outbox, .. } = self;
        if let Some(ending) = settling::review(sessions, lobby, matches, timers, outbox, id) {
            self.close_match(ending);
        }
    }

    /// Afterwards the player is in no match, even if a sealed one has yet to have its result.
    fn resign_at_once(&mut self, player: PlayerId) {
        let loss = endings::loss(&self.sessions, &self.matches, player, Reason::Resigned);
        let Some(ending @ Ending { id, .. }) = loss else { return };
        self.finish_match(ending);
        let Self { sessions, lobby, matches, timers, outbox, .. } = self;
        if let Some(ending) =
            settling::walk_out(sessions, lobby, matches, timers, outbox, player, id)
        {
            self.close_match(ending);
        }
    }

    fn close_match(&mut self, ending: Ending) {
        rounds::count_match(&self.matches, &mut self.tournaments, &ending);
        let Self { sessions, lobby, matches, timers, outbox, .. } = self;
        lifecycle::finish(sessions, lobby, matches, timers, outbox, ending);
    }
}

fn unsupported() -> Refusal {
    Code::Unsupported.refuse("This server is too old to do that.")
}
