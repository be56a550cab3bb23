//! The data that defines an option. The parser, menus, help and forms all work from it.

use std::ops::RangeInclusive;

/// One option, defined beside its game. `V` is [`OneOf`], [`Number`], [`Seconds`], [`Switch`] or
/// [`Lengths`].
pub struct OptionDef<V> {
    pub key: &'static str,
    /// A short name, for a form or for help.
    pub label: &'static str,
    /// What the menu asks, if it asks about this option.
    pub question: Option<&'static str>,
    pub wording: Wording,
    pub values: V,
}

/// One of a few named values. It may be typed without its key: `salvo`.
pub struct OneOf<T: 'static> {
    /// Each value, with a few words about it.
    pub choices: &'static [(T, &'static str)],
    pub name: fn(T) -> &'static str,
    pub default: T,
}

/// A game's one number. It may be typed without its key: `10`, or `10x10`.
pub struct Number {
    pub range: RangeInclusive<u32>,
    pub default: u32,
}

/// A time that is unset unless it is typed with its key: `clock=60`, or `clock=2m`.
pub struct Seconds(pub RangeInclusive<u32>);

/// On or off. Its key alone turns it on: `hints` is `hints=on`.
pub struct Switch {
    pub default: bool,
}

/// The lengths of a fleet's ships, in any order: `fleet=5,4,3`, or just `5,4,3`.
pub struct Lengths {
    /// Longest first.
    pub default: Vec<u8>,
}

/// How an option is put in the one-line summary of a match, which leaves out defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    /// `salvo`
    Value,
    /// `12×12`, even if that is the default.
    Square,
    /// `3 rounds`, given the noun `round`.
    Count(&'static str),
    /// `90 s a move` or `2 min a move`, given the words `a move`.
    Time(&'static str),
    /// `hints` for a switch that is on, and otherwise `key=value`.
    Key,
    /// `ships 5 4 3`, given the word `ships`.
    List(&'static str),
    /// The words for a switch that is on, and for one that is off.
    Either(&'static str, &'static str),
    /// Never mentioned, because it makes no difference to the game.
    Omitted,
}

/// An option as it stands, given the options before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionInfo {
    /// What is typed before `=`.
    pub key: &'static str,
    /// A short name, for a form or for help.
    pub label: &'static str,
    /// What the menu asks, if it asks about this option.
    pub question: Option<&'static str>,
    /// What it may be set to.
    pub values: Values,
    /// The value given, or else the default. `None` if it is left out of the spec.
    pub value: Option<String>,
    /// Whether it changes one aspect of a preset. A menu asks about it only on request.
    pub is_house_rule: bool,
}

/// What an option may be set to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    /// One of these.
    Choice(Vec<Choice>),
    /// A whole number.
    Number(RangeInclusive<u32>),
    /// A number of seconds. It may be left unset.
    Seconds(RangeInclusive<u32>),
    /// The lengths of a fleet's ships, with commas between them.
    Lengths {
        /// The value unless it is given.
        default: String,
    },
    /// `on` or `off`.
    Switch {
        /// Whether it is on unless it is given.
        default: bool,
    },
}

/// One value of a [`Values::Choice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// What is typed.
    pub name: &'static str,
    /// A few words about it. Empty if the choice makes no difference to the game.
    pub about: &'static str,
}
