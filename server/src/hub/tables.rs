//! Getting into a match: against the computer, at a table, or by a rematch.

use rand::RngExt;
use wardroom_games::catalog::{MatchConfig, Versus, check_game};
use wardroom_protocol::text::{Name, fold};
use wardroom_protocol::{
    Attendance, BySeat, Code, Invite, MatchId, Notice, Preview, Refusal, Remedy, Reply, Seat, Spec,
    TableRef, TournamentId,
};

use super::parts::{Place, Requester, own_table, table_row};
use super::play::Source;
use super::{Caller, ConnectionId, DONE, Handled, Hub, Next};
use crate::hub::caller::ClientKind;
use crate::hub::parts::RateLimit;
use crate::records::{Pairing, Person, Query, Record, SavedTable};
use crate::{codes, limits};

impl Hub {
    /// Starts a match against the computer. The person takes the first seat.
    pub(super) fn play_computer(&mut self, who: &Requester, spec: &Spec) -> Handled {
        let spec = check_game(&spec.game, &spec.options, Versus::Computer)?;
        self.ai.check_room()?;
        self.play_alone(who, &spec, None)
    }

    /// Starts a match against somebody who shares the requester's device.
    pub(super) fn play_partner(&mut self, who: &Requester, name: &str, spec: &Spec) -> Handled {
        let (name, spec) =
            (Name::new(name)?, check_game(&spec.game, &spec.options, Versus::Person)?);
        if spec.clock().is_some() {
            return Err(Code::BadOption.refuse("Two on one device play with no clock."));
        }
        if fold(name.as_str()) == fold(&self.sessions.name_of(who.player)) {
            return Err(Code::BadName.refuse("The second player needs a name of their own."));
        }
        self.play_alone(who, &spec, Some(name.to_string()))
    }

    /// A tournament may have a claim on the requester, since its match interrupts this one.
    fn play_alone(&mut self, who: &Requester, spec: &Spec, partner: Option<String>) -> Handled {
        who.check_not_playing()?;
        self.matches.check_room()?;
        self.check_room_to_wait(who.player)?;
        let people = BySeat([self.sessions.person(who.player).cloned(), None]);
        self.start_if_free(
            Pairing { partner, ..Pairing::new(spec, people, Seat::First) },
            Source::Request,
        )
    }

    /// Opens a table, in place of any that the requester is at and that cannot wait.
    pub(super) fn open_table(&mut self, who: &Requester, spec: &Spec) -> Handled {
        self.check_may_start(who)?;
        let config = MatchConfig::parse(&spec.game, &spec.options, Versus::Person)?;
        if config.spec.is_slow() {
            self.check_room_to_wait(who.player)?;
        }
        self.step_out(who.player);
        let Some(owner) = self.sessions.person(who.player).cloned() else { return DONE };
        let code = config.private.then(|| codes::table_code(&mut self.rng));
        let table = SavedTable { code, ..self.new_table(owner, config.spec) };
        self.outbox.send(who.connection, &Notice::Seated(own_table(&table)));
        if table.is_public() {
            self.tell_small_lobby(who, &Notice::TableOpened(table_row(&table)));
        }
        self.tell_resume_code(who.player);
        let id = table.id;
        self.add_table(table);
        self.move_to(who.player, Place::Table(id));
        DONE
    }

    /// Who will go first is random.
    pub(super) fn new_table(&mut self, owner: Person, spec: Spec) -> SavedTable {
        let seat = if self.rng.random() { Seat::Second } else { Seat::First };
        SavedTable {
            id: MatchId(self.matches.next_number()),
            owner,
            seat,
            spec,
            code: None,
            invitee: None,
            kept_until: None,
        }
    }

    pub(super) fn add_table(&mut self, table: SavedTable) {
        let id = table.id;
        self.outbox.save(Record::TableOpened(Box::new(table.clone())));
        self.lobby.open_table(table);
        self.keep_table(id);
    }

    /// Starts the match at a table, even if its owner is away.
    pub(super) fn join(&mut self, who: &Requester, wanted: &TableRef) -> Handled {
        // A tournament's link is the same as a table's.
        if let Some(id) =
            wanted.number.map(TournamentId).filter(|&id| self.tournaments.get(id).is_some())
        {
            return self.begin_entry(who, Some(id));
        }
        self.check_may_start(who)?;
        let is_meant = |table: &&SavedTable| {
            let is_its_owner = |host: &str| fold(host) == fold(&table.owner.name);
            Some(table.id.0) == wanted.number || wanted.host.as_deref().is_some_and(is_its_owner)
        };
        let kept = self.lobby.waiting_for(who.player).find(is_meant);
        let table = if let Some(kept) = kept {
            kept.clone()
        } else if *wanted == TableRef::default() {
            self.only_table(who)?
        } else {
            self.find_table(&who.caller, wanted)?
        };
        if table.owner.id == who.player {
            return Err(Code::OwnTable.refuse("That is your own table: a friend has to join it."));
        }
        if self.moderation.has_muted(table.owner.id, &self.sessions.name_of(who.player)) {
            return Err(
                Code::NotFree.refuse(format!("{} is waiting for somebody else.", table.owner.name))
            );
        }
        if table.spec.is_slow() {
            self.check_room_to_wait(who.player)?;
            self.step_out(who.player);
        }
        let mut people = BySeat::default();
        people[table.seat] = Some(table.owner);
        people[table.seat.other()] = self.sessions.person(who.player).cloned();
        self.start_if_free(Pairing::new(&table.spec, people, table.seat), Source::Table(table.id))
    }

