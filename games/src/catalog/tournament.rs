//! Reads a tournament's game and options.

use wardroom_protocol::{Code, Format, Refusal, TournamentSpec};

use super::config::{CLOCK, PRIVATE, forbid_level, spec_of};
use super::list;
use crate::options::{OneOf, OptionDef, OptionInfo, OptionParser, Wording};

const FORMAT: OptionDef<OneOf<Option<Format>>> = OptionDef {
    key: "format",
    label: "Format",
    question: None,
    wording: Wording::Value,
    values: OneOf {
        choices: &[
            (None, "a league for up to six, and Swiss for more"),
            (Some(Format::League), "everybody plays everybody"),
            (Some(Format::Swiss), "a few rounds, in which equal scores meet"),
            (Some(Format::Knockout), "lose once and you are out"),
        ],
        name: |format| format.map_or("auto", Into::into),
        default: None,
    },
};

const BEST_OF: OptionDef<OneOf<u8>> = OptionDef {
    key: "bestof",
    label: "Best of",
    question: None,
    wording: Wording::Key,
    values: OneOf {
        choices: &[(1, ""), (3, ""), (5, "")],
        name: |matches| match matches {
            1 => "1",
            3 => "3",
            _ => "5",
        },
        default: 1,
    },
};

/// A tournament's game and options, checked.
#[derive(Debug)]
pub struct TournamentConfig {
    pub chosen: TournamentSpec,
    /// Every option that applies, for a form or for help.
    pub options: Vec<OptionInfo>,
}

impl TournamentConfig {
    /// # Errors
    /// If the game or an option is unknown, out of range, or does not apply.
    pub fn parse(game: &str, options: &[String]) -> Result<Self, Refusal> {
        let entry = list::find(game)?;
        let mut parser = OptionParser::new(options);
        for &(key, value) in entry.tournament_defaults.iter().chain(&[(CLOCK.key, "60")]) {
            parser.set_default(key, value);
        }
        let why = "Open the tournament first. Then `add hard`, say, enters the computer.";
        forbid_level(&mut parser, why)?;
        parser.forbid(PRIVATE.key, &[PRIVATE.key], "A tournament cannot be private.")?;

        (entry.configure)(&mut parser)?;
        parser.seconds(&CLOCK)?;
        let spec = spec_of(entry, parser.parsed());
        if spec.option("hints").is_some_and(|who| who != "on") {
            return Err(
                Code::BadOption.refuse("In a tournament, hints are for everybody or nobody.")
            );
        }
        let (format, best_of) = (parser.choice(&FORMAT)?, parser.choice(&BEST_OF)?);
        let options = parser.finish()?.into_iter().map(|option| option.info).collect();
        Ok(Self { chosen: TournamentSpec { spec, format, best_of }, options })
    }

    /// Checks what a client has sent, as if it had been typed.
    pub fn check(sent: &TournamentSpec) -> Result<TournamentSpec, Refusal> {
        let format = format!("{}={}", FORMAT.key, (FORMAT.values.name)(sent.format));
        let more = [format, format!("{}={}", BEST_OF.key, sent.best_of)];
        Ok(Self::parse(&sent.spec.game, &[&sent.spec.options[..], &more].concat())?.chosen)
    }
}
