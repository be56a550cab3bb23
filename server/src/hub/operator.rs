//! What the operator can see and do. For one player, the store first says who is meant.

use wardroom_protocol::text::chat_line;
use wardroom_protocol::{ByDoor, Code, Export, Notice, Reason, Refusal, Reply, Sanction, Status};

use super::caller::ClientKind;
use super::parts::{Operator, Timer};
use super::{ConnectionId, DONE, Handled, Hub, Next, naming};
use crate::records::{Person, PlayerRecord, Record, RenameFault, Renaming, Restriction, Summary};

/// The `tracing` target under which the operator's actions are logged.
pub const OPERATOR_LOG: &str = "wardroom_server::operator";

/// How much of each thing is in memory.
#[derive(Clone, Copy, Debug)]
pub struct Census {
    pub people: ByDoor,
    pub tables: u32,
    pub matches: u32,
}

pub(super) fn kicked() -> Refusal {
    Code::Kicked.refuse("The host has removed you from this server. You may come back.")
}

impl Hub {
    pub(crate) fn census(&self) -> Census {
        let mut people = ByDoor::default();
        for (_, caller) in self.sessions.logged_in() {
            *match caller.kind {
                ClientKind::Client => &mut people.client,
                ClientKind::Browser => &mut people.browser,
                ClientKind::Text => &mut people.text,
            } += 1;
        }
        Census {
            people,
            tables: self.lobby.open_count() as u32,
            matches: self.matches.count() as u32,
        }
    }

    pub(super) fn status(&self, store: Summary) -> Handled {
        let (Census { people, tables, matches }, policy) =
            (self.census(), self.moderation.policy());
        Ok(Next::Reply(Reply::Status(Box::new(Status {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            uptime_seconds: self.timers.uptime_seconds(),
            people,
            tables,
            matches,
            shelved_matches: store.shelved_matches,
            store_bytes: store.bytes,
            most_store_bytes: store.most_bytes,
            has_password: policy.password.is_some(),
            has_chat: !policy.is_chat_off,
            banned: store.banned,
            silenced: store.silenced,
            last_error: self.errors.last_error(self.timers.date()),
        }))))
    }

    /// The reply waits for the disk like any notice, so the operator's copy will lack nothing said
    /// so far.
    pub(super) fn allow_export(&self, by: &Operator, export: Export) -> Handled {
        tracing::info!(target: OPERATOR_LOG, by = by.label, "{}", <&str>::from(export));
        DONE
    }

    pub(super) fn announce(&mut self, by: &Operator, typed: &str) -> Handled {
        let text = chat_line(typed)?;
        tracing::info!(target: OPERATOR_LOG, text, by = by.label, "announce");
        self.announcement = Some((text.clone(), self.timers.now()));
        let others = self.sessions.logged_in().map(|(it, _)| it).filter(|&it| it != by.connection);
        self.outbox.send_all(others.chain([by.connection]), &Notice::Announcement { text });
        DONE
    }

    pub(super) fn set_motd(&mut self, by: &Operator, typed: Option<&str>) -> Handled {
        let text = typed.map(chat_line).transpose()?;
        tracing::info!(target: OPERATOR_LOG, text, by = by.label, "motd");
        self.outbox.save(Record::Motd(text.clone()));
        self.moderation.set_motd(text);
        DONE
    }

    /// Browsers and guests are told by the gateway.
    pub(super) fn warn_of_stop(&mut self) {
        self.outbox.save(Record::Ran(self.timers.run_time(self.timers.now())));
        let clients = self.sessions.logged_in().filter(|(_, it)| it.kind == ClientKind::Client);
        self.outbox.send_all(clients.map(|(connection, _)| connection), &Notice::Closing);
    }

