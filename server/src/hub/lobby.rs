//! The lists of open tables, running matches and connected people: asked for, or kept up to date.

use wardroom_protocol::{Activity, Listing, Notice, People, Presence, Reply};

use super::parts::{Match, Place, Requester, Timer, Tournament, table_row};
use super::{DONE, Handled, Hub, Next};
use crate::limits::{self, PAGE_PEOPLE, PAGE_ROWS};
use crate::records::Person;

/// Names are short, so a page holds more of them than of rows.
const PAGE_NAMES: usize = PAGE_ROWS * 3;

impl Hub {
    /// A page number that is out of range gets the nearest page.
    pub(super) fn list(&self, page: u32) -> Handled {
        // Tables and matches share a page's rows, tables first.
        let table_count = self.lobby.public_tables().count();
        let row_pages = (table_count + self.matches.public().count()).div_ceil(PAGE_ROWS);
        let name_pages = self.sessions.connected_people().count().div_ceil(PAGE_NAMES);
        let pages = row_pages.max(name_pages).max(1);
        let page = (page as usize).clamp(1, pages);
        let rows_before = (page - 1) * PAGE_ROWS;

        let tables = self.lobby.public_tables().skip(rows_before).take(PAGE_ROWS);
        let tables: Vec<_> = tables.map(table_row).collect();
        let running = self.matches.public().skip(rows_before.saturating_sub(table_count));
        let people =
            self.sessions.connected_people().skip((page - 1) * PAGE_NAMES).take(PAGE_NAMES);
        let tournaments = self.tournaments.unfinished().filter(|_| page == 1);
        Ok(Next::Reply(Reply::Listing(Box::new(Listing {
            page: page as u32,
            pages: pages as u32,
            matches: running.take(PAGE_ROWS - tables.len()).map(Match::listed).collect(),
            tables,
            people: people.map(|person| person.name.clone()).collect(),
            tournaments: tournaments.map(Tournament::info).collect(),
        }))))
    }

    pub(super) fn list_people(&self, page: u32) -> Handled {
        let pages = self.sessions.connected_people().count().div_ceil(PAGE_PEOPLE).max(1);
        let page = (page as usize).clamp(1, pages);
        let people =
            self.sessions.connected_people().skip((page - 1) * PAGE_PEOPLE).take(PAGE_PEOPLE);
        let people = people.map(|person| self.presence(person)).collect();
        Ok(Next::Reply(Reply::People(People { page: page as u32, pages: pages as u32, people })))
    }

    pub(super) fn follow_lobby(&mut self, who: &Requester) -> Handled {
        self.feed.add(who.connection);
        DONE
    }

    /// Sends the lobby to each follower who is in it and lacks its present state. If it was sent a
    /// moment ago this only sets a timer, so an arrival costs the same in a lobby of any size.
    pub(super) fn publish_lobby(&mut self) {
        let now = self.timers.now();
        match self.feed.quiet_until() {
            None => return,
            Some(until) if now < until => {
                return self.timers.set_no_later_than(Timer::Lobby, until);
            }
            Some(_) => {}
        }
        let is_in_lobby = |connection| {
            self.sessions.requester(connection, now).is_ok_and(|who| who.place == Place::Lobby)
        };
        let readers: Vec<_> = self.feed.followers().filter(|&it| is_in_lobby(it)).collect();
        let lobby = (!readers.is_empty()).then(|| self.lobby_now());
        let behind = self.feed.publish(lobby.as_ref(), readers, now);
        if let Some(lobby) = lobby.filter(|_| !behind.is_empty()) {
            self.outbox.send_all(behind, &Notice::Lobby(Box::new(lobby)));
        }
    }

    fn lobby_now(&self) -> wardroom_protocol::Lobby {
        let (tables, total_tables) =
            first_rows(self.lobby.public_tables(), limits::LOBBY_ROWS, table_row);
        let (matches, total_matches) =
            first_rows(self.matches.public(), limits::LOBBY_ROWS, Match::listed);
        let (people, total_people) =
            first_rows(self.sessions.connected_people(), limits::LOBBY_PEOPLE, |it| {
                self.presence(it)
            });
        let tournaments = self.tournaments.unfinished().map(Tournament::info).collect();
        wardroom_protocol::Lobby {
            tables,
            total_tables,
            matches,
            total_matches,
            people,
            total_people,
            tournaments,
        }
    }

    fn presence(&self, person: &Person) -> Presence {
        let caller = self.sessions.caller_of(person.id);
        Presence {
            name: person.name.clone(),
            state: match self.sessions.place_of(person.id) {
                Some(Place::Table(_)) => Activity::Waiting,
                Some(Place::Match(_)) => Activity::Playing,
                Some(Place::Watching(id)) if self.matches.contains(id) => Activity::Watching,
                _ if self.tournaments.awaiting(person.id).is_some() => Activity::Waiting,
                _ => Activity::Free,
            },
            host: caller.is_some_and(|caller| caller.is_host),
            bot: caller.is_some_and(|caller| caller.is_bot),
        }
    }
}

/// The start of a list that may be long, and its whole length.
pub(super) fn first_rows<T, R>(
    all: impl Iterator<Item = T> + Clone,
    most: usize,
    row: impl FnMut(T) -> R,
) -> (Vec<R>, u32) {
    (all.clone().take(most).map(row).collect(), all.count() as u32)
}
