//! Decides whether a connection may have a name. Every player and guest comes in through here.

use std::time::Duration;

use wardroom_games::referee::Salt;
use wardroom_protocol::text::Name;
use wardroom_protocol::{BySeat, Code, MatchId, Password, Refusal};

use super::next::{Login, Next};
use super::{connections, naming, sanctions, seating};
use crate::hub::caller::ConnectionId;
use crate::hub::codes;
use crate::hub::parts::{Lobby, Matches, Moderation, Outbox, Sessions};
use crate::records::{Answer, NameClaim, Person, PlayerId, Query, SavedMatch, Unread};

/// Asks the store whose name this is.
pub fn begin(
    sessions: &Sessions,
    moderation: &Moderation,
    now: Duration,
    connection: ConnectionId,
    name: &str,
) -> Result<Next, Refusal> {
    let caller = sessions.anonymous_caller(connection)?;
    let (name, admission) = (Name::new(name)?, moderation.admission(&caller, now));
    Ok(Next::Ask(Query::Name {
        name,
        key: caller.key,
        guest: caller.is_guest(),
        is_bot: caller.is_bot(),
        admission,
    }))
}

/// Lets the connection take a new name, if the password is right.
pub fn give_password(
    sessions: &mut Sessions,
    moderation: &mut Moderation,
    now: Duration,
    connection: ConnectionId,
    typed: &Password,
) -> Result<Next, Refusal> {
    moderation.check_password(&sessions.anonymous_caller(connection)?, typed, now)?;
    sessions.note_password_given(connection);
    Ok(Next::Done)
}

/// Accepts or refuses a login, now that the store has said whose name it is.
pub fn finish(
    sessions: &Sessions,
    moderation: &mut Moderation,
    now: Duration,
    connection: ConnectionId,
    session_id: u64,
    is_reconnecting: bool,
    claim: NameClaim,
) -> Result<Next, Refusal> {
    let caller = sessions.anonymous_caller(connection)?;
    let (person, is_new, unread) = match claim {
        NameClaim::Granted { person, is_new, unread } => (person, is_new, unread),
        NameClaim::WrongCode => {
            let text = "That code is wrong, used or more than 10 minutes old. \
                Type `link` on your other device for a new one.";
            return Err(Code::WrongCode.refuse(text));
        }
        NameClaim::TakenByGuest => {
            let text = "A guest has that name now. Choose another. If it is you and you were cut \
                off, go back to your seat from netcat or telnet: type `resume` and your code.";
            return Err(Code::NameTaken.refuse(text));
        }
        NameClaim::Taken => {
            let text = "That name belongs to somebody else on this server. Choose another. \
                If it is yours, type `link` where you use it, then `login` and its code here.";
            return Err(Code::NameTaken.refuse(text));
        }
        NameClaim::Unfit(fault) => return Err(naming::unfit(fault)),
        NameClaim::NeedsPassword if caller.knows_moderation() => return Err(password_needed()),
        NameClaim::NeedsPassword => {
            let text = "This server has a password, which your Wardroom is too old to give. \
                Upgrade it, or use a browser.";
            return Ok(Next::Dismiss(Code::PasswordNeeded.refuse(text)));
        }
        NameClaim::Banned => {
            return Err(Code::Banned.refuse("The host has banned that name from this server."));
        }
        NameClaim::KeyBanned => {
            let text = "The host has banned a name that was used on this device, so it can take \
                no new one. Its other names still work.";
            return Err(Code::Banned.refuse(text));
        }
        NameClaim::NotCreated => {
            let text = "Too many new names have come from your address. \
                Use an earlier one, or wait a minute.";
            return Err(Code::TooManyNames.refuse(text));
        }
    };
    if is_new {
        moderation.count_new_name(&caller, now);
    }
    if moderation.take_kick(person.id) {
        return Ok(Next::Dismiss(sanctions::kicked()));
    }
    // A client that reconnects by itself must not displace one that the player started since.
    if is_reconnecting
        && sessions.session_id_of(person.id).is_some_and(|current| current != session_id)
    {
        return Ok(Next::Dismiss(connections::replaced()));
    }
    Ok(Next::LogIn(Login { person, session_id, is_reconnecting, unread }))
}

/// Resigns for a player who could have logged in, but whose fleet is on another device.
pub fn finish_resigning(
    sessions: &Sessions,
    moderation: &mut Moderation,
    outbox: &mut Outbox,
    now: Duration,
    connection: ConnectionId,
    claim: NameClaim,
) -> Result<Next, Refusal> {
    Ok(match finish(sessions, moderation, now, connection, 0, false, claim)? {
        Next::LogIn(Login { person, .. }) => {
            seating::release_name_if_gone(sessions, outbox, &person);
            Next::Resign(person.id)
        }
        next => next,
    })
}

