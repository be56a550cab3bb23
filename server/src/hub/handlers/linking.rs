//! Carrying a name to another device, by a code that works once.

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use wardroom_protocol::{Code, Notice, Refusal};

use super::login;
use super::next::Next;
use super::sanctions::OPERATOR_LOG;
use crate::hub::caller::ConnectionId;
use crate::hub::codes;
use crate::hub::parts::{Moderation, Operator, Outbox, Rated, Requester, Sessions, Timers};
use crate::limits;
use crate::records::{Dossier, NameClaim, PlayerId, Query, Record};

/// Makes a code, in place of any earlier one of the requester's.
pub fn offer(
    sessions: &mut Sessions,
    timers: &Timers,
    outbox: &mut Outbox,
    rng: &mut ChaCha8Rng,
    who: &Requester,
) -> Result<Next, Refusal> {
    if sessions.person(who.player).is_some_and(|person| person.guest) {
        let text = "A guest's name lasts for one visit. To keep one, use a browser or Wardroom.";
        return Err(Code::IsGuest.refuse(text));
    }
    sessions.count(Rated::StoreWork, who.connection, who.now)?;
    let code = new_code(timers, outbox, rng, who.player);
    outbox.send(who.connection, &code);
    Ok(Next::Done)
}

/// Gives the operator a code for somebody who has lost their name.
pub fn offer_for(
    timers: &Timers,
    outbox: &mut Outbox,
    rng: &mut ChaCha8Rng,
    by: &Operator,
    Dossier { person, is_banned, .. }: Dossier,
) -> Result<Next, Refusal> {
    let name = &person.name;
    if is_banned {
        return Err(Code::Banned.refuse(format!("{name} is banned. `unban` the name first.")));
    }
    if person.guest {
        let text = format!("{name} is a guest, whose name lasts for one visit. `kick` frees it.");
        return Err(Code::IsGuest.refuse(text));
    }
    tracing::info!(target: OPERATOR_LOG, name, by = by.label, "link");
    let code = new_code(timers, outbox, rng, person.id);
    outbox.send(by.connection, &code);
    Ok(Next::Done)
}

fn new_code(
    timers: &Timers,
    outbox: &mut Outbox,
    rng: &mut ChaCha8Rng,
    player: PlayerId,
) -> Notice {
    let code = codes::link_code(rng);
    let expires_at = timers.unix_time(timers.now() + limits::LINK_TIME);
    outbox.save(Record::LinkOffered { player, hash: codes::link_hash(&code), expires_at });
    Notice::LinkCode { code, seconds: limits::LINK_TIME.as_secs() as u32 }
}

/// Asks the store whose code this is. [`redeemed`] takes the answer.
pub fn redeem(
    sessions: &Sessions,
    moderation: &mut Moderation,
    timers: &Timers,
    connection: ConnectionId,
    typed: &str,
) -> Result<Next, Refusal> {
    let caller = sessions.anonymous_caller(connection)?;
    moderation.codes.check_may_try(&caller, timers.now())?;
    let code = wardroom_protocol::codes::read_link_code(typed).ok_or_else(|| {
        Code::WrongCode.refuse("A link code is five words. Type `link` on your other device.")
    })?;
    // Counted before the answer, or many connections could all guess on one token.
    moderation.codes.count_wrong(&caller, timers.now());
    Ok(Next::Ask(Query::Link {
        hash: codes::link_hash(&code),
        key: (!caller.is_guest()).then_some(caller.key),
        is_operator: caller.is_operator,
        now: timers.date(),
    }))
}

pub fn redeemed(
    sessions: &Sessions,
    moderation: &mut Moderation,
    now: Duration,
    connection: ConnectionId,
    session_id: u64,
    claim: NameClaim,
) -> Result<Next, Refusal> {
    if let NameClaim::Granted { .. } = claim {
        moderation.codes.forgive(&sessions.anonymous_caller(connection)?);
    }
    login::finish(sessions, moderation, now, connection, session_id, false, claim)
}
