//! The games that this server knows, and the options that they all share. Pure.

use std::{marker::PhantomData, time::Duration};

use rand::rngs::ChaCha8Rng;
use wardroom_protocol::{Refusal, Seat, Spec, text};

use crate::ai::{self, Computer, Level, Opponent};
use crate::games::{Game, Saved, Scoring, Words};
use crate::referee::{self, Heard, Referee, Salt};

/// One line a game, naming its computer player, which names its rules.
const GAMES: &[Entry] = &[
    Entry::of::<ai::battleships::Admiral>(),
    Entry::of::<ai::war::Flipper>(),
    Entry::of::<ai::josephus::Counter>(),
];

const LONGEST_CLOCK_SECONDS: u32 = 86_400;

/// Who the other player is, which decides the options that apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Versus {
    /// The server's computer player.
    Computer,
    /// Another person.
    Person,
}

/// Reads a game and its options as a player types them, and fills in the defaults.
///
/// ```
/// use wardroom_server::{Versus, check_game};
///
/// let spec = check_game("Battleships", &["hard".into(), "10".into()], Versus::Computer)?;
/// assert_eq!(spec.options, ["rules=classic", "size=10", "level=hard"]);
/// # Ok::<(), wardroom_protocol::Refusal>(())
/// ```
///
/// # Errors
/// If the game or an option is unknown, out of range, or does not apply.
pub fn check_game(game: &str, options: &[String], versus: Versus) -> Result<Spec, Refusal> {
    Ok(Terms::read(game, options, versus)?.spec)
}

/// Whether all that a viewer `heard` follows, by the rules, from what was committed to.
/// `None` if this release does not know the game or its options.
pub fn audit(spec: &Spec, heard: Heard<'_>) -> Option<bool> {
    let versus = if spec.option("level").is_some() { Versus::Computer } else { Versus::Person };
    Some(Terms::read(&spec.game, &spec.options, versus).ok()?.rulebook.audit(heard))
}

/// The proper name of a game.
pub fn game_name(typed: &str) -> Result<&'static str, Refusal> {
    entry(typed).map(|entry| entry.name)
}

/// A game and its options, checked.
pub struct Terms {
    pub spec: Spec,
    /// Set when the computer plays.
    pub level: Option<Level>,
    pub clock: Option<Duration>,
    pub private: bool,
    pub rulebook: Box<dyn Rulebook>,
}

impl Terms {
    pub fn read(game: &str, options: &[String], versus: Versus) -> Result<Self, Refusal> {
        let entry = entry(game)?;
        let mut words = Words::new(options);
        let rulebook = (entry.read)(&mut words)?;
        let (level, private) = match versus {
            Versus::Computer => {
                words.forbid("private", &["private"], "Only a table for a person is private.")?;
                (Some(words.choice("level", Level::ALL, Level::name, Level::Medium)?), false)
            }
            Versus::Person => {
                let levels: Vec<&str> = Level::ALL.iter().map(|level| level.name()).collect();
                words.forbid("level", &levels, "A level is for the computer: use `play`.")?;
                (None, words.switch("private")?)
            }
        };
        let clock = words.optional_number("clock", 1..=LONGEST_CLOCK_SECONDS)?;
        let clock = clock.map(|seconds| Duration::from_secs(seconds.into()));
        let spec = Spec { game: entry.name.to_owned(), options: words.finish()? };
        Ok(Self { spec, level, clock, private, rulebook })
    }
}

/// A game with its own options settled.
pub trait Rulebook: Send {
    fn scoring(&self) -> Scoring;
    /// A new deal, as saved.
    fn deal(&self, rng: &mut ChaCha8Rng) -> String;
    fn referee(&self, deal: &str, salt: Salt) -> Option<Box<dyn Referee>>;
    fn opponent(&self, level: Level, seat: Seat, seed: [u8; 32]) -> Box<dyn Opponent>;
    fn audit(&self, heard: Heard<'_>) -> bool;
}

struct Settled<C: Computer>(<C::Game as Game>::Options, PhantomData<C>);

impl<C: Computer> Rulebook for Settled<C> {
    fn scoring(&self) -> Scoring {
        C::Game::scoring(&self.0)
    }

    fn deal(&self, rng: &mut ChaCha8Rng) -> String {
        C::Game::deal(&self.0, rng).save()
    }

    fn referee(&self, deal: &str, salt: Salt) -> Option<Box<dyn Referee>> {
        referee::begin::<C::Game>(self.0.clone(), deal, salt)
    }

    fn opponent(&self, level: Level, seat: Seat, seed: [u8; 32]) -> Box<dyn Opponent> {
        ai::seat::<C>(&self.0, level, seat, seed)
    }

    fn audit(&self, heard: Heard<'_>) -> bool {
        referee::audit::<C::Game>(self.0.clone(), heard)
    }
}

struct Entry {
    name: &'static str,
    read: fn(&mut Words) -> Result<Box<dyn Rulebook>, Refusal>,
}

impl Entry {
    const fn of<C: Computer>() -> Self {
        Self {
            name: C::Game::NAME,
            read: |words| Ok(Box::new(Settled::<C>(C::Game::options(words)?, PhantomData))),
        }
    }
}

fn entry(typed: &str) -> Result<&'static Entry, Refusal> {
    let typed = text::printable(typed).trim().to_lowercase();
    let is_it =
        |entry: &&Entry| entry.name == typed || entry.name.strip_suffix('s') == Some(&typed);
    GAMES.iter().find(is_it).ok_or_else(|| {
        let names: Vec<&str> = GAMES.iter().map(|entry| entry.name).collect();
        let advice = match text::nearest(&typed, names.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the games are {}.", names.join(", ")),
        };
        Refusal::new("unknown_game", format!("There is no game `{typed}`: {advice}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(line: &str, versus: Versus) -> Result<String, String> {
        let words: Vec<String> = line.split(' ').map(str::to_owned).collect();
        let spec = check_game(&words[0], &words[1..], versus).map_err(|refusal| refusal.text)?;
        assert_eq!(check_game(&spec.game, &spec.options, versus).as_ref(), Ok(&spec));
        Ok(spec.options.join(" "))
    }

    #[test]
    fn bare_words_and_defaults_are_filled_in() {
        for (line, options) in [
            ("battleships", "rules=classic size=8"),
            ("BATTLESHIP Russian", "rules=russian size=10"),
            ("battleships 12x12 clock = 60 private", "rules=classic size=12 private=on clock=60"),
            ("war 50 three-down", "rules=three-down rounds=50"),
        ] {
            assert_eq!(check(line, Versus::Person).unwrap(), options);
        }
    }

    #[test]
    fn a_bad_option_is_refused_with_its_cause() {
        for (line, cause) in [
            ("chess", "the games are battleships, war"),
            ("batleships", "did you mean `battleships`?"),
            ("battleships 5", "use 6 to 16"),
            ("battleships russian 8", "use 10 to 16"),
            ("battleships hadr", "did you mean `hard`?"),
            ("battleships easy hard", "given twice"),
            ("battleships level=god", "use easy, medium, hard"),
            ("battleships size 10", "needs a value"),
            ("war size=10", "use rules, rounds"),
            ("war rounds=0", "use 1 to 10000"),
        ] {
            let text = check(line, Versus::Computer).unwrap_err();
            assert!(text.contains(cause), "{line}: {text}");
        }
        assert!(check("war hard", Versus::Person).unwrap_err().contains("for the computer"));
    }
}
