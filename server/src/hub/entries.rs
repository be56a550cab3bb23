//! Opening a tournament, and entering and leaving it.

use wardroom_games::catalog::TournamentConfig;
use wardroom_protocol::{Code, Notice, Refusal, Remedy, Stage, TournamentId, TournamentSpec};

use super::parts::{Requester, Tournament};
use super::{DONE, Handled, Hub, Next, OPERATOR_LOG};
use crate::limits;
use crate::records::{Contender, EntrantStatus, PlayerId, Query, TournamentHeader};

impl Hub {
    pub(super) fn open_tournament(&mut self, who: &Requester, sent: &TournamentSpec) -> Handled {
        let TournamentSpec { spec, format, best_of, length } = TournamentConfig::check(sent)?;
        let operator = self.sessions.operator(who.connection).ok();
        if operator.is_none() && self.moderation.policy().are_tournaments_reserved {
            return Err(
                Code::NotOperator.refuse("On this server, only the host opens tournaments.")
            );
        }
        let device = Some(who.caller.device()).filter(|_| operator.is_none());
        let on_device = self
            .tournaments
            .unfinished()
            .find(|it| device.is_some() && it.header().device == device);
        self.matches.check_room()?;
        if let Some(id) = self.tournaments.organised_by(who.player).map(Tournament::id) {
            let text = format!("Your tournament {id} is not over yet.");
            return Err(Code::InTournament.refuse(text).advising(Remedy::Cancel));
        }
        if let Some(other) = on_device {
            let text = format!(
                "Tournament {}, which was opened on this device, is not over yet.",
                other.id()
            );
            return Err(Code::InTournament.refuse(text));
        }
        self.check_not_in_another(who.player, None)?;
        // The last place is kept for the operator.
        if self.tournaments.unfinished().count() + usize::from(operator.is_none())
            >= limits::TOURNAMENTS
        {
            return Err(Code::Busy.refuse("This server has too many tournaments. Try again later."));
        }
        let Some(organiser) = self.sessions.person(who.player).cloned() else { return DONE };
        let (id, stage) = (TournamentId(self.matches.next_number()), Stage::Open);
        tracing::info!(%id, game = spec.game, name = organiser.name, "tournament opened");
        let header = TournamentHeader {
            id,
            organiser,
            spec,
            format,
            best_of,
            stage,
            ended_at: None,
            length,
            closes_at: None,
            paused_at: None,
            is_featured: false,
            device,
            barred: Vec::new(),
        };
        let opened = Tournament::open(header, who.now);
        self.tell_small_lobby(who, &Notice::TournamentOpened(opened.info()));
        self.tournaments.insert(opened);
        if let Some(by) = operator {
            tracing::info!(target: OPERATOR_LOG, %id, by = by.label, "tournament");
            self.tournaments.feature(id);
        }
        DONE
    }

    /// The first half of entering, which asks for the requester's rating.
    pub(super) fn begin_entry(&mut self, who: &Requester, id: Option<TournamentId>) -> Handled {
        let header = self.to_enter(who, id)?.header();
        let (game, tournament) = (header.spec.game.clone(), header.id);
        Ok(Next::Ask(Query::Rating { player: who.player, game, tournament }))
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
        if tournament.seconds_left(self.timers.date()).is_some_and(|left| left <= 0) {
            return Err(Code::EntryClosed
                .refuse(format!("The time of tournament {} is up.", tournament.id())));
        }
        tournament.check_entry(Some(who.player)).and(Ok(tournament))
    }

    /// The unfinished tournament `id`, or else the only one that `fits`, or else the only one.
    pub(super) fn choose_tournament(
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
}
