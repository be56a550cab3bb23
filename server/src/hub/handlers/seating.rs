//! Steps that several handlers share: following a match, and taking or giving up a place.

use wardroom_protocol::{MatchId, Notice, Seat};

use crate::hub::caller::ConnectionId;
use crate::hub::parts::{Follower, Lobby, Matches, Outbox, Place, Sessions, Timer, Timers};
use crate::limits;
use crate::records::{Fixture, Person, PlayerId, Record};

/// Makes a connection follow the running match `id`, in place of the lobby or any other match.
/// `seat` is `None` for a watcher.
pub fn follow(
    sessions: &mut Sessions,
    matches: &mut Matches,
    connection: ConnectionId,
    id: MatchId,
    seat: Option<Seat>,
) {
    unfollow(sessions, matches, connection);
    if let Some(running) = matches.get_mut(id) {
        let is_lasting = sessions.caller(connection).is_some_and(|caller| caller.is_lasting());
        running.followers_mut().add(Follower { connection, seat, is_lasting });
        sessions.set_following(connection, Some(id));
    }
}

/// Returns a connection to hearing the lobby.
pub fn unfollow(sessions: &mut Sessions, matches: &mut Matches, connection: ConnectionId) {
    let Some(id) = sessions.following(connection) else { return };
    if let Some(running) = matches.get_mut(id) {
        running.followers_mut().remove(connection);
    }
    sessions.set_following(connection, None);
}

/// Changes a player's place, and saves it if it is one that a restart must bring back.
pub fn move_to(sessions: &mut Sessions, outbox: &mut Outbox, player: PlayerId, place: Place) {
    let before = sessions.saved_place(player);
    sessions.set_place(player, place);
    let after = sessions.saved_place(player);
    if before != after {
        outbox.save(Record::Placed(player, after));
    }
}

/// Takes a player from an open or finished table, or from watching, to the lobby.
/// A running match is left alone.
pub fn stand_up(sessions: &mut Sessions, lobby: &mut Lobby, outbox: &mut Outbox, player: PlayerId) {
    let Some(place) = sessions.place_of(player) else { return };
    let (Place::Table(id) | Place::AfterMatch { id, .. } | Place::Watching(id)) = place else {
        return;
    };
    move_to(sessions, outbox, player, Place::Lobby);
    let had_rematch = lobby.finished(id).is_some_and(|table| table.pairing.fixture.is_none());
    if matches!(place, Place::AfterMatch { .. }) && had_rematch {
        for other in players_at(sessions, lobby, id) {
            outbox.send_all(sessions.connection_of(other), &Notice::RematchOff { id });
            // A released client takes `RematchOff` to mean that it is back in the lobby.
            if !sessions.is_lasting(other) {
                move_to(sessions, outbox, other, Place::Lobby);
            }
        }
    }

    let is_open_table = lobby.table(id).is_some();
    let is_deserted = lobby.finished(id).is_some()
        && players_at(sessions, lobby, id).is_empty()
        && sessions.watchers(id).next().is_none();
    if is_open_table || is_deserted {
        lobby.remove_table(id);
        let had_chat = lobby.chat.remove(id);
        if had_chat || (is_open_table && sessions.is_lasting(player)) {
            outbox.save(Record::TableClosed(id));
        }
    }
}

/// The players of the finished match `id` who are still at its table.
pub fn players_at(sessions: &Sessions, lobby: &Lobby, id: MatchId) -> Vec<PlayerId> {
    let people = lobby.finished(id).into_iter().flat_map(|table| table.pairing.seated());
    people.map(|(_, person)| person.id).filter(|&player| sessions.is_at(player, id)).collect()
}

/// Keeps the place of a player who is away, outside a running match, if they can come back to it.
/// Otherwise it forgets them.
pub fn keep_or_forget(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    timers: &mut Timers,
    outbox: &mut Outbox,
    player: PlayerId,
) {
    if sessions.has_lasting_place(player) && sessions.absent_count() <= limits::PLACES_KEPT {
        timers.set(Timer::Absence(player), Some(timers.now() + limits::PLACE_KEPT));
    } else {
        forget(sessions, lobby, outbox, player);
    }
}

/// Drops a player who is neither connected nor in a running match.
pub fn forget(sessions: &mut Sessions, lobby: &mut Lobby, outbox: &mut Outbox, player: PlayerId) {
    stand_up(sessions, lobby, outbox, player);
    if let Some(person) = sessions.remove_player(player) {
        release_name_if_gone(sessions, outbox, &person);
    }
}

/// Frees a guest's name, unless they are still connected or have a place.
pub fn release_name_if_gone(sessions: &Sessions, outbox: &mut Outbox, person: &Person) {
    if person.guest && sessions.person(person.id).is_none() {
        outbox.save(Record::Released(person.id));
    }
}

/// Says which tournament the match `id` is part of, if any. The match's details must follow.
pub fn tell_fixture(
    sessions: &Sessions,
    outbox: &mut Outbox,
    connection: ConnectionId,
    id: MatchId,
    fixture: Option<Fixture>,
) {
    if let Some(Fixture { tournament, round, .. }) = fixture
        && sessions.knows_tournaments(connection)
    {
        outbox.send(connection, &Notice::TournamentMatch { id, tournament, round });
    }
}
