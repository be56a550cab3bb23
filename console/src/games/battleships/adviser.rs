//! Calls the shots in a game that is played elsewhere, such as on paper.

use wardroom_games::battleships::coach::{self as expert, Placer, advise};
use wardroom_games::battleships::{Answer, BoardConfig, Cell, Class, Mark, Shot, ShotGrid};
use wardroom_protocol::text::nearest;
use wardroom_protocol::{Code, Refusal};

use super::report::{Reported, report};
use super::{coach, look};
use crate::error::{not_now, not_understood};
use crate::phrase::Phrase;
use crate::view::battleships::{Advice, Board, ShipKind};
use crate::view::{self, Event};

/// Some editions' destroyer has 3 cells, and their ship of 2 is the patrol boat.
const LONG_DESTROYER: u8 = 3;

/// Owns one game on paper, and the answers that can be undone.
pub struct Adviser {
    now: Position,
    undo_stack: Vec<Position>,
    terms: Terms,
    /// The last answer was refused, so `undo` has only that to take back.
    was_impossible: bool,
}

/// What the advice depends on, beside the answers.
#[derive(Clone, Copy)]
struct Terms {
    placer: Placer,
    volley_size: usize,
}

/// Where a game stands.
#[derive(Clone)]
struct Position {
    grid: ShotGrid,
    /// `None` once the fleet is sunk.
    advice: Option<expert::Advice>,
    /// The shots called and not yet answered, in order.
    called: Vec<Cell>,
    /// The ships sunk under the name that they have here, and not just by their length.
    sunk_by_name: Vec<Class>,
}

impl Position {
    /// `None` if no fleet explains the grid.
    fn new(grid: ShotGrid, still_called: Vec<Cell>, terms: Terms) -> Option<Self> {
        let advice = advise(terms.placer, &grid, terms.volley_size)?;
        let called = if still_called.is_empty() { advice.best().to_vec() } else { still_called };
        let advice = (!grid.afloat().is_empty()).then_some(advice);
        Some(Self { grid, advice, called, sunk_by_name: Vec::new() })
    }

    fn after(&self, shot: Shot, terms: Terms) -> Option<Self> {
        let mut grid = self.grid.clone();
        grid.record(shot);
        // A shot of the player's own choosing takes the place of the one called.
        let mut called = self.called.clone();
        if !called.is_empty() {
            called.remove(called.iter().position(|&cell| cell == shot.at).unwrap_or(0));
        }
        // Where ships may not touch, a sinking can rule out the rest of a volley.
        called.retain(|&cell| grid.mark(cell) == Mark::Open);
        Some(Self { sunk_by_name: self.sunk_by_name.clone(), ..Self::new(grid, called, terms)? })
    }

    /// Ships of one length are alike to the adviser, so any will do.
    fn afloat_of_length(&self, length: u8) -> Option<Class> {
        self.grid.afloat().into_iter().rfind(|class| class.length() == length)
    }

    /// The ship afloat that goes by this name, in this edition or another.
    fn afloat_named(&self, class: Class) -> Option<Class> {
        if self.grid.afloat().contains(&class) {
            return Some(class);
        }
        let is_in_fleet = self.grid.board().ruleset().fleet().contains(&class);
        if !is_in_fleet || self.sunk_by_name.contains(&class) {
            return None;
        }
        // Its place went to a ship that was given by its length, so this is a different one.
        self.afloat_of_length(if class == Class::Destroyer {
            LONG_DESTROYER
        } else {
            class.length()
        })
    }

    /// `sunk` alone could mean any ship afloat.
    fn answers_meant(&self, reported: Reported) -> Result<Vec<Answer>, Refusal> {
        let mut afloat = self.grid.afloat();
        afloat.dedup();
        let (ship, wanted) = match reported {
            Reported::Miss => return Ok(vec![Answer::Miss]),
            Reported::Hit => return Ok(vec![Answer::Hit]),
            Reported::Sunk { class: None, length: None } => {
                return Ok(afloat.into_iter().map(Answer::Sunk).collect());
            }
            Reported::Sunk { class, length: Some(length) } => {
                let named = class.filter(|it| it.length() == length && afloat.contains(it));
                (named.or(self.afloat_of_length(length)), format!("ship of length {length}"))
            }
            Reported::Sunk { class: Some(class), .. } => {
                (self.afloat_named(class), class.to_string())
            }
        };
        ship.map(|class| vec![Answer::Sunk(class)]).ok_or_else(|| {
            let left: Vec<String> =
                afloat.iter().map(|it| format!("{it} {}", it.length())).collect();
            Code::NoSuchShip
                .refuse(format!("No {wanted} is afloat. Those left: {}.", left.join(", ")))
        })
    }
}

impl Adviser {
    pub const WORDS: &[&str] = &["miss", "hit", "sunk", "undo", "new", "help", "quit"];

    /// Returns the adviser and its opening events.
    pub fn new(board: BoardConfig, placer: Placer) -> (Self, Vec<Event>) {
        let terms =
            Terms { placer, volley_size: ShotGrid::new(board).volley(&ShotGrid::new(board)) };
        let now = Position::new(ShotGrid::new(board), Vec::new(), terms)
            .expect("every sea suits its fleet");
        let adviser = Self { now, undo_stack: Vec::new(), terms, was_impossible: false };
        let opening =
            vec![Event::Advice(Advice::NewGame { rules: board.into() }), adviser.advice()];
        (adviser, opening)
    }

