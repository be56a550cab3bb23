//! Decides whether a connection may have a name. Every player and guest comes in through here.

use rand::RngExt;
use wardroom_protocol::codes::read_link_code;
use wardroom_protocol::text::Name;
use wardroom_protocol::{
    Code, Credential, LockKey, Login, MatchId, MatchResult, PastMatch, Reason, Refusal, Remedy,
    Reply,
};

use super::parts::{Handover, Keyring, Match, Operator, Requester, Timer};
use super::{Caller, ConnectionId, DONE, Handled, Hub, Next, naming};
use crate::records::{CodeHash, NameClaim, Person, PlayerId, PlayerRecord, Query, Record};
use crate::{codes, limits};

impl Hub {
    /// Asks the store whose name this is.
    pub(super) fn begin_login(&mut self, connection: ConnectionId, login: &Login) -> Handled {
        let (caller, now) = (self.sessions.anonymous_caller(connection)?, self.timers.now());
        match &login.credential {
            Credential::Name(name) => {
                let name = Name::new(name)?;
                let admission = self.moderation.admission(&caller, login.password.as_ref(), now)?;
                let (key, guest, is_bot) = (caller.key, caller.is_guest(), login.is_bot);
                Ok(Next::Ask(Query::Name { name, key, guest, is_bot, admission }))
            }
            Credential::LinkCode(typed) => {
                self.moderation.codes.check_may_try(&caller, now)?;
                let not_a_code = || {
                    Code::WrongCode
                        .refuse("A link code is five words.")
                        .advising(Remedy::GetLinkCode)
                };
                let mut hash = codes::link_hash(&read_link_code(typed).ok_or_else(not_a_code)?);
                // Counted before the answer, or many connections could all guess on one token.
                self.moderation.codes.count_wrong(&caller, now);
                if let Some(Handover { player, keys, stand_in }) = self.handovers.take(hash) {
                    hash = stand_in;
                    let passed = keys.pass_to(login.lock_key, &mut self.rng);
                    self.outbox.save(Record::KeysPassed(player, passed));
                }
                let key = (!caller.is_guest()).then_some(caller.key);
                Ok(Next::Ask(Query::Link {
                    hash,
                    key,
                    is_operator: caller.is_operator,
                    now: self.timers.date(),
                }))
            }
            Credential::ResumeCode(typed) => {
                self.moderation.codes.check_may_try(&caller, now)?;
                self.moderation.codes.count_wrong(&caller, now);
                Ok(Next::Ask(Query::Resume(codes::resume_hash(&codes::read_resume_code(typed)))))
            }
        }
    }

    /// Accepts or refuses a login, now that the store has said whose name it is.
    pub(super) fn finish_login(
        &mut self,
        connection: ConnectionId,
        login: &Login,
        claim: NameClaim,
    ) -> Handled {
        let caller = self.sessions.anonymous_caller(connection)?;
        let NameClaim::Granted { person, is_new, unread } = claim else {
            return Err(refusal_of(claim, &login.credential));
        };
        if let Credential::LinkCode(_) | Credential::ResumeCode(_) = login.credential {
            self.moderation.codes.forgive(&caller);
        }
        if is_new {
            self.moderation.count_new_name(&caller, self.timers.now());
        }
        // A client that reconnects by itself must not displace one that the player started since.
        let is_replaced = login.is_returning
            && self.sessions.session_id_of(person.id).is_some_and(|it| it != login.session);
        if self.moderation.take_kick(person.id) {
            self.dismiss(connection, super::operator::kicked());
        } else if is_replaced {
            self.dismiss(connection, super::presence::replaced());
        } else if let Some(id) = self.match_sealed_elsewhere(person.id, &caller) {
            if !login.resigns && !self.matches.get(id).is_some_and(Match::is_settling) {
                let text = format!(
                    "Your fleet in match {id} is sealed on another device, so the match can go on only there."
                );
                return Err(Code::FleetElsewhere
                    .refuse(text)
                    .advising(Remedy::ResignFromHere { id, name: person.name }));
            }
            self.lose(person.id, id, Reason::Resigned);
            return Ok(Next::Ask(Query::Unread(person.id)));
        } else {
            self.arrive(connection, login, person, unread);
        }
        DONE
    }

    /// The lock key of a device that is logging in. A guest's comes from their resume code, which
    /// is returned too, and is new unless they have come back with one that gives a key.
    pub(super) fn own_key(&mut self, login: &Login, person: &Person) -> (LockKey, Option<String>) {
        if !person.guest {
            return (login.lock_key, None);
        }
        let mut code = match &login.credential {
            Credential::ResumeCode(typed) => codes::read_resume_code(typed),
            Credential::Name(_) | Credential::LinkCode(_) => String::new(),
        };
        if codes::resume_key(&code).is_none() {
            code = codes::resume_code(&mut self.rng);
            self.outbox.save(Record::ResumeCode(person.id, codes::resume_hash(&code)));
        }
        (codes::resume_key(&code).unwrap_or(login.lock_key), Some(code))
    }

