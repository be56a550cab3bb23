//! The lists of open tables, running matches and connected people, and a player's records.

use wardroom_protocol::{Activity, Listing, Notice, Presence, Refusal};

use super::next::Next;
use crate::hub::caller::ConnectionId;
use crate::hub::first_release;
use crate::hub::parts::{
    Lobby, Match, Matches, Outbox, Place, Requester, Sessions, Tournament, Tournaments, table_row,
};
use crate::limits::{PAGE_PEOPLE, PAGE_ROWS};
use crate::records::{Answer, Person};

/// Names are short, so a page holds more of them than of rows.
const PAGE_NAMES: usize = PAGE_ROWS * 3;

/// Sends one page. A page number that is out of range gets the nearest page.
pub fn list(
    sessions: &Sessions,
    lobby: &Lobby,
    matches: &Matches,
    tournaments: &Tournaments,
    outbox: &mut Outbox,
    who: &Requester,
    page: u32,
) -> Result<Next, Refusal> {
    // Tables and matches share a page's rows, tables first.
    let table_count = lobby.public_tables().count();
    let row_pages = (table_count + matches.public().count()).div_ceil(PAGE_ROWS);
    let name_pages = sessions.connected_people().count().div_ceil(PAGE_NAMES);
    let pages = row_pages.max(name_pages).max(1);
    let page = (page as usize).clamp(1, pages);
    let rows_before = (page - 1) * PAGE_ROWS;

    let tables = lobby.public_tables().skip(rows_before).take(PAGE_ROWS);
    let tables: Vec<_> = tables.map(table_row).collect();
    let running = matches.public().skip(rows_before.saturating_sub(table_count));
    let running = running.take(PAGE_ROWS - tables.len()).map(Match::listed);
    let people = sessions.connected_people().skip((page - 1) * PAGE_NAMES).take(PAGE_NAMES);
    let listing = Listing {
        page: page as u32,
        pages: pages as u32,
        matches: running.collect(),
        tables,
        people: people.map(|person| person.name.clone()).collect(),
    };
    let unfinished: Vec<_> = tournaments.unfinished().map(Tournament::info).collect();
    if page == 1 && !unfinished.is_empty() && who.caller.knows_tournaments() {
        outbox.send(who.connection, &Notice::Tournaments(unfinished));
    }
    outbox.send(who.connection, &Notice::Listing(listing));
    Ok(Next::Done)
}

/// Sends one page of who is connected, and what each is doing. Nobody is told of arrivals
/// unasked, so an arrival costs the same in a lobby of any size.
pub fn who(
    sessions: &Sessions,
    matches: &Matches,
    tournaments: &Tournaments,
    outbox: &mut Outbox,
    asker: ConnectionId,
    page: u32,
) -> Result<Next, Refusal> {
    // The operator need not have logged in.
    if sessions.operator(asker).is_err() {
        sessions.player_on(asker)?;
    }
    let pages = sessions.connected_people().count().div_ceil(PAGE_PEOPLE).max(1);
    let page = (page as usize).clamp(1, pages);
    let presence = |person: &Person| Presence {
        name: person.name.clone(),
        state: match sessions.place_of(person.id) {
            Some(Place::Table(_)) => Activity::Waiting,
            Some(Place::Match(_)) => Activity::Playing,
            Some(Place::Watching(id)) if matches.contains(id) => Activity::Watching,
            _ if tournaments.awaiting(person.id).is_some() => Activity::Waiting,
            _ => Activity::Free,
        },
        host: sessions.caller_of(person.id).is_some_and(|caller| caller.is_host),
        bot: sessions.caller_of(person.id).is_some_and(|caller| caller.is_bot()),
    };
    let people = sessions.connected_people().skip((page - 1) * PAGE_PEOPLE).take(PAGE_PEOPLE);
    let people = people.map(presence).collect();
    outbox.send(asker, &Notice::People { page: page as u32, pages: pages as u32, people });
    Ok(Next::Done)
}

/// Sends a player the records that they asked the store for.
pub fn pass_on(
    sessions: &Sessions,
    outbox: &mut Outbox,
    connection: ConnectionId,
    answer: Answer,
) -> Result<Next, Refusal> {
    let notice = match answer {
        Answer::History { page, more, mut matches, tournaments } => {
            if !tournaments.is_empty() && sessions.knows_tournaments(connection) {
                outbox.send(connection, &Notice::PastTournaments(tournaments));
            }
            if !sessions.caller(connection).is_some_and(|caller| caller.is_lasting()) {
                for past in &mut matches {
                    past.outcome = first_release::outcome(past.outcome.clone());
                }
            }
            Notice::History { page, more, matches }
        }
        Answer::Top { game, standings } => Notice::Top { game: game.to_owned(), standings },
        Answer::Stats(stats) => Notice::Stats(stats),
        Answer::Seen { id, rating: Some((before, after)) } => Notice::Rating { id, before, after },
        _ => return Ok(Next::Done),
    };
    outbox.send(connection, &notice);
    Ok(Next::Done)
}
