//! Who holds each name.

use rusqlite::{Connection, OptionalExtension, Result};
use wardroom_protocol::PublicKey;
use wardroom_protocol::text::{Name, fold, plain_spelling};

use super::columns::person;
use super::lookalikes::{Skeletons, shows_nothing};
use super::{
    links, places, read, resume_codes, sanctions, shelf, stats, tables, tournaments, unread,
};
use crate::records::{
    Admission, CodeHash, NameClaim, Person, PlayerId, PlayerRecord, RenameFault, Renaming,
    Restriction, Unfit, Unknown, Unread,
};

pub fn claim(
    db: &Connection,
    name: &Name,
    key: PublicKey,
    guest: bool,
    admission: Admission,
) -> Result<NameClaim> {
    let (name, folded) = (name.as_str(), fold(name.as_str()));
    let holder = holder_of(db, &folded)?;
    for person in holder.iter().cloned().chain(once_called(db, &folded)?) {
        if has_key(db, person.id, key)? {
            return grant(db, person);
        }
    }
    if admission == Admission::NeedsPassword {
        return Ok(NameClaim::NeedsPassword);
    }
    match holder {
        Some(person) if sanctions::is_banned(db, person.id)? => return Ok(NameClaim::Banned),
        Some(person) if person.guest => return Ok(NameClaim::TakenByGuest),
        Some(_) => return Ok(NameClaim::Taken),
        None => {}
    }

    if admission != Admission::Operator && sanctions::covers_key(db, key, Restriction::Ban)? {
        return Ok(NameClaim::KeyBanned);
    }
    let skeletons = Skeletons::of(name);
    if let Some(fault) = find_fault(db, name, &skeletons, None)? {
        return Ok(NameClaim::Unfit(fault));
    }
    if admission == Admission::TooManyNames {
        return Ok(NameClaim::NotCreated);
    }
    let id = db
        .prepare_cached(
            "INSERT INTO players (name, folded, key, guest, skeleton, folded_skeleton)
             VALUES (?, ?, ?, ?, ?, ?)",
        )?
        .insert((name, folded, key.0, guest, skeletons.written, skeletons.folded))?;
    let person = Person { id: PlayerId(id), name: name.to_owned(), guest };
    let is_silenced =
        admission != Admission::Operator && sanctions::covers_key(db, key, Restriction::Silence)?;
    if is_silenced {
        sanctions::add(db, person.id, Restriction::Silence)?;
    }
    Ok(NameClaim::Granted {
        person,
        is_new: true,
        unread: Unread { is_silenced, ..Unread::default() },
    })
}

pub fn claim_by_link(
    db: &Connection,
    hash: CodeHash,
    key: Option<PublicKey>,
    is_operator: bool,
    now: i64,
) -> Result<NameClaim> {
    let Some(person) = links::use_code(db, hash, now)? else { return Ok(NameClaim::WrongCode) };
    if let Some(key) = key
        && !sanctions::is_banned(db, person.id)?
    {
        if !is_operator
            && !has_key(db, person.id, key)?
            && sanctions::covers_key(db, key, Restriction::Ban)?
        {
            return Ok(NameClaim::KeyBanned);
        }
        links::add_key(db, person.id, key)?;
    }
    grant(db, person)
}

pub fn claim_by_resume_code(db: &Connection, hash: CodeHash) -> Result<NameClaim> {
    let Some(guest) = resume_codes::owner(db, hash)? else { return Ok(NameClaim::WrongCode) };
    Ok(match confirm(db, guest)? {
        NameClaim::Taken => {
            let last = read::history(db, guest, 1)?.matches.into_iter().next();
            last.map_or(NameClaim::WrongCode, NameClaim::Departed)
        }
        claim => claim,
    })
}

/// Whoever holds this name, unless they are a guest or are banned.
pub fn member(db: &Connection, name: &str) -> Result<Option<Person>> {
    let Some(person) = holder_of(db, &fold(name))?.filter(|it| !it.guest) else { return Ok(None) };
    Ok((!sanctions::is_banned(db, person.id)?).then_some(person))
}

/// The latest names that a key may use.
pub fn held_by(db: &Connection, key: PublicKey) -> Result<Vec<String>> {
    db.prepare_cached(
        "SELECT name FROM players WHERE NOT guest AND id IN (
             SELECT id FROM players WHERE key = ?1 UNION SELECT player FROM linked_keys WHERE key = ?1
             EXCEPT SELECT player FROM sanctions WHERE kind = 'ban')
         ORDER BY id DESC LIMIT ?2",
    )?
    .query_map((key.0, crate::limits::OFFERED_NAMES), |row| row.get(0))?
    .collect()
}

