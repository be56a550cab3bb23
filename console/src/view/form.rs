//! The games and options that can be chosen.

use serde::{Deserialize, Serialize};
use wardroom_games::GameInfo;
use wardroom_games::battleships::Ruleset;
use wardroom_games::catalog::{self, Versus};
use wardroom_games::options::{OptionInfo, Values};
use wardroom_protocol::{Spec, limits};

use super::prompt::Choice;

/// A game that can be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameDescription {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
}

impl From<GameInfo> for GameDescription {
    fn from(GameInfo { name, title, about }: GameInfo) -> Self {
        Self { name, title, about }
    }
}

/// A game, with the computer's levels if they make a difference to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameEntry {
    pub game: GameDescription,
    pub levels: Vec<&'static str>,
}

impl GameEntry {
    pub fn all() -> Vec<Self> {
        let entry = |game: GameInfo| {
            let options = options_of(game.name, FormFor::Computer, &[]).unwrap_or_default();
            let levels = match options.iter().find(|it| it.key == "level").map(|it| &it.values) {
                Some(Values::Choice(levels)) => levels.iter().map(|it| it.name).collect(),
                _ => Vec::new(),
            };
            Self { game: game.into(), levels }
        };
        catalog::games().map(entry).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FormFor {
    Computer,
    Person,
    /// Somebody who shares the device.
    Partner,
    Tournament,
}

/// What starts a match or a tournament, as it stands after some choices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Form {
    pub fields: Vec<OptionField>,
    /// The choices that work together, each as `key=value`.
    pub kept: Vec<String>,
    /// Whether they make a slow match.
    pub is_slow: bool,
}

impl Form {
    /// A choice gives way to those for earlier fields. `None` if there is no such game.
    pub fn new(game: &str, purpose: FormFor, choices: &[&str]) -> Option<Self> {
        let (mut options, mut kept) = (options_of(game, purpose, &[])?, Vec::new());
        for key in options.iter().map(|it| it.key).collect::<Vec<_>>() {
            let is_for_key = |choice: &&&str| choice.split_once('=').is_some_and(|it| it.0 == key);
            let Some(&choice) = choices.iter().find(is_for_key) else { continue };
            kept.push(choice.to_owned());
            match options_of(game, purpose, &kept) {
                Some(narrowed) if narrowed.iter().any(|it| it.key == key) => options = narrowed,
                _ => drop(kept.pop()),
            }
        }
        let spec = Spec { game: game.to_owned(), options: kept };
        let fields = options.into_iter().map(OptionField::from).collect();
        Some(Self { fields, is_slow: spec.is_slow(), kept: spec.options })
    }
}

/// The options that are worth a field, given those that are `chosen`.
fn options_of(game: &str, purpose: FormFor, chosen: &[String]) -> Option<Vec<OptionInfo>> {
    let mut options = match purpose {
        FormFor::Computer => catalog::describe(game, chosen, Versus::Computer).ok()?,
        FormFor::Person | FormFor::Partner => {
            catalog::describe(game, chosen, Versus::Person).ok()?
        }
        FormFor::Tournament => catalog::TournamentConfig::parse(game, chosen).ok()?.options,
    };
    options.retain(|option| match option.key {
        "sealed" => false,
        "clock" | "private" if purpose == FormFor::Partner => false,
        // The computer always allows them, and a tournament is a test of skill.
        "hints" => matches!(purpose, FormFor::Person | FormFor::Partner),
        // One that the menu does not ask about is ruled out, or makes no difference.
        key if option.is_house_rule || key == "level" => option.question.is_some(),
        _ => true,
    });
    for option in options.iter_mut().filter(|_| purpose == FormFor::Tournament) {
        if let ("clock", Values::Seconds(range)) = (option.key, &mut option.values) {
            *range = *range.start()..=limits::SLOW_CLOCK.as_secs() as u32 - 1;
        }
    }
    Some(options)
}

/// An option that can be chosen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OptionField {
    pub key: &'static str,
    pub label: &'static str,
    pub values: OptionValues,
    /// `None` if the option is off unless it is given.
    pub default: Option<String>,
    /// Whether it changes one aspect of a preset.
    pub is_house_rule: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum OptionValues {
    Choice { choices: Vec<Choice> },
    Number { least: u32, most: u32 },
    Seconds { least: u32, most: u32 },
    Lengths { most_ships: usize },
    Switch,
}

impl From<OptionInfo> for OptionField {
    fn from(option: OptionInfo) -> Self {
        let default = option.value.or_else(|| match &option.values {
            Values::Switch { default: true } => Some("on".to_owned()),
            Values::Lengths { default } => Some(default.clone()),
            Values::Choice(choices) => choices.first().map(|it| it.name.to_owned()),
            _ => None,
        });
        let values = match option.values {
            Values::Choice(choices) => OptionValues::Choice {
                choices: choices.iter().map(|it| Choice::new(it.name, it.about)).collect(),
            },
            Values::Number(range) => {
                OptionValues::Number { least: *range.start(), most: *range.end() }
            }
            Values::Seconds(range) => {
                OptionValues::Seconds { least: *range.start(), most: *range.end() }
            }
            Values::Lengths { .. } => OptionValues::Lengths { most_ships: Ruleset::MOST_SHIPS },
            Values::Switch { .. } => OptionValues::Switch,
        };
        Self {
            key: option.key,
            label: option.label,
            values,
            default,
            is_house_rule: option.is_house_rule,
        }
    }
}
