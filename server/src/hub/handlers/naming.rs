//! Finds the person or the table that a player has named. A name may have spaces in it.
//!
//! A name typed exactly always wins. Failing that, its plain spelling will do, if only one
//! person has it.

use std::collections::BTreeMap;

use wardroom_protocol::text::{nearest, plain_spelling, printable, trim_punctuation};
use wardroom_protocol::{Code, MatchId, Refusal};

use crate::hub::parts::{Lobby, Sessions};
use crate::limits;
use crate::records::{PlayerId, SavedTable, Unfit};

const QUOTES: [char; 3] = ['"', '“', '”'];

/// Each connected person whose name begins `line`, longest name first, with the rest of the line.
/// Refuses a line that begins with nobody's.
pub fn readings<'a>(
    sessions: &Sessions,
    line: &'a str,
) -> Result<Vec<(PlayerId, &'a str)>, Refusal> {
    let line = line.trim();
    let quoted = line.strip_prefix(QUOTES).and_then(|rest| rest.split_once(QUOTES));
    let is_here = |&(player, _): &(PlayerId, &str)| sessions.connection_of(player).is_some();
    let exact = |&(name, rest): &(&str, &'a str)| Some((find_exact(sessions, name)?, rest));
    let splits = splits_after_words(line);

    let mut found: Vec<_> = match quoted.as_ref().and_then(exact).filter(is_here) {
        Some(reading) => vec![reading],
        None => splits.iter().filter_map(exact).collect(),
    };
    if found.is_empty() {
        found = plain_readings(sessions, &quoted.map_or(splits, |split| vec![split]))?;
    }
    found.retain(is_here);
    if found.is_empty() {
        let first_word = line.split_whitespace().next().unwrap_or_default();
        return Err(nobody(sessions, quoted.map_or(first_word, |(name, _)| name)));
    }
    let tidy =
        |(player, rest): (PlayerId, &'a str)| (player, rest.trim_start_matches([':', ',']).trim());
    Ok(found.into_iter().rev().map(tidy).collect())
}

/// The player with this name.
pub fn find(sessions: &Sessions, typed: &str) -> Result<PlayerId, Refusal> {
    if let Some(player) = find_exact(sessions, typed) {
        return Ok(player);
    }
    let found = plain_readings(sessions, &[(typed, "")])?;
    found.first().map(|&(player, _)| player).ok_or_else(|| nobody(sessions, typed))
}

/// The public table with this number, or else with a host of this name.
pub fn find_table<'a>(lobby: &'a Lobby, typed: &str) -> Result<Option<&'a SavedTable>, Refusal> {
    let numbered = |typed: &str| lobby.public_table(table_number(typed)?);
    let exact = numbered(typed).or_else(|| lobby.public_table_of(typed));
    if let Some(table) = exact.or_else(|| numbered(trim_punctuation(typed))) {
        return Ok(Some(table));
    }
    if typed.ends_with('?') {
        let text = "That is a question, so you have not sat down. Leave out the `?` to join.";
        return Err(Code::NoSuchTable.refuse(text));
    }
    let plain = plain_spelling(typed);
    let mut alike = lobby.public_tables().filter(|it| plain_spelling(&it.owner.name) == plain);
    match (alike.next(), alike.next()) {
        (Some(one), Some(other)) => {
            let [one, other] =
                [one, other].map(|it| format!("`join {}` for {}", it.id, it.owner.name));
            Err(Code::AmbiguousName.refuse(format!("Whose table? Type {one}, or {other}.")))
        }
        (only, _) => Ok(only),
    }
}

/// Reads `7` or `#7`.
pub fn table_number(typed: &str) -> Option<MatchId> {
    typed.trim_start_matches('#').parse().ok().map(MatchId)
}

pub fn nobody(sessions: &Sessions, typed: &str) -> Refusal {
    let name = quotable(typed);
    Code::NoSuchPlayer.refuse(if name.is_empty() {
        "Give a name first. `who` shows who is here.".to_owned()
    } else {
        format!("Nobody called “{name}” is here. {}", advice(sessions, &name))
    })
}

/// What to do about a name that is nobody's.
pub fn advice(sessions: &Sessions, typed: &str) -> String {
    let names: BTreeMap<String, &str> =
        sessions.connected_people().map(|it| (plain_spelling(&it.name), &*it.name)).collect();
    match nearest(&plain_spelling(typed), names.keys().map(String::as_str)) {
        Some(near) => format!("Did you mean {}?", names[near]),
        None => "`who` shows who is here.".to_owned(),
    }
}

pub fn either(one: &str, other: &str) -> Refusal {
    Code::AmbiguousName.refuse(format!("That could be {one} or {other}: type the name exactly."))
}

pub fn unfit(fault: Unfit) -> Refusal {
    match fault {
        Unfit::Lookalike(other) => Code::NameTaken.refuse(format!(
            "That name looks too much like “{other}”, which is taken. Choose another."
        )),
        Unfit::Reserved(word) => Code::BadName
            .refuse(format!("That name looks like “{word}”, which matches use for somebody else.")),
        Unfit::Invisible => Code::BadName.refuse("A name needs at least one visible character."),
    }
}

/// As much of a typed name as is worth quoting back.
pub fn quotable(typed: &str) -> String {
    printable(typed).chars().take(limits::NAME_CHARACTERS * 2).collect()
}

/// Each way to cut `line` into a possible name and the rest, shortest name first.
fn splits_after_words(line: &str) -> Vec<(&str, &str)> {
    let word_ends = line.match_indices(char::is_whitespace).map(|(at, _)| at).chain([line.len()]);
    let word_ends = word_ends.filter(|&end| !line[..end].ends_with(char::is_whitespace));
    word_ends.take(limits::NAME_CHARACTERS).map(|end| line.split_at(end)).collect()
}

/// Also reads `@Ann`, `Ann:` and `"Ann"`.
fn find_exact(sessions: &Sessions, typed: &str) -> Option<PlayerId> {
    let typed = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    let bare = typed.trim_start_matches('@').trim_end_matches([':', ',']).trim_matches(QUOTES);
    sessions.player_named(&typed).or_else(|| sessions.player_named(bare))
}

/// Each connected person who has the plain spelling of a split's name, with the rest of its line.
/// Refuses a spelling that two people share.
fn plain_readings<'a>(
    sessions: &Sessions,
    splits: &[(&str, &'a str)],
) -> Result<Vec<(PlayerId, &'a str)>, Refusal> {
    let people: Vec<_> =
        sessions.connected_people().map(|it| (plain_spelling(&it.name), it)).collect();
    let mut found = Vec::new();
    for &(name, rest) in splits {
        let typed = plain_spelling(name);
        let mut alike = people.iter().filter(|(plain, _)| *plain == typed).map(|&(_, it)| it);
        match (alike.next(), alike.next()) {
            (Some(one), Some(other)) => return Err(either(&one.name, &other.name)),
            (Some(only), None) => found.push((only.id, rest)),
            (None, _) => {}
        }
    }
    // In `Ann :) hello`, the punctuation belongs to the rest and makes no second name.
    found.dedup_by_key(|&mut (player, _)| player);
    Ok(found)
}
