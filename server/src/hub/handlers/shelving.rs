//! Shelving: a match that everybody has left is kept on disk alone, so that it costs no memory.
//!
//! The store wakes a shelved match when a query touches it: a player's login, a watcher's request
//! or a resume code. One that stays shelved for too long is closed as abandoned.

use std::time::Duration;

use wardroom_games::Scoring;
use wardroom_protocol::{MatchId, Reason};

use crate::hub::parts::{Lobby, Match, Matches, Outbox, Sessions, Timer, Timers};
use crate::limits;
use crate::records::{Query, Record, SavedMatch};

const ABANDON_AFTER_SECONDS: i64 = limits::ABANDON_AFTER.as_secs().cast_signed();

/// Drops an idle match from memory, unless it is in use.
pub fn shelve(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    timers: &mut Timers,
    outbox: &mut Outbox,
    id: MatchId,
    left_at: Duration,
) {
    if matches.get(id).is_some_and(Match::is_in_use) {
        return;
    }
    let Some(idle) = matches.remove(id) else { return };
    timers.set(Timer::Match(id), None);
    // The store gives the chat back when it wakes the match.
    lobby.chat.remove(id);
    for (_, person) in idle.players() {
        sessions.remove_player(person.id);
    }
    let left_at = timers.unix_time(left_at);
    schedule_abandonment(timers, Some(left_at));
    outbox.save(idle.into_shelved(left_at));
}

/// Rebuilds a match that the store has woken. One whose record is damaged is closed instead.
pub fn wake(outbox: &mut Outbox, saved: SavedMatch) -> Option<Box<Match>> {
    let id = saved.id;
    let moves = saved.moves.clone();
    let woken = Match::restore(saved);
    if woken.is_none() {
        tracing::error!(%id, "a saved match breaks its rules, and is closed");
        let outcome = Reason::Abandoned.outcome(None);
        outbox.save(Record::Finished {
            id,
            outcome,
            moves,
            scoring: Scoring::Nothing,
            unseen_by: Vec::new(),
        });
    }
    woken
}

/// Makes sure that a timer will close a shelved match that was left at this Unix time.
pub fn schedule_abandonment(timers: &mut Timers, left_at: Option<i64>) {
    if let Some(left_at) = left_at {
        let due = timers.hub_time(left_at.saturating_add(ABANDON_AFTER_SECONDS));
        timers.set_no_later_than(Timer::Abandonment, due);
    }
}

/// Asks the store to wake the matches that have been shelved for too long, so that they can end.
pub fn ask_for_abandoned(timers: &Timers, outbox: &mut Outbox) {
    let left_by = timers.date() - ABANDON_AFTER_SECONDS;
    outbox.ask(Query::Abandoned { left_by });
}
