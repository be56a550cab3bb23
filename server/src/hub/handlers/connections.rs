//! Players arriving and leaving, and what that does to their table or match.

use wardroom_protocol::{ChallengeEnd, Code, MatchId, Notice, Refusal, Whereabouts};

use super::next::Login;
use super::{challenges, seating};
use crate::hub::caller::ConnectionId;
use crate::hub::parts::{Lobby, Matches, Outbox, Place, Sessions, Timer, Timers, table_row};
use crate::records::{PlayerId, Record, Unread};

pub(super) fn replaced() -> Refusal {
    Code::Replaced.refuse("You connected from somewhere else, and that has taken over.")
}

/// Gives a connection its player and welcomes it. Any older connection of theirs is dismissed.
pub fn log_in(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    timers: &mut Timers,
    outbox: &mut Outbox,
    connection: ConnectionId,
    Login { person, session_id, unread, .. }: Login,
) {
    let player = person.id;
    let name = person.name.clone();
    let Some(caller) = sessions.caller(connection) else { return };
    tracing::info!(name, door = %caller.entrance, address = %caller.origin, "arrived");
    let is_lasting = caller.is_lasting();
    // A place passes from one connection to the next only if both of their clients expect that.
    if !(is_lasting && sessions.is_lasting(player)) {
        seating::stand_up(sessions, lobby, outbox, player);
    }
    challenges::end(sessions, lobby, outbox, player, ChallengeEnd::Unavailable);
    timers.set(Timer::Absence(player), None);
    if let Some(older) = sessions.log_in(connection, session_id, person) {
        dismiss(sessions, lobby, matches, timers, outbox, older, replaced());
    }

    let place = whereabouts(sessions, lobby, matches, player);
    let table = sessions.place_of(player).and_then(Place::table);
    if let Some(id) = table {
        let finished = lobby.finished(id).map(|table| &table.pairing);
        let pairing = matches.get(id).map(|running| running.pairing()).or(finished);
        seating::tell_fixture(sessions, outbox, connection, id, pairing.and_then(|it| it.fixture));
    }
    if is_lasting {
        let Unread { missed, closed_table } = unread;
        let missed = missed.or_else(|| match &place {
            Whereabouts::Playing(info) if matches.get(info.id)?.is_settling() => Some(info.clone()),
            _ => None,
        });
        outbox.send(connection, &Notice::Arrived { name, place, missed, closed_table });
        if let Some(lines) = table.and_then(|id| lobby.chat.lines(id)) {
            outbox.send(connection, &Notice::EarlierChat { lines });
        }
    } else {
        let playing = if let Whereabouts::Playing(info) = place { Some(info) } else { None };
        outbox.send(connection, &Notice::Welcome { name, playing });
    }
    match sessions.place_of(player) {
        Some(Place::Match(id)) => mark_present(sessions, matches, timers, outbox, player, id),
        Some(Place::AfterMatch { id, .. }) => tell_opponent(sessions, lobby, outbox, player, id),
        _ => {}
    }
}

/// Logs a refusal that keeps somebody out. Nothing that they typed is logged: it may be a password.
pub fn log_refusal(sessions: &Sessions, connection: ConnectionId, refusal: &Refusal) {
    const KEEPING_OUT: [Code; 7] = [
        Code::Banned,
        Code::Kicked,
        Code::NotOperator,
        Code::TooManyNames,
        Code::TooManyRefusals,
        Code::TooManyTries,
        Code::WrongPassword,
    ];
    let Some(caller) = sessions.caller(connection) else { return };
    let cannot_give_password = refusal.is(Code::PasswordNeeded) && !caller.knows_moderation();
    if cannot_give_password || KEEPING_OUT.into_iter().any(|code| refusal.is(code)) {
        tracing::info!(code = %refusal.code, door = %caller.entrance, address = %caller.origin, "refused");
    }
}

/// Tells a connection why, and closes it. Its client will not reconnect by itself.
pub fn dismiss(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    timers: &mut Timers,
    outbox: &mut Outbox,
    connection: ConnectionId,
    why: Refusal,
) {
    outbox.send(connection, &Notice::Goodbye(why));
    outbox.close(connection);
    close(sessions, lobby, matches, timers, outbox, connection);
}

