//! Puts what the store has kept back in memory. Everybody starts out as away.

use std::time::Duration;

use wardroom_protocol::{ChatLine, MatchId};

use crate::hub::parts::{FinishedTable, Lobby, Match, Matches, Place, Sessions, Timer, Timers};
use crate::limits;
use crate::records::{Person, SavedMatch, SavedPlace, SavedTable};

pub fn running_match(
    sessions: &mut Sessions,
    matches: &mut Matches,
    now: Duration,
    mut recovered: Box<Match>,
) {
    let seated = recovered.pairing().seated().map(|(seat, person)| (seat, person.clone()));
    for (seat, person) in seated.collect::<Vec<_>>() {
        if !recovered.has_left(seat) {
            sessions.add_absent_player(person, Place::Match(recovered.id()));
        }
        recovered.mark_not_yet_here(seat, now);
    }
    matches.insert(recovered);
}

/// Each place is kept for its full time from now, so that downtime counts against nobody.
pub fn tables(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    timers: &mut Timers,
    open: Vec<SavedTable>,
    finished: Vec<SavedMatch>,
    places: Vec<(Person, SavedPlace)>,
) {
    let owners = open.iter().map(|table| (table.owner.clone(), Place::Table(table.id)));
    let others = places.into_iter().map(|(person, place)| (person, place.into()));
    for (person, place) in owners.chain(others) {
        timers.set(Timer::Absence(person.id), Some(timers.now() + limits::PLACE_KEPT));
        sessions.add_absent_player(person, place);
    }
    for table in open {
        lobby.open_table(table);
    }
    for SavedMatch { id, pairing, salt, outcome, .. } in finished {
        let winner = outcome.and_then(|outcome| outcome.winner);
        lobby.add_finished(id, FinishedTable { pairing, winner, salt });
    }
}

pub fn chat(lobby: &mut Lobby, lines: Vec<(MatchId, ChatLine)>) {
    for (table, line) in lines {
        lobby.chat.add(table, line);
    }
}
