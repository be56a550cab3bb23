//! Which matches are sealed, and who may come to one. `settling` takes them from the end of play.

use wardroom_games::battleships::sealed;
use wardroom_protocol::{Code, Notice, Refusal};

use super::next::{Login, Next};
use crate::hub::caller::{Caller, ConnectionId, Entrance};
use crate::hub::parts::{Match, Matches, Outbox, Place, Sessions};
use crate::records::{Pairing, Sealing};

/// A match between two people is sealed if both clients can follow that, and one of them has a
/// machine of its own to keep a fleet on.
pub fn choose(sessions: &Sessions, pairing: &Pairing) -> Sealing {
    // Somebody who is away is taken to have this release's client.
    let people =
        || pairing.seated().map(|(_, person)| (person.guest, sessions.caller_of(person.id)));
    let can_keep_fleet = |(is_guest, caller): (bool, Option<Caller>)| {
        !is_guest && caller.is_none_or(|caller| caller.entrance == Entrance::Client)
    };
    let is_sealed = pairing.computer().is_none()
        && sealed::sea_of(&pairing.spec).is_some()
        && people().all(|(_, caller)| caller.is_none_or(Caller::knows_sealing))
        && people().any(can_keep_fleet);
    if is_sealed { Sealing::On } else { Sealing::Off }
}

/// Keeps a match from a client whose audit would take it for cheating.
pub fn check_can_follow(caller: Caller, found: &Match) -> Result<(), Refusal> {
    if found.sealed().is_some() && !caller.knows_sealing() {
        let text = "That match has sealed fleets, which your Wardroom is too old for. Upgrade it.";
        return Err(Code::Sealed.refuse(text));
    }
    caller.check_knows_rules(&found.pairing().spec)
}

/// Lets a login go ahead, unless it would take a match from the device that can play it.
pub fn check_login(
    sessions: &Sessions,
    matches: &Matches,
    outbox: &mut Outbox,
    connection: ConnectionId,
    login: Login,
) -> Result<Next, Refusal> {
    let caller = sessions.anonymous_caller(connection)?;
    if let Some(Place::Match(id)) = sessions.place_of(login.person.id)
        && let Some(running) = matches.get(id)
    {
        if let Err(too_old) = check_can_follow(caller, running) {
            return Ok(Next::Dismiss(too_old));
        }
        let holder = || running.sealed()?.holder(running.seat_of(login.person.id)?);
        if holder().is_some_and(|key| key != caller.key) {
            outbox.send(connection, &Notice::FleetElsewhere { id, name: login.person.name });
            return Err(Code::FleetElsewhere.refuse(format!(
                "Your fleet in match {id} is sealed on another device, so the match can go on \
                 only there. From here you can only resign."
            )));
        }
    }
    Ok(Next::LogIn(login))
}
