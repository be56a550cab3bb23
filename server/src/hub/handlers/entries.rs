//! Opening a tournament, entering and leaving it, and its organiser's requests.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use wardroom_games::catalog::{self, TournamentConfig};
use wardroom_games::computer::Level;
use wardroom_games::referee::Salt;
use wardroom_protocol::text::trim_punctuation;
use wardroom_protocol::{Code, MatchId, Notice, Reason, Refusal, Stage};

use super::sanctions::OPERATOR_LOG;
use super::{Ending, Next, endings, naming};
use crate::hub::parts::{
    Matches, Operator, Outbox, Rated, Requester, Sessions, Timers, Tournament, Tournaments,
};
use crate::hub::{ConnectionId, codes};
use crate::limits;
use crate::records::{Contender, EntrantStatus, Person, PlayerId, Query, TournamentHeader};

pub fn open(
    sessions: &mut Sessions,
    matches: &mut Matches,
    tournaments: &mut Tournaments,
    outbox: &mut Outbox,
    rng: &mut ChaCha8Rng,
    who: &Requester,
    TournamentConfig { spec, format, best_of, .. }: TournamentConfig,
) -> Result<Next, Refusal> {
    check_client(who)?;
    matches.check_room()?;
    if let Some(id) = tournaments.organised_by(who.player).map(Tournament::id) {
        let text = format!("Your tournament {id} is not over yet. `cancel` calls it off.");
        return Err(Code::InTournament.refuse(text));
    }
    check_not_in_another(tournaments, who.player, None)?;
    if tournaments.unfinished().count() >= limits::TOURNAMENTS {
        return Err(Code::Busy.refuse("This server has too many tournaments. Try again later."));
    }
    sessions.count(Rated::StoreWork, who.connection, who.now)?;
    let Some(organiser) = sessions.person(who.player).cloned() else { return Ok(Next::Done) };
    let (id, stage, salt) = (matches.next_id(), Stage::Open, Salt(rng.random()));
    tracing::info!(%id, game = spec.game, name = organiser.name, "tournament opened");
    let header =
        TournamentHeader { id, organiser, spec, format, best_of, stage, salt, ended_at: None };
    let opened = Tournament::open(header, who.now);
    if sessions.in_lobby().len() <= limits::ANNOUNCED_LOBBY {
        let others = sessions.in_lobby().filter(|&other| other != who.connection);
        let others = others.filter(|&other| sessions.knows_tournaments(other));
        outbox.send_all(others, &Notice::TournamentOpened(opened.info()));
    }
    tournaments.insert(opened);
    Ok(Next::Done)
}

/// The tournament whose number was given to `Join` in place of a table's, as its link does.
pub fn numbered(tournaments: &Tournaments, typed: &str) -> Option<MatchId> {
    naming::table_number(trim_punctuation(typed)).filter(|&id| tournaments.get(id).is_some())
}

/// The first half of entering, which asks for the requester's rating.
pub fn begin_entry(
    sessions: &mut Sessions,
    tournaments: &Tournaments,
    who: &Requester,
    id: Option<MatchId>,
) -> Result<Next, Refusal> {
    let header = to_enter(tournaments, who, id)?.header();
    sessions.count(Rated::StoreWork, who.connection, who.now)?;
    Ok(Next::Ask(Query::Rating {
        player: who.player,
        game: header.spec.game.clone(),
        tournament: header.id,
    }))
}

pub fn enter(
    sessions: &Sessions,
    tournaments: &mut Tournaments,
    outbox: &mut Outbox,
    who: &Requester,
    id: MatchId,
    rating: i32,
) -> Result<Next, Refusal> {
    to_enter(tournaments, who, Some(id))?;
    if let Some((tournament, person)) = tournaments.touch(id).zip(sessions.person(who.player)) {
        if tournament.status_of(person.id) != Some(EntrantStatus::Active) {
            let is_bot = who.caller.is_bot();
            tournament.enter(Contender::Player { person: person.clone(), is_bot }, rating);
        }
        greet(tournament, outbox, who.connection, person);
    }
    Ok(Next::Done)
}

/// Brings somebody who has just logged in up to date with their tournament.
pub fn welcome(
    sessions: &Sessions,
    tournaments: &mut Tournaments,
    outbox: &mut Outbox,
    connection: ConnectionId,
) {
    if let Some(person) = sessions.player_on(connection).ok().and_then(|id| sessions.person(id))
        && let Some(tournament) = tournaments.touch_own(person.id)
        && sessions.knows_tournaments(connection)
    {
        greet(tournament, outbox, connection, person);
    }
}

