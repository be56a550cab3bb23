//! The game and options that were chosen for a table or a match.

use serde::Serialize;
use wardroom_games::battleships::{BoardConfig, board_of};
use wardroom_games::catalog;
use wardroom_protocol::Spec;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setup {
    pub game: String,
    pub title: String,
    /// Every option's key and value, defaults included.
    pub options: Vec<(String, String)>,
    /// The options worth saying, like `salvo` and `12×12`.
    pub summary: Vec<String>,
}

impl From<&Spec> for Setup {
    fn from(spec: &Spec) -> Self {
        let pairs = spec.options.iter().filter_map(|option| option.split_once('='));
        Self {
            game: spec.game.clone(),
            title: title_of(&spec.game),
            options: pairs.map(|(key, value)| (key.to_owned(), value.to_owned())).collect(),
            summary: catalog::summary(spec),
        }
    }
}

impl Setup {
    /// The board and rules, if the game is Battleships.
    pub fn board(&self) -> Option<BoardConfig> {
        let options = self.options.iter().map(|(key, value)| format!("{key}={value}")).collect();
        board_of(&Spec { game: self.game.clone(), options })
    }
}

/// A game that is not known is shown by its bare name.
pub fn title_of(game: &str) -> String {
    catalog::games().find(|info| info.name == game).map_or(game, |info| info.title).to_owned()
}