    pub(super) fn begin_preview(&mut self, connection: ConnectionId) -> Handled {
        let caller = self.sessions.anonymous_caller(connection)?;
        Ok(Next::Ask(Query::NamesOf(caller.key)))
    }

    /// Tells somebody who has no name yet of their `names`, and of what their link is for.
    pub(super) fn preview(
        &mut self,
        connection: ConnectionId,
        wanted: Option<&TableRef>,
        mut names: Vec<String>,
    ) -> Handled {
        let caller = self.sessions.anonymous_caller(connection)?;
        // A machine's terminals share a key, and must not be offered each other's names.
        names.retain(|name| {
            caller.kind != ClientKind::Client || self.connected_player(name).is_err()
        });
        let invite = wanted.filter(|_| !self.moderation.needs_password(&caller)).map(|wanted| {
            let found = match wanted.number.and_then(|id| self.tournaments.get(TournamentId(id))) {
                Some(it) => it.check_entry(None).map(|()| Invite::Tournament(it.info())),
                None => self.find_table(&caller, wanted).map(|it| Invite::Table(table_row(&it))),
            };
            found.unwrap_or_else(|refusal| Invite::Dead(refusal.text))
        });
        Ok(Next::Reply(Reply::Preview(Box::new(Preview { names, invite }))))
    }

    pub(super) fn leave(&mut self, who: &Requester) -> Handled {
        self.check_not_live(who)?;
        self.step_out(who.player);
        DONE
    }

    /// Agrees to play the finished match `id` again. It starts once both players have.
    pub(super) fn rematch(&mut self, who: &Requester, id: MatchId) -> Handled {
        let no_rematch = || Code::NoRematch.refuse("Your opponent has left the table.");
        let table = self.lobby.finished(id).ok_or_else(no_rematch)?;
        let seat = table.pairing.seat_of(who.player).ok_or_else(no_rematch)?;
        if table.pairing.matchup.is_some() {
            return Err(Code::NoRematch.refuse("A tournament match has no rematch."));
        }
        let postgame = self.postgame(id, &table.pairing);
        if postgame.attendance.0.contains(&Attendance::Left) {
            return Err(no_rematch());
        }
        who.check_not_playing()?;
        self.matches.check_room()?;
        if table.pairing.can_wait() {
            self.check_room_to_wait(who.player)?;
        }
        if table.pairing.is_alone() {
            self.ai.check_room()?;
        } else if !postgame.asked[seat.other()] {
            self.move_to(who.player, Place::AfterMatch { id, wants_rematch: true });
            self.tell_opponent(who.player);
            return DONE;
        }
        self.start_if_free(
            table
                .pairing
                .clone()
                .into_rematch(table.winner, self.moderation.policy().contest.is_some()),
            Source::Rematch(id),
        )
    }

    /// Refuses a new match to a player who is not free for one, or on a server that has no room.
    pub(super) fn check_may_start(&self, who: &Requester) -> Result<(), Refusal> {
        self.tournaments.check_free(who.player, None)?;
        who.check_not_playing()?;
        self.matches.check_room()
    }

    /// Tells the others in the lobby of something new, unless there are too many to tell.
    pub(super) fn tell_small_lobby(&mut self, who: &Requester, notice: &Notice) {
        if self.sessions.in_lobby().len() <= limits::ANNOUNCED_LOBBY
            && !self.moderation.is_silenced(who.player)
            && self.rates.count(RateLimit::News, &who.caller, who.now).is_ok()
        {
            self.outbox.send_all(
                self.sessions.in_lobby().filter(|&other| other != who.connection),
                notice,
            );
        }
    }

    fn only_table(&self, who: &Requester) -> Result<SavedTable, Refusal> {
        let mut others = self.lobby.public_tables().filter(|table| table.owner.id != who.player);
        match (others.next(), others.next()) {
            (Some(only), None) => Ok(only.clone()),
            (None, _) => {
                Err(Code::NoSuchTable.refuse("No table is waiting.").advising(Remedy::OpenTable))
            }
            _ => Err(Code::NoSuchTable
                .refuse("Several tables are waiting, so say which.")
                .advising(Remedy::SeeLobby)),
        }
    }

    fn find_table(&mut self, caller: &Caller, wanted: &TableRef) -> Result<SavedTable, Refusal> {
        let number = wanted.number.map(MatchId);
        if let Some(table) = number.and_then(|id| self.lobby.public_table(id)) {
            return Ok(table.clone());
        }
        if let Some(host) = &wanted.host
            && let Some(table) = self.table_of_host(host, wanted.is_exact)?
        {
            return Ok(table.clone());
        }
        if let Some(code) = &wanted.code {
            self.moderation.codes.check_may_try(caller, self.timers.now())?;
            return self.lobby.private_table(code).cloned().ok_or_else(|| {
                self.moderation.codes.count_wrong(caller, self.timers.now());
                Code::WrongCode.refuse("No table has that code. Check its four words.")
            });
        }
        Err(match number.filter(|&id| self.matches.get(id).is_some_and(|it| !it.is_private())) {
            Some(id) => Code::NoSuchTable
                .refuse(format!("Table {id} is already taken."))
                .advising(Remedy::Watch(id)),
            None => Code::NoSuchTable
                .refuse("No open table has that number or host.")
                .advising(Remedy::SeeLobby),
        })
    }
}
