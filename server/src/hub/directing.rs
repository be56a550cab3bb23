//! What a tournament's organiser, or the operator, does to it.

use wardroom_protocol::text::{fold, plain_spelling};
use wardroom_protocol::{
    Code, Direction, Format, Level, Reason, Refusal, Remedy, Stage, TournamentId,
};

use super::parts::{Tournament, distinct_names};
use super::{ConnectionId, DONE, Handled, Hub, OPERATOR_LOG};
use crate::limits;
use crate::records::{Contender, PlayerId};

impl Hub {
    pub(super) fn direct(
        &mut self,
        asker: ConnectionId,
        id: Option<TournamentId>,
        direction: &Direction,
    ) -> Handled {
        let id = self.directed(asker, id, direction)?;
        let date = self.timers.date();
        let Some(tournament) = self.tournaments.touch(id) else { return DONE };
        tournament.bulletin.owe(asker);
        let not_now = |text: &str| Err(Code::NotNow.refuse(format!("Tournament {id} {text}.")));
        match direction {
            Direction::Add(level) => add_computer(tournament, *level)?,
            Direction::Begin => begin(tournament, date)?,
            Direction::Cancel => tournament.end(Stage::Cancelled, date),
            Direction::Feature => self.tournaments.feature(id),
            Direction::Remove(name) => self.remove_entrant(id, name)?,
            _ if tournament.stage() == Stage::Open => return not_now("has not begun"),
            Direction::Pause => tournament.pause(date),
            Direction::Unpause if !tournament.is_paused() => return not_now("is not paused"),
            Direction::Unpause => tournament.unpause(date),
            Direction::Finish if tournament.info().format == Format::Knockout => {
                return not_now("is a knockout, which has no leader until its final");
            }
            Direction::Finish => tournament.run_out(date),
        }
        if let Ok(by) = self.sessions.operator(asker) {
            let name = if let Direction::Remove(name) = direction { Some(name) } else { None };
            tracing::info!(target: OPERATOR_LOG, %id, name, by = by.label, "{}", <&str>::from(direction));
        }
        DONE
    }

    /// The tournament that is meant, if the asker may do this to it.
    fn directed(
        &self,
        asker: ConnectionId,
        id: Option<TournamentId>,
        direction: &Direction,
    ) -> Result<TournamentId, Refusal> {
        let operator = self.sessions.operator(asker).map(drop);
        let player = self.sessions.player_on(asker);
        if operator.is_err() && player.is_err() || *direction == Direction::Feature {
            operator.clone()?;
        }
        let player = player.ok();
        let own = player
            .and_then(|it| self.tournaments.organised_by(it).or(self.tournaments.entered_by(it)));
        let is_for_open = matches!(direction, Direction::Add(_) | Direction::Begin);
        let tournament = self.choose_tournament(id.or(own.map(Tournament::id)), |it| {
            !is_for_open || it.stage() == Stage::Open
        })?;
        let (id, organiser) = (tournament.id(), &tournament.header().organiser);
        let has_entered = player.is_some_and(|player| tournament.status_of(player).is_some());
        let could_favour =
            matches!(direction, Direction::Pause | Direction::Finish | Direction::Remove(_));
        let text = match direction {
            _ if operator.is_ok() => return Ok(id),
            Direction::Begin
                if has_entered && self.sessions.connection_of(organiser.id).is_none() =>
            {
                return Ok(id);
            }
            _ if player != Some(organiser.id) => format!(
                "Only {}, who opened tournament {id}, can do that. So can the host.",
                organiser.name
            ),
            _ if could_favour && has_entered && tournament.stage() == Stage::Running => {
                "You are playing in it, so only the host can do that.".to_owned()
            }
            _ => return Ok(id),
        };
        Err(Code::NotOrganiser.refuse(text))
    }

    /// A person loses the match that they are in. A computer player's is void.
    fn remove_entrant(&mut self, id: TournamentId, typed: &str) -> Result<(), Refusal> {
        let Some(tournament) = self.tournaments.touch(id) else { return Ok(()) };
        let names = distinct_names(tournament);
        let spelt = |spelling: fn(&str) -> String| -> Vec<usize> {
            (0..names.len()).filter(|&number| spelling(&names[number]) == spelling(typed)).collect()
        };
        let number = match (&spelt(fold)[..], &spelt(plain_spelling)[..]) {
            (&[number], _) | (_, &[number]) => number,
            _ => {
                return Err(Code::NoSuchPlayer
                    .refuse(format!("No entrant of tournament {id} has just that name.")));
            }
        };
        let person = tournament.entrants()[number].who.person().map(|person| person.id);
        let is_theirs = |&(matchup, _): &_| {
            tournament
                .schedule()
                .matchups()
                .get::<usize>(matchup)
                .is_some_and(|it| it.entrants().any(|it| it == number))
        };
        let playing = tournament.matches().find(is_theirs);
        if let Some(connection) = person.and_then(|it| self.sessions.connection_of(it)) {
            tournament.bulletin.owe(connection);
        }
        tournament.remove(number);
        match (person, playing) {
            (Some(player), _) => self.forfeit_matches(player, id),
            (None, Some((_, playing))) => self.end_play(playing, Reason::Aborted.outcome(None)),
            (None, None) => {}
        }
        Ok(())
    }

    /// Calls off a banned player's tournament, unless other people are playing in it.
    pub(super) fn cancel_tournament_of(&mut self, player: PlayerId) {
        let is_unused = |it: &&Tournament| {
            it.stage() == Stage::Open || it.people().all(|person| person.id == player)
        };
        if let Some(id) =
            self.tournaments.organised_by(player).filter(is_unused).map(Tournament::id)
            && let Some(tournament) = self.tournaments.touch(id)
        {
            tournament.end(Stage::Cancelled, self.timers.date());
        }
    }
}

fn add_computer(tournament: &mut Tournament, level: Level) -> Result<(), Refusal> {
    tournament.check_entry(None)?;
    if tournament.computers() >= limits::COMPUTER_ENTRANTS {
        let text =
            format!("A tournament has at most {} computer players.", limits::COMPUTER_ENTRANTS);
        return Err(Code::TooMany.refuse(text));
    }
    // These only seed the computer, which has no rating. A newcomer's is 1500.
    let rating = match level {
        Level::Easy => 1000,
        Level::Medium => 1300,
        Level::Hard => 1600,
        Level::Expert => 1900,
    };
    tournament.enter(Contender::Computer(level), rating);
    Ok(())
}

fn begin(tournament: &mut Tournament, date: i64) -> Result<(), Refusal> {
    let (id, entrants) = (tournament.id(), tournament.entrants().len());
    if tournament.stage() != Stage::Open {
        return Err(Code::EntryClosed.refuse(format!("Tournament {id} has already begun.")));
    }
    if entrants < 2 {
        let text = format!("A tournament needs two entrants, and this has {entrants}.");
        return Err(Code::TooFewEntrants.refuse(text).advising(Remedy::AddEntrants));
    }
    tracing::info!(%id, entrants, "tournament begun");
    tournament.begin(date);
    Ok(())
}