/// Grants a name again, as it stands now.
pub fn confirm(db: &Connection, player: PlayerId) -> Result<NameClaim> {
    db.prepare_cached("SELECT id, name, guest FROM players WHERE id = ? AND folded IS NOT NULL")?
        .query_row([player.0], person)
        .optional()?
        .map_or(Ok(NameClaim::Taken), |person| grant(db, person))
}

fn grant(db: &Connection, person: Person) -> Result<NameClaim> {
    if sanctions::is_banned(db, person.id)? {
        return Ok(NameClaim::Banned);
    }
    Ok(NameClaim::Granted { unread: unread::take(db, person.id)?, person, is_new: false })
}

fn holder_of(db: &Connection, folded: &str) -> Result<Option<Person>> {
    db.prepare_cached("SELECT id, name, guest FROM players WHERE folded = ?")?
        .query_row([folded], person)
        .optional()
}

fn once_called(db: &Connection, folded: &str) -> Result<Vec<Person>> {
    db.prepare_cached(
        "SELECT id, name, guest FROM former_names CROSS JOIN players ON id = player
         WHERE former_names.folded = ?",
    )?
    .query_map([folded], person)?
    .collect()
}

fn is_first_key(db: &Connection, player: PlayerId, key: PublicKey) -> Result<bool> {
    db.prepare_cached("SELECT 1 FROM players WHERE id = ? AND key = ?")?.exists((player.0, key.0))
}

fn has_key(db: &Connection, player: PlayerId, key: PublicKey) -> Result<bool> {
    Ok(is_first_key(db, player, key)? || links::has_key(db, player, key)?)
}

/// A name may look like the one that `owner` has now.
fn find_fault(
    db: &Connection,
    name: &str,
    skeletons: &Skeletons,
    owner: Option<PlayerId>,
) -> Result<Option<Unfit>> {
    if shows_nothing(name) {
        return Ok(Some(Unfit::Invisible));
    }
    if let Some(word) = skeletons.reserved_word() {
        return Ok(Some(Unfit::Reserved(word)));
    }
    db.prepare_cached(
        "SELECT name FROM players INDEXED BY by_skeleton
         WHERE folded IS NOT NULL AND skeleton IN (?1, ?2) AND id IS NOT ?3 UNION ALL
         SELECT name FROM players INDEXED BY by_folded_skeleton
         WHERE folded IS NOT NULL AND folded_skeleton IN (?1, ?2) AND id IS NOT ?3",
    )?
    .query_row((&skeletons.written, &skeletons.folded, owner.map(|owner| owner.0)), |row| {
        row.get(0).map(Unfit::Lookalike)
    })
    .optional()
}

/// The player with this name, or else the only one with its plain spelling. The second reads every
/// name, so this is for the operator alone.
fn find(db: &Connection, typed: &str) -> Result<Result<Person, Unknown>> {
    if let Some(person) = holder_of(db, &fold(typed))? {
        return Ok(Ok(person));
    }
    let plain = plain_spelling(typed);
    let mut all = db.prepare_cached("SELECT id, name, guest FROM players WHERE folded NOT NULL")?;
    let mut alike = all
        .query_map([], person)?
        .filter(|it| it.as_ref().map_or(true, |it| plain_spelling(&it.name) == plain));
    Ok(match (alike.next().transpose()?, alike.next().transpose()?) {
        (Some(one), Some(other)) => Err(Unknown::Either([one.name, other.name])),
        (only, _) => only.ok_or(Unknown::Nobody),
    })
}

pub fn record(
    db: &Connection,
    typed: &str,
    operator: PublicKey,
) -> Result<Result<PlayerRecord, Unknown>> {
    Ok(match find(db, typed)? {
        Ok(person) => Ok(PlayerRecord {
            is_operators: is_first_key(db, person.id, operator)?,
            is_banned: sanctions::is_banned(db, person.id)?,
            person,
        }),
        Err(unknown) => Err(unknown),
    })
}

/// The old name is free for anybody else, but goes on leading this player's keys to the new one.
pub fn rename(
    db: &Connection,
    typed: &str,
    to: &Name,
    by: String,
) -> Result<Result<Renaming, RenameFault>> {
    let Person { id, name: from, guest } = match find(db, typed)? {
        Ok(person) => person,
        Err(unknown) => return Ok(Err(RenameFault::Unknown(unknown))),
    };
    let (name, folded, skeletons) = (to.as_str(), fold(to.as_str()), Skeletons::of(to.as_str()));
    if let Some(other) = holder_of(db, &folded)?.filter(|holder| holder.id != id) {
        return Ok(Err(RenameFault::Taken(other.name)));
    }
    if let Some(fault) = find_fault(db, name, &skeletons, Some(id))? {
        return Ok(Err(RenameFault::Unfit(fault)));
    }
    db.prepare_cached("REPLACE INTO former_names VALUES (?, ?)")?.execute((fold(&from), id.0))?;
    db.prepare_cached(
        "UPDATE players SET name = ?, folded = ?, skeleton = ?, folded_skeleton = ? WHERE id = ?",
    )?
    .execute((name, folded, skeletons.written, skeletons.folded, id.0))?;
    stats::rename_opponent(db, &from, name)?;
    Ok(Ok(Renaming { from, to: Person { id, name: name.to_owned(), guest }, by }))
}

