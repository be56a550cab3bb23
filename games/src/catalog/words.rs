//! Reads a game and its options from one list of words, as they follow `play` or `challenge`.

use wardroom_protocol::{Code, Refusal, Spec};

use super::config::{Versus, check_game};
use super::list::GAMES;

/// The game that is played unless another is named.
pub const DEFAULT_GAME: &str = GAMES[0].info.name;

/// Reads `GAME OPTION…`. Options alone are for the default game.
///
/// # Errors
/// As for [`check_game`].
pub fn read_spec(words: &[String], versus: Versus) -> Result<Spec, Refusal> {
    read_game(words, |game, options| check_game(game, options, versus))
}

/// Splits typed words into a game and its options, and gives those to `check`.
///
/// # Errors
/// Whatever `check` refuses.
pub fn read_game<T>(
    words: &[String],
    check: impl Fn(&str, &[String]) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let for_default = check(DEFAULT_GAME, words);
    let Some((game, options)) = words.split_first() else { return for_default };
    let is_option = game.contains(|c: char| c == '=' || c.is_ascii_digit());
    match check(game, options) {
        Err(refusal) if refusal.is(Code::UnknownGame) && (is_option || for_default.is_ok()) => {
            for_default
        }
        named => named,
    }
}
