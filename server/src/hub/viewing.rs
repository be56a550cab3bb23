//! Bringing a viewer up to date with a match, whether to resume, watch or replay it.

use wardroom_protocol::{
    Code, MatchId, MatchRef, MatchUid, Postgame, Refusal, Remedy, Reply, Request, Seat,
};

use super::parts::{Match, Place, RateLimit, Requester};
use super::{ConnectionId, DONE, Handled, Hub, Next};
use crate::limits;
use crate::records::{Query, SavedMatch};

impl Hub {
    /// Introduces a match to the requester, who leaves any table to see it.
    pub(super) fn find_match(&mut self, who: &Requester, wanted: &MatchRef) -> Handled {
        let id = match wanted {
            MatchRef::Number(id) => *id,
            MatchRef::PlayedBy(name) => self.match_played_by(name)?,
        };
        who.check_not_playing()?;
        let Some(found) = self.viewable(who, id, None)? else {
            return Ok(Next::Ask(Query::LoadMatch(id)));
        };
        if found.saved_ruling().is_none() && found.seat_of(who.player).is_some() {
            let text = "That is a match of your own, which is still running.";
            return Err(Code::InMatch.refuse(text).advising(Remedy::SeeGames));
        }
        let info = self.info_for(found, who.player);
        if who.place == Place::Watching(id)
            && (self.matches.contains(id) || self.lobby.finished(id).is_some())
        {
            // The client starts its log again, and must not get the ending before the steps.
            self.unfollow(who.connection);
        } else {
            self.leave(who)?;
        }
        Ok(Next::Reply(Reply::Match(Box::new(info))))
    }

    /// Says whether the server knows of a match that a client remembers.
    pub(super) fn recall(&mut self, who: &Requester, id: MatchId, uid: MatchUid) -> Handled {
        if self.viewable(who, id, Some(uid))?.is_none() {
            return Ok(Next::Ask(Query::LoadMatch(id)));
        }
        self.sessions.set_replay(who.connection, None);
        DONE
    }

    /// Sends a page of steps. After the last page of a running match, the requester follows it.
    pub(super) fn fetch(
        &mut self,
        who: &Requester,
        id: MatchId,
        uid: Option<MatchUid>,
        from: u32,
    ) -> Handled {
        let Some(found) = self.viewable(who, id, uid)? else {
            return Ok(Next::Ask(Query::LoadMatch(id)));
        };
        let seat = found.seat_of(who.player);
        let viewer =
            seat.filter(|&seat| !found.hides_fleet(seat, self.sessions.keyring(who.player)));
        let end = from.saturating_add(limits::PAGE_STEPS);
        let mut notices: Vec<_> =
            (from..end).map_while(|number| found.step_notice(number, viewer)).collect();
        let more = end < found.log().steps();
        let is_live = found.saved_ruling().is_none();
        let is_owed = self.sessions.owed(who.connection).is_some_and(|owed| owed.id() == id);
        match found.saved_ruling() {
            _ if more => {}
            _ if is_owed => notices.extend(found.awaiting_notice()),
            Some(ruling) => {
                let is_at_table = who.place.table() == Some(id);
                notices.push(found.over_notice(
                    ruling,
                    Postgame { is_at_table, ..self.postgame(id, found.pairing()) },
                ));
            }
            None => {
                notices.extend(
                    found.awaiting_notice().filter(|_| seat.is_some() || found.is_settling()),
                );
                notices.extend(found.seats_notice(who.now));
            }
        }
        notices.iter().for_each(|notice| self.outbox.send(who.connection, notice));
        if !more {
            self.sessions.set_replay(who.connection, None);
            if is_live {
                self.start_following(who, id, seat);
            }
        }
        Ok(Next::Reply(Reply::Page { more }))
    }

    fn start_following(&mut self, who: &Requester, id: MatchId, seat: Option<Seat>) {
        match who.place {
            // A player keeps following their own match, whatever else they read.
            Place::Match(own) if own != id => return,
            _ if seat.is_some() && who.place != Place::Match(id) => return,
            Place::Lobby | Place::Watching(_) if who.place != Place::Watching(id) => {
                self.stand_up(who.player);
                self.move_to(who.player, Place::Watching(id));
            }
            _ => {}
        }
        self.follow(who.connection, id, seat);
    }

    /// Keeps a finished match from the store in memory while one connection pages through it.
    pub(super) fn open_replay(
        &mut self,
        connection: ConnectionId,
        request: &Request,
        saved: Option<Box<SavedMatch>>,
    ) -> Result<(), Refusal> {
        // The match was shelved rather than finished, and asking for it has woken it.
        if let Request::Find(MatchRef::Number(id))
        | Request::Fetch { id, .. }
        | Request::Recall { id, .. } = request
            && self.matches.contains(*id)
        {
            return Ok(());
        }
        self.count(RateLimit::Replay, connection)?;
        let damaged = || Code::Damaged.refuse("That match's record is damaged.");
        let was_known =
            matches!(request, Request::Fetch { uid: Some(_), .. } | Request::Recall { .. });
        let replay =
            Match::restore(*saved.ok_or_else(|| missing(was_known))?).ok_or_else(damaged)?;
        self.sessions.set_replay(connection, Some(replay));
        Ok(())
    }

    fn match_played_by(&self, name: &str) -> Result<MatchId, Refusal> {
        let player = self.named_player(name)?;
        let Some(Place::Match(id)) = self.sessions.place_of(player) else {
            return Err(Code::NoSuchMatch
                .refuse(format!("{} is not playing a match now.", self.sessions.name_of(player))));
        };
        Ok(id)
    }

    /// The match if it is in memory, or `None` if the store must be asked for it. It must have any
    /// `uid` that is given.
    fn viewable(
        &self,
        who: &Requester,
        id: MatchId,
        uid: Option<MatchUid>,
    ) -> Result<Option<&Match>, Refusal> {
        let held = [self.sessions.owed(who.connection), self.sessions.replay(who.connection)];
        match self.matches.get(id).or(held.into_iter().flatten().find(|it| it.id() == id)) {
            Some(found) if uid.is_some_and(|uid| uid != found.uid()) => Err(missing(true)),
            Some(found) if found.is_private() && found.pairing().seat_of(who.player).is_none() => {
                Err(Code::Private.refuse("That match is private."))
            }
            None if !self.matches.was_issued(id) => Err(missing(uid.is_some())),
            found => Ok(found),
        }
    }
}

/// A match that `was_known` to the client can only have been lost with a newer store.
fn missing(was_known: bool) -> Refusal {
    if was_known {
        return Code::Undone.refuse("The server went back to before that match began.");
    }
    Code::NoSuchMatch.refuse("No match has that number.").advising(Remedy::SeeHistory)
}
