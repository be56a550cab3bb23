//! Reads a match's game and options. The options that every game shares are defined here.

use std::time::Duration;

use wardroom_protocol::{Code, Level, MatchInfo, Reason, Refusal, Sealing, Seat, Spec, limits};

use super::configured::ConfiguredGame;
use super::list;
use crate::battleships::board_of;
use crate::battleships::sealed::{self, SealedReferee};
use crate::computer::Levels;
use crate::options::{OneOf, OptionDef, OptionParser, ParsedOption, Seconds, Switch, Wording};
use crate::referee::{Heard, Referee, Salt, Verdict};

pub(super) const LEVEL_KEY: &str = "level";

pub(super) fn forbid_level(parser: &mut OptionParser, why: &str) -> Result<(), Refusal> {
    let levels: Vec<&str> = Level::ALL.iter().map(|level| level.name()).collect();
    parser.forbid(LEVEL_KEY, &levels, why)
}

fn level_option(levels: Levels) -> OptionDef<OneOf<Level>> {
    const ALIKE: &[(Level, &str)] =
        &[(Level::Easy, ""), (Level::Medium, ""), (Level::Hard, ""), (Level::Expert, "")];
    let (question, wording, choices) = match levels {
        Levels::Differ(choices) => (Some("How good a computer?"), Wording::Value, &choices[..]),
        Levels::Alike => (None, Wording::Omitted, ALIKE),
    };
    let values = OneOf { choices, name: Level::name, default: Level::Medium };
    OptionDef { key: LEVEL_KEY, label: "Computer level", question, wording, values }
}

pub(super) const PRIVATE: OptionDef<Switch> = OptionDef {
    key: "private",
    label: "Private table",
    question: None,
    wording: Wording::Key,
    values: Switch { default: false },
};

pub(super) const CLOCK: OptionDef<Seconds> = OptionDef {
    key: "clock",
    label: "Time a move",
    question: None,
    wording: Wording::Time("a move"),
    values: Seconds(1..=14 * 86_400),
};

/// Who the other player is, which decides the options that apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Versus {
    /// The server's computer player.
    Computer,
    /// Another person.
    Person,
}

/// A game and its options, checked: all that the hub needs to set a match up.
pub struct MatchConfig {
    /// The game and options as they are sent and saved.
    pub spec: Spec,
    /// Set when the computer plays.
    pub level: Option<Level>,
    /// The time allowed for each move.
    pub clock: Option<Duration>,
    pub private: bool,
    pub game: Box<dyn ConfiguredGame>,
    /// Whether each player's first move sets their side up.
    pub opens_with_setup: bool,
    /// `false` for a game that is all chance, and so has nothing to hide from a neighbour.
    pub has_choices: bool,
    /// Every option that applies, set or not.
    pub(super) options: Vec<ParsedOption>,
}

pub(super) fn spec_of(entry: &list::Entry, options: &[ParsedOption]) -> Spec {
    let pairs = options.iter().filter_map(|ParsedOption { info, .. }| {
        Some(format!("{}={}", info.key, info.value.as_ref()?))
    });
    Spec { game: entry.info.name.to_owned(), options: pairs.collect() }
}

/// The spec of a match between two people, for one in which the computer plays at `level`.
pub fn against_computer(spec: &Spec, level: Level) -> Result<Spec, Refusal> {
    let options = [&spec.options[..], &[format!("{LEVEL_KEY}={}", level.name())]].concat();
    check_game(&spec.game, &options, Versus::Computer)
}

/// The spec of a table whose owner takes this seat, with `me` and `them` put as seats.
pub fn seated(spec: &Spec, owner: Seat) -> Spec {
    let name = |seat| if seat == Seat::First { "first" } else { "second" };
    exchanged(spec, [("me", name(owner)), ("them", name(owner.other()))])
}

/// The spec of a rematch in which the players have changed seats.
pub fn swapped(spec: &Spec) -> Spec {
    exchanged(spec, [("first", "second"), ("second", "first")])
}

fn exchanged(spec: &Spec, values: [(&str, &str); 2]) -> Spec {
    let exchange = |option: &String| {
        let (key, value) = option.split_once('=')?;
        values.iter().find(|it| it.0 == value).map(|(_, new)| format!("{key}={new}"))
    };
    let options = spec.options.iter().map(|it| exchange(it).unwrap_or_else(|| it.clone()));
    Spec { game: spec.game.clone(), options: options.collect() }
}

