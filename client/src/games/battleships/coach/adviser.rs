//! Calls the shots in a game that is played elsewhere.

use serde_json::json;
use wardroom_protocol::Refusal;
use wardroom_protocol::battleships::{Answer, Cell, Chart, Class, Rules, Sea, Shot};
use wardroom_protocol::text::nearest;
use wardroom_server::coach::{Advice, advise};

use super::super::{parse, picture};
use super::{hint, percent};
use crate::games::{NOT_UNDERSTOOD, not_understood};
use crate::render::{Line, Script, Tone, counted, listed};

const HOW_TO_ANSWER: &str =
    "answer `miss`, `hit` or `sunk cruiser`; or type `undo`, `new` or `quit`.";

/// Where a game stands.
#[derive(Clone)]
struct Position {
    chart: Chart,
    /// `None` once the fleet is sunk.
    advice: Option<Advice>,
    /// The shots called and not yet answered, in order.
    called: Vec<Cell>,
}

pub struct Adviser {
    now: Position,
    earlier: Vec<Position>,
    volley: usize,
    /// The last answer was refused, so `undo` has only that to take back.
    was_impossible: bool,
}

impl Position {
    /// `None` if no fleet explains the chart.
    fn at(chart: Chart, still_called: Vec<Cell>, volley: usize) -> Option<Self> {
        let advice = advise(&chart, volley)?;
        let called = if still_called.is_empty() { advice.best().to_vec() } else { still_called };
        let advice = (!chart.afloat().is_empty()).then_some(advice);
        Some(Self { chart, advice, called })
    }
}

impl Adviser {
    pub const WORDS: &[&str] = &["miss", "hit", "sunk", "undo", "new", "help", "quit"];

    pub fn new(sea: Sea, out: &mut Script) -> Self {
        let volley = Chart::new(sea).volley(&Chart::new(sea));
        let now =
            Position::at(Chart::new(sea), Vec::new(), volley).expect("every sea suits its fleet");
        let adviser = Self { now, earlier: Vec::new(), volley, was_impossible: false };
        out.section(Tone::Good, "Ships", picture::ships(sea.rules().fleet()));
        adviser.help(out);
        adviser.show(out);
        adviser
    }

    /// Takes a line in lower case.
    pub fn typed(&mut self, line: &str, out: &mut Script) {
        match self.obey(line, out) {
            Ok(()) => {}
            Err(refusal) if refusal.code == NOT_UNDERSTOOD => {
                let near = line.split(' ').find_map(|word| {
                    nearest(word, Self::WORDS.iter().copied()).filter(|near| *near != word)
                });
                let advice = near.map_or(refusal.text, |word| format!("did you mean `{word}`?"));
                out.error(&not_understood(&format!("That is not understood: {advice}")));
            }
            Err(refusal) => out.error(&refusal),
        }
    }

    fn obey(&mut self, line: &str, out: &mut Script) -> Result<(), Refusal> {
        let sea = self.now.chart.sea();
        match line.split_once(' ').unwrap_or((line, "")) {
            ("", _) => return Ok(()),
            ("help" | "rules" | "?", _) => {
                out.answer(|out| self.help(out));
                return Ok(());
            }
            ("new", "") => {
                *self = Self::new(sea, out);
                return Ok(());
            }
            ("undo", "") if self.was_impossible => {}
            ("undo", "") => {
                let nothing = || Refusal::new("nothing_to_undo", "There is nothing to undo.");
                self.now = self.earlier.pop().ok_or_else(nothing)?;
            }
            _ if self.now.advice.is_none() => {
                return Err(Refusal::new(
                    "not_now",
                    "The fleet is sunk: type `new`, `undo` or `quit`.",
                ));
            }
            ("shots", count) if sea.rules() == Rules::Salvo => {
                let count = count
                    .trim()
                    .parse()
                    .ok()
                    .filter(|count| (1..=sea.rules().fleet().len()).contains(count));
                self.volley =
                    count.ok_or_else(|| not_understood("`shots` takes a number from 1 to 5."))?;
                self.now = Position::at(self.now.chart.clone(), Vec::new(), self.volley)
                    .unwrap_or(self.now.clone());
            }
            _ => self.answer(line)?,
        }
        self.was_impossible = false;
        self.show(out);
        Ok(())
    }

