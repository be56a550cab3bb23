//! Sends a tournament's standings: to its people, to whoever asks, and to a projector.

use std::time::Duration;

use wardroom_games::catalog::{self, DEFAULT_GAME};
use wardroom_protocol::{
    self as wire, Code, Notice, Overview, Password, Ranking, Remedy, Reply, Stage, TournamentId,
};

use super::lobby::first_rows;
use super::parts::{Match, RateLimit, Requester, Tournament, report};
use super::{ConnectionId, Handled, Hub, Next, login};
use crate::limits;
use crate::records::{Admission, Query, SavedTournament};

impl Hub {
    /// Tells a tournament's people, and those who follow it, of any change.
    pub(super) fn publish_standings(&mut self, id: TournamentId) {
        let Some(tournament) = self.tournaments.get_mut(id) else { return };
        let (now, is_here) =
            (self.timers.now(), |player| self.sessions.connection_of(player).is_some());
        let (mut people, mut onlookers) = (tournament.bulletin.take_owed(), Vec::new());
        // A countdown that has only run on is no change, so reports are compared at one fixed time.
        if tournament.bulletin.may_publish(tournament.stage().is_over(), now)
            && let timeless = report(tournament, is_here, Duration::ZERO)
            && tournament.bulletin.publish(timeless, now)
        {
            people.extend(tournament.people().filter_map(|it| self.sessions.connection_of(it.id)));
            onlookers.extend(self.feed.followers_of(id).filter(|it| !people.contains(it)));
        }
        people.sort_unstable();
        people.dedup();
        for (readers, notice) in
            [(people, Notice::Tournament as fn(_) -> _), (onlookers, Notice::Standings)]
        {
            if !readers.is_empty() {
                self.outbox.send_all(readers, &notice(Box::new(report(tournament, is_here, now))));
            }
        }
    }

    /// Answers `Standings`, from the store if the tournament ended long ago.
    pub(super) fn standings(&mut self, who: &Requester, id: Option<TournamentId>) -> Handled {
        self.sessions.count(RateLimit::StoreWork, who.connection, who.now)?;
        let own = self.tournaments.involving(who.player);
        let likeliest =
            own.filter(|own| !own.stage().is_over()).or(self.tournaments.featured()).or(own);
        match (id, id.map_or(likeliest, |id| self.tournaments.get(id))) {
            (_, Some(tournament)) => {
                self.feed.follow_tournament(who.connection, tournament.id());
                Ok(Next::Reply(Reply::Standings(Box::new(self.report_on(tournament)))))
            }
            (Some(id), None) => {
                self.sessions.count(RateLimit::Replay, who.connection, who.now)?;
                Ok(Next::Ask(Query::Tournament(id)))
            }
            (None, None) => Err(Code::NoSuchTournament
                .refuse("No tournament is on.")
                .advising(Remedy::OpenTournament)),
        }
    }

    pub(super) fn saved_standings(&self, saved: Option<Box<SavedTournament>>) -> Handled {
        let unknown = || {
            Code::NoSuchTournament
                .refuse("No tournament has that number.")
                .advising(Remedy::SeeHistory)
        };
        let tournament = Tournament::restore(*saved.ok_or_else(unknown)?, self.timers.now());
        Ok(Next::Reply(Reply::Standings(Box::new(self.report_on(&tournament)))))
    }

    /// Asks the store for the ranking of the game that a projector would show.
    pub(super) fn begin_overview(
        &mut self,
        asker: ConnectionId,
        password: Option<&Password>,
    ) -> Handled {
        let (caller, now) = (self.sessions.anonymous_caller(asker)?, self.timers.now());
        if self.moderation.admission(&caller, password, now)? == Admission::NeedsPassword {
            return Err(login::password_needed());
        }
        self.sessions.count(RateLimit::StoreWork, asker, now)?;
        let game =
            self.projected_matches().next().map_or(DEFAULT_GAME, |it| &it.pairing().spec.game);
        Ok(Next::Ask(Query::Top { game: catalog::game_name(game)?, of_bots: false }))
    }

    /// Answers `Overview`, with nothing that a watcher could not see.
    pub(super) fn overview(&self, ranking: Ranking) -> Handled {
        let tournament = self.tournaments.featured().map(|it| self.report_on(it));
        let (matches, total_matches) =
            first_rows(self.projected_matches(), limits::LIVE_MATCHES, Match::live);
        Ok(Next::Reply(Reply::Overview(Box::new(Overview {
            tournament,
            matches,
            total_matches,
            ranking,
        }))))
    }

    /// The matches of the featured tournament while it runs, and otherwise all that are public.
    fn projected_matches(&self) -> impl Iterator<Item = &Match> + Clone {
        let running = self
            .tournaments
            .featured()
            .filter(|it| it.stage() == Stage::Running)
            .map(Tournament::id);
        self.matches
            .public()
            .filter(move |it| running.is_none() || it.pairing().tournament() == running)
    }

    fn report_on(&self, tournament: &Tournament) -> wire::Tournament {
        report(
            tournament,
            |player| self.sessions.connection_of(player).is_some(),
            self.timers.now(),
        )
    }
}
