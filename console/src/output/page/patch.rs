//! The changes that turn one view into the next.
//!
//! A patch is an object with a key for each field that changed. `name` gives the field's new value,
//! `name+` gives items to add to its list, and `name.` gives a patch of it.

use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::view::battleships::{self, Board};
use crate::view::{GameView, Lobby, MatchView, Phase, ScreenView, Sides, View, war};

/// Each change is written as it is found. Without an `old` value, the patch has every field.
pub struct Patch<'a, T> {
    pub old: Option<&'a T>,
    pub new: &'a T,
}

impl<T: Patched> Serialize for Patch<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some(old) = self.old else { return self.new.serialize(serializer) };
        let mut map = serializer.serialize_map(None)?;
        self.new.write_changes(old, &mut map)?;
        map.end()
    }
}

pub trait Patched: Serialize {
    /// Whether a patch can make this from `old`. If not, it is sent whole.
    fn follows(&self, _old: &Self) -> bool {
        true
    }

    fn write_changes<M: SerializeMap>(&self, old: &Self, map: &mut M) -> Result<(), M::Error>;
}

/// Says how each field is sent. A new field does not compile until it is listed.
macro_rules! fields {
    ($type:ty { $($how:ident $($field:ident),+;)+ }) => {
        impl Patched for $type {
            fn write_changes<M: SerializeMap>(&self, old: &Self, map: &mut M) -> Result<(), M::Error> {
                let Self { $($($field,)+)+ } = self;
                $($(fields!(@$how map, old.$field, $field);)+)+
                Ok(())
            }
        }
    };
    (@whole $map:ident, $old:expr, $new:ident) => {
        if $old != *$new {
            $map.serialize_entry(stringify!($new), $new)?;
        }
    };
    (@grown $map:ident, $old:expr, $new:ident) => {
        match $new.strip_prefix(&$old[..]) {
            Some([]) => {}
            Some(more) => $map.serialize_entry(concat!(stringify!($new), "+"), more)?,
            None => $map.serialize_entry(stringify!($new), $new)?,
        }
    };
    (@patched $map:ident, $old:expr, $new:ident) => {
        if $old != *$new && $new.follows(&$old) {
            let patch = Patch { old: Some(&$old), new: $new };
            $map.serialize_entry(concat!(stringify!($new), "."), &patch)?;
        } else {
            fields!(@whole $map, $old, $new);
        }
    };
    (@unsent $map:ident, $old:expr, $new:ident) => {
        let _ = $new;
    };
}

fields!(View {
    whole name, is_online, prompt, audience, challenge, has_bell, is_silenced, is_operator, link,
        countdown, tournament, standings, games, kept_link, records, muted;
    patched lobby, screen;
});
fields!(Lobby {
    whole tables, total_tables, matches, total_matches, people, total_people, tournaments;
});
fields!(MatchView {
    whole header, millis_left, is_away, steps;
    patched phase, game;
});
fields!(battleships::Position {
    whole rules, allows_hints, draft, last_to_fire, shots_to_fire;
    patched boards;
});
fields!(Sides<Arc<Board>> {
    patched near, far;
});
fields!(Board {
    whole is_placed, ships, volley_size, afloat;
    grown shots, cleared, wrecks;
    unsent wrecked;
});
fields!(war::Position {
    whole face_down, most_rounds, held, last_round;
    grown history;
});

impl<T: Patched> Patched for Arc<T> {
    fn write_changes<M: SerializeMap>(&self, old: &Self, map: &mut M) -> Result<(), M::Error> {
        T::write_changes(self, old, map)
    }
}

impl<T: Patched> Patched for Option<T> {
    fn follows(&self, old: &Self) -> bool {
        self.is_some() && old.is_some()
    }

    fn write_changes<M: SerializeMap>(&self, old: &Self, map: &mut M) -> Result<(), M::Error> {
        self.iter().zip(old).try_for_each(|(new, old)| new.write_changes(old, map))
    }
}

impl Patched for ScreenView {
    fn follows(&self, old: &Self) -> bool {
        matches!((self, old), (Self::Match(_), Self::Match(_)))
    }

    fn write_changes<M: SerializeMap>(&self, old: &Self, map: &mut M) -> Result<(), M::Error> {
        let (Self::Match(new), Self::Match(old)) = (self, old) else { return Ok(()) };
        new.write_changes(old, map)
    }
}

impl Patched for GameView {
    fn follows(&self, old: &Self) -> bool {
        matches!(
            (self, old),
            (Self::Battleships(_), Self::Battleships(_)) | (Self::War(_), Self::War(_))
        )
    }

    fn write_changes<M: SerializeMap>(&self, old: &Self, map: &mut M) -> Result<(), M::Error> {
        match (self, old) {
            (Self::Battleships(new), Self::Battleships(old)) => new.write_changes(old, map),
            (Self::War(new), Self::War(old)) => new.write_changes(old, map),
            _ => Ok(()),
        }
    }
}

impl Patched for Phase {
    fn follows(&self, old: &Self) -> bool {
        matches!((self, old), (Self::Playing { .. }, Self::Playing { .. }))
    }

    fn write_changes<M: SerializeMap>(&self, old: &Self, map: &mut M) -> Result<(), M::Error> {
        if let Self::Playing { can_move, autopilot, remedies } = self
            && let Self::Playing { can_move: could, autopilot: was, remedies: had } = old
        {
            fields!(@whole map, *could, can_move);
            fields!(@whole map, *was, autopilot);
            fields!(@whole map, *had, remedies);
        }
        Ok(())
    }
}
