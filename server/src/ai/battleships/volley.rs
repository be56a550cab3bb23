//! Turns a forecast into shots, where there is no exact answer.
//!
//! A cell is worth the chance of each ship that may be on it, times what hitting that ship is
//! worth. A volley is chosen a shot at a time, and each shot lowers the worth of the berths that
//! it crosses, so that the next one asks a different question.

use wardroom_protocol::battleships::{Cell, Chart, Mark, Rules};

use super::sampler::{Bits, CELLS, Forecast, Sighting, bit};

/// The best `shots` open cells. `symmetry` decides between equals.
pub fn choose(chart: &Chart, forecast: &Forecast, shots: usize, symmetry: u8) -> Vec<Cell> {
    let hits = Bits::of(chart.marked(Mark::Hit));
    let mut open: Vec<Cell> = chart.marked(Mark::Open).collect();
    open.sort_by_key(|&cell| turned(cell, symmetry));
    let shortest = chart.afloat().first().map_or(1, |class| class.length());
    let russian = chart.sea().rules() == Rules::Russian;
    let worth = |s: &Sighting| {
        s.chance
            * if s.body.meets(hits) {
                3.0
            } else if s.ship.class.length() == shortest {
                if russian { 1.0 } else { 3.0 }
            } else {
                1.0
            }
    };
    let mut worths: Vec<f64> = forecast.sightings.iter().map(worth).collect();
    let net = net(&open, forecast, hits, shortest);
    let mut volley = Vec::new();
    while volley.len() < shots {
        let mut scores = [0.0; CELLS];
        for (sighting, worth) in forecast.sightings.iter().zip(&worths) {
            let bonus = if sighting.body.meets(hits) { 1.0 } else { 1.3 };
            for bit in sighting.body.iter() {
                scores[bit] += worth * if net.has(bit) { bonus } else { 1.0 };
            }
        }
        let score = |index: &usize| scores[bit(open[*index])];
        let Some(best) = (0..open.len()).max_by(|a, b| score(a).total_cmp(&score(b))) else {
            break;
        };
        let cell = open.remove(best);
        volley.push(cell);
        for (sighting, worth) in forecast.sightings.iter().zip(&mut worths) {
            if sighting.body.has(bit(cell)) {
                *worth *= if sighting.body.meets(hits) { 0.7 } else { 0.1 };
            }
        }
    }
    volley
}

fn turned(cell: Cell, symmetry: u8) -> (u8, u8) {
    let flip = |along: u8, flag: u8| if symmetry & flag == 0 { along } else { !along };
    let (column, row) = (flip(cell.column(), 1), flip(cell.row(), 2));
    if symmetry & 4 == 0 { (column, row) } else { (row, column) }
}

/// Every `length`-th diagonal catches any ship of that length. Of those nets, this is the one
/// with the fewest cells left where the ship could be.
fn net(open: &[Cell], forecast: &Forecast, hits: Bits, length: u8) -> Bits {
    let unfound = |s: &&Sighting| s.ship.class.length() == length && !s.body.meets(hits);
    let haunts =
        forecast.sightings.iter().filter(unfound).fold(Bits::default(), |all, s| all | s.body);
    let nets = [1, length - 1].into_iter().flat_map(|slope| {
        (0..length).map(move |phase| {
            let on_net = |cell: &Cell| (cell.column() + slope * cell.row()) % length == phase;
            Bits::of(open.iter().copied().filter(on_net))
        })
    });
    nets.min_by_key(|&net| (net & haunts).count()).unwrap_or_default()
}
