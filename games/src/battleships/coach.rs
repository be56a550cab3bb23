//! The Battleships expert's view of a position, for hints and reviews.

use wardroom_protocol::Refusal;

use crate::battleships::computer::{self, Expectation, Placing};
use crate::battleships::{BoardConfig, Cell, ShotGrid};
use crate::options::{OneOf, OptionDef, OptionParser, Wording};

const EXPECT: OptionDef<OneOf<Placer>> = OptionDef {
    key: "expect",
    label: "Placed by",
    question: None,
    wording: Wording::Value,
    values: OneOf { choices: Placer::CHOICES, name: Placer::name, default: Placer::Random },
};

/// Who placed the fleet that is being shot at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placer {
    /// A person. People use the corners and the rim more than chance does.
    People,
    /// Chance: every legal fleet is equally likely.
    Random,
}

impl Placer {
    /// Each placer, with a description for a menu.
    pub const CHOICES: &[(Self, &str)] = &[
        (Self::People, "a person chose where the ships go"),
        (Self::Random, "a computer or dice did"),
    ];

    /// The word for it in `expect=`.
    pub fn name(self) -> &'static str {
        match self {
            Self::People => "people",
            Self::Random => "random",
        }
    }

    /// Takes `expect=` out of typed options, and returns its value and the other options.
    ///
    /// # Errors
    /// If the value is missing, unknown or given twice.
    pub fn take_from(options: &[String]) -> Result<(Option<Self>, Vec<String>), Refusal> {
        let mut parser = OptionParser::new(options);
        let typed = parser.unread().len();
        let placer = parser.choice(&EXPECT)?;
        parser.forbid(EXPECT.key, &[EXPECT.key], "Write `expect=people` or `expect=random`.")?;
        let others = parser.unread();
        Ok(((others.len() < typed).then_some(placer), others))
    }
}

/// The odds in a position, and what the expert would fire at.
#[derive(Clone, Debug)]
pub struct Advice {
    board: BoardConfig,
    odds: Vec<f64>,
    best: Vec<Cell>,
}

impl Advice {
    /// The chance, from 0 to 1, that a ship covers `cell`. For [`Placer::Random`] and the classic
    /// fleet up to 10×10 it is exact, and otherwise an estimate.
    pub fn odds(&self, cell: Cell) -> f64 {
        self.board.index(cell).and_then(|index| self.odds.get(index)).copied().unwrap_or(0.0)
    }

    /// The expert's shots. It plays to finish soonest, so they are not always the likeliest.
    pub fn best(&self) -> &[Cell] {
        &self.best
    }
}

/// Advice for a turn of `shots` shots at a fleet that `placer` placed, or `None` if none explains
/// the grid.
/// It can take a tenth of a second, so a server calls it on another thread.
///
/// ```
/// use wardroom_games::battleships::coach::Placer;
/// use wardroom_games::battleships::{ShotGrid, Rules, BoardConfig};
///
/// let grid = ShotGrid::new(BoardConfig::new(Rules::Classic, 8)?);
/// let advice = wardroom_games::battleships::coach::advise(Placer::Random, &grid, 1).unwrap();
/// assert!(advice.odds("D4".parse()?) > advice.odds("A1".parse()?));
/// # Ok::<(), wardroom_protocol::Refusal>(())
/// ```
pub fn advise(placer: Placer, grid: &ShotGrid, shots: usize) -> Option<Advice> {
    let expectation = match placer {
        Placer::People => Expectation::only(Placing::People),
        Placer::Random => Expectation::UNIFORM,
    };
    let computer::Advice { odds, best } = computer::advise(grid, shots, expectation)?;
    Some(Advice { board: grid.board(), odds, best })
}
