//! Bringing a viewer up to date with a match, whether to resume, watch or replay it.

use std::time::Duration;

use wardroom_protocol::{BySeat, Code, MatchId, Notice, Postgame, Refusal, Seat};

use super::next::Next;
use super::{naming, sealing, seating, settling, tables};
use crate::hub::caller::ConnectionId;
use crate::hub::first_release;
use crate::hub::parts::{Lobby, Match, Matches, Outbox, Place, Rated, Requester, Sessions};
use crate::limits;
use crate::records::{Query, SavedMatch};

/// Introduces a match to the requester, who leaves any table to see it.
pub fn find(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    outbox: &mut Outbox,
    who: &Requester,
    id: MatchId,
) -> Result<Next, Refusal> {
    who.check_not_playing()?;
    let Some(found) = viewable(sessions, matches, who, id)? else {
        return Ok(Next::Ask(Query::LoadMatch(id)));
    };
    let (info, fixture) = (found.info_for(who.player), found.pairing().fixture);
    let is_coming_back =
        who.place == Place::Watching(id) && (matches.contains(id) || lobby.finished(id).is_some());
    if is_coming_back {
        // The client starts its log again, and must not get the ending before the steps.
        seating::unfollow(sessions, matches, who.connection);
    } else {
        tables::leave(sessions, lobby, matches, outbox, who)?;
    }
    seating::tell_fixture(sessions, outbox, who.connection, id, fixture);
    outbox.send(who.connection, &Notice::Found(info));
    Ok(Next::Done)
}

/// The same, for the match that somebody is playing.
pub fn watch(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    outbox: &mut Outbox,
    who: &Requester,
    name: &str,
) -> Result<Next, Refusal> {
    let player = naming::find(sessions, name)?;
    let Some(Place::Match(id)) = sessions.place_of(player) else {
        let text = format!("{} is not playing a match now.", sessions.name_of(player));
        return Err(Code::NoSuchMatch.refuse(text));
    };
    find(sessions, lobby, matches, outbox, who, id)
}

/// Sends a page of steps. After the last page of a running match, the requester follows it.
pub fn fetch(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    outbox: &mut Outbox,
    who: &Requester,
    id: MatchId,
    from: u32,
) -> Result<Next, Refusal> {
    let Some(found) = viewable(sessions, matches, who, id)? else {
        return Ok(Next::Ask(Query::LoadMatch(id)));
    };
    let seat = found.pairing().seat_of(who.player);
    if let Some(draft) = seat.filter(|_| from == 0).and_then(|seat| found.draft_notice(seat))
        && who.caller.is_lasting()
    {
        outbox.send(who.connection, &draft);
    }
    if from == 0 && found.sealed().is_some() {
        outbox.send(who.connection, &Notice::Sealed { id });
    }
    let end = from.saturating_add(limits::PAGE_STEPS);
    for step in (from..end).map_while(|number| found.step_notice(number, seat)) {
        outbox.send(who.connection, &step);
    }
    if end < found.log().steps() {
        outbox.send(who.connection, &Notice::PageEnd { id, more: true });
        return Ok(Next::Done);
    }

    for notice in latest_news(sessions, found, who) {
        outbox.send(who.connection, &notice);
    }
    outbox.send(who.connection, &Notice::PageEnd { id, more: false });

    // A player keeps following their own match, whatever else they read.
    let is_playing_another = matches!(who.place, Place::Match(own) if own != id);
    if found.saved_result().is_none() && !is_playing_another && !has_left(found, who) {
        seating::follow(sessions, matches, who.connection, id, seat);
        let is_new_watcher = matches!(who.place, Place::Lobby | Place::Watching(_))
            && who.place != Place::Watching(id);
        if is_new_watcher {
            seating::stand_up(sessions, lobby, outbox, who.player);
            seating::move_to(sessions, outbox, who.player, Place::Watching(id));
        }
    }
    sessions.set_replay(who.connection, None);
    Ok(Next::Review(id))
}

/// What follows the last step: the ending, or else what waits, who is away and the clocks.
fn latest_news(sessions: &Sessions, found: &Match, who: &Requester) -> Vec<Notice> {
    let is_lasting = who.caller.is_lasting();
    let Some((outcome, rated)) = found.saved_result().cloned() else {
        if has_left(found, who) {
            return settling::provisional_ending(found);
        }
        let absences = Seat::BOTH.into_iter().filter_map(|seat| found.away_notice(seat, who.now));
        let clocks = found.clocks_notice(who.now).filter(|_| is_lasting);
        let volley = found.volley_notice().filter(|_| found.seat_of(who.player).is_some());
        let waiting = volley.into_iter().chain(found.play_ended_notice());
        return waiting.chain(absences).chain(clocks).collect();
    };
    if !is_lasting {
        return vec![found.over_notice(first_release::outcome(outcome))];
    }
    let (id, pairing) = (found.id(), found.pairing());
    let has_asked = |seat: Seat| {
        let place = pairing.people[seat].as_ref().and_then(|person| sessions.place_of(person.id));
        place == Some(Place::AfterMatch { id, wants_rematch: true })
    };
    let postgame = Postgame {
        id,
        rated,
        at_table: who.place.table() == Some(id),
        can_rematch: pairing.fixture.is_none()
            && pairing.seated().all(|(_, person)| sessions.is_at(person.id, id)),
        asked: BySeat::from_fn(has_asked),
    };
    vec![Notice::Postgame(postgame), found.over_notice(outcome)]
}

/// Keeps a finished match from the store in memory while one connection pages through it.
pub fn open_replay(
    sessions: &mut Sessions,
    matches: &Matches,
    now: Duration,
    connection: ConnectionId,
    id: MatchId,
    saved: Option<Box<SavedMatch>>,
) -> Result<(), Refusal> {
    // The match was shelved rather than finished, and asking for it has woken it.
    if matches.contains(id) {
        return Ok(());
    }
    sessions.count(Rated::Replay, connection, now)?;
    let saved = saved.ok_or_else(no_such_match)?;
    let damaged = || Code::Damaged.refuse("That match's record is damaged.");
    sessions.set_replay(connection, Some(Match::restore(*saved).ok_or_else(damaged)?));
    Ok(())
}

/// The match if it is in memory, or `None` if the store must be asked for it.
fn viewable<'a>(
    sessions: &'a Sessions,
    matches: &'a Matches,
    who: &Requester,
    id: MatchId,
) -> Result<Option<&'a Match>, Refusal> {
    let replay = sessions.replay(who.connection).filter(|replay| replay.id() == id);
    match matches.get(id).or(replay) {
        Some(found) if found.is_private() && found.pairing().seat_of(who.player).is_none() => {
            Err(Code::Private.refuse("That match is private."))
        }
        None if !matches.was_issued(id) => Err(no_such_match()),
        Some(found) => sealing::check_can_follow(who.caller, found).map(|()| Some(found)),
        None => Ok(None),
    }
}

/// Whether the requester played in a sealed match, and has gone free before its result.
fn has_left(found: &Match, who: &Requester) -> bool {
    found.pairing().seat_of(who.player).is_some_and(|seat| found.has_left(seat))
}

fn no_such_match() -> Refusal {
    Code::NoSuchMatch.refuse("No match has that number: see `list` and `history`.")
}