    /// Makes a link code, in place of any earlier one of the requester's. It passes their keys on.
    pub(super) fn offer_link(&mut self, who: &Requester) -> Handled {
        if self.sessions.person(who.player).is_some_and(|person| person.guest) {
            let text =
                "A guest's name lasts for one visit. To keep one, use a browser or Wardroom.";
            return Err(Code::IsGuest.refuse(text));
        }
        self.new_link_code(who.player, self.sessions.keyring(who.player).cloned())
    }

    /// Gives the operator a code for somebody who has lost their name. It passes no key on.
    pub(super) fn offer_link_for(&mut self, by: &Operator, found: PlayerRecord) -> Handled {
        let name = &found.person.name;
        if found.is_banned {
            return Err(Code::Banned.refuse(format!("{name} is banned.")).advising(Remedy::Unban));
        }
        if found.person.guest {
            let text = format!("{name} is a guest, whose name lasts for one visit.");
            return Err(Code::IsGuest.refuse(text).advising(Remedy::Kick));
        }
        tracing::info!(target: super::OPERATOR_LOG, name, by = by.label, "link");
        self.new_link_code(found.person.id, None)
    }

    fn new_link_code(&mut self, player: PlayerId, keys: Option<Keyring>) -> Handled {
        let code = codes::link_code(&mut self.rng);
        let (mut hash, ends_at) = (codes::link_hash(&code), self.timers.now() + limits::LINK_TIME);
        match keys {
            Some(keys) => {
                let stand_in = CodeHash(self.rng.random());
                self.handovers.offer(hash, Handover { player, keys, stand_in });
                hash = stand_in;
            }
            None => self.handovers.withdraw(player),
        }
        self.timers.set(Timer::Link(player), Some(ends_at));
        self.outbox.save(Record::LinkOffered {
            player,
            hash,
            expires_at: self.timers.unix_time(ends_at),
        });
        let link = self.links.as_ref().map(|links| format!("{}#/login/{code}", links.players));
        Ok(Next::Reply(Reply::LinkCode { code, link, seconds: limits::LINK_TIME.as_secs() as u32 }))
    }

    /// A live match that this caller would take away from the only device that can play it.
    fn match_sealed_elsewhere(&self, player: PlayerId, caller: &Caller) -> Option<MatchId> {
        let holder = |id| {
            let running = self.matches.get(id).filter(|it| !it.can_wait())?;
            running.custody(running.seat_of(player)?).holder
        };
        self.sessions
            .matches_of(player)
            .into_iter()
            .find(|&id| holder(id).is_some_and(|key| key != caller.key))
    }
}

pub(super) fn password_needed() -> Refusal {
    Code::PasswordNeeded.refuse("This server has a password. Ask its host for it.")
}

fn refusal_of(claim: NameClaim, credential: &Credential) -> Refusal {
    match claim {
        NameClaim::WrongCode | NameClaim::Taken
            if matches!(credential, Credential::ResumeCode(_)) =>
        {
            Code::WrongCode.refuse("That code is wrong, or its table has closed.")
        }
        NameClaim::Departed(last) => too_late(&last),
        NameClaim::WrongCode => Code::WrongCode
            .refuse("That code is wrong, used or out of date.")
            .advising(Remedy::GetLinkCode),
        NameClaim::TakenByGuest => Code::NameTaken
            .refuse("A guest has that name now. Choose another.")
            .advising(Remedy::ResumeSeat),
        NameClaim::Taken | NameClaim::Granted { .. } => Code::NameTaken
            .refuse("That name belongs to somebody else on this server. Choose another.")
            .advising(Remedy::LinkName),
        NameClaim::Unfit(fault) => naming::unfit(fault),
        NameClaim::NeedsPassword => password_needed(),
        NameClaim::Banned => Code::Banned.refuse("The host has banned that name from this server."),
        NameClaim::KeyBanned => Code::Banned.refuse(
            "The host has banned a name that was used on this device, so it can take no new one. \
             Its other names still work.",
        ),
        NameClaim::NotCreated => Code::TooManyNames.refuse(
            "Too many new names have come from your address. Use an earlier one, or wait a minute.",
        ),
    }
}

/// Tells a guest who has come back too late how their last match ended.
fn too_late(PastMatch { info, ruling, .. }: &PastMatch) -> Refusal {
    let result = match ruling.outcome.result {
        MatchResult::Won(winner) if Some(winner) == info.seat => "you won",
        MatchResult::Won(_) => "you lost",
        MatchResult::Drawn => "it was a draw",
        MatchResult::BothLost => "you both lost",
        MatchResult::Void => "it was called off",
    };
    Code::WrongCode
        .refuse(format!("Match {} is over, and {result}. Give a name to go on.", info.id))
}
