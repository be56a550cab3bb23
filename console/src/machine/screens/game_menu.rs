//! The menu that chooses a game, then each of its options that has a question.

use wardroom_games::catalog::{self, Versus, check_game};
use wardroom_games::options::OptionInfo;
use wardroom_protocol::{Refusal, Spec};

use crate::machine::menu::read_choice;
use crate::phrase::Phrase;
use crate::view::{Choice, Menu, OptionField, OptionValues};

/// One more answer to a game's first question, which leads to questions about its house rules.
const HOUSE: &str = "house";

pub struct GameMenu {
    versus: Versus,
    is_opening: bool,
    /// What had been chosen after each answer so far.
    steps: Vec<Chosen>,
}

#[derive(Clone)]
struct Chosen {
    game: String,
    /// As `key=value`, one for each option asked about.
    options: Vec<String>,
    has_house_rules: bool,
}

impl GameMenu {
    pub fn new(versus: Versus) -> Self {
        Self { versus, is_opening: false, steps: Vec::new() }
    }

    /// A menu that goes on from the one that the program opens with.
    pub fn opening(versus: Versus) -> Self {
        Self { is_opening: true, ..Self::new(versus) }
    }

    pub fn is_opening(&self) -> bool {
        self.is_opening
    }

    pub fn versus(&self) -> Versus {
        self.versus
    }

    /// The question to ask now.
    pub fn menu(&self) -> Menu {
        self.next_option().map_or_else(games, |(_, menu)| menu)
    }

    /// Takes an answer, and returns the game once there are no more questions.
    pub fn answer(&mut self, line: &str) -> Result<Option<Spec>, Refusal> {
        let chosen = match self.steps.last().cloned().zip(self.next_option()) {
            Some((mut chosen, (key, menu))) => {
                match read_answer(line, &menu)?.as_str() {
                    HOUSE if !menu.choices.is_empty() => chosen.has_house_rules = true,
                    value => chosen.options.push(format!("{key}={value}")),
                }
                chosen
            }
            None => {
                let game = read_answer(line, &games())?;
                Chosen { game, options: Vec::new(), has_house_rules: false }
            }
        };
        let spec = check_game(&chosen.game, &chosen.options, self.versus)?;
        self.steps.push(chosen);
        Ok(self.next_option().is_none().then_some(spec))
    }

    /// Takes the last answer back. Returns whether there was one.
    pub fn back(&mut self) -> bool {
        self.steps.pop().is_some()
    }

    /// The key of the next option to ask about, with its question.
    fn next_option(&self) -> Option<(&'static str, Menu)> {
        let Chosen { game, options, has_house_rules } = self.steps.last()?;
        let all = catalog::describe(game, options, self.versus).ok()?;
        let offers_house_rules = options.is_empty() && all.iter().any(|it| it.is_house_rule);
        let wanted = all.into_iter().filter(|option| *has_house_rules || !option.is_house_rule);
        let (key, mut menu) = wanted.filter_map(option_menu).nth(options.len())?;
        if offers_house_rules && *has_house_rules {
            menu.question = "Which rules to start from?";
        } else if offers_house_rules {
            let about = "your own ships, whether they touch, and whether a hit shoots again";
            menu.choices.push(Choice::new(HOUSE, about));
        }
        Some((key, menu))
    }
}

fn games() -> Menu {
    Menu {
        question: "Which game?",
        choices: catalog::games().map(|game| Choice::new(game.name, game.about)).collect(),
        default: catalog::DEFAULT_GAME.to_owned(),
    }
}

fn option_menu(option: OptionInfo) -> Option<(&'static str, Menu)> {
    let question = option.question?;
    let OptionField { key, values, default, .. } = option.into();
    let (choices, default) = match values {
        OptionValues::Choice { choices } => (choices, default?),
        OptionValues::Switch => (Vec::new(), if default.is_some() { "yes" } else { "no" }.into()),
        _ => (Vec::new(), default?),
    };
    Some((key, Menu { question, choices, default }))
}

fn read_answer(line: &str, menu: &Menu) -> Result<String, Refusal> {
    Ok(match Phrase::new(line).order()? {
        _ if !menu.choices.is_empty() => menu.choices[read_choice(line, menu)?].name.clone(),
        "" => menu.default.clone(),
        typed => typed.to_owned(),
    })
}
