//! The ways in which a player can bring a match to an end early.

use wardroom_protocol::{Code, MatchId, Notice, Reason, Refusal};

use super::next::{Ending, Next};
use crate::hub::parts::{Match, Matches, Outbox, Requester, Sessions, Timer, Timers};
use crate::limits;
use crate::records::PlayerId;

pub fn resign(matches: &mut Matches, who: &Requester, id: MatchId) -> Result<Next, Refusal> {
    let (_, seat) = matches.seat_of(who.player, id)?;
    Ok(Next::Finish(Ending { id, outcome: Reason::Resigned.outcome(Some(seat.other())) }))
}

/// How a player's running match ends if they lose it now, if they have one.
pub fn loss(
    sessions: &Sessions,
    matches: &Matches,
    player: PlayerId,
    why: Reason,
) -> Option<Ending> {
    let id = sessions.place_of(player)?.table()?;
    let seat = matches.get(id)?.seat_of(player)?;
    Some(Ending { id, outcome: why.outcome(Some(seat.other())) })
}

/// Calls off a match that has not really begun. Nobody wins it.
pub fn abort(matches: &mut Matches, who: &Requester, id: MatchId) -> Result<Next, Refusal> {
    let (running, _) = matches.seat_of(who.player, id)?;
    check_in_play(running)?;
    if running.pairing().fixture.is_some() {
        let text = "A tournament match cannot be aborted. `resign` gives it up.";
        return Err(Code::CannotAbort.refuse(text));
    }
    if running.has_begun() {
        let text = "Both of you have moved, so it is too late to abort. `resign` gives it up.";
        return Err(Code::CannotAbort.refuse(text));
    }
    Ok(Next::Finish(Ending { id, outcome: Reason::Aborted.outcome(None) }))
}

/// Awards the match to the requester, if their opponent has been away for long enough.
pub fn claim(matches: &mut Matches, who: &Requester, id: MatchId) -> Result<Next, Refusal> {
    let (running, seat) = matches.seat_of(who.player, id)?;
    check_in_play(running)?;
    running.clocks().check_claim(seat.other(), who.now)?;
    Ok(Next::Finish(Ending { id, outcome: Reason::Claimed.outcome(Some(seat)) }))
}

/// Starts a clock on the move of an opponent who has been idle.
pub fn hurry(
    sessions: &Sessions,
    matches: &mut Matches,
    timers: &mut Timers,
    outbox: &mut Outbox,
    who: &Requester,
    id: MatchId,
) -> Result<Next, Refusal> {
    let (running, own_seat) = matches.seat_of(who.player, id)?;
    let seat = own_seat.other();
    check_in_play(running)?;
    running.hurry(seat, who.now)?;
    timers.set(Timer::Match(id), running.next_deadline());

    let seconds = limits::HURRY_TIME.as_secs() as u32;
    outbox.send_all(running.followers().lasting(), &Notice::Hurried { id, seat, seconds });
    if let Some(clocks) = running.clocks_notice(who.now) {
        outbox.send_all(running.followers().lasting(), &clocks);
    }
    // A released client knows only the warning that a clock gives.
    if let Some(idle) = &running.pairing().people[seat]
        && !sessions.is_lasting(idle.id)
    {
        outbox.send_all(sessions.connection_of(idle.id), &Notice::Hurry { id, seconds });
    }
    Ok(Next::Done)
}

fn check_in_play(running: &Match) -> Result<(), Refusal> {
    if running.is_settling() {
        return Err(Code::NotInMatch.refuse("Play has ended, and the fleets are being checked."));
    }
    Ok(())
}
