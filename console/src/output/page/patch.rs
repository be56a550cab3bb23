//! The changes that turn one view into the next.
//!
//! Each function takes its struct apart in full, so a new field does not compile until it is here.

use std::sync::Arc;

use serde::ser::{Serialize, SerializeSeq, Serializer};

use crate::view::{GameView, Lobby, MatchView, ScreenView, Side, View, battleships, war};

/// Serialises as a list of [`Change`]s, each written as it is found.
pub struct Patch<'a> {
    /// `None` if the page has no view yet.
    pub old: Option<&'a View>,
    pub new: &'a View,
}

impl Serialize for Patch<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut changes = Changes(serializer.serialize_seq(None)?);
        match self.old {
            Some(old) => view(&mut changes, old, self.new)?,
            None => changes.set(["", ""], self.new)?,
        }
        changes.0.end()
    }
}

/// `path` is a list of field names, joined by dots. The empty path is the whole view.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(T = ())))]
#[serde(rename_all = "snake_case")]
pub enum Change<'a, T> {
    Set(#[cfg_attr(test, ts(type = "string"))] Path, #[cfg_attr(test, ts(type = "unknown"))] &'a T),
    /// Adds items to the end of a list.
    Add(
        #[cfg_attr(test, ts(type = "string"))] Path,
        #[cfg_attr(test, ts(type = "Array<unknown>"))] &'a [T],
    ),
}

/// The path to a struct, ending in a dot, and the name of one of its fields.
pub struct Path([&'static str; 2]);

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [parent, field] = self.0;
        serializer.collect_str(&format_args!("{parent}{field}"))
    }
}

struct Changes<S>(S);

type Written<S> = Result<(), <S as SerializeSeq>::Error>;