/// Starts on the code of a guest's tournament. Like any login it asks the store, which wakes a
/// match that they have left.
pub fn rejoin(
    sessions: &Sessions,
    moderation: &Moderation,
    now: Duration,
    connection: ConnectionId,
    guest: PlayerId,
) -> Result<Next, Refusal> {
    moderation.codes.check_may_try(&sessions.anonymous_caller(connection)?, now)?;
    Ok(Next::Ask(Query::Unread(guest)))
}

pub(super) fn password_needed() -> Refusal {
    Code::PasswordNeeded.refuse("This server has a password. Ask its host for it.")
}

/// Frees the name that the store gave to a guest who disconnected while waiting for it.
pub fn cancel(sessions: &Sessions, outbox: &mut Outbox, answer: &Answer) {
    if let Answer::Name(NameClaim::Granted { person, .. }) = answer {
        seating::release_name_if_gone(sessions, outbox, person);
    }
}

/// Starts on a guest's resume code. If its table is not in memory its match may be shelved, so
/// the store is asked for it first, which wakes it.
pub fn begin_reclaim(
    sessions: &Sessions,
    moderation: &mut Moderation,
    lobby: &Lobby,
    matches: &Matches,
    now: Duration,
    connection: ConnectionId,
    typed: &str,
) -> Result<Next, Refusal> {
    moderation.codes.check_may_try(&sessions.anonymous_caller(connection)?, now)?;
    match codes::read_resume_code(typed) {
        Some((id, _)) if seats_at(lobby, matches, id).is_none() => {
            Ok(Next::Ask(Query::LoadMatch(id)))
        }
        _ => reclaim(sessions, moderation, lobby, matches, now, connection, typed),
    }
}

/// Logs a connection in as the guest whose resume code this is.
pub fn reclaim(
    sessions: &Sessions,
    moderation: &mut Moderation,
    lobby: &Lobby,
    matches: &Matches,
    now: Duration,
    connection: ConnectionId,
    typed: &str,
) -> Result<Next, Refusal> {
    let caller = sessions.anonymous_caller(connection)?;
    moderation.codes.check_may_try(&caller, now)?;
    let guest = codes::read_resume_code(typed).and_then(|(id, code)| {
        let (people, salt) = seats_at(lobby, matches, id)?;
        people[codes::seat_with_code(id, &salt, &code)?]
            .filter(|person| person.guest && sessions.is_at(person.id, id))
    });
    let Some(person) = guest else {
        moderation.codes.count_wrong(&caller, now);
        return Err(Code::WrongCode.refuse("That code is wrong, or its table has closed."));
    };
    let (person, unread) = (person.clone(), Unread::default());
    Ok(Next::LogIn(Login { person, session_id: 0, is_reconnecting: false, unread }))
}

/// Tells a guest who has come back too late how their match ended, if `typed` is their code.
pub fn check_not_over(
    lobby: &Lobby,
    finished: Option<Box<SavedMatch>>,
    typed: &str,
) -> Result<(), Refusal> {
    let Some(finished) = finished.filter(|it| lobby.finished(it.id).is_none()) else {
        return Ok(());
    };
    let seat = codes::read_resume_code(typed)
        .and_then(|(_, code)| codes::seat_with_code(finished.id, &finished.salt, &code));
    let (Some(seat), Some(outcome)) = (seat, &finished.outcome) else { return Ok(()) };
    let result = match outcome.winner {
        Some(winner) if winner == seat => "you won",
        Some(_) => "you lost",
        None => "nobody won",
    };
    let id = finished.id;
    Err(Code::WrongCode.refuse(format!("Match {id} is over, and {result}. Give a name to go on.")))
}

/// Who has each seat at the open, running or finished table `id`, and the salt of their codes.
fn seats_at<'a>(
    lobby: &'a Lobby,
    matches: &'a Matches,
    id: MatchId,
) -> Option<(BySeat<Option<&'a Person>>, Salt)> {
    if let Some(table) = lobby.table(id) {
        let people = BySeat::from_fn(|seat| (seat == table.seat).then_some(&table.owner));
        return Some((people, table.salt));
    }
    let running = matches.get(id).map(|running| (running.pairing(), running.salt()));
    let (pairing, salt) =
        running.or(lobby.finished(id).map(|table| (&table.pairing, table.salt)))?;
    Some((BySeat::from_fn(|seat| pairing.people[seat].as_ref()), salt))
}
