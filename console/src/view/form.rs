//! The games and options that can be chosen.

use serde::Serialize;
use wardroom_games::GameInfo;
use wardroom_games::battleships::Ruleset;
use wardroom_games::catalog::{self, Versus};
use wardroom_games::options::{OptionInfo, Values};

use super::menu::Choice;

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

/// All that is needed to build the form for one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameForm {
    pub game: GameDescription,
    pub against_computer: Vec<OptionField>,
    pub against_person: Vec<OptionField>,
    pub for_tournament: Vec<OptionField>,
    /// The fields that a choice changes, by that choice as `key=value`.
    pub changed_by: Vec<(String, Vec<OptionField>)>,
}

impl GameForm {
    pub fn all() -> Vec<Self> {
        catalog::games().map(Self::of).collect()
    }

    fn of(game: GameInfo) -> Self {
        let fields = |chosen: &[String], versus| -> Vec<OptionField> {
            let options = catalog::describe(game.name, chosen, versus).unwrap_or_default();
            // A choice that the menu does not ask about makes no difference to the game.
            let matters =
                |it: &OptionInfo| it.question.is_some() || !matches!(it.values, Values::Choice(_));
            options.into_iter().filter(matters).map(OptionField::from).collect()
        };
        let against_person = fields(&[], Versus::Person);
        let mut changed_by = Vec::new();
        for field in &against_person {
            let OptionValues::Choice { choices } = &field.values else { continue };
            for choice in choices.iter().map(|choice| format!("{}={}", field.key, choice.name)) {
                let mut changed = fields(std::slice::from_ref(&choice), Versus::Person);
                changed.retain(|other| other.key != field.key && !against_person.contains(other));
                if !changed.is_empty() {
                    changed_by.push((choice, changed));
                }
            }
        }
        let mut against_computer = fields(&[], Versus::Computer);
        // The computer always allows them.
        against_computer.retain(|field| field.key != "hints");
        let config = catalog::TournamentConfig::parse(game.name, &[]);
        let options = config.into_iter().flat_map(|config| config.options);
        let for_tournament = options.map(OptionField::from).collect();
        Self { game: game.into(), against_computer, against_person, for_tournament, changed_by }
    }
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
    /// Whether it is a house rule that this preset cannot have.
    pub is_ruled_out: bool,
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
            is_ruled_out: option.is_house_rule && option.question.is_none(),
        }
    }
}
