//! Hands each request, and each answer from the store, to the method that deals with it.

use wardroom_games::catalog;
use wardroom_protocol::text::{Name, chat_line};
use wardroom_protocol::{Code, Notice, Opponent, Reason, Recipient, Refusal, Reply, Request};

use super::parts::{RateLimit, rate_of};
use super::{ConnectionId, DONE, Handled, Hub, Next};
use crate::records::{Answer, NameClaim, Query, Receipt, Ticket};

impl Hub {
    /// Takes each connection's requests in order: while one waits for the store, the rest queue.
    pub(super) fn handle_request(&mut self, connection: ConnectionId, request: Request) {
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
            Request::Ping => self.outbox.send(connection, &Notice::Pong),
            Request::Here => self.hear_from(connection),
            Request::Move { id, number, body } => {
                let who = self.sessions.requester(connection, self.timers.now());
                if let Err(refusal) = who.and_then(|who| self.make_move(&who, id, number, &body)) {
                    self.refuse(connection, refusal, |refusal| Notice::MoveRefused {
                        id,
                        number,
                        refusal,
                    });
                }
            }
            request => {
                let counted = rate_of(&request).map_or(Ok(()), |rate| self.count(rate, connection));
                let handled = counted.and_then(|()| self.route(connection, &request));
                self.conclude(connection, request, handled);
            }
        }
    }

    fn route(&mut self, connection: ConnectionId, request: &Request) -> Handled {
        let player = self.sessions.requester(connection, self.timers.now());
        let who = || player.as_ref().map_err(Refusal::clone);
        let operator = |hub: &Self| hub.sessions.operator(connection);
        // The operator need not have logged in.
        let may_look = who().map(drop).or_else(|refusal| operator(self).map(drop).or(Err(refusal)));
        match request {
            Request::Ping | Request::Here | Request::Move { .. } => DONE,
            Request::Login(login) => self.begin_login(connection, login),
            Request::Preview(_) => self.begin_preview(connection),
            Request::Overview { password, pinned } => {
                self.begin_overview(connection, password.as_ref(), *pinned)
            }

            Request::NewMatch { spec, opponent: Opponent::Computer } => {
                self.play_computer(who()?, spec)
            }
            Request::NewMatch { spec, opponent: Opponent::Anybody } => {
                self.open_table(who()?, spec)
            }
            Request::NewMatch { spec, opponent: Opponent::Person(name) } => {
                self.challenge(who()?, name, spec)
            }
            Request::NewMatch { spec, opponent: Opponent::Partner(name) } => {
                self.play_partner(who()?, name, spec)
            }
            Request::Join(table) => self.join(who()?, table),
            Request::Accept(id) => self.accept(who()?, *id),
            Request::Decline(id) => self.decline(who()?, *id),
            Request::Rematch { id } => self.rematch(who()?, *id),
            Request::Leave => self.leave(who()?),

            Request::Resume { id, seat } => self.resume(who()?, *id, *seat),
            Request::CloseTable { id } => self.close_own_table(who()?, *id),
            Request::Games => Ok(Next::Reply(Reply::Games(self.games_of(who()?.player)))),
            Request::Find(wanted) => self.find_match(who()?, wanted),
            Request::Fetch { id, uid, from } => self.fetch(who()?, *id, *uid, *from),
            Request::Recall { id, uid } => self.recall(who()?, *id, *uid),
            Request::WentBack { id } => self.undo(who()?, *id),
            Request::Answer { id, step, body } => self.answer(who()?, *id, *step, body),
            Request::Reveal { id, secret } => self.reveal(who()?, *id, secret),
            Request::SaveDraft { id, draft } => self.save_draft(who()?, *id, draft),
            Request::Resign { id } => self.resign(who()?, *id),
            Request::Abort { id } => self.abort(who()?, *id),
            Request::Claim { id } => self.claim(who()?, *id),
            Request::Hurry { id } => self.hurry(who()?, *id),
            Request::Seen { id } => Ok(Next::Ask(Query::Seen { player: who()?.player, id: *id })),

            Request::Say { to, text } => self.say(who()?, to, text),
            Request::Lookup { names } => who().and_then(|_| self.look_up(names)),
            Request::List { page } => may_look.and_then(|()| self.list(*page)),
            Request::Who { page } => may_look.and_then(|()| self.list_people(*page)),
            Request::FollowLobby => self.follow_lobby(who()?),
            Request::History { page, of: None } => {
                Ok(Next::Ask(Query::History { player: who()?.player, page: *page }))
            }
            Request::History { page, of: Some(name) } => may_look
                .and(Ok(Next::Ask(Query::RecordOf { name: name.clone(), page: Some(*page) }))),
            Request::Top { game, of_bots, page } => {
                may_look?;
                Ok(Next::Ask(Query::Top {
                    game: catalog::game_name(game)?,
                    of_bots: *of_bots,
                    page: *page,
                }))
            }
            Request::Stats { of: None } => Ok(Next::Ask(Query::Stats(who()?.player))),
            Request::Stats { of: Some(name) } => {
                may_look.and(Ok(Next::Ask(Query::RecordOf { name: name.clone(), page: None })))
            }
            Request::Mute { name, is_on } => {
                self.moderation.mute(who()?.player, name, *is_on);
                DONE
            }
            Request::Link { name: None } => self.offer_link(who()?),

            Request::OpenTournament(spec) => self.open_tournament(who()?, spec),
            Request::Enter { id } => self.begin_entry(who()?, *id),
            Request::Withdraw => self.withdraw(who()?),
            Request::Ready => self.ready(who()?),
            Request::Standings { id } => may_look.and_then(|()| self.standings(connection, *id)),
            Request::Direct { id, direction } => self.direct(connection, *id, direction),

            Request::Status => operator(self).and(Ok(Next::Ask(Query::Summary))),
            Request::Sanction { name, .. } | Request::Link { name: Some(name) } => {
                Ok(Next::Ask(Query::Player { name: name.clone(), operator: operator(self)?.key }))
            }
            Request::Rename { name, to } => {
                let by = operator(self)?.label;
                Ok(Next::Ask(Query::Rename { name: name.clone(), to: Name::new(to)?, by }))
            }
            Request::Announce { text } => self.announce(&operator(self)?, text),
            Request::Export(export) => self.allow_export(&operator(self)?, *export),
            Request::Members { page } => {
                let by = operator(self)?;
                tracing::info!(target: super::OPERATOR_LOG, by = by.label, "members");
                Ok(Next::Ask(Query::MemberList { page: *page }))
            }
            Request::Motd { text } => self.set_motd(&operator(self)?, text.as_deref()),
            Request::OperatorPage => self.offer_page(&operator(self)?),
            Request::Operate { code } => self.operate(connection, code),
        }
    }

    pub(super) fn count(
        &mut self,
        what: RateLimit,
        connection: ConnectionId,
    ) -> Result<(), Refusal> {
        let caller = self.sessions.caller(connection);
        caller.map_or(Ok(()), |caller| self.rates.count(what, &caller, self.timers.now()))
    }

    pub(super) fn handle_receipt(&mut self, receipt: Receipt) {
        self.outbox.mark_saved();
        self.matches.set_store_full(receipt.full);
        self.recover_chat(receipt.chat);
        receipt.woken.into_iter().for_each(|saved| self.wake(saved));
        for (ticket, answer) in receipt.answers {
            self.handle_answer(ticket, answer);
        }
    }

    fn handle_answer(&mut self, ticket: Ticket, answer: Answer) {
        // The store has made the change, whether or not the operator is still there to hear.
        if let Answer::Rename(Ok(renaming)) = &answer {
            self.apply_rename(renaming);
        }
        match (self.pending.resume(ticket), answer) {
            (_, Answer::PastMatches(past)) => self.study(ticket, &past),
            (_, Answer::Abandoned { matches, earliest_left, earliest_due }) => {
                self.schedule_abandonment(earliest_left, earliest_due);
                matches
                    .into_iter()
                    .for_each(|id| self.end_play(id, Reason::Abandoned.outcome(None)));
            }
            (Some((connection, request, queued)), answer) if self.sessions.is_open(connection) => {
                let handled = self.route_answer(connection, &request, answer);
                self.conclude(connection, request, handled);
                queued.into_iter().for_each(|request| self.handle_request(connection, request));
            }
            // A guest may have gone while the store gave them a name.
            (_, Answer::Name(NameClaim::Granted { person, .. })) => {
                self.release_name_if_gone(&person)
            }
            _ => {}
        }
    }

    /// Routes the second half of a request that asked the store something.
    fn route_answer(
        &mut self,
        connection: ConnectionId,
        request: &Request,
        answer: Answer,
    ) -> Handled {
        let who = |hub: &Self| hub.sessions.requester(connection, hub.timers.now());
        match (request, answer) {
            // Something happened to them while the store was answering, so the answer is stale.
            (_, Answer::Name(NameClaim::Granted { person, .. }))
                if self.outbox.has_unsaved_news_for(person.id) =>
            {
                Ok(Next::Ask(Query::Unread(person.id)))
            }
            (_, Answer::Player(Ok(found))) if self.outbox.has_unsaved_news_for(found.person.id) => {
                self.route(connection, request)
            }
            (Request::Login(login), Answer::Name(claim)) => {
                self.finish_login(connection, login, claim)
            }
            (_, Answer::LoadMatch(saved)) => {
                self.open_replay(connection, request, saved)?;
                self.route(connection, request)
            }
            (Request::Sanction { sanction, name, reason }, Answer::Player(found)) => {
                let found = found.map_err(|why| self.unknown(why, name))?;
                self.impose(
                    &self.sessions.operator(connection)?,
                    *sanction,
                    reason.as_deref(),
                    found,
                )
            }
            (Request::Link { name: Some(name) }, Answer::Player(found)) => {
                let found = found.map_err(|why| self.unknown(why, name))?;
                self.offer_link_for(&self.sessions.operator(connection)?, found)
            }
            (Request::Rename { name, .. }, Answer::Rename(result)) => {
                self.finish_rename(connection, name, result)
            }
            (_, Answer::Rating { tournament, rating }) => {
                self.enter(&who(self)?, tournament, rating)
            }
            (_, Answer::Tournament(saved)) => self.saved_standings(saved),
            (Request::Preview(wanted), Answer::Names(names)) => {
                self.preview(connection, wanted.as_ref(), names)
            }
            (Request::Lookup { names }, Answer::Members(found)) => {
                self.spellings(names, found.into_iter().map(|it| Some(it?.name)).collect())
            }
            (
                Request::NewMatch { spec, opponent: Opponent::Person(name) },
                Answer::Members(mut found),
            ) => {
                let invitee = found.pop().flatten().ok_or_else(|| self.nobody(name))?;
                self.challenge_slowly(&who(self)?, invitee, spec)
            }
            (Request::Say { to: Recipient::Person(name), text }, Answer::Posted(found)) => {
                self.posted(&who(self)?, name, chat_line(text)?, found)
            }
            (_, Answer::NoMember(name)) => {
                Err(self.unknown(crate::records::Unknown::Nobody, &name))
            }
            (_, Answer::Summary(store)) => self.status(store),
            (Request::Overview { pinned, .. }, Answer::Reply(Reply::Ranking(ranking))) => {
                self.overview(connection, *pinned, ranking)
            }
            (_, Answer::Reply(reply)) => Ok(Next::Reply(reply)),
            _ => DONE,
        }
    }

    /// Closes a request, unless it has asked the store something.
    fn conclude(&mut self, connection: ConnectionId, request: Request, handled: Handled) {
        // A script may leave as soon as it has its reply, so the standings go first.
        self.run_tournaments();
        self.publish_games();
        match handled {
            _ if !self.sessions.is_open(connection) => {}
            Ok(Next::Ask(query)) => self.pending.wait(self.outbox.ask(query), connection, request),
            Ok(Next::Reply(reply)) => self.outbox.send(connection, &Notice::Reply(reply)),
            Err(refusal) => self.refuse(connection, refusal, Notice::Refused),
        }
    }

    fn refuse(
        &mut self,
        connection: ConnectionId,
        refusal: Refusal,
        notice: impl FnOnce(Refusal) -> Notice,
    ) {
        self.note_refusal(connection, &refusal);
        match self.sessions.count_refusal(connection, self.timers.now()) {
            Ok(()) => self.outbox.send(connection, &notice(refusal)),
            Err(too_many) => self.dismiss(connection, too_many),
        }
    }

    /// Refuses a connection for good.
    pub(super) fn dismiss(&mut self, connection: ConnectionId, why: Refusal) {
        self.note_refusal(connection, &why);
        self.say_goodbye(connection, why);
    }

    /// Logs a refusal that keeps somebody out. Nothing that they typed is logged: it may be a
    /// password.
    fn note_refusal(&mut self, connection: ConnectionId, refusal: &Refusal) {
        use Code::{
            Banned, Kicked, NotOperator, TooManyNames, TooManyRefusals, TooManyTries, WrongPassword,
        };
        self.errors.count_refusal(refusal);
        let keeps_out = matches!(
            refusal.code,
            Banned
                | Kicked
                | NotOperator
                | TooManyNames
                | TooManyRefusals
                | TooManyTries
                | WrongPassword
        );
        if let Some(caller) = self.sessions.caller(connection).filter(|_| keeps_out) {
            tracing::info!(code = %refusal.code.as_str(), door = %caller.kind, address = %caller.origin, "refused");
        }
    }
}
