//! The list of games.

use wardroom_protocol::{Code, Refusal, text};

use super::configured::{self, ConfiguredGame};
use crate::computer::{Ai, Levels};
use crate::options::OptionParser;
use crate::{Game, GameInfo, battleships, josephus, war};

/// Each game, with its computer player. The first is the default.
pub(super) const GAMES: &[Entry] = &[
    Entry::of::<battleships::Battleships, battleships::computer::BattleshipsAi>(),
    Entry::of::<war::War, war::WarAi>(),
    Entry::of::<josephus::Josephus, josephus::JosephusAi>(),
];

/// One game, with its types erased.
pub(super) struct Entry {
    pub info: GameInfo,
    pub levels: Levels,
    pub opens_with_setup: bool,
    pub tournament_defaults: &'static [(&'static str, &'static str)],
    /// Reads the game's own options.
    pub configure: fn(&mut OptionParser) -> Result<Box<dyn ConfiguredGame>, Refusal>,
}

impl Entry {
    const fn of<G: Game, A: Ai<Game = G>>() -> Self {
        Self {
            info: G::INFO,
            levels: A::LEVELS,
            opens_with_setup: G::OPENS_WITH_SETUP,
            tournament_defaults: G::TOURNAMENT_DEFAULTS,
            configure: configured::configure::<G, A>,
        }
    }
}

/// Every game, the default first.
pub fn games() -> impl Iterator<Item = GameInfo> {
    GAMES.iter().map(|entry| entry.info)
}

/// The proper name of the game that a player typed.
pub fn game_name(typed: &str) -> Result<&'static str, Refusal> {
    find(typed).map(|entry| entry.info.name)
}

/// Finds a game by its name, in any case and with or without a final `s`.
pub(super) fn find(typed: &str) -> Result<&'static Entry, Refusal> {
    let typed = text::trim_punctuation(&text::printable(typed)).to_lowercase();
    let is_typed = |name: &str| name == typed || name.strip_suffix('s') == Some(&typed);
    GAMES.iter().find(|entry| is_typed(entry.info.name)).ok_or_else(|| {
        let names: Vec<&str> = games().map(|game| game.name).collect();
        let advice = match text::nearest(&typed, names.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the games are {}.", names.join(", ")),
        };
        Code::UnknownGame.refuse(format!("There is no game `{typed}`: {advice}"))
    })
}