impl<S: SerializeSeq> Changes<S> {
    fn set(&mut self, path: [&'static str; 2], value: &impl Serialize) -> Written<S> {
        self.0.serialize_element(&Change::Set(Path(path), value))
    }

    fn field<T: PartialEq + Serialize>(
        &mut self,
        path: [&'static str; 2],
        old: &T,
        new: &T,
    ) -> Written<S> {
        if old == new { Ok(()) } else { self.set(path, new) }
    }

    fn list<T: PartialEq + Serialize>(
        &mut self,
        path: [&'static str; 2],
        old: &[T],
        new: &[T],
    ) -> Written<S> {
        match new.strip_prefix(old) {
            Some([]) => Ok(()),
            Some(more) => self.0.serialize_element(&Change::Add(Path(path), more)),
            None => self.set(path, &new),
        }
    }
}

fn view<S: SerializeSeq>(changes: &mut Changes<S>, old: &View, new: &View) -> Written<S> {
    let View {
        name,
        is_online,
        screen,
        prompt,
        audience,
        challenge,
        has_bell,
        is_silenced,
        tournament,
        standings,
        lobby,
        games,
        is_operator,
        link,
        countdown,
        kept_link,
        records,
        muted,
    } = new;
    changes.field(["", "name"], &old.name, name)?;
    changes.field(["", "is_online"], &old.is_online, is_online)?;
    changes.field(["", "prompt"], &old.prompt, prompt)?;
    changes.field(["", "audience"], &old.audience, audience)?;
    changes.field(["", "challenge"], &old.challenge, challenge)?;
    changes.field(["", "has_bell"], &old.has_bell, has_bell)?;
    changes.field(["", "is_silenced"], &old.is_silenced, is_silenced)?;
    changes.field(["", "tournament"], &old.tournament, tournament)?;
    changes.field(["", "standings"], &old.standings, standings)?;
    changes.field(["", "is_operator"], &old.is_operator, is_operator)?;
    changes.field(["", "link"], &old.link, link)?;
    changes.field(["", "countdown"], &old.countdown, countdown)?;
    changes.field(["", "games"], &old.games, games)?;
    changes.field(["", "kept_link"], &old.kept_link, kept_link)?;
    changes.field(["", "records"], &old.records, records)?;
    changes.field(["", "muted"], &old.muted, muted)?;
    match (&old.lobby, lobby) {
        (Some(old), Some(new)) if !Arc::ptr_eq(old, new) => lists(changes, old, new)?,
        (old, new) => changes.field(["", "lobby"], old, new)?,
    }
    match (&old.screen, screen) {
        (ScreenView::Match(old), ScreenView::Match(new)) if old.header == new.header => {
            running_match(changes, old, new)
        }
        (old, new) => changes.field(["", "screen"], old, new),
    }
}

fn lists<S: SerializeSeq>(changes: &mut Changes<S>, old: &Lobby, new: &Lobby) -> Written<S> {
    let Lobby { tables, total_tables, matches, total_matches, people, total_people, tournaments } =
        new;
    changes.field(["lobby.", "total_tables"], &old.total_tables, total_tables)?;
    changes.field(["lobby.", "total_matches"], &old.total_matches, total_matches)?;
    changes.field(["lobby.", "total_people"], &old.total_people, total_people)?;
    changes.field(["lobby.", "tables"], &old.tables, tables)?;
    changes.field(["lobby.", "matches"], &old.matches, matches)?;
    changes.field(["lobby.", "people"], &old.people, people)?;
    changes.field(["lobby.", "tournaments"], &old.tournaments, tournaments)
}

fn running_match<S: SerializeSeq>(
    changes: &mut Changes<S>,
    old: &MatchView,
    new: &MatchView,
) -> Written<S> {
    let MatchView { header: _, game, phase, millis_left, is_away, steps } = new;
    changes.field(["screen.", "steps"], &old.steps, steps)?;
    changes.field(["screen.", "is_away"], &old.is_away, is_away)?;
    changes.field(["screen.", "phase"], &old.phase, phase)?;
    changes.field(["screen.", "millis_left"], &old.millis_left, millis_left)?;
    match (&old.game, game) {
        (GameView::Battleships(old), GameView::Battleships(new)) => battle(changes, old, new),
        (GameView::War(old), GameView::War(new)) => cards(changes, old, new),
        (old, new) => changes.field(["screen.", "game"], old, new),
    }
}

fn battle<S: SerializeSeq>(
    changes: &mut Changes<S>,
    old: &battleships::Position,
    new: &battleships::Position,
) -> Written<S> {
    const AT: &str = "screen.game.";
    let battleships::Position {
        rules: _,
        allows_hints: _,
        boards,
        draft,
        last_to_fire,
        shots_to_fire,
    } = new;
    changes.field([AT, "draft"], &old.draft, draft)?;
    changes.field([AT, "last_to_fire"], &old.last_to_fire, last_to_fire)?;
    changes.field([AT, "shots_to_fire"], &old.shots_to_fire, shots_to_fire)?;
    for (side, at) in
        [(Side::Near, "screen.game.boards.near."), (Side::Far, "screen.game.boards.far.")]
    {
        // A shot leaves one of the boards as it was.
        if Arc::ptr_eq(&old.boards[side], &boards[side]) {
            continue;
        }
        let battleships::Board {
            is_placed,
            ships,
            shots,
            last_volley,
            cleared,
            afloat,
            wrecks,
            wrecked: _,
        } = &*boards[side];
        let old = &old.boards[side];
        changes.field([at, "is_placed"], &old.is_placed, is_placed)?;
        changes.field([at, "ships"], &old.ships, ships)?;
        changes.list([at, "shots"], &old.shots, shots)?;
        changes.field([at, "last_volley"], &old.last_volley, last_volley)?;
        changes.list([at, "cleared"], &old.cleared, cleared)?;
        changes.field([at, "afloat"], &old.afloat, afloat)?;
        changes.list([at, "wrecks"], &old.wrecks, wrecks)?;
    }
    Ok(())
}

fn cards<S: SerializeSeq>(
    changes: &mut Changes<S>,
    old: &war::Position,
    new: &war::Position,
) -> Written<S> {
    const AT: &str = "screen.game.";
    let war::Position { face_down: _, most_rounds: _, held, last_round, history } = new;
    changes.field([AT, "held"], &old.held, held)?;
    changes.field([AT, "last_round"], &old.last_round, last_round)?;
    changes.list([AT, "history"], &old.history, history)
}
