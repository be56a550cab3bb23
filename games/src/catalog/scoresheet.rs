//! A finished match as a small text file. docs/bots.md describes the format.

use std::fmt;

use wardroom_protocol::text::printable;
use wardroom_protocol::{BySeat, Outcome, Seat, Spec};

use super::{MatchConfig, Versus, check_game};
use crate::referee::{Referee, Salt, Stage};

const HEADING: &str = "wardroom match";
const VERSION: &str = "1";
const NAME_CHARACTERS: usize = 40;

/// A finished match, whose moves are known to keep its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoresheet {
    pub spec: Spec,
    pub names: BySeat<String>,
    pub deal: String,
    /// In the order made, each in its saved form.
    pub moves: Vec<(Seat, String)>,
    pub outcome: Outcome,
}

impl Scoresheet {
    /// Puts each seat's own moves in the order of play. `None` if they break the rules.
    pub fn new(
        spec: Spec,
        names: BySeat<String>,
        deal: String,
        moves: BySeat<Vec<String>>,
        outcome: Outcome,
    ) -> Option<Self> {
        let mut referee = referee(&spec, &deal)?;
        let (mut left, mut moves) =
            (BySeat(moves.0.map(|it| it.into_iter().peekable())), Vec::new());
        while let Some(seat) =
            Seat::BOTH.into_iter().find(|&it| referee.awaited()[it] && left[it].peek().is_some())
        {
            let saved = left[seat].next()?;
            referee.replay(seat, &saved).ok()?;
            moves.push((seat, saved));
        }
        Some(Self { spec, names: BySeat(names.0.map(|it| tidy(&it))), deal, moves, outcome })
    }

    /// # Errors
    /// What is wrong with the text, in words that can follow the file's name.
    pub fn read(text: &str) -> Result<Self, String> {
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        let mut lines = lines.filter(|(_, line)| !line.is_empty());
        let mut field = |name: &str| {
            let (number, line) = lines.next().ok_or("it is cut short")?;
            line.strip_prefix(name)
                .map(str::trim)
                .ok_or(format!("line {number} should begin “{name}”"))
        };
        if field(HEADING).or(Err("it is not a saved match"))? != VERSION {
            return Err("it was saved by a newer Wardroom".to_owned());
        }
        let words: Vec<String> = field("game")?.split_whitespace().map(str::to_owned).collect();
        let (game, options) = words.split_first().ok_or("it names no game")?;
        let spec = check_game(game, options, Versus::Person)
            .map_err(|it| it.text.trim_end_matches('.').to_owned())?;
        let names = BySeat([tidy(field("first")?), tidy(field("second")?)]);
        let deal = field("deal")?.to_owned();
        let mut referee = referee(&spec, &deal).ok_or("its deal is not one for that game")?;

        let mut moves = Vec::new();
        while let Some((number, line)) = lines.next() {
            let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
            if let Some(seat) = seat_called(first) {
                referee.replay(seat, rest).map_err(|it| {
                    format!("line {number} breaks the rules: {}", it.text.trim_end_matches('.'))
                })?;
                moves.push((seat, rest.to_owned()));
                continue;
            }
            let outcome = read_result(rest).filter(|_| first == "result");
            let outcome =
                outcome.ok_or(format!("line {number} is neither a move nor the result"))?;
            let fits = match referee.stage() {
                Stage::Over(played) => played == outcome,
                _ => !outcome.reason.is_played_out(),
            };
            return match lines.next() {
                _ if !fits => Err("its result does not follow from its moves".to_owned()),
                Some((number, _)) => Err(format!("line {number} comes after the result")),
                None => Ok(Self { spec, names, deal, moves, outcome }),
            };
        }
        Err("it is cut short".to_owned())
    }
}

impl fmt::Display for Scoresheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { spec, names: BySeat([first, second]), deal, moves, outcome } = self;
        writeln!(f, "{HEADING} {VERSION}\ngame {} {}", spec.game, spec.options.join(" "))?;
        writeln!(f, "first {first}\nsecond {second}\n{}", format!("deal {deal}").trim_end())?;
        moves.iter().try_for_each(|(seat, saved)| writeln!(f, "{} {saved}", number_of(*seat)))?;
        writeln!(
            f,
            "result {} {}",
            outcome.winner().map_or("none", number_of),
            outcome.reason.as_str()
        )
    }
}

fn referee(spec: &Spec, deal: &str) -> Option<Box<dyn Referee>> {
    MatchConfig::from_spec(spec)?.game.referee(deal, Salt([0; 32]))
}

fn number_of(seat: Seat) -> &'static str {
    if seat == Seat::First { "1" } else { "2" }
}

fn seat_called(word: &str) -> Option<Seat> {
    Seat::BOTH.into_iter().find(|&seat| number_of(seat) == word)
}

fn read_result(text: &str) -> Option<Outcome> {
    let (winner, reason) = text.split_once(' ')?;
    let seat = if winner == "none" { None } else { Some(seat_called(winner)?) };
    Some(reason.parse::<wardroom_protocol::Reason>().ok()?.outcome(seat))
}

fn tidy(name: &str) -> String {
    printable(name).chars().take(NAME_CHARACTERS).collect::<String>().trim().to_owned()
}

#[cfg(test)]
mod tests {
    use wardroom_protocol::Level;

    use super::*;
    use crate::catalog::duel;

    fn played(game: &str) -> Scoresheet {
        let spec = check_game(game, &[], Versus::Person).unwrap();
        let duel =
            duel(&spec, BySeat([Level::Easy; 2]), BySeat([Salt([1; 32]), Salt([2; 32])])).unwrap();
        Scoresheet::new(
            spec,
            BySeat(["a b".into(), "c".into()]),
            duel.deal,
            duel.moves,
            duel.outcome,
        )
        .unwrap()
    }

    #[test]
    fn each_game_reads_back_however_an_editor_saved_it() {
        for sheet in ["battleships", "war", "josephus"].map(played) {
            let from_windows = format!("\u{feff}{sheet}\n").replace('\n', " \r\n");
            assert_eq!(Scoresheet::read(&from_windows), Ok(sheet));
        }
    }

    #[test]
    fn damage_is_named() {
        let text = played("battleships").to_string();
        let (body, _) = text.rsplit_once("result").unwrap();
        for (damaged, cause) in [
            (String::new(), "not a saved match"),
            (text.replace("match 1", "match 2"), "newer"),
            (text.replace("size=8", "size=99"), "size=99"),
            (text.replacen("1 fire", "2 fire", 1), "line 8 breaks the rules"),
            (body.to_owned(), "cut short"),
            (format!("{body}result none sunk"), "does not follow"),
            (format!("{text}1 fire A1"), "after the result"),
        ] {
            let error = Scoresheet::read(&damaged).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
