//! Play inside a running match: people's moves, the computer's moves, and the move clock.
//!
//! A function that returns an [`Ending`] has played the match's last step.

use std::cmp::Ordering;

use wardroom_games::battleships::sealed::Act;
use wardroom_protocol::{Code, MatchId, Notice, Reason, Refusal, Seat};

use super::next::{Ending, Next};
use super::settling;
use crate::hub::parts::{
    AiJob, AiQueue, ClockEvent, ComputerTurn, Match, Matches, Outbox, Rated, Requester, Sessions,
    Timer, Timers,
};
use crate::limits;
use crate::records::{PlayerId, Query, SavedMatch, Ticket};

/// The fields of a `Request::Move`.
pub struct SentMove {
    pub id: MatchId,
    /// How many moves the sender had made before this one.
    pub number: u32,
    pub body: Vec<u8>,
}

/// Sets a match going once it has been started or recovered.
pub fn begin(
    matches: &mut Matches,
    timers: &mut Timers,
    ai: &mut AiQueue,
    outbox: &mut Outbox,
    id: MatchId,
) -> Option<Ending> {
    let running = matches.get_mut(id)?;
    ask_for_past_matches(running, ai, outbox);
    let ending = after_step(running, timers, ai, outbox);
    // With a clock, every step has already said who is away.
    if !running.clocks().has_move_limit() {
        send_absences(running, timers, outbox);
    }
    ending
}

/// Keeps a first move that the player has not finished making.
pub fn save_draft(
    sessions: &mut Sessions,
    matches: &mut Matches,
    outbox: &mut Outbox,
    who: &Requester,
    id: MatchId,
    draft: &str,
) -> Result<Next, Refusal> {
    let (running, seat) = matches.seat_of(who.player, id)?;
    if draft.len() > limits::DRAFT_BYTES {
        return Err(Code::TooLong.refuse("That draft is too long to keep."));
    }
    sessions.count(Rated::StoreWork, who.connection, who.now)?;
    if let Some(record) = running.save_draft(seat, draft) {
        outbox.save(record);
    }
    Ok(Next::Done)
}

pub fn make_move(
    matches: &mut Matches,
    timers: &mut Timers,
    ai: &mut AiQueue,
    outbox: &mut Outbox,
    who: &Requester,
    sent: &SentMove,
) -> Result<Option<Ending>, Refusal> {
    let (running, seat) = matches.seat_of(who.player, sent.id)?;
    match sent.number.cmp(&running.moves_by(seat)) {
        // The client sent it again after a lost connection. It is already saved.
        Ordering::Less => Ok(None),
        Ordering::Equal => {
            let ending = apply(running, timers, ai, outbox, seat, &sent.body)?;
            // This fits only if the move sealed a fleet.
            if sent.number == 0 {
                settling::try_act(running, outbox, seat, &Act::Hold(who.caller.key), who.now);
            }
            Ok(ending)
        }
        Ordering::Greater => Err(Code::OutOfOrder.refuse("An earlier move is missing.")),
    }
}

/// Takes a defender's word for what the volley of this `step` found.
pub fn answer(
    matches: &mut Matches,
    timers: &mut Timers,
    ai: &mut AiQueue,
    outbox: &mut Outbox,
    who: &Requester,
    (id, step): (MatchId, u32),
    body: &[u8],
) -> Result<Next, Refusal> {
    let (running, seat) = matches.seat_of(who.player, id)?;
    match step.cmp(&running.log().steps()) {
        // It was sent again, or play ended while it was on its way.
        Ordering::Less => Ok(Next::Done),
        _ if running.is_settling() => Ok(Next::Done),
        Ordering::Equal => {
            outbox.save(running.act(seat, &Act::read_answer(body)?, who.now)?);
            Ok(after_step(running, timers, ai, outbox).map_or(Next::Done, Next::Finish))
        }
        Ordering::Greater => Err(Code::OutOfOrder.refuse("That step has not been reached.")),
    }
}

/// Makes the move that an [`AiJob`] chose. `body` is `None` if the job failed.
pub fn finish_ai_job(
    matches: &mut Matches,
    timers: &mut Timers,
    ai: &mut AiQueue,
    outbox: &mut Outbox,
    id: MatchId,
    body: Option<Vec<u8>>,
) -> Option<Ending> {
    ai.job_finished();
    apply_computer_move(matches.get_mut(id)?, timers, ai, outbox, body)
}

/// Gives the computer the past matches that it asked for, and lets it move.
pub fn study(
    sessions: &Sessions,
    matches: &mut Matches,
    timers: &mut Timers,
    ai: &mut AiQueue,
    outbox: &mut Outbox,
    ticket: Ticket,
    past: &[SavedMatch],
) -> Option<Ending> {
    let id = ai.take_study(ticket)?;
    let running = matches.get_mut(id)?;
    let player = first_person(running)?;
    let studied = running.computer_mut()?.study(player, past);
    if studied > 0 {
        outbox.send_all(sessions.connection_of(player), &Notice::Studied { id, matches: studied });
    }
    prompt_computer(running, timers, ai, outbox)
}

