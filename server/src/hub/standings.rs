//! Sends a tournament's standings: to its people, to whoever asks, and to a projector.

use std::time::Duration;

use wardroom_games::catalog::{self, DEFAULT_GAME};
use wardroom_protocol::{
    self as wire, Code, Notice, Overview, Password, Ranking, Remedy, Reply, Stage, TournamentId,
};

use super::lobby::first_rows;
use super::parts::{Match, RateLimit, Tournament, report};
use super::{ConnectionId, Handled, Hub, Next, login};
use crate::limits;
use crate::records::{Admission, PlayerId, Query, SavedTournament};

impl Hub {
    /// Tells a tournament's people, and those who follow it, of any change.
    pub(super) fn publish_standings(&mut self, id: TournamentId) {
        let Some(tournament) = self.tournaments.get_mut(id) else { return };
        let (now, is_here) =
            (self.timers.now(), |player| self.sessions.connection_of(player).is_some());
        let (mut people, mut onlookers) = (tournament.bulletin.take_owed(), Vec::new());
        let date = self.timers.date();
        // A countdown that has only run on is no change, so reports are compared at one fixed time.
        if tournament.bulletin.may_publish(tournament.stage().is_over(), now)
            && let timeless = report(tournament, is_here, Duration::ZERO, date)
            && let seconds_left = timeless.seconds_left.map(|left| left.min(1))
            && tournament.bulletin.publish(wire::Tournament { seconds_left, ..timeless }, now)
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
                self.outbox
                    .send_all(readers, &notice(Box::new(report(tournament, is_here, now, date))));
            }
        }
    }

    /// Answers `Standings`, from the store if the tournament ended long ago.
    pub(super) fn standings(&mut self, asker: ConnectionId, id: Option<TournamentId>) -> Handled {
        let own = self.sessions.player_on(asker).ok().and_then(|it| self.tournaments.involving(it));
        let likeliest = own
            .filter(|own| !own.stage().is_over())
            .or(self.tournaments.featured(self.timers.date()))
            .or(own)
            .or(self.tournaments.unfinished().next());
        match (id, id.map_or(likeliest, |id| self.tournaments.get(id))) {
            (_, Some(tournament)) => {
                self.feed.follow_tournament(asker, tournament.id());
                Ok(Next::Reply(Reply::Standings(Box::new(self.report_on(tournament)))))
            }
            (Some(id), None) => {
                self.count(RateLimit::Replay, asker)?;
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
        pinned: Option<TournamentId>,
    ) -> Handled {
        let (caller, now) = (self.sessions.anonymous_caller(asker)?, self.timers.now());
        if self.moderation.admission(&caller, password, now)? == Admission::NeedsPassword {
            return Err(login::password_needed());
        }
        let game = self
            .projected_matches(self.projected(pinned))
            .next()
            .map_or(DEFAULT_GAME, |it| &it.pairing().spec.game);
        Ok(Next::Ask(Query::Top { game: catalog::game_name(game)?, of_bots: false, page: 1 }))
    }

    /// Answers `Overview`, with nothing that a watcher could not see.
    pub(super) fn overview(
        &self,
        asker: ConnectionId,
        pinned: Option<TournamentId>,
        ranking: Ranking,
    ) -> Handled {
        let projected = self.projected(pinned);
        let tournament = projected.map(|it| self.report_on(it));
        let (matches, total_matches) =
            first_rows(self.projected_matches(projected), limits::LIVE_MATCHES, Match::live);
        let best_place = |running: &&Match| {
            let (standings, names) = (&tournament.as_ref()?.standings, running.pairing().names());
            standings.iter().position(|entrant| names.0.contains(&entrant.name))
        };
        let top_match = self
            .projected_matches(projected)
            .filter(|it| it.pairing().spec.game == DEFAULT_GAME)
            .min_by_key(best_place);
        let is_fresh =
            |(_, at): &&(String, Duration)| self.timers.now() < *at + limits::PROJECTED_FOR;
        Ok(Next::Reply(Reply::Overview(Box::new(Overview {
            top_match: top_match
                .map(|running| (running.info_for(PlayerId::NOBODY, None), public_steps(running))),
            announcement: self.announcement.as_ref().filter(is_fresh).map(|(text, _)| text.clone()),
            link: self.sessions.caller(asker).and_then(|caller| self.link_for(&caller)),
            tournament,
            matches,
            total_matches,
            ranking,
        }))))
    }

    fn projected(&self, pinned: Option<TournamentId>) -> Option<&Tournament> {
        pinned.map_or_else(
            || self.tournaments.featured(self.timers.date()),
            |id| self.tournaments.get(id),
        )
    }

    /// The matches of a tournament while it runs, and otherwise all that are public.
    fn projected_matches(
        &self,
        tournament: Option<&Tournament>,
    ) -> impl Iterator<Item = &Match> + Clone {
        let running = tournament.filter(|it| it.stage() == Stage::Running).map(Tournament::id);
        self.matches
            .public()
            .filter(move |it| running.is_none() || it.pairing().tournament() == running)
    }

    fn report_on(&self, tournament: &Tournament) -> wire::Tournament {
        report(
            tournament,
            |player| self.sessions.connection_of(player).is_some(),
            self.timers.now(),
            self.timers.date(),
        )
    }
}

fn public_steps(running: &Match) -> Vec<wire::Step> {
    let step = |number| {
        if let Notice::Step { step, .. } = running.step_notice(number, None)? {
            Some(step)
        } else {
            None
        }
    };
    (0..).map_while(step).collect()
}
