//! One person asking another for a match.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use wardroom_games::catalog::{Versus, read_spec};
use wardroom_protocol::{BySeat, Challenge, ChallengeEnd, Code, MatchId, Notice, Refusal, Spec};

use super::naming;
use super::next::{NewMatch, Next, Source};
use crate::hub::parts::{
    Lobby, Matches, Moderation, OpenChallenge, Outbox, Place, Requester, Sessions, Timer, Timers,
};
use crate::limits;
use crate::records::{Pairing, PlayerId};

/// Reads `NAME [GAME OPTION…]`, and checks that this person can be challenged now.
pub fn prepare(
    sessions: &Sessions,
    lobby: &Lobby,
    matches: &mut Matches,
    who: &Requester,
    line: &str,
) -> Result<OpenChallenge, Refusal> {
    who.check_not_playing()?;
    matches.check_room()?;
    let (to, spec) = read_challenge(sessions, line)?;
    who.caller.check_knows_rules(&spec)?;
    check_free(sessions, lobby, matches, who, to)?;
    Ok(OpenChallenge { id: matches.next_id(), from: who.player, to, spec })
}

/// Sends a challenge, in place of any that the challenger had made or received.
pub fn send(
    sessions: &Sessions,
    moderation: &mut Moderation,
    lobby: &mut Lobby,
    timers: &mut Timers,
    outbox: &mut Outbox,
    challenge: OpenChallenge,
) -> Result<Next, Refusal> {
    let OpenChallenge { id, from, to, .. } = challenge;
    moderation.count_challenge(from, timers.now())?;
    call_off(sessions, lobby, outbox, from);
    let notice = Notice::Challenged(Challenge {
        id,
        from: sessions.name_of(from),
        to: sessions.name_of(to),
        spec: challenge.spec.clone(),
    });
    outbox.send_all([from, to].into_iter().filter_map(|id| sessions.connection_of(id)), &notice);
    timers.set(Timer::Challenge(from), Some(timers.now() + limits::CHALLENGE_TIME));
    lobby.challenges.add(challenge);
    Ok(Next::Done)
}

/// Starts the match. Who goes first is random.
pub fn accept(
    sessions: &Sessions,
    moderation: &mut Moderation,
    lobby: &mut Lobby,
    matches: &Matches,
    rng: &mut ChaCha8Rng,
    who: &Requester,
    id: MatchId,
) -> Result<Next, Refusal> {
    let received = lobby.challenges.of(who.player).filter(|it| it.id == id && it.to == who.player);
    who.caller.check_knows_rules(&received.ok_or_else(no_challenge)?.spec)?;
    matches.check_room()?;
    let OpenChallenge { from, to, spec, .. } =
        lobby.challenges.take(who.player).ok_or_else(no_challenge)?;
    moderation.forgive_challenges(from);
    let mut people = [from, to].map(|player| sessions.person(player).cloned());
    if rng.random() {
        people.reverse();
    }
    let pairing = Pairing::new(spec, BySeat(people));
    Ok(Next::Start(NewMatch { id, pairing, source: Source::Request }))
}

pub fn decline(
    sessions: &Sessions,
    lobby: &mut Lobby,
    outbox: &mut Outbox,
    who: &Requester,
    id: MatchId,
) -> Result<Next, Refusal> {
    lobby.challenges.of(who.player).filter(|it| it.id == id).ok_or_else(no_challenge)?;
    call_off(sessions, lobby, outbox, who.player);
    Ok(Next::Done)
}

/// Ends the challenge that `challenger` made, if it is still unanswered.
pub fn lapse(sessions: &Sessions, lobby: &mut Lobby, outbox: &mut Outbox, challenger: PlayerId) {
    if lobby.challenges.of(challenger).is_some_and(|it| it.from == challenger) {
        end(sessions, lobby, outbox, challenger, ChallengeEnd::Lapsed);
    }
}

/// Ends any challenge that `player` has made or received, and tells both sides why.
pub fn end(
    sessions: &Sessions,
    lobby: &mut Lobby,
    outbox: &mut Outbox,
    player: PlayerId,
    why: ChallengeEnd,
) {
    let Some(OpenChallenge { id, from, to, .. }) = lobby.challenges.take(player) else { return };
    let both = [from, to].into_iter().filter_map(|player| sessions.connection_of(player));
    outbox.send_all(both, &Notice::ChallengeOff { id, reason: <&str>::from(why).to_owned() });
}

/// The same, by that player's own choice.
fn call_off(sessions: &Sessions, lobby: &mut Lobby, outbox: &mut Outbox, player: PlayerId) {
    let is_own = lobby.challenges.of(player).is_some_and(|it| it.from == player);
    let why = if is_own { ChallengeEnd::Withdrawn } else { ChallengeEnd::Declined };
    end(sessions, lobby, outbox, player, why);
}

/// Takes the longest name that leaves a game and options after it.
fn read_challenge(sessions: &Sessions, line: &str) -> Result<(PlayerId, Spec), Refusal> {
    let with_spec = |(player, rest): (PlayerId, &str)| {
        let words: Vec<String> = rest.split_whitespace().map(str::to_owned).collect();
        Ok((player, read_spec(&words, Versus::Person)?))
    };
    let readings = naming::readings(sessions, line)?.into_iter().map(with_spec);
    let first_good = readings.reduce(|longer: Result<_, Refusal>, shorter| match shorter {
        Ok(_) if longer.is_err() => shorter,
        _ => longer,
    });
    first_good.unwrap_or_else(|| Err(naming::nobody(sessions, line)))
}

fn check_free(
    sessions: &Sessions,
    lobby: &Lobby,
    matches: &Matches,
    who: &Requester,
    player: PlayerId,
) -> Result<(), Refusal> {
    let name = sessions.name_of(player);
    let text = match (sessions.place_of(player), lobby.challenges.of(player)) {
        _ if player == who.player => "That is you. `who` shows who else is here.".to_owned(),
        _ if !sessions.is_lasting(player) => {
            format!("{name}'s Wardroom is too old for challenges. `open` a table for them to join.")
        }
        (Some(Place::Match(_)), _) => format!("{name} is playing a match."),
        (Some(Place::Table(id)), _) if lobby.public_table(id).is_some() => {
            format!("{name} is waiting at table {id}: `join {id}` sits down there.")
        }
        (Some(Place::Table(_)), _) => format!("{name} is waiting for somebody at a private table."),
        (Some(Place::Watching(id)), _) if matches.contains(id) => {
            format!("{name} is watching a match. `tell` can ask them for a game.")
        }
        (_, Some(open)) if open.to == who.player => {
            format!("{name} has already challenged you: `accept` or `decline` that.")
        }
        (_, Some(open)) if open.from != who.player => {
            format!("{name} is busy with another challenge. Try again in a minute.")
        }
        _ => return Ok(()),
    };
    Err(Code::NotFree.refuse(text))
}

fn no_challenge() -> Refusal {
    Code::NoChallenge.refuse("That challenge is no longer open.")
}
