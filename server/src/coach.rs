//! The Battleships expert's view of a position, for hints and reviews.

use wardroom_protocol::battleships::{Cell, Chart, Sea};

use crate::ai::battleships;
pub use crate::pool::in_background;

/// The odds in a position, and what the expert would fire at.
#[derive(Clone, Debug)]
pub struct Advice {
    sea: Sea,
    odds: Vec<f64>,
    best: Vec<Cell>,
}

impl Advice {
    /// The chance, from 0 to 1, that a ship covers `cell`, if all legal fleets are equally
    /// likely. Exact for the classic fleet up to 10×10, and otherwise sampled.
    pub fn odds(&self, cell: Cell) -> f64 {
        self.sea.index(cell).and_then(|index| self.odds.get(index)).copied().unwrap_or(0.0)
    }

    /// The expert's shots. It plays to finish soonest, so they are not always the likeliest.
    pub fn best(&self) -> &[Cell] {
        &self.best
    }
}

/// Advice for a turn of `shots` shots, or `None` if no fleet can explain the chart.
/// It can take a tenth of a second, so call it through [`in_background`] on a server.
///
/// ```
/// use wardroom_protocol::battleships::{Chart, Rules, Sea};
///
/// let chart = Chart::new(Sea::new(Rules::Classic, 8)?);
/// let advice = wardroom_server::coach::advise(&chart, 1).unwrap();
/// assert!(advice.odds("D4".parse()?) > advice.odds("A1".parse()?));
/// # Ok::<(), wardroom_protocol::Refusal>(())
/// ```
pub fn advise(chart: &Chart, shots: usize) -> Option<Advice> {
    let battleships::Advice { odds, best } = battleships::advise(chart, shots)?;
    Some(Advice { sea: chart.sea(), odds, best })
}
