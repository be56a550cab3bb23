//! A player's several matches: leaving one that can wait, going back to it, and the list of them.
//!
//! A player is present only in the match that they are at. In their others they count as away.

use wardroom_protocol::{Code, MatchId, Needs, Notice, OwnMatch, Refusal, Remedy, Reply, Seat};

use super::parts::{Place, Requester, own_table};
use super::{DONE, Handled, Hub, Next};
use crate::limits;
use crate::records::PlayerId;

impl Hub {
    /// The match or the table at this place, if it can wait.
    pub(super) fn waiting_place(&self, place: Place) -> Option<MatchId> {
        match place {
            Place::Match(id) => self.matches.get(id)?.can_wait().then_some(id),
            Place::Table(id) => self.lobby.table(id)?.can_wait().then_some(id),
            Place::Lobby | Place::AfterMatch { .. } | Place::Watching(_) => None,
        }
    }

    /// Refuses a player who is in a match that they cannot leave.
    pub(super) fn check_not_live(&self, who: &Requester) -> Result<(), Refusal> {
        self.waiting_place(who.place).map_or_else(|| who.check_not_playing(), |_| Ok(()))
    }

    /// Takes a player to the lobby from anywhere but a live match.
    pub(super) fn step_out(&mut self, player: PlayerId) {
        self.stand_up(player);
        if let Some(id) = self.sessions.place_of(player).and_then(|it| self.waiting_place(it)) {
            self.move_to(player, Place::Lobby);
            self.mark_absent(player, id);
        }
        if let Some(connection) = self.sessions.connection_of(player) {
            self.unfollow(connection);
        }
    }

    pub(super) fn resume(&mut self, who: &Requester, id: MatchId, holder: Option<Seat>) -> Handled {
        if who.place != Place::Match(id) {
            self.check_not_live(who)?;
        }
        let own =
            self.lobby.waiting_for(who.player).find(|it| it.id == id && it.owner.id == who.player);
        if let Some(table) = own.filter(|it| it.invitee.is_none()).map(own_table) {
            self.step_out(who.player);
            self.move_to(who.player, Place::Table(id));
            self.outbox.send(who.connection, &Notice::Seated(table));
            return DONE;
        }
        let (running, seat) = self.matches.seat_of(who.player, id).map_err(|_| {
            Code::NotInMatch
                .refuse("No match of yours is running with that number.")
                .advising(Remedy::SeeGames)
        })?;
        if running.custody(seat).holder.is_some_and(|key| key != who.caller.key) {
            let text =
                "Your fleet in that match is sealed on another device, so it can go on only there.";
            return Err(Code::FleetElsewhere.refuse(text));
        }
        running.hand_to(holder);
        if who.place == Place::Match(id) {
            self.unfollow(who.connection);
        } else {
            self.step_out(who.player);
            self.move_to(who.player, Place::Match(id));
            self.mark_present(who.player, id);
            self.publish_seats(id);
        }
        let info = self.matches.get(id).map(|running| self.info_for(running, who.player));
        Ok(Next::Reply(info.map_or(Reply::Done, |info| Reply::Match(Box::new(info)))))
    }

    /// Where somebody who logs in should be: their live match, or where they are, or else where
    /// they were `last`.
    pub(super) fn place_on_arrival(
        &self,
        player: PlayerId,
        last: Option<MatchId>,
    ) -> Option<Place> {
        let own = self.sessions.matches_of(player);
        let is_live = |&&id: &&MatchId| {
            self.matches.get(id).is_some_and(|it| !it.can_wait() && !it.is_settling())
        };
        if let Some(&live) = own.iter().find(is_live) {
            return Some(Place::Match(live));
        }
        let last = last.filter(|_| self.sessions.place_of(player) == Some(Place::Lobby))?;
        let table =
            self.lobby.table(last).filter(|it| it.owner.id == player).map(|_| Place::Table(last));
        table.or(own.contains(&last).then_some(Place::Match(last)))
    }

    /// Refuses one more match or table that can wait, to a player who has too many.
    pub(super) fn check_room_to_wait(&self, player: PlayerId) -> Result<(), Refusal> {
        let own = self.games_of(player).into_iter().filter(|it| it.needs != Needs::YourAnswer);
        if own.count() >= limits::WAITING_MATCHES {
            let text =
                format!("You have {} matches waiting. Finish one first.", limits::WAITING_MATCHES);
            return Err(Code::TooMany.refuse(text).advising(Remedy::SeeGames));
        }
        Ok(())
    }

    /// Most pressing first. All of a connected player's matches are in memory.
    pub(super) fn games_of(&self, player: PlayerId) -> Vec<OwnMatch> {
        let tables = self.lobby.waiting_for(player).map(|table| {
            let (opponent, needs) = match table.owner.id == player {
                true => (table.invitee.as_ref(), Needs::Opponent),
                false => (Some(&table.owner), Needs::YourAnswer),
            };
            let opponent = opponent.map(|person| person.name.clone());
            OwnMatch { id: table.id, spec: table.spec.clone(), opponent, needs, moves: 0 }
        });
        let ids = self.sessions.matches_of(player).into_iter();
        let mut games: Vec<_> =
            ids.filter_map(|id| self.matches.get(id)?.own_row(player)).chain(tables).collect();
        games.sort_by_key(|game| (game.needs, game.id));
        games
    }

    /// Tells each player who has been touched of any change in the matches that they are not at.
    pub(super) fn publish_games(&mut self) {
        while let Some(player) = self.sessions.pop_touched() {
            let Some(connection) = self.sessions.connection_of(player) else { continue };
            let mut games = self.games_of(player);
            games.retain(|game| !self.sessions.is_at(player, game.id));
            if self.sessions.replace_games(connection, &games) {
                self.outbox.send(connection, &Notice::Games(games));
            }
        }
    }
}
