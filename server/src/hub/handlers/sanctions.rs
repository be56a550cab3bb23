//! What the operator can do to one player. The store first says who is meant.

use wardroom_protocol::text::Name;
use wardroom_protocol::{Code, Notice, Refusal, Sanction};

use super::next::Next;
use super::{naming, seating};
use crate::hub::caller::Caller;
use crate::hub::first_release;
use crate::hub::parts::{Lobby, Matches, Moderation, Operator, Outbox, Place, Sessions};
use crate::records::{Dossier, Query, Record, RenameFault, Renaming, Restriction, Unknown};

/// The `tracing` target under which the operator's actions are logged.
pub const OPERATOR_LOG: &str = "wardroom_server::operator";

pub(super) fn kicked() -> Refusal {
    Code::Kicked.refuse("The host has removed you from this server. You may come back.")
}

pub fn look_up(by: &Operator, name: &str) -> Next {
    Next::Ask(Query::Player { name: name.to_owned(), operator: by.key })
}

pub fn unknown(sessions: &Sessions, why: Unknown, typed: &str) -> Refusal {
    match (why, naming::quotable(typed)) {
        (Unknown::Either([one, other]), _) => naming::either(&one, &other),
        (Unknown::Nobody, name) if name.is_empty() => naming::nobody(sessions, ""),
        (Unknown::Nobody, name) => {
            let advice = naming::advice(sessions, &name);
            Code::NoSuchPlayer.refuse(format!("Nobody on this server is called “{name}”. {advice}"))
        }
    }
}

pub fn impose(
    sessions: &Sessions,
    moderation: &mut Moderation,
    outbox: &mut Outbox,
    by: &Operator,
    sanction: Sanction,
    Dossier { person, is_operators, is_banned }: Dossier,
) -> Result<Next, Refusal> {
    let (player, name) = (person.id, &person.name);
    let connection = sessions.connection_of(player);
    let caller = sessions.caller_of(player);
    let own_name = || Code::IsOperator.refuse(format!("{name} is the operator's own name."));
    let next = match sanction {
        Sanction::Kick if connection == Some(by.connection) => return Err(own_name()),
        Sanction::Kick | Sanction::Ban if caller.is_some_and(|caller| caller.is_host) => {
            return Err(own_name());
        }
        Sanction::Ban | Sanction::Silence if is_operators => return Err(own_name()),
        Sanction::Kick if sessions.person(player).is_none() => {
            return Err(naming::nobody(sessions, name));
        }
        Sanction::Kick => {
            // A guest who is away has only a resume code, which ends with their place.
            if connection.is_none() && !person.guest {
                moderation.kick_on_return(player);
            }
            Next::Remove(player, kicked())
        }
        Sanction::Ban => {
            outbox.save(Record::Restricted(player, Restriction::Ban));
            Next::Remove(player, Code::Banned.refuse("The host has banned you from this server."))
        }
        Sanction::Unban if is_banned => {
            outbox.save(Record::Unrestricted(player, Restriction::Ban));
            seating::release_name_if_gone(sessions, outbox, &person);
            Next::Done
        }
        Sanction::Unban => return Err(Code::NotSanctioned.refuse(format!("{name} is not banned."))),
        Sanction::Silence => {
            moderation.silence(player);
            outbox.save(Record::Restricted(player, Restriction::Silence));
            Next::Done
        }
        Sanction::Unsilence if moderation.unsilence(player) => {
            outbox.save(Record::Unrestricted(player, Restriction::Silence));
            Next::Done
        }
        Sanction::Unsilence => {
            return Err(Code::NotSanctioned.refuse(format!("{name} is not silenced.")));
        }
    };
    tracing::info!(target: OPERATOR_LOG, name, by = by.label, "{}", <&str>::from(sanction));

    let notice = Notice::Sanctioned { sanction, name: name.clone() };
    outbox.send(by.connection, &notice);
    let words = match sanction {
        // An older client learns of it from the `Goodbye`, after any result.
        Sanction::Kick | Sanction::Ban => {
            let is_told = caller.is_some_and(Caller::knows_moderation);
            outbox.send_all(connection.filter(|_| is_told), &notice);
            return Ok(next);
        }
        Sanction::Silence => "You are silenced: nobody will hear your chat.",
        Sanction::Unsilence => "You may chat again.",
        Sanction::Unban => return Ok(next),
    };
    if let Some((connection, caller)) = connection.zip(caller) {
        outbox.send(connection, &first_release::or_chat(caller, notice, words));
    }
    Ok(next)
}

/// The store makes the change itself, since only it can see that the new name is still free.
pub fn begin_rename(by: &Operator, name: &str, to: &str) -> Result<Next, Refusal> {
    let (name, to, by) = (name.to_owned(), Name::new(to)?, by.label.clone());
    Ok(Next::Ask(Query::Rename { name, to, by }))
}

/// Follows the store, whether or not the operator is still there to hear.
pub fn apply_rename(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    outbox: &mut Outbox,
    renaming @ Renaming { from, to, by }: &Renaming,
) {
    tracing::info!(target: OPERATOR_LOG, name = from, to = to.name, by, "rename");
    sessions.rename(to);
    lobby.rename(to);
    if let Some(Place::Match(id)) = sessions.place_of(to.id)
        && let Some(running) = matches.get_mut(id)
    {
        running.rename(to);
    }
    let listeners = sessions.logged_in().filter(|(_, caller)| caller.knows_moderation());
    outbox.send_all(listeners.map(|(connection, _)| connection), &renamed(renaming));
    let own = sessions.connection_of(to.id);
    let own = own.filter(|&own| sessions.caller(own).is_some_and(|it| !it.knows_moderation()));
    outbox.send_all(own, &first_release::from_operator(&format!("Your name is now {}.", to.name)));
}

/// Answers the operator.
pub fn finish_rename(
    sessions: &Sessions,
    outbox: &mut Outbox,
    by: &Operator,
    typed: &str,
    result: Result<Renaming, RenameFault>,
) -> Result<Next, Refusal> {
    let renaming = result.map_err(|fault| match fault {
        RenameFault::Unknown(why) => unknown(sessions, why, typed),
        RenameFault::Unfit(fault) => naming::unfit(fault),
        RenameFault::Taken(name) => {
            Code::NameTaken.refuse(format!("Somebody is called {name} already. Choose another."))
        }
    })?;
    // One who is playing has heard with everybody else.
    if sessions.player_on(by.connection).is_err() {
        outbox.send(by.connection, &renamed(&renaming));
    }
    Ok(Next::Done)
}

fn renamed(Renaming { from, to, .. }: &Renaming) -> Notice {
    Notice::Renamed { from: from.clone(), to: to.name.clone() }
}