/// Reads a level as a player types it. Nothing at all is the default level.
///
/// # Errors
/// If there is no such level.
pub fn read_level(typed: &str) -> Result<Level, Refusal> {
    let mut parser = OptionParser::new(&[typed.to_owned()]);
    let level = parser.choice(&level_option(Levels::Alike))?;
    let unknown = |_| Code::BadOption.refuse("The levels are easy, medium, hard and expert.");
    parser.finish().map_err(unknown).and(Ok(level))
}

impl MatchConfig {
    pub fn parse(game: &str, options: &[String], versus: Versus) -> Result<Self, Refusal> {
        let entry = list::find(game)?;
        let mut parser = OptionParser::new(options);
        let clock = OptionParser::new(options).seconds(&CLOCK).unwrap_or_default();
        parser.is_slow = clock.is_some_and(|it| u64::from(it) >= limits::SLOW_CLOCK.as_secs());
        let game = (entry.configure)(&mut parser)?;
        let (level, private) = match versus {
            Versus::Computer => {
                let why = "Only a table for a person is private.";
                parser.forbid(PRIVATE.key, &[PRIVATE.key], why)?;
                (Some(parser.choice(&level_option(entry.levels))?), false)
            }
            Versus::Person => {
                forbid_level(&mut parser, "A level is for the computer: use `play`.")?;
                (None, parser.switch(&PRIVATE)?)
            }
        };
        let clock = parser.seconds(&CLOCK)?.map(|seconds| Duration::from_secs(seconds.into()));
        let options = parser.finish()?;
        let spec = spec_of(entry, &options);
        Ok(Self {
            spec,
            level,
            clock,
            private,
            game,
            opens_with_setup: entry.opens_with_setup,
            has_choices: matches!(entry.levels, Levels::Differ(_)),
            options,
        })
    }

    /// Reads back a match that was sent or saved. `None` if its game or options are not known.
    pub fn from_spec(spec: &Spec) -> Option<Self> {
        let has_level = spec.option(LEVEL_KEY).is_some();
        let versus = if has_level { Versus::Computer } else { Versus::Person };
        Self::parse(&spec.game, &spec.options, versus).ok()
    }

    /// How its fleets are kept. `may_seal` if either player has a device of their own to keep one.
    pub fn sealing(&self, may_seal: bool) -> Sealing {
        if self.level.is_some() || board_of(&self.spec).is_none() {
            Sealing::Off
        } else if may_seal && sealed::is_allowed(&self.spec) {
            Sealing::On
        } else {
            Sealing::Locked
        }
    }

    /// A referee at the opening position, or `None` if the match is not a possible one.
    pub fn referee(&self, sealing: Sealing, deal: &str, salt: Salt) -> Option<Box<dyn Referee>> {
        if sealing != Sealing::Off {
            return Some(Box::new(SealedReferee::new(board_of(&self.spec)?, salt)));
        }
        self.game.referee(deal, salt)
    }

    /// The options that choose the board, each as `key=value`.
    pub fn board(&self) -> Vec<String> {
        let pair = |key: &&str| Some(format!("{key}={}", self.spec.option(key)?));
        self.game.board_keys().iter().filter_map(pair).collect()
    }
}

/// Reads a game and its options as a player types them, and fills in the defaults.
///
/// ```
/// use wardroom_games::catalog::{Versus, check_game};
///
/// let spec = check_game("Battleships", &["hard".into(), "10".into()], Versus::Computer)?;
/// assert_eq!(spec.options, ["rules=classic", "size=10", "level=hard"]);
/// # Ok::<(), wardroom_protocol::Refusal>(())
/// ```
///
/// # Errors
/// If the game or an option is unknown, out of range, or does not apply.
pub fn check_game(game: &str, options: &[String], versus: Versus) -> Result<Spec, Refusal> {
    Ok(MatchConfig::parse(game, options, versus)?.spec)
}

/// Checks a finished match from a client's side: whether everything that the viewer was told
/// follows, by the rules, from the secrets that were committed to.
pub fn audit(info: &MatchInfo, heard: Heard<'_>) -> Verdict {
    let verdict = if heard.outcome.reason == Reason::Undone {
        None
    } else if info.sealing != Sealing::Off {
        board_of(&info.spec).map(|board| sealed::audit(board, heard))
    } else {
        MatchConfig::from_spec(&info.spec).map(|config| config.game.audit(heard))
    };
    verdict.unwrap_or(Verdict::NotChecked)
}