    pub(super) fn impose(
        &mut self,
        by: &Operator,
        sanction: Sanction,
        reason: Option<&str>,
        found: PlayerRecord,
    ) -> Handled {
        let PlayerRecord { person, is_operators, is_banned } = found;
        let (player, name) = (person.id, &person.name);
        let reason = reason.map(chat_line).transpose()?;
        let explained = |refusal: Refusal| match &reason {
            Some(reason) => refusal.code.refuse(format!(
                "{} The reason: {}",
                refusal.text,
                reason.replace('`', "'")
            )),
            None => refusal,
        };
        let connection = self.sessions.connection_of(player);
        let is_host = self.sessions.caller_of(player).is_some_and(|caller| caller.is_host);
        let own_name = || Code::IsOperator.refuse(format!("{name} is the operator's own name."));
        let is_not = |what| Code::NotSanctioned.refuse(format!("{name} is not {what}."));
        match sanction {
            Sanction::Kick | Sanction::Ban | Sanction::Forget
                if is_host || connection == Some(by.connection) =>
            {
                return Err(own_name());
            }
            Sanction::Forget
                if !self.sessions.matches_of(player).is_empty()
                    || self.tournaments.unfinished().any(|it| it.involves(player)) =>
            {
                return Err(Code::NotFree
                    .refuse(format!("{name} has a match or a tournament that is not over.")));
            }
            Sanction::Ban | Sanction::Silence if is_operators => return Err(own_name()),
            Sanction::Kick if self.sessions.person(player).is_none() => {
                return Err(self.nobody(name));
            }
            Sanction::Unban if !is_banned => return Err(is_not("banned")),
            Sanction::Unsilence if !self.moderation.is_silenced(player) => {
                return Err(is_not("silenced"));
            }
            _ => {}
        }
        tracing::info!(target: OPERATOR_LOG, name, reason, by = by.label, "{}", <&str>::from(sanction));
        self.send_to(player, &Notice::Sanctioned(sanction));
        match sanction {
            Sanction::Kick => {
                // A guest who is away has only a resume code, which ends with their place.
                if connection.is_none() && !person.guest {
                    self.moderation.kick_on_return(player);
                }
                self.remove(&person, explained(kicked()));
            }
            Sanction::Ban => {
                self.outbox.save(Record::Restricted(player, Restriction::Ban));
                self.cancel_tournament_of(player);
                self.remove(
                    &person,
                    explained(Code::Banned.refuse("The host has banned you from this server.")),
                );
            }
            Sanction::Forget => {
                self.remove(
                    &person,
                    Code::Kicked.refuse("The host has removed your name from this server."),
                );
                let former =
                    Person { name: format!("Former player {}", player.0), ..person.clone() };
                self.moderation.unsilence(player);
                self.handovers.withdraw(player);
                self.lobby.chat.remove_lines_of(name);
                self.lobby.rename(&former);
                self.tournaments.rename(&former);
                self.outbox.save(Record::Forgotten(former));
            }
            Sanction::Unban => {
                self.outbox.save(Record::Unrestricted(player, Restriction::Ban));
                self.release_name_if_gone(&person);
            }
            Sanction::Silence => {
                self.moderation.silence(player);
                self.outbox.save(Record::Restricted(player, Restriction::Silence));
            }
            Sanction::Unsilence => {
                self.moderation.unsilence(player);
                self.outbox.save(Record::Unrestricted(player, Restriction::Silence));
            }
        }
        Ok(Next::Reply(Reply::Sanctioned { name: person.name }))
    }

    /// Sends a player away, and keeps nothing for them. They first see how their match ended.
    fn remove(&mut self, person: &Person, why: Refusal) {
        let player = person.id;
        self.sessions
            .matches_of(player)
            .into_iter()
            .for_each(|id| self.lose(player, id, Reason::Removed));
        for id in Vec::from_iter(self.lobby.waiting_for(player).map(|table| table.id)) {
            self.close_table(id);
        }
        // Somebody who is kicked may come back to their tournament, unless they are a guest.
        if why.is(Code::Banned) || person.guest {
            self.expel(player);
        }
        self.sessions.set_ready(player, false);
        self.stand_up(player);
        self.run_tournaments();
        if let Some(connection) = self.sessions.connection_of(player) {
            self.say_goodbye(connection, why);
        }
        self.timers.set(Timer::Absence(player), None);
        self.forget(player);
    }

    /// Follows the store, which makes the change itself: only it can see that the new name is free.
    pub(super) fn apply_rename(&mut self, renaming @ Renaming { from, to, by }: &Renaming) {
        tracing::info!(target: OPERATOR_LOG, name = from, to = to.name, by, "rename");
        self.sessions.rename(to);
        self.lobby.rename(to);
        self.tournaments.rename(to);
        for id in self.sessions.matches_of(to.id) {
            self.matches.get_mut(id).into_iter().for_each(|running| running.rename(to));
        }
        self.outbox.send_all(self.sessions.logged_in().map(|(it, _)| it), &renamed(renaming));
    }

    pub(super) fn finish_rename(
        &mut self,
        asker: ConnectionId,
        name: &str,
        result: Result<Renaming, RenameFault>,
    ) -> Handled {
        let renaming = result.map_err(|fault| match fault {
            RenameFault::Unknown(why) => self.unknown(why, name),
            RenameFault::Unfit(fault) => naming::unfit(fault),
            RenameFault::Taken(name) => Code::NameTaken
                .refuse(format!("Somebody is called {name} already. Choose another.")),
        })?;
        // An operator who is playing has heard with everybody else.
        if self.sessions.player_on(asker).is_err() {
            self.outbox.send(asker, &renamed(&renaming));
        }
        DONE
    }
}

fn renamed(Renaming { from, to, .. }: &Renaming) -> Notice {
    Notice::Renamed { from: from.clone(), to: to.name.clone() }
}