/// Reports what a match's timer fired for, and sets it again.
pub fn check_clocks(matches: &mut Matches, timers: &mut Timers, id: MatchId) -> Option<ClockEvent> {
    let running = matches.get_mut(id)?;
    let event = running.check_clocks(timers.now());
    timers.set(Timer::Match(id), running.next_deadline());
    event
}

/// Tells the player in `seat` that their clock is about to run out.
pub fn warn(
    sessions: &Sessions,
    matches: &Matches,
    outbox: &mut Outbox,
    id: MatchId,
    seat: Seat,
    seconds: u32,
) {
    if let Some(running) = matches.get(id)
        && let Some(person) = &running.pairing().people[seat]
    {
        outbox.send_all(sessions.connection_of(person.id), &Notice::Hurry { id, seconds });
    }
}

fn apply(
    running: &mut Match,
    timers: &mut Timers,
    ai: &mut AiQueue,
    outbox: &mut Outbox,
    seat: Seat,
    body: &[u8],
) -> Result<Option<Ending>, Refusal> {
    outbox.save(running.play(seat, body, timers.now())?);
    Ok(after_step(running, timers, ai, outbox))
}

fn after_step(
    running: &mut Match,
    timers: &mut Timers,
    ai: &mut AiQueue,
    outbox: &mut Outbox,
) -> Option<Ending> {
    let id = running.id();
    match running.volley_notice() {
        Some(volley) => {
            outbox.send_all(running.followers().those(|follower| follower.seat.is_some()), &volley);
        }
        None => send_latest_step(running, outbox),
    }
    if let Some(outcome) = running.outcome_by_rules() {
        return Some(Ending { id, outcome });
    }
    timers.set(Timer::Match(id), running.next_deadline());
    if let Some(clocks) = running.clocks_notice(timers.now()) {
        outbox.send_all(running.followers().lasting(), &clocks);
    }
    // A claim waits for the absent player's clock, which this step may have started.
    if running.clocks().has_move_limit() {
        send_absences(running, timers, outbox);
    }
    prompt_computer(running, timers, ai, outbox)
}

fn send_absences(running: &Match, timers: &Timers, outbox: &mut Outbox) {
    for away in Seat::BOTH.into_iter().filter_map(|seat| running.away_notice(seat, timers.now())) {
        outbox.send_all(running.followers().connections(), &away);
    }
}

/// Encodes the step once for everybody, and once more if its mover sees more than the others.
fn send_latest_step(running: &Match, outbox: &mut Outbox) {
    let latest = running.log().steps() - 1;
    let private_viewer = running.log().private_viewer(latest);
    let view_for = |seat: Option<Seat>| if seat == private_viewer { seat } else { None };
    for view in [None].into_iter().chain(private_viewer.map(Some)) {
        let followers = running.followers().those(|follower| view_for(follower.seat) == view);
        if let Some(notice) = running.step_notice(latest, view) {
            outbox.send_all(followers, &notice);
        }
    }
}

fn prompt_computer(
    running: &mut Match,
    timers: &mut Timers,
    ai: &mut AiQueue,
    outbox: &mut Outbox,
) -> Option<Ending> {
    match running.begin_computer_turn()? {
        ComputerTurn::Chosen(body) => apply_computer_move(running, timers, ai, outbox, Some(body)),
        ComputerTurn::Slow(plan) => {
            ai.push_job(AiJob { id: running.id(), plan });
            None
        }
    }
}

fn apply_computer_move(
    running: &mut Match,
    timers: &mut Timers,
    ai: &mut AiQueue,
    outbox: &mut Outbox,
    body: Option<Vec<u8>>,
) -> Option<Ending> {
    let seat = running.computer_mut()?.end_turn();
    if let Some(body) = body
        && let Ok(ending) = apply(running, timers, ai, outbox, seat, &body)
    {
        return ending;
    }
    let id = running.id();
    tracing::error!(%id, "the computer found no legal move, and resigns");
    Some(Ending { id, outcome: Reason::Resigned.outcome(Some(seat.other())) })
}

/// Asks the store for the person's finished matches, if they face a computer that learns.
fn ask_for_past_matches(running: &mut Match, ai: &mut AiQueue, outbox: &mut Outbox) {
    if let Some(player) = first_person(running)
        && let Some(computer) = running.computer_mut()
        && computer.learns()
    {
        computer.await_study();
        let query = Query::PastMatches { player, game: running.pairing().spec.game.clone() };
        ai.await_study(outbox.ask(query), running.id());
    }
}

/// In a match against the computer, this is its opponent.
fn first_person(running: &Match) -> Option<PlayerId> {
    running.pairing().seated().next().map(|(_, person)| person.id)
}
