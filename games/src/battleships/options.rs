//! The options of Battleships: a preset, any house rules, the size, and two switches.

use wardroom_protocol::{BySeat, Refusal, Spec};

use crate::Game;
use crate::battleships::{BoardConfig, Rules, Ruleset};
use crate::options::{Lengths, Number, OneOf, OptionDef, OptionParser, Switch, Wording};

const RULES: OptionDef<OneOf<Rules>> = OptionDef {
    key: "rules",
    label: "Rules",
    question: Some("Which rules?"),
    wording: Wording::Value,
    values: OneOf {
        choices: &[
            (Rules::Classic, "one shot a turn"),
            (Rules::Salvo, "one shot for each of your ships afloat"),
            (Rules::Russian, "ten ships that never touch; a hit shoots again"),
        ],
        name: Rules::name,
        default: Rules::Classic,
    },
};

fn size_option(rules: Ruleset) -> OptionDef<Number> {
    let (least, most) = rules.sizes().into_inner();
    OptionDef {
        key: "size",
        label: "Board size",
        question: Some("How big a board, up to 16?"),
        wording: Wording::Square,
        values: Number { range: least.into()..=most.into(), default: rules.default_size().into() },
    }
}

const HINTS: OptionDef<Switch> = OptionDef {
    key: "hints",
    label: "Hints",
    question: None,
    wording: Wording::Key,
    values: Switch { default: false },
};

pub const SEALED: OptionDef<Switch> = OptionDef {
    key: "sealed",
    label: "Let terminals seal fleets",
    question: None,
    wording: Wording::Key,
    values: Switch { default: true },
};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub board: BoardConfig,
    /// Who may ask the coach, which makes the match unrated.
    pub hints: BySeat<bool>,
}

impl Options {
    pub fn read(parser: &mut OptionParser) -> Result<Self, Refusal> {
        let how = "House rules are options, like `fleet=5,4,3,2`, `touch=off` and `again=on`.";
        parser.forbid("house", &["house"], how)?;
        let preset = parser.choice(&RULES)?;
        let ruleset = parser.house_rules(|parser| read_house_rules(parser, preset.into()))?;
        let size = parser.number(&size_option(ruleset)).map_err(|mut refusal| {
            if *ruleset.sizes().start() > *preset.sizes().start() {
                refusal.text += " That fleet is too tight on a smaller board.";
            }
            refusal
        })?;
        let board = BoardConfig::new(ruleset, u8::try_from(size).unwrap_or(u8::MAX))?;
        let hints = parser.sided_switch(&HINTS)?;
        // It chooses the referee, and changes no rule. A shot at a sealed fleet waits for its owner.
        parser.switch(&OptionDef { values: Switch { default: !parser.is_slow }, ..SEALED })?;
        Ok(Self { board, hints })
    }
}

/// The board that a match is played on, if it is a match of Battleships.
pub fn board_of(spec: &Spec) -> Option<BoardConfig> {
    Some(super::Battleships::options_in(spec)?.board)
}

fn read_house_rules(parser: &mut OptionParser, preset: Ruleset) -> Result<Ruleset, Refusal> {
    let fleet = OptionDef {
        key: "fleet",
        label: "Ships",
        question: Some("How long is each ship, from 1 to 5?"),
        wording: Wording::List("ships"),
        values: Lengths { default: preset.fleet().iter().rev().map(|it| it.length()).collect() },
    };
    let touch = OptionDef {
        key: "touch",
        label: "Ships may touch",
        question: Some("May ships touch?"),
        wording: Wording::Either("ships may touch", "no touching"),
        values: Switch { default: preset.ships_may_touch() },
    };
    let again = OptionDef {
        key: "again",
        label: "A hit shoots again",
        question: (!preset.is_salvo()).then_some("Does a hit shoot again?"),
        wording: Wording::Either("a hit shoots again", "one shot a turn"),
        values: Switch { default: preset.hit_shoots_again() },
    };
    preset
        .with_fleet(&parser.lengths(&fleet)?)?
        .with_touching(parser.switch(&touch)?)
        .with_shooting_again(parser.switch(&again)?)
}