/// Leaves a player nothing but their part in old matches, under the name that `former` has. A ban
/// stays, so their keys do too.
pub fn forget(db: &Connection, former: &Person) -> Result<()> {
    let id = former.id;
    let name: String =
        db.query_row("SELECT name FROM players WHERE id = ?", [id.0], |row| row.get(0))?;
    let mut names: Vec<String> = db
        .prepare_cached("DELETE FROM former_names WHERE player = ? RETURNING folded")?
        .query_map([id.0], |row| row.get(0))?
        .collect::<Result<_>>()?;
    names.push(fold(&name));
    let senders: Vec<String> = db
        .prepare_cached("SELECT DISTINCT sender FROM chat")?
        .query_map([], |row| row.get(0))?
        .collect::<Result<_>>()?;
    for sender in senders.iter().filter(|sender| names.contains(&fold(sender))) {
        db.execute("DELETE FROM chat WHERE sender = ?", [sender])?;
    }
    db.execute("DELETE FROM letters WHERE ?1 IN (sender, recipient)", [id.0])?;
    db.execute("DELETE FROM standings WHERE player = ?", [id.0])?;
    db.execute("DELETE FROM link_codes WHERE player = ?", [id.0])?;
    db.execute(
        "UPDATE players SET name = ?, folded = NULL, skeleton = '', folded_skeleton = '' WHERE id = ?",
        (&former.name, id.0),
    )?;
    if !sanctions::is_banned(db, id)? {
        db.execute("UPDATE players SET key = zeroblob(32) WHERE id = ?", [id.0])?;
        db.execute("DELETE FROM linked_keys WHERE player = ?", [id.0])?;
    }
    sanctions::lift(db, id, Restriction::Silence)?;
    resume_codes::forget(db, id)?;
    stats::rename_opponent(db, &name, &former.name)?;
    stats::forget(db, id)?;
    unread::forget(db, id)
}

/// Frees a guest's name, and forgets all about them but their part in old matches. The name stays
/// held if it is banned, or has a place in a tournament or a shelved match.
pub fn release(db: &Connection, guest: PlayerId) -> Result<()> {
    tables::close_owned_by(db, guest)?;
    places::set(db, guest, None)?;
    let has_seat = tournaments::holds_place(db, guest)? || shelf::holds_seat(db, guest)?;
    if has_seat || sanctions::is_banned(db, guest)? {
        return Ok(());
    }
    sanctions::lift(db, guest, Restriction::Silence)?;
    db.prepare_cached("DELETE FROM former_names WHERE player = ?")?.execute([guest.0])?;
    links::forget(db, guest)?;
    stats::forget(db, guest)?;
    unread::forget(db, guest)?;
    db.prepare_cached("UPDATE players SET folded = NULL WHERE id = ?")?.execute([guest.0])?;
    let mut delete = db.prepare_cached(
        "DELETE FROM players WHERE id = ?1 AND NOT kept
         AND NOT EXISTS (SELECT 1 FROM appearances WHERE player = ?1)
         AND NOT EXISTS (SELECT 1 FROM entrants WHERE player = ?1)
         AND NOT EXISTS (SELECT 1 FROM tournaments WHERE organiser = ?1)",
    )?;
    if delete.execute([guest.0])? > 0 { resume_codes::forget(db, guest) } else { Ok(()) }
}

/// Frees the names of guests who had no seat when the server stopped.
pub fn release_idle_guests(db: &Connection) -> Result<()> {
    let idle: Vec<PlayerId> = db
        .prepare_cached(
            // Without `INDEXED BY`, SQLite scans every player.
            "SELECT id FROM players INDEXED BY present_guests
             WHERE guest AND folded IS NOT NULL AND id NOT IN (
                 SELECT ifnull(first, 0) FROM running CROSS JOIN matches ON id = match UNION
                 SELECT ifnull(second, 0) FROM running CROSS JOIN matches ON id = match UNION
                 SELECT owner FROM open_tables UNION
                 SELECT player FROM places WHERE wants_rematch IS NOT NULL)",
        )?
        .query_map([], |row| row.get(0).map(PlayerId))?
        .collect::<Result<_>>()?;
    idle.into_iter().try_for_each(|guest| release(db, guest))
}
