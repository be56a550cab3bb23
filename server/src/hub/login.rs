//! Decides whether a connection may have a name. Every player and guest comes in through here.

use wardroom_games::referee::Salt;
use wardroom_protocol::codes::read_link_code;
use wardroom_protocol::text::Name;
use wardroom_protocol::{
    BySeat, Code, Credential, Login, MatchId, MatchResult, Refusal, Remedy, Reply,
};

use super::parts::{Operator, RateLimit, Requester};
use super::{Caller, ConnectionId, DONE, Handled, Hub, Next, codes, naming};
use crate::limits;
use crate::records::{
    NameClaim, Person, PlayerId, PlayerRecord, Query, Record, SavedMatch, Unread,
};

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
                let hash = codes::link_hash(&read_link_code(typed).ok_or_else(not_a_code)?);
                // Counted before the answer, or many connections could all guess on one token.
                self.moderation.codes.count_wrong(&caller, now);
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
                // Either question wakes a match that the guest has left.
                match (self.entrant_with_code(typed), codes::read_resume_code(typed)) {
                    (Some(guest), _) => Ok(Next::Ask(Query::Unread(guest))),
                    (_, Some((number, _))) if self.seats_at(MatchId(number)).is_none() => {
                        Ok(Next::Ask(Query::LoadMatch(MatchId(number))))
                    }
                    _ => self.finish_reclaim(connection, login, None),
                }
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
            return Err(refusal_of(claim));
        };
        if let Credential::LinkCode(_) = login.credential {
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
            if !login.resigns {
                let text = format!(
                    "Your fleet in match {id} is sealed on another device, so the match can go on only there."
                );
                return Err(Code::FleetElsewhere
                    .refuse(text)
                    .advising(Remedy::ResignFromHere { id, name: person.name }));
            }
            self.resign_at_once(person.id, id);
            return Ok(Next::Ask(Query::Unread(person.id)));
        } else {
            self.arrive(connection, login, person, unread);
        }
        DONE
    }

    /// Logs in the guest whose resume code this is. `finished` is its match, if that is over.
    pub(super) fn finish_reclaim(
        &mut self,
        connection: ConnectionId,
        login: &Login,
        finished: Option<Box<SavedMatch>>,
    ) -> Handled {
        let (caller, now) = (self.sessions.anonymous_caller(connection)?, self.timers.now());
        self.moderation.codes.check_may_try(&caller, now)?;
        let Credential::ResumeCode(typed) = &login.credential else { return DONE };
        let code = codes::read_resume_code(typed).map(|(number, code)| (MatchId(number), code));
        if let Some((finished, (_, code))) =
            finished.zip(code.as_ref()).filter(|(it, _)| self.lobby.finished(it.id).is_none())
        {
            check_not_over(&finished, code)?;
        }
        let guest = code.and_then(|(id, code)| {
            let (people, salt) = self.seats_at(id)?;
            people[codes::seat_with_code(id, &salt, &code)?]
                .filter(|person| person.guest && self.sessions.is_at(person.id, id))
        });
        let Some(person) = guest.cloned() else {
            self.moderation.codes.count_wrong(&caller, now);
            return Err(Code::WrongCode.refuse("That code is wrong, or its table has closed."));
        };
        self.arrive(connection, login, person, Unread::default());
        DONE
    }

    /// Makes a link code, in place of any earlier one of the requester's.
    pub(super) fn offer_link(&mut self, who: &Requester) -> Handled {
        if self.sessions.person(who.player).is_some_and(|person| person.guest) {
            let text =
                "A guest's name lasts for one visit. To keep one, use a browser or Wardroom.";
            return Err(Code::IsGuest.refuse(text));
        }
        self.sessions.count(RateLimit::StoreWork, who.connection, who.now)?;
        self.new_link_code(who.player)
    }

    /// Gives the operator a code for somebody who has lost their name.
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
        self.new_link_code(found.person.id)
    }

    fn new_link_code(&mut self, player: PlayerId) -> Handled {
        let code = codes::link_code(&mut self.rng);
        let expires_at = self.timers.unix_time(self.timers.now() + limits::LINK_TIME);
        self.outbox.save(Record::LinkOffered { player, hash: codes::link_hash(&code), expires_at });
        Ok(Next::Reply(Reply::LinkCode { code, seconds: limits::LINK_TIME.as_secs() as u32 }))
    }

    /// A match that this caller would take away from the only device that can play it.
    fn match_sealed_elsewhere(&self, player: PlayerId, caller: &Caller) -> Option<MatchId> {
        let holder = |id| {
            let running = self.matches.get(id)?;
            running.custody(running.seat_of(player)?).holder
        };
        self.sessions
            .matches_of(player)
            .into_iter()
            .find(|&id| holder(id).is_some_and(|key| key != caller.key))
    }

    /// Who has each seat at the open, running or finished table `id`, and the salt of their codes.
    fn seats_at(&self, id: MatchId) -> Option<(BySeat<Option<&Person>>, Salt)> {
        if let Some(table) = self.lobby.table(id) {
            let people = BySeat::from_fn(|seat| (seat == table.seat).then_some(&table.owner));
            return Some((people, table.salt));
        }
        let running = self.matches.get(id).map(|running| (running.pairing(), running.salt()));
        let (pairing, salt) =
            running.or(self.lobby.finished(id).map(|table| (&table.pairing, table.salt)))?;
        Some((BySeat::from_fn(|seat| pairing.people[seat].as_ref()), salt))
    }
}

pub(super) fn password_needed() -> Refusal {
    Code::PasswordNeeded.refuse("This server has a password. Ask its host for it.")
}

fn refusal_of(claim: NameClaim) -> Refusal {
    match claim {
        NameClaim::WrongCode => Code::WrongCode
            .refuse("That code is wrong, used or more than 10 minutes old.")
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

/// Tells a guest who has come back too late how their match ended, if `code` is theirs.
fn check_not_over(finished: &SavedMatch, code: &str) -> Result<(), Refusal> {
    let seat = codes::seat_with_code(finished.id, &finished.salt, code);
    let (Some(seat), Some(ruling)) = (seat, finished.ruling) else { return Ok(()) };
    let result = match ruling.outcome.result {
        MatchResult::Won(winner) if winner == seat => "you won",
        MatchResult::Won(_) => "you lost",
        MatchResult::Drawn => "it was a draw",
        MatchResult::BothLost => "you both lost",
        MatchResult::Void => "it was called off",
    };
    let id = finished.id;
    Err(Code::WrongCode.refuse(format!("Match {id} is over, and {result}. Give a name to go on.")))
}
