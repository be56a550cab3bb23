//! Checks a finished sealed match from a client's side, by refereeing it again.

use wardroom_protocol::{BySeat, Message, Reason, Seat, Secret, Step};

use super::referee::{Honesty, SealedReferee};
use crate::battleships::{BoardConfig, Event, Move};
use crate::referee::{Act, Heard, Referee, Salt, Verdict, is_early_ending};

pub fn audit(board: BoardConfig, heard: Heard<'_>) -> Verdict {
    let Some(honesty) = replay(board, heard) else { return Verdict::ServerCheated };
    let has = |standing| honesty.0.contains(&standing);
    let reason = heard.outcome.reason;
    // Otherwise the host could lie, win and keep their fleet to themselves.
    let is_earned = heard.outcome.winner().is_none_or(|winner| match honesty[winner] {
        Honesty::Honest => true,
        Honesty::Sealed => heard.is_fleet_to_come,
        Honesty::Liar | Honesty::Withheld => false,
    });
    let follows = match reason {
        // That can come at any point, to a match that cannot go on.
        Reason::Abandoned | Reason::Undone => heard.outcome.winner().is_none(),
        _ => has(Honesty::Liar) == (reason == Reason::Lied),
    };
    match reason {
        _ if !(is_earned && follows) => Verdict::ServerCheated,
        Reason::Lied => Verdict::PlayerLied,
        // Only the server can know that a fleet came too late.
        Reason::Unrevealed | Reason::Abandoned | Reason::Undone => Verdict::NotChecked,
        _ if has(Honesty::Sealed) => Verdict::NotChecked,
        _ => Verdict::Verified,
    }
}

/// Plays the match again with every fleet sealed, and reveals those that the server sent. `None`
/// if a step, a secret or the way that play ended could not have come about.
fn replay(board: BoardConfig, heard: Heard<'_>) -> Option<BySeat<Honesty>> {
    let mut referee = SealedReferee::new(board, Salt([0; 32]));
    let (opening, moves) = heard.steps.split_first()?;
    let mut is_as_told =
        Step { commitment: opening.commitment, ..referee.log().step(0, None)? } == *opening;
    let mut reveals = Vec::new();
    let mut is_own_open = false;
    for told in moves {
        let by = told.by?;
        let secret = heard.secrets.iter().find(|secret| secret.step == told.number);
        let (action, shown) = match Event::decode(&told.event).ok()? {
            Event::Placed(ships) => {
                reveals.extend(secret.map(|secret| (by, secret)));
                let seal = Move::Seal(told.commitment?);
                referee.apply(by, &seal).ok()?;
                // A fleet that the viewer placed openly must be revealed as they placed it.
                if let Some(placing) = ships.map(Move::Place) {
                    is_own_open = true;
                    is_as_told &= heard.seat == Some(by) && secret?.body == placing.encode();
                    (placing, Event::Placed(None).encode())
                } else {
                    (seal, told.event.clone())
                }
            }
            Event::Fired(shots) => {
                let volley = Move::Fire(shots.iter().map(|shot| shot.at).collect());
                referee.apply(by, &volley).ok()?;
                let answers: Vec<_> = shots.iter().map(|shot| shot.answer).collect();
                referee.take_answers(by.other(), &answers).ok()?;
                (volley, told.event.clone())
            }
            _ => return None,
        };
        let sent = heard.sent.iter().find(|(number, _)| *number == told.number);
        let own = referee.log().step(referee.log().steps() - 1, None)?;
        is_as_told &= sent.is_none_or(|(_, body)| *body == action.encode())
            && own == Step { event: shown, ..told.clone() };
    }
    is_as_told &= ends_as_told(&referee, heard);
    if referee.win().is_none() {
        referee.act(Seat::First, &Act::Win(Reason::Resigned)).ok()?;
    }
    for (seat, Secret { salt, body, .. }) in reveals {
        referee.act(seat, &Act::Reveal { salt: *salt, body: body.clone() }).ok()?;
    }
    let honesty = BySeat::from_fn(|seat| referee.honesty(seat));
    // The server answered for an open fleet, so a wrong answer is its own.
    let is_framed = is_own_open && heard.seat.is_some_and(|seat| honesty[seat] == Honesty::Liar);
    (is_as_told && !is_framed).then_some(honesty)
}

fn ends_as_told(referee: &SealedReferee, heard: Heard<'_>) -> bool {
    match (heard.outcome.reason, referee.win()) {
        (Reason::Lied | Reason::Abandoned | Reason::Undone, _) | (Reason::Unrevealed, None) => true,
        (Reason::Unrevealed, Some(win)) => win.winner() != heard.outcome.winner(),
        (_, Some(win)) => win == heard.outcome,
        (reason, None) => is_early_ending(reason),
    }
}
