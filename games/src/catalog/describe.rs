//! Describes options to people: in full for menus and forms, and briefly for lists.

use std::collections::HashMap;
use std::sync::LazyLock;

use wardroom_protocol::{Refusal, Spec};

use super::config::{LEVEL_KEY, MatchConfig, Versus};
use super::list::games;
use crate::battleships::SEALED;
use crate::options::{OptionInfo, ParsedOption, Wording, time_in_words};

/// Each game's options as they stand when none is given. A lobby summarises many matches at once.
static UNSET_OPTIONS: LazyLock<HashMap<&str, Vec<ParsedOption>>> = LazyLock::new(|| {
    let options = |game| {
        let parse = |versus| MatchConfig::parse(game, &[], versus).ok();
        let configs = [Versus::Person, Versus::Computer].into_iter().filter_map(parse);
        configs.flat_map(|config| config.options).collect()
    };
    games().map(|game| (game.name, options(game.name))).collect()
});

/// Every option that applies to a match, in the parser's order. Ranges and defaults are those
/// that hold given `options`: `russian` changes both for `size`.
///
/// # Errors
/// As for [`check_game`](super::check_game).
pub fn describe(
    game: &str,
    options: &[String],
    versus: Versus,
) -> Result<Vec<OptionInfo>, Refusal> {
    let config = MatchConfig::parse(game, options, versus)?;
    // The computer plays on the server, so against it this option is accepted and does nothing.
    let applies = |option: &OptionInfo| option.key != SEALED.key || versus == Versus::Person;
    Ok(config.options.into_iter().map(|option| option.info).filter(applies).collect())
}

/// The options of a match that are worth saying, such as `["salvo", "12×12", "hard"]`.
pub fn summary(spec: &Spec) -> Vec<String> {
    let unset = UNSET_OPTIONS.get(spec.game.as_str()).map_or(&[][..], Vec::as_slice);
    let phrase = |option: &String| {
        let (key, value) = option.split_once('=')?;
        let ParsedOption { info, wording } = unset.iter().find(|it| it.info.key == key)?;
        match *wording {
            Wording::Square => Some(format!("{value}×{value}")),
            // Defaults go without saying, but for the computer's level.
            _ if key != LEVEL_KEY && info.value.as_deref() == Some(value) => None,
            Wording::Omitted => None,
            Wording::Value => Some(value.to_owned()),
            Wording::Time(per) => Some(format!("{} {per}", time_in_words(value.parse().ok()?))),
            Wording::Count(noun) => match value.parse::<usize>().ok()? {
                1 => Some(format!("1 {noun}")),
                count => Some(format!("{count} {noun}s")),
            },
            Wording::List(noun) => Some(format!("{noun} {}", value.replace(',', " "))),
            Wording::Either(on, off) => Some(if value == "on" { on } else { off }.to_owned()),
            Wording::Key if value == "on" => Some(key.to_owned()),
            Wording::Key if value == "me" => Some(format!("{key} for the host")),
            Wording::Key if value == "them" => Some(format!("{key} for the guest")),
            Wording::Key => Some(option.clone()),
        }
    };
    spec.options.iter().filter_map(phrase).collect()
}
