//! Getting into a match: against the computer, at a table, or by a rematch.

use std::time::Duration;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use wardroom_games::catalog::MatchConfig;
use wardroom_games::referee::Salt;
use wardroom_protocol::{BySeat, Code, MatchId, Notice, OpenTable, Refusal, Seat};

use super::next::{NewMatch, Next, Source};
use super::{login, naming, seating};
use crate::hub::caller::{Caller, ConnectionId};
use crate::hub::codes;
use crate::hub::parts::{
    AiQueue, Lobby, Matches, Moderation, Outbox, Place, Requester, Sessions, table_row,
};
use crate::limits;
use crate::records::{Pairing, Record, SavedTable};

/// Starts a match against the computer. The person takes the first seat.
pub fn play(
    sessions: &Sessions,
    matches: &mut Matches,
    ai: &AiQueue,
    who: &Requester,
    config: MatchConfig,
) -> Result<Next, Refusal> {
    check_may_start(matches, who)?;
    who.caller.check_knows_rules(&config.spec)?;
    ai.check_room()?;
    let people = BySeat([sessions.person(who.player).cloned(), None]);
    let pairing = Pairing::new(config.spec, people);
    Ok(Next::Start(NewMatch { id: matches.next_id(), pairing, source: Source::Request }))
}

/// Opens a table, in place of any that the requester is already at. Who will go first is random.
pub fn open(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    outbox: &mut Outbox,
    rng: &mut ChaCha8Rng,
    who: &Requester,
    config: MatchConfig,
) -> Result<Next, Refusal> {
    check_may_start(matches, who)?;
    who.caller.check_knows_rules(&config.spec)?;
    leave(sessions, lobby, matches, outbox, who)?;
    let Some(owner) = sessions.person(who.player).cloned() else { return Ok(Next::Done) };
    let table = SavedTable {
        id: matches.next_id(),
        owner,
        spec: config.spec,
        code: config.private.then(|| codes::table_code(rng)),
        seat: if rng.random() { Seat::Second } else { Seat::First },
        salt: Salt(rng.random()),
    };
    let row = table_row(&table);
    outbox.send(who.connection, &Notice::Seated { table: row.clone(), code: table.code.clone() });
    if table.code.is_none() && sessions.in_lobby().len() <= limits::ANNOUNCED_LOBBY {
        let others = sessions.in_lobby().filter(|&other| other != who.connection);
        outbox.send_all(others, &Notice::TableOpened(row));
    }
    if who.caller.is_lasting() {
        outbox.save(Record::TableOpened(Box::new(table.clone())));
        if table.owner.guest {
            let code = codes::resume_code(table.id, &table.salt, table.seat);
            outbox.send(who.connection, &Notice::ResumeCode { code });
        }
    }
    seating::move_to(sessions, outbox, who.player, Place::Table(table.id));
    lobby.open_table(table);
    Ok(Next::Done)
}

/// Starts the match at a table, even if its owner is away.
pub fn join(
    sessions: &Sessions,
    moderation: &mut Moderation,
    lobby: &Lobby,
    matches: &Matches,
    who: &Requester,
    typed: &str,
) -> Result<Next, Refusal> {
    check_may_start(matches, who)?;
    let table = match typed.trim() {
        "" => only_table(lobby, who)?,
        typed => find_table(moderation, lobby, matches, &who.caller, who.now, typed)?,
    };
    if table.owner.id == who.player {
        return Err(Code::OwnTable.refuse("That is your own table: a friend has to join it."));
    }
    who.caller.check_knows_rules(&table.spec)?;
    let mut people = BySeat::default();
    people[table.seat] = Some(table.owner.clone());
    people[table.seat.other()] = sessions.person(who.player).cloned();
    let pairing = Pairing::new(table.spec.clone(), people);
    Ok(Next::Start(NewMatch { id: table.id, pairing, source: Source::Table }))
}

/// The table to show somebody who has followed its link, and has no name yet.
pub fn preview(
    sessions: &Sessions,
    moderation: &mut Moderation,
    lobby: &Lobby,
    matches: &Matches,
    now: Duration,
    connection: ConnectionId,
    typed: &str,
) -> Result<OpenTable, Refusal> {
    let caller = sessions.anonymous_caller(connection)?;
    if moderation.needs_password(&caller) {
        return Err(login::password_needed());
    }
    let table = find_table(moderation, lobby, matches, &caller, now, typed.trim())?;
    Ok(table_row(table))
}

