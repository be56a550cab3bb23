//! Reads a tournament's game and options.

use wardroom_protocol::limits::SWISS_ROUNDS;
use wardroom_protocol::{Code, Format, Length, Refusal, TournamentSpec};

use super::config::{CLOCK, PRIVATE, forbid_level, spec_of};
use super::list;
use crate::options::{OneOf, OptionDef, OptionInfo, OptionParser, Seconds, Wording, read_seconds};

const FORMAT: OptionDef<OneOf<Option<Format>>> = OptionDef {
    key: "format",
    label: "Format",
    question: None,
    wording: Wording::Value,
    values: OneOf {
        choices: &[
            (None, "with a time, an arena; without, a league or a Swiss"),
            (Some(Format::Arena), "play again as soon as you are free, so it ends on time"),
            (Some(Format::League), "everybody plays everybody"),
            (Some(Format::Swiss), "a few rounds, in which equal scores meet"),
            (Some(Format::Knockout), "lose once and you are out"),
        ],
        name: |format| format.map_or("auto", Into::into),
        default: None,
    },
};

const LENGTH: OptionDef<Seconds> = OptionDef {
    key: "length",
    label: "Time you have",
    question: None,
    wording: Wording::Key,
    values: Seconds(10..=86_400),
};
const ARENA_SECONDS: u32 = 20 * 60;
/// A plain number below this could as well be meant as minutes.
const LEAST_PLAIN_SECONDS: u32 = 300;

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
        let (rounds, options) = take_rounds(&OptionParser::new(options).unread())?;
        let mut parser = OptionParser::new(&options);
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
        let time = parser.seconds(&LENGTH)?.map(Length::Seconds);
        let (format, best_of) = (parser.choice(&FORMAT)?, parser.choice(&BEST_OF)?);
        let (format, length) = fit(format, rounds.or(time), best_of)?;
        let options = parser.finish()?.into_iter().map(|option| option.info).collect();
        Ok(Self { chosen: TournamentSpec { spec, format, best_of, length }, options })
    }

    /// Checks what a client has sent, as if it had been typed.
    pub fn check(sent: &TournamentSpec) -> Result<TournamentSpec, Refusal> {
        let format = format!("{}={}", FORMAT.key, (FORMAT.values.name)(sent.format));
        let length = sent.length.map(|length| match length {
            Length::Rounds(rounds) => format!("{}={rounds}", LENGTH.key),
            Length::Seconds(seconds) => format!("{}={seconds}s", LENGTH.key),
        });
        let more = [format, format!("{}={}", BEST_OF.key, sent.best_of)].into_iter().chain(length);
        let options = Vec::from_iter(sent.spec.options.iter().cloned().chain(more));
        Ok(Self::parse(&sent.spec.game, &options)?.chosen)
    }
}

/// Takes out a `length` that is a number of rounds, and gives a bare time such as `30m` its key.
fn take_rounds(words: &[String]) -> Result<(Option<Length>, Vec<String>), Refusal> {
    let (mut rounds, mut others) = (None, Vec::new());
    for word in words {
        match word.strip_prefix("length=").and_then(|count| count.parse::<u32>().ok()) {
            Some(count) if (1..=SWISS_ROUNDS.into()).contains(&count) => {
                rounds = Some(Length::Rounds(count as u16))
            }
            Some(..LEAST_PLAIN_SECONDS) => {
                let text = format!(
                    "`length` is a time, like `length=30m`, or 1 to {SWISS_ROUNDS} rounds of a Swiss."
                );
                return Err(Code::BadOption.refuse(text));
            }
            _ if word.ends_with(char::is_alphabetic) && read_seconds(word).is_some() => {
                others.push(format!("length={word}"))
            }
            _ => others.push(word.clone()),
        }
    }
    if rounds.is_some() && others.iter().any(|word| word.starts_with("length=")) {
        return Err(Code::BadOption.refuse("The length is given twice: choose rounds or a time."));
    }
    Ok((rounds, others))
}

/// Fills in whichever of the format and the length follows from the other.
fn fit(
    format: Option<Format>,
    length: Option<Length>,
    best_of: u8,
) -> Result<(Option<Format>, Option<Length>), Refusal> {
    let text = match (format, length) {
        (None | Some(Format::Swiss), Some(Length::Rounds(_))) => {
            return Ok((Some(Format::Swiss), length));
        }
        (_, Some(Length::Rounds(_))) => {
            "Only a Swiss has a number of rounds. For minutes, write it like `length=20m`."
        }
        (Some(Format::Knockout), Some(_)) => {
            "A knockout goes on until its final, so it has no length."
        }
        (Some(Format::Arena), _) if best_of > 1 => "In an arena, each pairing is one match.",
        (Some(Format::Arena), None) => return Ok((format, Some(Length::Seconds(ARENA_SECONDS)))),
        (None, Some(_)) if best_of == 1 => return Ok((Some(Format::Arena), length)),
        _ => return Ok((format, length)),
    };
    Err(Code::BadOption.refuse(text))
}
