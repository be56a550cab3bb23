//! Sends a tournament's standings: to its people, to whoever asks, and to a projector.

use std::time::Duration;

use wardroom_games::catalog::{self, DEFAULT_GAME};
use wardroom_protocol::{self as wire, Code, MatchId, Notice, Refusal, TieState};

use super::{Next, login};
use crate::hub::ConnectionId;
use crate::hub::parts::{
    Match, Matches, Moderation, Outbox, Rated, Requester, Sessions, Tournament, Tournaments, report,
};
use crate::limits;
use crate::records::{Query, SavedTournament};

/// This many rows fit in a frame beside all the ties, even with the longest names.
const ROWS_IN_A_NOTICE: usize = 100;

/// Tells a tournament's people of any change.
pub fn publish(
    sessions: &Sessions,
    outbox: &mut Outbox,
    tournament: &mut Tournament,
    now: Duration,
) {
    let mut readers = tournament.bulletin.take_owed();
    let may_publish = tournament.bulletin.may_publish(tournament.stage().is_over(), now);
    if readers.is_empty() && !may_publish {
        return;
    }
    let report = report_on(sessions, tournament);
    if may_publish && tournament.bulletin.publish(&report, now) {
        readers.extend(tournament.people().filter_map(|person| sessions.connection_of(person.id)));
    }
    readers.retain(|&reader| sessions.knows_tournaments(reader));
    readers.sort_unstable();
    readers.dedup();
    if !readers.is_empty() {
        send(outbox, &readers, report, Notice::Tournament, now);
    }
}

/// Answers `Standings`, from the store if the tournament ended long ago.
pub fn show(
    sessions: &mut Sessions,
    tournaments: &Tournaments,
    outbox: &mut Outbox,
    who: &Requester,
    id: Option<MatchId>,
) -> Result<Next, Refusal> {
    sessions.count(Rated::StoreWork, who.connection, who.now)?;
    let own = tournaments.involving(who.player);
    let likeliest = own.filter(|own| !own.stage().is_over()).or(tournaments.featured()).or(own);
    match (id, id.map_or(likeliest, |id| tournaments.get(id))) {
        (_, Some(tournament)) => answer(sessions, outbox, who.connection, tournament, who.now),
        (Some(id), None) => {
            sessions.count(Rated::Replay, who.connection, who.now)?;
            return Ok(Next::Ask(Query::Tournament(id)));
        }
        (None, None) => {
            let text = "No tournament is on. `tournament GAME` opens one, and `history` has yours.";
            return Err(Code::NoSuchTournament.refuse(text));
        }
    }
    Ok(Next::Done)
}

pub fn show_saved(
    sessions: &Sessions,
    outbox: &mut Outbox,
    asker: ConnectionId,
    saved: Option<Box<SavedTournament>>,
    now: Duration,
) -> Result<Next, Refusal> {
    let text = "No tournament has that number: see `list` and `history`.";
    let saved = saved.ok_or_else(|| Code::NoSuchTournament.refuse(text))?;
    answer(sessions, outbox, asker, &Tournament::restore(*saved, now), now);
    Ok(Next::Done)
}

/// Answers `Overview`, with nothing that a watcher could not see.
pub fn overview(
    sessions: &mut Sessions,
    moderation: &Moderation,
    matches: &Matches,
    tournaments: &Tournaments,
    outbox: &mut Outbox,
    asker: ConnectionId,
    now: Duration,
) -> Result<Next, Refusal> {
    if moderation.needs_password(&sessions.anonymous_caller(asker)?) {
        return Err(login::password_needed());
    }
    sessions.count(Rated::StoreWork, asker, now)?;
    let featured = tournaments.featured();
    if let Some(tournament) = featured {
        answer(sessions, outbox, asker, tournament, now);
    }
    let running = featured.filter(|it| it.stage() == wire::Stage::Running).map(Tournament::id);
    let is_its = |it: &Match| it.pairing().fixture.map(|it| it.tournament) == running;
    let shown = matches.public().filter(|it| running.is_none() || is_its(it));
    let total = shown.clone().count() as u32;
    let live: Vec<_> = shown.take(limits::LIVE_MATCHES).map(Match::live).collect();
    let game = live.first().map_or(DEFAULT_GAME, |live| &live.running.spec.game);
    let game = catalog::game_name(game)?;
    outbox.send(asker, &Notice::LiveMatches { matches: live, total });
    Ok(Next::Ask(Query::Top { game, of_bots: false }))
}

fn answer(
    sessions: &Sessions,
    outbox: &mut Outbox,
    asker: ConnectionId,
    tournament: &Tournament,
    now: Duration,
) {
    send(outbox, &[asker], report_on(sessions, tournament), Notice::Standings, now);
}

fn report_on(sessions: &Sessions, tournament: &Tournament) -> wire::Tournament {
    report(tournament, |player| sessions.connection_of(player).is_some())
}

fn send(
    outbox: &mut Outbox,
    readers: &[ConnectionId],
    mut report: wire::Tournament,
    notice: fn(wire::Tournament) -> Notice,
    now: Duration,
) {
    for tie in &mut report.ties {
        if let TieState::Due { seconds_left: Some(seconds) } = &mut tie.state {
            *seconds = u64::from(*seconds).saturating_sub(now.as_secs()) as u32;
        }
    }
    while report.standings.len() > ROWS_IN_A_NOTICE {
        let rows = report.standings.drain(..ROWS_IN_A_NOTICE).collect();
        outbox.send_all(readers.iter().copied(), &Notice::Entrants(rows));
    }
    outbox.send_all(readers.iter().copied(), &notice(report));
}
