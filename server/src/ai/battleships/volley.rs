//! Turns a forecast into shots, where there is no exact answer.
//!
//! A cell scores the chance of each berth through it, times what hitting that ship is worth. A
//! volley is chosen a shot at a time, and each shot lowers the worth of the berths that it crosses,
//! so that the next one asks a different question.

use wardroom_protocol::battleships::{Cell, Chart, Mark, Rules};

use super::sampler::{Bits, CELLS, Forecast, Sighting, bit};
use super::symmetry::Symmetry;

/// Finding an ordinary ship is worth 1. Hitting a wounded one brings its sinking nearer.
const WOUNDED: f64 = 3.0;
/// The shortest ship is the slowest to find, and so decides how long the game lasts.
const SHORTEST: f64 = 3.0;
/// In `salvo` any early sinking takes a shot from the other side, so the shortest matters less.
const SHORTEST_IN_SALVO: f64 = 1.5;
/// The bonus for searching on the [`net`].
const ON_NET: f64 = 1.3;
/// What is left of a berth's worth once the volley crosses it: a ship is found only once, but has
/// to be hit all over.
const FOUND_AGAIN: f64 = 0.1;
const WOUNDED_AGAIN: f64 = 0.7;

/// The best `shots` open cells. `symmetry` decides between equals.
pub fn choose(chart: &Chart, forecast: &Forecast, shots: usize, symmetry: Symmetry) -> Vec<Cell> {
    let hits = Bits::of(chart.marked(Mark::Hit));
    let shortest = chart.afloat().first().map_or(1, |class| class.length());
    let is_wounded = |sighting: &Sighting| sighting.body.meets(hits);
    let is_shortest = |sighting: &Sighting| sighting.ship.class.length() == shortest;
    let worth = |sighting: &Sighting| match chart.sea().rules() {
        _ if is_wounded(sighting) => WOUNDED,
        _ if !is_shortest(sighting) => 1.0,
        Rules::Salvo => SHORTEST_IN_SALVO,
        _ => SHORTEST,
    };
    let mut stakes: Vec<(&Sighting, f64)> =
        forecast.sightings.iter().map(|each| (each, each.chance * worth(each))).collect();

    let mut open: Vec<Cell> = chart.marked(Mark::Open).collect();
    open.sort_by_key(|&cell| symmetry.turn(chart.sea(), cell));
    let unfound = forecast.sightings.iter().filter(|each| is_shortest(each) && !is_wounded(each));
    let net = net(&open, unfound.fold(Bits::default(), |all, each| all | each.body), shortest);

    let mut volley = Vec::new();
    while volley.len() < shots {
        let mut scores = [0.0; CELLS];
        for &(sighting, stake) in &stakes {
            let on_net = if is_wounded(sighting) { stake } else { stake * ON_NET };
            for bit in sighting.body.iter() {
                scores[bit] += if net.has(bit) { on_net } else { stake };
            }
        }
        let score = |index: &usize| scores[bit(open[*index])];
        let Some(best) = (0..open.len()).max_by(|a, b| score(a).total_cmp(&score(b))) else {
            break;
        };
        let cell = open.remove(best);
        volley.push(cell);
        for (sighting, stake) in stakes.iter_mut().filter(|(each, _)| each.body.has(bit(cell))) {
            *stake *= if is_wounded(sighting) { WOUNDED_AGAIN } else { FOUND_AGAIN };
        }
    }
    volley
}

/// Every `length`-th diagonal makes a net that no ship of that length slips through: for 2, a
/// checkerboard. This is the net with the fewest cells left among the ship's `haunts`.
fn net(open: &[Cell], haunts: Bits, length: u8) -> Bits {
    let nets = [1, length - 1].into_iter().flat_map(|slope| {
        (0..length).map(move |phase| {
            let is_on = |cell: &Cell| (cell.column() + slope * cell.row()) % length == phase;
            Bits::of(open.iter().copied().filter(is_on))
        })
    });
    nets.min_by_key(|&net| (net & haunts).count()).unwrap_or_default()
}
