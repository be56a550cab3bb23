//! The answers to `help`, `rules`, `board` and `look`.

use super::game;
use crate::games::battleships;
use crate::layout::{Document, Tone, listed};
use crate::view::{Answer, Argument, HelpEntry, Names, OptionField, OptionValues, Syntax};

const OPTION_EXAMPLES: &str =
    "Options are words like `size=10`, `hard`, `salvo`, `clock=60` or `private`.";

pub fn answer(answer: &Answer, doc: &mut Document) {
    match answer {
        Answer::Commands { commands } => {
            columns(commands.iter().map(|entry| (usage(entry), entry.about.to_owned())), doc);
            let mut arguments = commands.iter().filter_map(HelpEntry::command);
            if arguments.any(|(_, argument)| argument == Argument::GameAndOptions) {
                doc.dim(OPTION_EXAMPLES);
            }
        }
        Answer::Options { options } => {
            columns(options.iter().map(|option| (option.key.to_owned(), describe(option))), doc);
            doc.dim(OPTION_EXAMPLES);
        }
        Answer::Games { games } => {
            columns(games.iter().map(|game| (game.name.to_owned(), game.about.to_owned())), doc);
            doc.dim("A game shows its rules in full when it starts.");
        }
        Answer::FairPlay { ending } => super::matches::fair_play(ending, doc),
        Answer::Rules { game } => game::rules(game, doc),
        Answer::Board { header, game } => game::position(game, Names(header), doc),
        Answer::Look { header, look } => battleships::text::look::both(look, Names(header), doc),
        Answer::AdviserLook { areas, size, board } => {
            battleships::text::look::one(areas, *size, board, doc);
        }
        Answer::LengthAssumed { ship, other_length } => {
            battleships::text::advice::length_assumed(*ship, *other_length, doc);
        }
        Answer::AdviserHelp { is_salvo } => battleships::text::advice::help(*is_salvo, doc),
    }
}

fn columns(rows: impl Iterator<Item = (String, String)>, doc: &mut Document) {
    doc.columns(Tone::Command, rows.collect());
}

fn usage(entry: &HelpEntry) -> String {
    match entry.syntax {
        Syntax::Example { line } => line.to_owned(),
        Syntax::Command { word, argument } => match argument {
            Argument::None | Argument::Unlisted => word.to_owned(),
            Argument::Switch => format!("{word} [on|off]"),
            Argument::Optional(placeholder) => format!("{word} [{placeholder}]"),
            Argument::Required(placeholder) => format!("{word} {placeholder}"),
            Argument::Game => format!("{word} [GAME]"),
            Argument::GameAndOptions => format!("{word} [GAME OPTION…]"),
        },
    }
}

/// `Board size: 6 to 16 (usually 8)`.
fn describe(option: &OptionField) -> String {
    let values = match &option.values {
        OptionValues::Choice { choices } => listed(choices.iter().map(|choice| &choice.name)),
        OptionValues::Number { least, most } => format!("{least} to {most}"),
        OptionValues::Seconds { least, most } => {
            format!("{least} to {most} seconds, or like `2m` or `1d`")
        }
        OptionValues::Lengths { most_ships } => format!("up to {most_ships} lengths from 1 to 5"),
        OptionValues::Switch => "on or off".to_owned(),
    };
    format!("{}: {values} (usually {})", option.label, option.default.as_deref().unwrap_or("off"))
}
