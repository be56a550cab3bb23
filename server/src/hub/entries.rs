//! Opening a tournament, entering and leaving it, and its organiser's requests.

use wardroom_games::catalog::TournamentConfig;
use wardroom_protocol::{
    Code, Level, Notice, Refusal, Remedy, Stage, TournamentId, TournamentSpec,
};

use super::parts::{Operator, RateLimit, Requester, Tournament};
use super::{DONE, Handled, Hub, OPERATOR_LOG};
use crate::limits;
use crate::records::{Contender, EntrantStatus, PlayerId, Query, TournamentHeader};

impl Hub {
    pub(super) fn open_tournament(&mut self, who: &Requester, sent: &TournamentSpec) -> Handled {
        let TournamentSpec { spec, format, best_of } = TournamentConfig::check(sent)?;
        self.matches.check_room()?;
        if let Some(id) = self.tournaments.organised_by(who.player).map(Tournament::id) {
            let text = format!("Your tournament {id} is not over yet.");
            return Err(Code::InTournament.refuse(text).advising(Remedy::Cancel));
        }
        self.check_not_in_another(who.player, None)?;
        if self.tournaments.unfinished().count() >= limits::TOURNAMENTS {
            return Err(Code::Busy.refuse("This server has too many tournaments. Try again later."));
        }
        self.sessions.count(RateLimit::StoreWork, who.connection, who.now)?;
        let Some(organiser) = self.sessions.person(who.player).cloned() else { return DONE };
        let (id, stage) = (TournamentId(self.matches.next_number()), Stage::Open);
        tracing::info!(%id, game = spec.game, name = organiser.name, "tournament opened");
        let header =
            TournamentHeader { id, organiser, spec, format, best_of, stage, ended_at: None };
        let opened = Tournament::open(header, who.now);
        self.tell_small_lobby(who, &Notice::TournamentOpened(opened.info()));
        self.tournaments.insert(opened);
        DONE
    }

    /// The first half of entering, which asks for the requester's rating.
    pub(super) fn begin_entry(&mut self, who: &Requester, id: Option<TournamentId>) -> Handled {
        let header = self.to_enter(who, id)?.header();
        let (game, tournament) = (header.spec.game.clone(), header.id);
        self.ask(who, Query::Rating { player: who.player, game, tournament })
    }

    pub(super) fn enter(&mut self, who: &Requester, id: TournamentId, rating: i32) -> Handled {
        self.to_enter(who, Some(id))?;
        if let Some((tournament, person)) =
            self.tournaments.touch(id).zip(self.sessions.person(who.player))
            && tournament.status_of(person.id) != Some(EntrantStatus::Active)
        {
            tournament.enter(
                Contender::Player { person: person.clone(), is_bot: who.caller.is_bot },
                rating,
            );
        }
        self.greet_entrant(who.player);
        DONE
    }

    /// Brings somebody up to date with their tournament, and gives a guest their code.
    pub(super) fn greet_entrant(&mut self, player: PlayerId) {
        let (Some(caller), Some(to)) =
            (self.sessions.caller_of(player), self.sessions.connection_of(player))
        else {
            return;
        };
        let Some(tournament) = self.tournaments.touch_own(player) else { return };
        tournament.bulletin.owe(to);
        if tournament.status_of(player).is_some() && !tournament.stage().is_over() {
            tournament.note_machine(player, caller.is_remote());
            self.tell_resume_code(player);
        }
    }

    pub(super) fn withdraw(&mut self, who: &Requester) -> Handled {
        let id = self.tournaments.entered_by(who.player).map(Tournament::id);
        let tournament = id.and_then(|id| self.tournaments.touch(id));
        let tournament =
            tournament.ok_or_else(|| Code::NotEntered.refuse("You are not in a tournament."))?;
        tournament.withdraw(who.player, EntrantStatus::Withdrawn);
        tournament.bulletin.owe(who.connection);
        let id = tournament.id();
        self.forfeit_matches(who.player, id);
        DONE
    }

    /// Lets the requester's next tournament match start. During a live match it means nothing.
    pub(super) fn ready(&mut self, who: &Requester) -> Handled {
        if self.check_not_live(who).is_ok() && !self.sessions.is_ready(who.player) {
            self.sessions.set_ready(who.player, true);
            self.tournaments.touch_own(who.player);
        }
        DONE
    }

    /// Takes a player out of every tournament, on the operator's word.
    pub(super) fn expel(&mut self, player: PlayerId) {
        let entered = self.tournaments.unfinished().filter(|it| it.status_of(player).is_some());
        for id in entered.map(Tournament::id).collect::<Vec<_>>() {
            if let Some(tournament) = self.tournaments.touch(id) {
                tournament.withdraw(player, EntrantStatus::Expelled);
            }
        }
    }

    pub(super) fn add_computer(&mut self, who: &Requester, level: Level) -> Handled {
        let tournament = self.run_by(who)?;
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
        DONE
    }