/// Returns the requester to the lobby from a table, a finished match or watching.
pub fn leave(
    sessions: &mut Sessions,
    lobby: &mut Lobby,
    matches: &mut Matches,
    outbox: &mut Outbox,
    who: &Requester,
) -> Result<Next, Refusal> {
    if let Place::Match(_) = who.place {
        return Err(Code::InMatch.refuse("You are in a match: `resign` gives it up."));
    }
    seating::stand_up(sessions, lobby, outbox, who.player);
    seating::unfollow(sessions, matches, who.connection);
    Ok(Next::Done)
}

/// Agrees to play the finished match `id` again. It starts once both players have.
pub fn rematch(
    sessions: &mut Sessions,
    lobby: &Lobby,
    matches: &mut Matches,
    ai: &AiQueue,
    outbox: &mut Outbox,
    who: &Requester,
    id: MatchId,
) -> Result<Next, Refusal> {
    let no_rematch = || Code::NoRematch.refuse("Your opponent has left the table.");
    let table = lobby.finished(id).ok_or_else(no_rematch)?;
    let seat = table.pairing.seat_of(who.player).ok_or_else(no_rematch)?;
    if table.pairing.fixture.is_some() {
        return Err(Code::NoRematch.refuse("A tournament match has no rematch."));
    }
    if !table.pairing.seated().all(|(_, person)| sessions.is_at(person.id, id)) {
        return Err(no_rematch());
    }
    check_may_start(matches, who)?;

    let asked = Place::AfterMatch { id, wants_rematch: true };
    match &table.pairing.people[seat.other()] {
        None => ai.check_room()?,
        Some(opponent) if sessions.place_of(opponent.id) == Some(asked) => {}
        Some(opponent) => {
            if who.place != asked {
                seating::move_to(sessions, outbox, who.player, asked);
                let connection = sessions.connection_of(opponent.id);
                outbox.send_all(connection, &Notice::RematchOffered { id });
            }
            return Ok(Next::Done);
        }
    }
    let pairing = table.pairing.clone().into_rematch(table.winner);
    Ok(Next::Start(NewMatch { id: matches.next_id(), pairing, source: Source::Rematch(id) }))
}

fn check_may_start(matches: &Matches, who: &Requester) -> Result<(), Refusal> {
    who.check_not_playing()?;
    matches.check_room()
}

fn only_table<'a>(lobby: &'a Lobby, who: &Requester) -> Result<&'a SavedTable, Refusal> {
    let mut others = lobby.public_tables().filter(|table| table.owner.id != who.player);
    Err(Code::NoSuchTable.refuse(match (others.next(), others.next()) {
        (Some(only), None) => return Ok(only),
        (None, _) => "No table is waiting: `open` one, or `play` the computer.",
        _ => "Several tables are waiting: see `list`, then `join` one by number.",
    }))
}

/// Finds a table by its number, its host's name or its code.
fn find_table<'a>(
    moderation: &mut Moderation,
    lobby: &'a Lobby,
    matches: &Matches,
    caller: &Caller,
    now: Duration,
    typed: &str,
) -> Result<&'a SavedTable, Refusal> {
    let no_table = |text: &str| Err(Code::NoSuchTable.refuse(text));
    if let Some(table) = naming::find_table(lobby, typed)? {
        return Ok(table);
    }
    if let Some(code) = wardroom_protocol::codes::read_table_code(typed) {
        moderation.codes.check_may_try(caller, now)?;
        if let Some(table) = lobby.private_table(&code) {
            return Ok(table);
        }
        moderation.codes.count_wrong(caller, now);
        return Err(Code::WrongCode.refuse("No table has that code. Check its four words."));
    }
    let number = naming::table_number(typed);
    match number.filter(|&id| matches.get(id).is_some_and(|running| !running.is_private())) {
        Some(id) => no_table(&format!("Table {id} is already taken: `watch {id}` follows it.")),
        None => no_table("No open table has that number or host: `list` shows them."),
    }
}