/// The guest whose tournament's resume code this is.
pub fn guest_with_code(
    sessions: &Sessions,
    tournaments: &Tournaments,
    typed: &str,
) -> Option<PlayerId> {
    let (id, code) = codes::read_resume_code(typed)?;
    let tournament = tournaments.get(id)?;
    let guest =
        tournament.people().find(|it| tournament.resume_code(it).as_ref() == Some(&code))?;
    // After the end, their name is theirs only for as long as their place at a table is.
    (!tournament.stage().is_over() || sessions.person(guest.id).is_some()).then_some(guest.id)
}

pub fn withdraw(
    sessions: &Sessions,
    matches: &Matches,
    tournaments: &mut Tournaments,
    who: &Requester,
) -> Result<Next, Refusal> {
    let id = tournaments.entered_by(who.player).map(Tournament::id);
    let tournament = id.and_then(|id| tournaments.touch(id));
    let tournament =
        tournament.ok_or_else(|| Code::NotEntered.refuse("You are not in a tournament."))?;
    tournament.withdraw(who.player, EntrantStatus::Withdrawn);
    tournament.bulletin.owe(who.connection);
    let is_its_match = |ending: &Ending| {
        let fixture = matches.get(ending.id).and_then(|running| running.pairing().fixture);
        fixture.is_some_and(|fixture| Some(fixture.tournament) == id)
    };
    let ending = endings::loss(sessions, matches, who.player, Reason::Forfeit);
    Ok(ending.filter(is_its_match).map_or(Next::Done, Next::Finish))
}

/// Lets the requester's next tournament match start. During a match it means nothing.
pub fn ready(
    sessions: &mut Sessions,
    tournaments: &mut Tournaments,
    who: &Requester,
) -> Result<Next, Refusal> {
    check_client(who)?;
    if who.check_not_playing().is_ok() && !sessions.is_ready(who.player) {
        sessions.set_ready(who.player, true);
        tournaments.touch_own(who.player);
    }
    Ok(Next::Done)
}

/// Takes a player out of every tournament, on the operator's word.
pub fn expel(tournaments: &mut Tournaments, player: PlayerId) {
    let entered = tournaments.unfinished().filter(|it| it.status_of(player).is_some());
    for id in entered.map(Tournament::id).collect::<Vec<_>>() {
        if let Some(tournament) = tournaments.touch(id) {
            tournament.withdraw(player, EntrantStatus::Expelled);
        }
    }
}

pub fn add_computer(
    sessions: &Sessions,
    tournaments: &mut Tournaments,
    who: &Requester,
    level: &str,
) -> Result<Next, Refusal> {
    let tournament = to_run(sessions, tournaments, who)?;
    let level = catalog::read_level(level)?;
    tournament.check_entry(None)?;
    // These only seed the computer, which has no rating. A newcomer's is 1500.
    let rating = match level {
        Level::Easy => 1000,
        Level::Medium => 1300,
        Level::Hard => 1600,
        Level::Expert => 1900,
    };
    tournament.enter(Contender::Computer(level), rating);
    tournament.bulletin.owe(who.connection);
    Ok(Next::Done)
}

pub fn begin(
    sessions: &Sessions,
    tournaments: &mut Tournaments,
    who: &Requester,
) -> Result<Next, Refusal> {
    let tournament = to_run(sessions, tournaments, who)?;
    let (id, entrants) = (tournament.id(), tournament.entrants().len());
    if tournament.stage() != Stage::Open {
        return Err(Code::EntryClosed.refuse(format!("Tournament {id} has already begun.")));
    }
    if entrants < 2 {
        return Err(Code::TooFewEntrants.refuse(format!(
            "A tournament needs two entrants, and this has {entrants}. \
             People `enter`, and `add hard` enters the computer."
        )));
    }
    tracing::info!(%id, entrants, "tournament begun");
    tournament.begin();
    tournament.bulletin.owe(who.connection);
    Ok(Next::Done)
}

/// Calls off the requester's own tournament. Its running matches are played to their end.
pub fn cancel(
    tournaments: &mut Tournaments,
    timers: &Timers,
    who: &Requester,
    id: Option<MatchId>,
) -> Result<Next, Refusal> {
    let own = tournaments.organised_by(who.player).map(Tournament::id);
    let own = own.filter(|&own| id.is_none_or(|id| id == own));
    let text = "Only whoever opened a tournament can cancel it, or the host.";
    let tournament = own.and_then(|own| tournaments.touch(own));
    tournament.ok_or_else(|| Code::NotOrganiser.refuse(text))?.end(Stage::Cancelled, timers.date());
    Ok(Next::Done)
}