    pub(super) fn begin_tournament(&mut self, who: &Requester) -> Handled {
        let tournament = self.run_by(who)?;
        let (id, entrants) = (tournament.id(), tournament.entrants().len());
        if tournament.stage() != Stage::Open {
            return Err(Code::EntryClosed.refuse(format!("Tournament {id} has already begun.")));
        }
        if entrants < 2 {
            let text = format!("A tournament needs two entrants, and this has {entrants}.");
            return Err(Code::TooFewEntrants.refuse(text).advising(Remedy::AddEntrants));
        }
        tracing::info!(%id, entrants, "tournament begun");
        tournament.begin();
        tournament.bulletin.owe(who.connection);
        DONE
    }

    /// Calls off the requester's own tournament. Its running matches are played to their end.
    pub(super) fn cancel_own(&mut self, who: &Requester, id: Option<TournamentId>) -> Handled {
        let own = self.tournaments.organised_by(who.player).map(Tournament::id);
        let own = own.filter(|&own| id.is_none_or(|id| id == own));
        let text = "Only whoever opened a tournament can cancel it, or the host.";
        let tournament = own.and_then(|own| self.tournaments.touch(own));
        tournament
            .ok_or_else(|| Code::NotOrganiser.refuse(text))?
            .end(Stage::Cancelled, self.timers.date());
        DONE
    }

    /// Calls off anybody's tournament. Without `id`, it is the operator's own, or else the only
    /// one.
    pub(super) fn cancel_any(&mut self, by: &Operator, id: Option<TournamentId>) -> Handled {
        let own = self
            .sessions
            .player_on(by.connection)
            .ok()
            .and_then(|it| self.tournaments.organised_by(it));
        let id = self.choose_tournament(id.or(own.map(Tournament::id)), |_| true)?.id();
        if let Some(tournament) = self.tournaments.touch(id) {
            tracing::info!(target: OPERATOR_LOG, %id, by = by.label, "cancel");
            tournament.end(Stage::Cancelled, self.timers.date());
            tournament.bulletin.owe(by.connection);
        }
        DONE
    }

    fn check_not_in_another(
        &self,
        player: PlayerId,
        wanted: Option<TournamentId>,
    ) -> Result<(), Refusal> {
        match self.tournaments.entered_by(player).map(Tournament::id) {
            Some(own) if Some(own) != wanted => Err(Code::InTournament
                .refuse(format!("You are in tournament {own}."))
                .advising(Remedy::Withdraw)),
            _ => Ok(()),
        }
    }

    fn to_enter(&self, who: &Requester, id: Option<TournamentId>) -> Result<&Tournament, Refusal> {
        let own =
            self.tournaments.entered_by(who.player).or(self.tournaments.organised_by(who.player));
        let can_enter = |it: &Tournament| it.check_entry(Some(who.player)).is_ok();
        let tournament = self.choose_tournament(id.or(own.map(Tournament::id)), can_enter)?;
        self.check_not_in_another(who.player, Some(tournament.id()))?;
        tournament.check_entry(Some(who.player)).and(Ok(tournament))
    }

    /// The unfinished tournament `id`, or else the only one that `fits`, or else the only one.
    fn choose_tournament(
        &self,
        id: Option<TournamentId>,
        fits: impl Fn(&Tournament) -> bool,
    ) -> Result<&Tournament, Refusal> {
        let all: Vec<_> =
            self.tournaments.unfinished().filter(|it| id.is_none_or(|id| id == it.id())).collect();
        let fitting: Vec<_> = all.iter().copied().filter(|it| fits(it)).collect();
        let refuse = |text: &str| Code::NoSuchTournament.refuse(text);
        Err(match (id, &fitting[..], &all[..]) {
            (_, [only], _) | (_, [], [only]) => return Ok(only),
            (Some(id), ..) if self.tournaments.get(id).is_some() => {
                refuse(&format!("Tournament {id} is over."))
            }
            (Some(_), ..) => {
                refuse("No tournament that is open has that number.").advising(Remedy::SeeLobby)
            }
            (None, [], _) => refuse("No tournament is open.").advising(Remedy::OpenTournament),
            (None, [first, ..], _) => {
                refuse("There are several.").advising(Remedy::ChooseTournament(first.id()))
            }
        })
    }

    /// The tournament that the requester may fill and begin: their own, or else one whose organiser
    /// has gone. The operator may run any.
    fn run_by(&mut self, who: &Requester) -> Result<&mut Tournament, Refusal> {
        let own =
            self.tournaments.organised_by(who.player).or(self.tournaments.entered_by(who.player));
        let chosen =
            own.map_or_else(|| self.choose_tournament(None, |it| it.stage() == Stage::Open), Ok)?;
        let (id, organiser) = (chosen.id(), &chosen.header().organiser);
        let stands_in = own.is_some() && self.sessions.connection_of(organiser.id).is_none();
        let may_run = organiser.id == who.player || stands_in || who.caller.is_operator;
        let text = format!("Only {}, who opened tournament {id}, can do that.", organiser.name);
        self.tournaments
            .touch(id)
            .filter(|_| may_run)
            .ok_or_else(|| Code::NotOrganiser.refuse(text))
    }
}
