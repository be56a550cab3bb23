//! Takes a sealed match from the end of play to its result, which waits for the winner's fleet.
//!
//! A function that returns an [`Ending`] has found the result.

use std::time::Duration;

use wardroom_games::battleships::sealed::{Act, Honesty, SealedReferee};
use wardroom_protocol::{BySeat, MatchId, Notice, Postgame, Reason, Refusal, Seat, Secret};

use super::next::{Ending, Next};
use super::seating;
use crate::hub::parts::{Lobby, Match, Matches, Outbox, Place, Requester, Sessions, Timer, Timers};
use crate::records::{PlayerId, Record};

/// What is left to do about an [`Ending`].
pub enum AfterPlay {
    /// It is the result.
    Final(Ending),
    /// The match is sealed, and is to be [reviewed](review).
    Settling(MatchId),
}

/// Ends play. If it has ended already, whoever would lose by this `ending` loses their chance to
/// reveal instead.
pub fn end_play(
    matches: &mut Matches,
    outbox: &mut Outbox,
    now: Duration,
    ending: Ending,
) -> AfterPlay {
    let Ending { id, ref outcome } = ending;
    let running = matches.get_mut(id).filter(|it| it.sealed().is_some() && !it.is_restored());
    let Some(running) = running else { return AfterPlay::Final(ending) };
    match (outcome.winner, outcome.known_reason()) {
        // The last step has ended play by itself.
        (_, Some(Reason::Sunk)) => {}
        (winner, _) if running.is_settling() => {
            for loser in Seat::BOTH.into_iter().filter(|&seat| Some(seat) != winner) {
                try_act(running, outbox, loser, &Act::Withhold, now);
            }
            return AfterPlay::Settling(id);
        }
        (Some(winner), Some(reason)) => try_act(running, outbox, winner, &Act::Win(reason), now),
        _ => return AfterPlay::Final(ending),
    }
    if let Some(play_ended) = running.play_ended_notice() {
        outbox.send_all(running.followers().connections(), &play_ended);
    }
    AfterPlay::Settling(id)
}

pub fn reveal(
    matches: &mut Matches,
    outbox: &mut Outbox,
    who: &Requester,
    id: MatchId,
    Secret { salt, body, .. }: &Secret,
) -> Result<Next, Refusal> {
    let (running, seat) = matches.seat_of(who.player, id)?;
    // It was sent again after a lost connection, or has come too late.
    if running.sealed().is_some_and(|sealed| sealed.honesty(seat) != Honesty::Sealed) {
        return Ok(Next::Done);
    }
    outbox.save(running.act(seat, &Act::Reveal { salt: *salt, body: body.clone() }, who.now)?);
    Ok(Next::Review(id))
}

/// Finds the result if there is no more to wait for. Otherwise it frees a player who has waited
/// long enough for the winner, and sets the match's timer.
pub fn review(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    timers: &mut Timers,
    outbox: &mut Outbox,
    id: MatchId,
) -> Option<Ending> {
    let running = matches.get_mut(id)?;
    let (sealed, now) = (running.sealed()?, timers.now());
    let outcome = sealed.result()?;
    let unrevealed = Seat::BOTH.into_iter().filter(|&seat| sealed.honesty(seat) == Honesty::Sealed);
    let waits_until = unrevealed.clone().filter_map(|seat| running.clocks().reveal_wait_ends(seat));
    let waits_until = waits_until.max().filter(|&at| now < at);
    let awaited_winner = unrevealed.clone().find(|&seat| outcome.winner == Some(seat));
    let free_to_go = match awaited_winner {
        _ if waits_until.is_some() => None,
        None => return Some(Ending { id, outcome }),
        Some(winner) => running.players().find(|&(seat, _)| {
            let is_following = running.followers().in_seat(seat).is_some();
            seat != winner && sealed.honesty(seat) != Honesty::Sealed && is_following
        }),
    };
    let free_to_go = free_to_go.map(|(_, person)| person.id);
    running.set_review(waits_until);
    timers.set(Timer::Match(id), running.next_deadline());
    if let Some(player) = free_to_go {
        release(sessions, lobby, matches, timers, outbox, player, id);
    }
    None
}

/// Takes a player out of a match in which play has ended, with their fleet given up if it is
/// still sealed.
pub fn walk_out(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    timers: &mut Timers,
    outbox: &mut Outbox,
    player: PlayerId,
    id: MatchId,
) -> Option<Ending> {
    let (running, seat) = matches.seat_of(player, id).ok()?;
    try_act(running, outbox, seat, &Act::Withhold, timers.now());
    let ending = review(sessions, lobby, matches, timers, outbox, id);
    if ending.is_none() {
        release(sessions, lobby, matches, timers, outbox, player, id);
    }
    ending
}

/// Tells a player how things stand, and takes them to the lobby. The match goes on without them.
fn release(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    timers: &mut Timers,
    outbox: &mut Outbox,
    player: PlayerId,
    id: MatchId,
) {
    let Ok((running, seat)) = matches.seat_of(player, id) else { return };
    try_act(running, outbox, seat, &Act::Leave, timers.now());
    timers.set(Timer::Match(id), running.next_deadline());
    outbox.save(Record::LeftEarly(player));
    if let Some(follower) = running.followers().in_seat(seat) {
        for notice in provisional_ending(running) {
            outbox.send(follower.connection, &notice);
        }
        seating::unfollow(sessions, matches, follower.connection);
    }
    seating::move_to(sessions, outbox, player, Place::Lobby);
    if sessions.connection_of(player).is_none() {
        seating::forget(sessions, lobby, outbox, player);
    }
}

/// What a player who leaves early is sent in place of the ending.
pub(super) fn provisional_ending(running: &Match) -> Vec<Notice> {
    let Some(outcome) = running.sealed().and_then(SealedReferee::result) else { return Vec::new() };
    let (id, rated) = (running.id(), running.is_rated(&outcome));
    let postgame =
        Postgame { id, rated, at_table: false, can_rematch: false, asked: BySeat::default() };
    vec![Notice::Provisional { id }, Notice::Postgame(postgame), running.over_notice(outcome)]
}

/// An act that does not fit has nothing left to do: a revealed fleet cannot be withheld.
pub(super) fn try_act(
    running: &mut Match,
    outbox: &mut Outbox,
    seat: Seat,
    act: &Act,
    now: Duration,
) {
    if let Ok(record) = running.act(seat, act, now) {
        outbox.save(record);
    }
}
