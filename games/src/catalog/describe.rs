//! Describes options to people: in full for menus and forms, and briefly for lists.

use wardroom_protocol::{Refusal, Spec};

use super::config::{MatchConfig, Versus, check_game};
use crate::battleships::SEALED;
use crate::options::{OptionInfo, Wording, time_in_words};

/// Every option that applies to a match, in the parser's order. Ranges and defaults are those
/// that hold given `options`: `russian` changes both for `size`.
///
/// # Errors
/// As for [`check_game`].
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
    let defaults = check_game(&spec.game, &[], Versus::Person);
    let defaults = defaults.map(|spec| spec.options).unwrap_or_default();
    let phrase = |option: &String| {
        let (key, value) = option.split_once('=')?;
        match wording(&spec.game, key)? {
            Wording::Square => Some(format!("{value}×{value}")),
            _ if defaults.contains(option) => None,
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

fn wording(game: &str, key: &str) -> Option<Wording> {
    [Versus::Computer, Versus::Person]
        .into_iter()
        .filter_map(|versus| MatchConfig::parse(game, &[], versus).ok())
        .flat_map(|config| config.options)
        .find(|option| option.info.key == key)
        .map(|option| option.wording)
}
