//! Starting a match, and ending it.

use rand::rngs::ChaCha8Rng;
use wardroom_protocol::{
    BySeat, ChallengeEnd, MatchId, Notice, Outcome, Postgame, Reason, Refusal, Seat,
};

use super::next::{Ending, NewMatch, Source};
use super::{challenges, connections, sealing, seating};
use crate::hub::caller::Caller;
use crate::hub::first_release;
use crate::hub::parts::{
    FinishedTable, Lobby, Match, Matches, Outbox, Place, Sessions, Timer, Timers,
};
use crate::records::{PlayerId, Record, Sealing};

/// Deals a match and seats its players. `turns::begin` then sends the opening step.
pub fn start(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    timers: &mut Timers,
    outbox: &mut Outbox,
    rng: &mut ChaCha8Rng,
    NewMatch { id, pairing, source }: NewMatch,
) -> Result<(), Refusal> {
    let salt = lobby.table(id).map(|table| table.salt);
    let sealing = sealing::choose(sessions, &pairing);
    let (mut dealt, saved) = Match::deal(id, pairing, sealing, salt, rng)?;
    let players: Vec<PlayerId> = saved.pairing.seated().map(|(_, person)| person.id).collect();
    for (seat, person) in saved.pairing.seated() {
        if sessions.connection_of(person.id).is_none() {
            dealt.mark_not_yet_here(seat, timers.now());
        }
    }
    tracing::debug!(%id, game = saved.pairing.spec.game, "match started");
    let fixture = saved.pairing.fixture;
    outbox.save(Record::Started(Box::new(saved)));

    let table = match source {
        Source::Request => None,
        Source::Table => Some(id),
        Source::Rematch(last) => {
            carry_table_over(sessions, lobby, outbox, last, &dealt);
            Some(last)
        }
    };
    if let Some(table) = table {
        lobby.remove_table(table);
    }
    let infos: Vec<_> = players.iter().map(|&player| dealt.info_for(player)).collect();
    matches.insert(dealt);
    for (player, info) in players.into_iter().zip(infos) {
        if !table.is_some_and(|table| sessions.is_at(player, table)) {
            seating::stand_up(sessions, lobby, outbox, player);
        }
        challenges::end(sessions, lobby, outbox, player, ChallengeEnd::Unavailable);
        seating::move_to(sessions, outbox, player, Place::Match(id));
        timers.set(Timer::Absence(player), None);
        if let Some(connection) = sessions.connection_of(player) {
            let seat = info.seat;
            sessions.set_ready(player, false);
            seating::tell_fixture(sessions, outbox, connection, id, fixture);
            outbox.send(connection, &Notice::Start(info));
            if sealing == Sealing::On {
                outbox.send(connection, &Notice::Sealed { id });
            }
            connections::mark_present(sessions, matches, timers, outbox, player, id);
            seating::follow(sessions, matches, connection, id, seat);
        }
    }
    Ok(())
}

/// Gives a rematch the chat and the watchers of the match `last`.
fn carry_table_over(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    outbox: &mut Outbox,
    last: MatchId,
    rematch: &Match,
) {
    if lobby.chat.carry_over(last, rematch.id()) {
        outbox.save(Record::TableMoved { from: last, to: rematch.id() });
    }
    for watcher in sessions.watchers(last).collect::<Vec<_>>() {
        seating::move_to(sessions, outbox, watcher, Place::Watching(rematch.id()));
        outbox.send_all(sessions.connection_of(watcher), &Notice::Found(rematch.info_for(watcher)));
    }
}

/// Announces and saves a result, and leaves everybody at the table. Every match in memory ends
/// through here.
pub fn finish(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    timers: &mut Timers,
    outbox: &mut Outbox,
    Ending { id, outcome }: Ending,
) {
    let Some(finished) = matches.remove(id) else { return };
    log_result(&finished, &outcome);
    timers.set(Timer::Match(id), None);
    announce(&finished, &outcome, outbox);
    tell_those_who_left(sessions, outbox, &finished, &outcome);
    for connection in finished.followers().connections() {
        sessions.set_following(connection, None);
    }

    let reason = outcome.known_reason();
    let (winner, salt) = (outcome.winner, finished.salt());
    let people: Vec<_> = finished.players().map(|(_, person)| (person.id, person.guest)).collect();
    let (result, pairing) = finished.into_result(outcome);
    outbox.save(result);
    lobby.add_finished(id, FinishedTable { pairing, winner, salt });
    for &(player, _) in &people {
        seating::move_to(sessions, outbox, player, Place::AfterMatch { id, wants_rematch: false });
    }
    for watcher in sessions.watchers(id).collect::<Vec<_>>() {
        if !sessions.is_lasting(watcher) {
            seating::stand_up(sessions, lobby, outbox, watcher);
        }
    }

    for (player, is_guest) in people {
        // Somebody who lost by staying away is not about to play again. A guest's place is kept
        // even so, because it is their only way to see the result.
        let has_left =
            reason == Some(Reason::Abandoned) || (reason == Some(Reason::Claimed) && !is_guest);
        match sessions.connection_of(player) {
            Some(_) => {}
            None if has_left => seating::forget(sessions, lobby, outbox, player),
            None => seating::keep_or_forget(sessions, lobby, timers, outbox, player),
        }
    }
}

fn log_result(finished: &Match, Outcome { winner, reason }: &Outcome) {
    let (id, game, names) =
        (finished.id(), &finished.pairing().spec.game, finished.pairing().names());
    let winner = winner.map(|seat| &names[seat]);
    tracing::info!(%id, %game, players = ?names.0, winner, %reason, "match over");
}

fn tell_those_who_left(
    sessions: &Sessions,
    outbox: &mut Outbox,
    finished: &Match,
    outcome: &Outcome,
) {
    for (_, person) in finished.pairing().seated().filter(|&(seat, _)| finished.has_left(seat)) {
        let settled =
            Notice::Settled { info: finished.info_for(person.id), outcome: outcome.clone() };
        let can_read = |&to: &_| sessions.caller(to).is_some_and(Caller::knows_sealing);
        outbox.send_all(sessions.connection_of(person.id).filter(can_read), &settled);
    }
}

fn announce(finished: &Match, outcome: &Outcome, outbox: &mut Outbox) {
    if finished.followers().lasting().next().is_some() {
        let postgame = Postgame {
            id: finished.id(),
            rated: finished.is_rated(outcome),
            at_table: true,
            can_rematch: finished.pairing().fixture.is_none()
                && !Seat::BOTH.into_iter().any(|seat| finished.has_left(seat)),
            asked: BySeat::default(),
        };
        outbox.send_all(finished.followers().lasting(), &Notice::Postgame(postgame));
        outbox.send_all(finished.followers().lasting(), &finished.over_notice(outcome.clone()));
    }
    if finished.followers().of_first_release().next().is_some() {
        let over = finished.over_notice(first_release::outcome(outcome.clone()));
        outbox.send_all(finished.followers().of_first_release(), &over);
    }
}