/// Calls off anybody's tournament. Without `id`, it is the operator's own, or else the only one.
pub fn cancel_any(
    sessions: &Sessions,
    tournaments: &mut Tournaments,
    timers: &Timers,
    by: &Operator,
    id: Option<MatchId>,
) -> Result<Next, Refusal> {
    let own = sessions.player_on(by.connection).ok().and_then(|it| tournaments.organised_by(it));
    let id = choose(tournaments, id.or(own.map(Tournament::id)), "cancel", |_| true)?.id();
    if let Some(tournament) = tournaments.touch(id) {
        tracing::info!(target: OPERATOR_LOG, %id, by = by.label, "cancel");
        tournament.end(Stage::Cancelled, timers.date());
        tournament.bulletin.owe(by.connection);
    }
    Ok(Next::Done)
}

fn greet(tournament: &mut Tournament, outbox: &mut Outbox, to: ConnectionId, person: &Person) {
    tournament.bulletin.owe(to);
    if let Some(code) = tournament.resume_code(person).filter(|_| !tournament.stage().is_over()) {
        outbox.send(to, &Notice::ResumeCode { code });
    }
}

fn check_client(who: &Requester) -> Result<(), Refusal> {
    let text = "Your Wardroom is too old to follow a tournament. Upgrade it, or use a browser.";
    who.caller.knows_tournaments().then_some(()).ok_or_else(|| Code::Unsupported.refuse(text))
}

fn check_not_in_another(
    tournaments: &Tournaments,
    player: PlayerId,
    wanted: Option<MatchId>,
) -> Result<(), Refusal> {
    match tournaments.entered_by(player).map(Tournament::id) {
        Some(own) if Some(own) != wanted => Err(Code::InTournament
            .refuse(format!("You are in tournament {own}: `withdraw` from it first."))),
        _ => Ok(()),
    }
}

fn to_enter<'a>(
    tournaments: &'a Tournaments,
    who: &Requester,
    id: Option<MatchId>,
) -> Result<&'a Tournament, Refusal> {
    check_client(who)?;
    let own = tournaments.entered_by(who.player).or(tournaments.organised_by(who.player));
    let can_enter = |it: &Tournament| it.check_entry(Some(who.player)).is_ok();
    let tournament = choose(tournaments, id.or(own.map(Tournament::id)), "enter", can_enter)?;
    check_not_in_another(tournaments, who.player, Some(tournament.id()))?;
    tournament.check_entry(Some(who.player)).and(Ok(tournament))
}

/// The unfinished tournament `id`, or else the only one that `fits`, or else the only one.
fn choose<'a>(
    tournaments: &'a Tournaments,
    id: Option<MatchId>,
    command: &str,
    fits: impl Fn(&Tournament) -> bool,
) -> Result<&'a Tournament, Refusal> {
    let all: Vec<_> =
        tournaments.unfinished().filter(|it| id.is_none_or(|id| id == it.id())).collect();
    let fitting: Vec<_> = all.iter().copied().filter(|it| fits(it)).collect();
    Err(Code::NoSuchTournament.refuse(match (id, &fitting[..], &all[..]) {
        (_, [only], _) | (_, [], [only]) => return Ok(only),
        (Some(id), ..) if tournaments.get(id).is_some() => format!("Tournament {id} is over."),
        (Some(_), ..) => {
            "No tournament that is open has that number: `list` shows them.".to_owned()
        }
        (None, [], _) => "No tournament is open. `tournament GAME` opens one.".to_owned(),
        (None, [first, ..], _) => {
            format!(
                "There are several: see `list`, then say which, as in `{command} {}`.",
                first.id()
            )
        }
    }))
}

/// The tournament that the requester may fill and begin: their own, or else one whose organiser
/// has gone. The operator may run any.
fn to_run<'a>(
    sessions: &Sessions,
    tournaments: &'a mut Tournaments,
    who: &Requester,
) -> Result<&'a mut Tournament, Refusal> {
    let own = tournaments.organised_by(who.player).or(tournaments.entered_by(who.player));
    let is_open = |it: &Tournament| it.stage() == Stage::Open;
    let chosen = own.map_or_else(|| choose(tournaments, None, "enter", is_open), Ok)?;
    let (id, organiser) = (chosen.id(), &chosen.header().organiser);
    let stands_in = own.is_some() && sessions.connection_of(organiser.id).is_none();
    let may_run = organiser.id == who.player || stands_in || who.caller.is_operator;
    let text = format!("Only {}, who opened tournament {id}, can do that.", organiser.name);
    tournaments.touch(id).filter(|_| may_run).ok_or_else(|| Code::NotOrganiser.refuse(text))
}