/// Ends a session. A player in a running match keeps their seat, and one at a table keeps their
/// place for a while.
pub fn close(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    timers: &mut Timers,
    outbox: &mut Outbox,
    connection: ConnectionId,
) {
    seating::unfollow(sessions, matches, connection);
    let Some(player) = sessions.close(connection) else { return };
    tracing::info!(name = sessions.name_of(player), "left");
    challenges::end(sessions, lobby, outbox, player, ChallengeEnd::Unavailable);
    if let Some(Place::Match(id)) = sessions.place_of(player) {
        return mark_away(matches, timers, outbox, player, id);
    }
    seating::keep_or_forget(sessions, lobby, timers, outbox, player);
    if let Some(Place::AfterMatch { id, .. }) = sessions.place_of(player) {
        tell_opponent(sessions, lobby, outbox, player, id);
    }
}

/// Sends away a player who is in no running match, and keeps nothing for them.
pub fn remove(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    timers: &mut Timers,
    outbox: &mut Outbox,
    player: PlayerId,
    why: Refusal,
) {
    if let Some(connection) = sessions.connection_of(player) {
        dismiss(sessions, lobby, matches, timers, outbox, connection, why);
    }
    timers.set(Timer::Absence(player), None);
    seating::forget(sessions, lobby, outbox, player);
}

/// Gives up the place of a player who has been away for too long.
pub fn give_up_place(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    outbox: &mut Outbox,
    player: PlayerId,
) {
    if let Some(Place::Table(id)) = sessions.place_of(player) {
        outbox.save(Record::TableLapsed { id, owner: player });
    }
    seating::forget(sessions, lobby, outbox, player);
}

/// Tells a match that its player is connected. A guest is sent their resume code.
pub(super) fn mark_present(
    sessions: &Sessions,
    matches: &mut Matches,
    timers: &mut Timers,
    outbox: &mut Outbox,
    player: PlayerId,
    id: MatchId,
) {
    let Ok((running, seat)) = matches.seat_of(player, id) else { return };
    let was_away = running.mark_present(seat, timers.now());
    if was_away {
        outbox.send_all(running.followers().connections(), &Notice::Back { id, seat });
        if let Some(clocks) = running.clocks_notice(timers.now()) {
            outbox.send_all(running.followers().lasting(), &clocks);
        }
    }
    // In a tournament a guest has one code for all of it.
    let pairing = running.pairing();
    if pairing.fixture.is_none() && pairing.people[seat].as_ref().is_some_and(|it| it.guest) {
        let code = running.resume_code(seat);
        outbox.send_all(sessions.connection_of(player), &Notice::ResumeCode { code });
    }
    timers.set(Timer::Match(id), running.next_deadline());
}

fn mark_away(
    matches: &mut Matches,
    timers: &mut Timers,
    outbox: &mut Outbox,
    player: PlayerId,
    id: MatchId,
) {
    let Ok((running, seat)) = matches.seat_of(player, id) else { return };
    running.mark_away(seat, timers.now());
    if let Some(away) = running.away_notice(seat, timers.now()) {
        outbox.send_all(running.followers().connections(), &away);
    }
    timers.set(Timer::Match(id), running.next_deadline());
}

/// Tells the other player at a finished table that this one has gone, or has come back.
fn tell_opponent(
    sessions: &Sessions,
    lobby: &Lobby,
    outbox: &mut Outbox,
    player: PlayerId,
    id: MatchId,
) {
    let table = lobby.finished(id).filter(|table| table.pairing.fixture.is_none());
    let Some(seat) = table.and_then(|table| table.pairing.seat_of(player)) else {
        return;
    };
    let notice = match sessions.connection_of(player) {
        Some(_) => Notice::Back { id, seat },
        None => Notice::Away { id, seat, claim_in_seconds: 0 },
    };
    for other in seating::players_at(sessions, lobby, id) {
        if other != player && sessions.is_lasting(other) {
            outbox.send_all(sessions.connection_of(other), &notice);
        }
    }
}

fn whereabouts(
    sessions: &Sessions,
    lobby: &Lobby,
    matches: &Matches,
    player: PlayerId,
) -> Whereabouts {
    let found = match sessions.place_of(player) {
        Some(Place::Table(id)) => lobby
            .table(id)
            .map(|table| Whereabouts::Table { table: table_row(table), code: table.code.clone() }),
        Some(Place::Match(id)) => {
            matches.get(id).map(|running| Whereabouts::Playing(running.info_for(player)))
        }
        Some(Place::AfterMatch { id, .. }) => lobby.finished(id).map(|table| {
            Whereabouts::Finished(table.pairing.info(id, table.pairing.seat_of(player)))
        }),
        Some(Place::Watching(id)) => Some(Whereabouts::Watching(id)),
        Some(Place::Lobby) | None => None,
    };
    found.unwrap_or(Whereabouts::Lobby)
}