    /// Reads `[CELL] miss`, `[CELL] hit` or `[CELL] sunk [SHIP]`.
    fn answer(&mut self, line: &str) -> Result<(), Refusal> {
        let chart = &self.now.chart;
        let (mut kind, mut class, mut rest) = (None, None, Vec::new());
        for word in
            line.split([' ', ',', '!', '.']).filter(|word| !["", "and", "my", "you"].contains(word))
        {
            match (word, parse::Token::Word(word).class()) {
                (_, Some(named)) => (kind, class) = (Some("sunk"), Some(named)),
                ("sunk" | "sank" | "sink", _) => kind = Some("sunk"),
                ("miss" | "missed", _) => kind = kind.or(Some("miss")),
                ("hit", _) => kind = kind.or(Some("hit")),
                _ => rest.push(word),
            }
        }
        let answers = match kind.ok_or_else(|| not_understood(HOW_TO_ANSWER))? {
            "miss" => vec![Answer::Miss],
            "hit" => vec![Answer::Hit],
            _ => self.sinkable(class)?,
        };
        let cells = match rest.as_slice() {
            [] => self.now.called.iter().copied().take(1).collect(),
            _ => parse::cells(chart.sea(), &rest.join(" ")).map_err(|refusal| {
                match refusal.code.as_str() {
                    NOT_UNDERSTOOD => not_understood(HOW_TO_ANSWER),
                    _ => refusal,
                }
            })?,
        };
        chart.check_volley(&cells, 1)?;
        let after = |&answer: &Answer| {
            let mut chart = chart.clone();
            chart.record(Shot { at: cells[0], answer });
            // A shot of the player's own choosing takes the place of the one called.
            let mut called = self.now.called.clone();
            let answered = called.iter().position(|&cell| cell == cells[0]).unwrap_or(0);
            called.drain(answered..(answered + 1).min(called.len()));
            Position::at(chart, called, self.volley)
        };
        let mut possible: Vec<Position> = answers.iter().filter_map(after).collect();
        self.was_impossible = possible.is_empty();
        match (possible.pop(), possible.is_empty()) {
            (Some(next), true) => {
                self.earlier.push(std::mem::replace(&mut self.now, next));
                Ok(())
            }
            (Some(_), false) => {
                Err(Refusal::new("which_ship", "Which ship? Name it, like `sunk cruiser`."))
            }
            (None, _) => Err(Refusal::new(
                "impossible",
                "No fleet can explain that with the earlier answers. Give this answer again, or `undo` back to the wrong one.",
            )),
        }
    }

    fn sinkable(&self, named: Option<Class>) -> Result<Vec<Answer>, Refusal> {
        let mut afloat = self.now.chart.afloat();
        afloat.dedup();
        match named {
            Some(class) if !afloat.contains(&class) => Err(Refusal::new(
                "no_such_ship",
                format!("No {class} is afloat. Those left: {}.", listed(afloat)),
            )),
            Some(class) => Ok(vec![Answer::Sunk(class)]),
            None => Ok(afloat.into_iter().map(Answer::Sunk).collect()),
        }
    }

    fn help(&self, out: &mut Script) {
        out.section(Tone::Command, "Play", format!("Fire the shot that is called, then {HOW_TO_ANSWER} If you fired elsewhere, say where: `B5 miss`."));
        if self.now.chart.sea().rules() == Rules::Salvo {
            out.section(
                Tone::Warning,
                "Salvo",
                "Answer a volley's shots in order. When you lose a ship, type `shots 4`.",
            );
        }
    }

    fn show(&self, out: &mut Script) {
        let Position { chart, advice, called } = &self.now;
        let (Some(advice), Some(&next)) = (advice, called.first()) else {
            out.say(Line::toned(
                Tone::Good,
                format!("The fleet is sunk, in {}.", counted(chart.shots().len(), "shot")),
            ));
            out.event(
                json!({"event": "over", "winner": "you", "reason": "sunk", "verified": null}),
            );
            return out.ask("`new` for another game, or `quit`:");
        };
        out.gap();
        hint::show(chart, advice, called, None, out);
        out.say(Line::toned(Tone::Good, format!("Fire at {}.", listed(called))));
        out.ask(&format!(
            "{next} is {} to hit. Was it `miss`, `hit` or `sunk SHIP`?",
            percent(advice.odds(next))
        ));
    }
}
