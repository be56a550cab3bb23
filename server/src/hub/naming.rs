//! Finds the person that a player has named.
//!
//! A name that is exact always wins. Failing that, its plain spelling will do, if only one
//! person has it.

use std::collections::BTreeMap;

use wardroom_protocol::text::{nearest, plain_spelling, printable};
use wardroom_protocol::{Code, Refusal, Remedy, Reply};

use super::parts::table_row;
use super::{Handled, Hub, Next};
use crate::limits;
use crate::records::{PlayerId, Query, SavedTable, Unfit, Unknown};

impl Hub {
    /// Says which of these names are of people who are here, or else asks the store about them.
    pub(super) fn look_up(&mut self, names: &[String]) -> Handled {
        let names = &names[..names.len().min(limits::LOOKUP_NAMES)];
        let mut found: Vec<_> = names.iter().map(|name| self.sessions.player_named(name)).collect();
        if found.iter().all(Option::is_none) {
            found = self.by_plain_spelling(names)?;
        }
        let is_here = |&player: &PlayerId| self.sessions.connection_of(player).is_some();
        let spelling =
            |player: Option<PlayerId>| Some(self.sessions.name_of(player.filter(is_here)?));
        let found: Vec<_> = found.into_iter().map(spelling).collect();
        if found.iter().all(Option::is_none) {
            return Ok(super::Next::Ask(Query::Members(names.to_vec())));
        }
        self.spellings(names, found)
    }

    pub(super) fn spellings(&self, names: &[String], found: Vec<Option<String>>) -> Handled {
        if found.iter().all(Option::is_none) {
            return Err(self.nobody(names.first().map_or("", String::as_str)));
        }
        Ok(Next::Reply(Reply::Names(found)))
    }

    /// The player with this name, who may be away if it is exact.
    pub(super) fn named_player(&self, name: &str) -> Result<PlayerId, Refusal> {
        if let Some(player) = self.sessions.player_named(name) {
            return Ok(player);
        }
        self.by_plain_spelling(&[name.to_owned()])?.pop().flatten().ok_or_else(|| self.nobody(name))
    }

    pub(super) fn connected_player(&self, name: &str) -> Result<PlayerId, Refusal> {
        let player = self.named_player(name)?;
        self.sessions.connection_of(player).and(Some(player)).ok_or_else(|| self.nobody(name))
    }

    /// The public table whose owner has this name.
    pub(super) fn table_of_host(
        &self,
        name: &str,
        is_exact: bool,
    ) -> Result<Option<&SavedTable>, Refusal> {
        let exact = self.lobby.public_table_of(name);
        if exact.is_some() || is_exact {
            return Ok(exact);
        }
        let plain = plain_spelling(name);
        let mut alike =
            self.lobby.public_tables().filter(|it| plain_spelling(&it.owner.name) == plain);
        match (alike.next(), alike.next()) {
            (Some(one), Some(other)) => {
                let tables = [one, other].map(table_row).into();
                Err(Code::AmbiguousName
                    .refuse("Whose table?")
                    .advising(Remedy::ChooseTable(tables)))
            }
            (only, _) => Ok(only),
        }
    }

    /// Refuses a name that the store has no single player for.
    pub(super) fn unknown(&self, why: Unknown, name: &str) -> Refusal {
        match why {
            Unknown::Either([one, other]) => either(&one, &other),
            Unknown::Nobody => self
                .no_such_player(name, |name| format!("Nobody on this server is called “{name}”.")),
        }
    }

    pub(super) fn nobody(&self, name: &str) -> Refusal {
        self.no_such_player(name, |name| format!("Nobody called “{name}” is here."))
    }

    /// Suggests a name that is close to the one given, if anybody here has one.
    fn no_such_player(&self, name: &str, cause: impl Fn(&str) -> String) -> Refusal {
        let name: String = printable(name).chars().take(limits::NAME_CHARACTERS * 2).collect();
        let here = self.sessions.connected_people().map(|it| (plain_spelling(&it.name), &*it.name));
        let here: BTreeMap<String, &str> = here.collect();
        let leading = name
            .match_indices(' ')
            .find_map(|(at, _)| here.get_key_value(&plain_spelling(&name[..at])));
        match nearest(&plain_spelling(&name), here.keys().map(String::as_str))
            .or(leading.map(|it| it.0.as_str()))
        {
            Some(near) => {
                Code::NoSuchPlayer.refuse(format!("{} Did you mean {}?", cause(&name), here[near]))
            }
            None if name.is_empty() => {
                Code::NoSuchPlayer.refuse("Give a name first.").advising(Remedy::SeePeople)
            }
            None => Code::NoSuchPlayer.refuse(cause(&name)).advising(Remedy::SeePeople),
        }
    }

    /// For each name, the connected person who has its plain spelling. Refuses one that two share.
    fn by_plain_spelling(&self, names: &[String]) -> Result<Vec<Option<PlayerId>>, Refusal> {
        let people: Vec<_> =
            self.sessions.connected_people().map(|it| (plain_spelling(&it.name), it)).collect();
        let find = |name: &String| {
            let wanted = plain_spelling(name);
            let mut alike = people.iter().filter(|(plain, _)| *plain == wanted).map(|&(_, it)| it);
            match (alike.next(), alike.next()) {
                (Some(one), Some(other)) => Err(either(&one.name, &other.name)),
                (only, _) => Ok(only.map(|person| person.id)),
            }
        };
        names.iter().map(find).collect()
    }
}

fn either(one: &str, other: &str) -> Refusal {
    Code::AmbiguousName.refuse(format!("That could be {one} or {other}: type the name exactly."))
}

pub(super) fn unfit(fault: Unfit) -> Refusal {
    match fault {
        Unfit::Lookalike(other) => Code::NameTaken.refuse(format!(
            "That name looks too much like “{other}”, which is taken. Choose another."
        )),
        Unfit::Reserved(word) => Code::BadName
            .refuse(format!("That name looks like “{word}”, which matches use for somebody else.")),
        Unfit::Invisible => Code::BadName.refuse("A name needs at least one visible character."),
    }
}