    pub fn handle_line(&mut self, line: &str) -> Vec<Event> {
        let phrase = Phrase::new(line);
        self.run(&phrase)
            .unwrap_or_else(|refusal| vec![with_suggestion(refusal, phrase.words()).into()])
    }

    fn run(&mut self, phrase: &Phrase) -> Result<Vec<Event>, Refusal> {
        let board = self.now.grid.board();
        let is_salvo = board.ruleset().is_salvo();
        let line = phrase.words();
        let mut events = Vec::new();
        match line.split_once(' ').unwrap_or((line, "")) {
            ("", _) => return Ok(Vec::new()),
            ("help" | "rules" | "?", _) => {
                return Ok(vec![view::Answer::AdviserHelp { is_salvo }.into()]);
            }
            ("look", words) => return self.look(words),
            _ if look::is_look(phrase, None) => return self.look(line),
            _ if let Err(question) = phrase.order() => return Err(question),
            ("new", "") => {
                let (fresh, opening) = Self::new(board, self.terms.placer);
                *self = fresh;
                return Ok(opening);
            }
            ("undo" | "back", "") if self.was_impossible => {}
            ("undo" | "back", "") => {
                let nothing = || Code::NothingToUndo.refuse("There is nothing to undo.");
                self.now = self.undo_stack.pop().ok_or_else(nothing)?;
            }
            _ if self.now.advice.is_none() => {
                return Err(not_now("The fleet is sunk: type `new`, `undo` or `quit`."));
            }
            ("shots", count) if is_salvo => self.set_volley_size(count)?,
            _ => events.extend(self.take_report(line)?),
        }
        self.was_impossible = false;
        events.push(self.advice());
        Ok(events)
    }

    fn look(&self, words: &str) -> Result<Vec<Event>, Refusal> {
        let config = self.now.grid.board();
        let (areas, board) =
            (look::areas(config, words)?, Box::new(Board::new(&self.now.grid, None)));
        Ok(vec![view::Answer::AdviserLook { areas, size: config.size(), board }.into()])
    }

    fn set_volley_size(&mut self, count: &str) -> Result<(), Refusal> {
        let most = self.now.grid.board().ruleset().fleet().len();
        let count = count.trim().parse().ok().filter(|count| (1..=most).contains(count));
        self.terms.volley_size = count
            .ok_or_else(|| not_understood(&format!("`shots` takes a number from 1 to {most}.")))?;
        if let Some(now) = Position::new(self.now.grid.clone(), Vec::new(), self.terms) {
            self.now = Position { sunk_by_name: self.now.sunk_by_name.clone(), ..now };
        }
        Ok(())
    }

    /// Returns a warning if the answer was taken in one of two ways.
    fn take_report(&mut self, line: &str) -> Result<Option<Event>, Refusal> {
        let (mut cells, reported) = report(self.now.grid.board(), line)?;
        let answers = self.now.answers_meant(reported)?;
        if cells.is_empty() {
            cells.extend(self.now.called.first());
        }
        self.now.grid.check_volley(&cells, 1)?;
        let after = |&answer| self.now.after(Shot { at: cells[0], answer }, self.terms);
        let mut possible: Vec<Position> = answers.iter().filter_map(after).collect();
        self.was_impossible = possible.is_empty();
        if possible.len() > 1 {
            return Err(Code::WhichShip.refuse("Which ship? Name it, like `sunk cruiser`."));
        }
        let mut next = possible.pop().ok_or_else(|| impossible(&answers))?;
        let mut warning = None;
        if let (Reported::Sunk { class: Some(class), length }, &[Answer::Sunk(taken)]) =
            (reported, answers.as_slice())
            && class == taken
        {
            next.sunk_by_name.push(class);
            if class == Class::Destroyer && length.is_none() {
                warning = self.warn_of_long_destroyer(cells[0]);
            }
        }
        self.undo_stack.push(std::mem::replace(&mut self.now, next));
        Ok(warning)
    }

    /// A warning, if a longer destroyer could have sunk at this cell too.
    fn warn_of_long_destroyer(&self, at: Cell) -> Option<Event> {
        let answer = Answer::Sunk(self.now.afloat_of_length(LONG_DESTROYER)?);
        self.now.after(Shot { at, answer }, self.terms)?;
        let ship = ShipKind::from(Class::Destroyer);
        Some(view::Answer::LengthAssumed { ship, other_length: LONG_DESTROYER }.into())
    }

    fn advice(&self) -> Event {
        let Position { grid, advice, called, .. } = &self.now;
        Event::Advice(match advice {
            Some(advice) => Advice::Call { odds: coach::odds(grid, advice, called) },
            None => Advice::Sunk { shots: grid.shots().len() },
        })
    }
}

fn impossible(answers: &[Answer]) -> Refusal {
    let mut text = "No fleet can explain that with the earlier answers. \
                    Give this answer again, or `undo` back to the wrong one."
        .to_owned();
    if let [Answer::Sunk(class)] = answers {
        let length = class.length();
        text += &format!(
            " The ship was taken to be {length} long: `sunk` and a number gives another length."
        );
    }
    Code::Impossible.refuse(text)
}

fn with_suggestion(refusal: Refusal, line: &str) -> Refusal {
    if !refusal.is(Code::NotUnderstood) {
        return refusal;
    }
    let correct = |word| nearest(word, Adviser::WORDS.iter().copied()).filter(|&near| near != word);
    let advice = match line.split(' ').find_map(correct) {
        Some(word) => format!("did you mean `{word}`?"),
        None => refusal.text,
    };
    not_understood(&format!("That is not understood: {advice}"))
}
