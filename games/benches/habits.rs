//! How well the expert hides its fleet and learns a player's habits: `cargo bench --bench habits`.

#[path = "common/clock.rs"]
mod clock;

use clap::{Parser, ValueEnum, value_parser};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use wardroom_games::battleships::computer::{Expectation, Placing, ShotChooser, advise};
use wardroom_games::battleships::{BoardConfig, Cell, Fleet, Rules, Ruleset, Ship, Shot, ShotGrid};
use wardroom_protocol::Level;

/// Measures how well the expert hides its fleet and learns a player's habits.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench habits --")]
struct Arguments {
    /// What to measure [default: everything]
    parts: Vec<Part>,
    /// Games in the smallest rows; closer comparisons play a multiple
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(2..1_000_000))]
    games: u32,
    /// Picks the fleets
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Hiding,
    Learning,
    Timing,
}

/// Places a fleet, knowing the player's earlier ones.
type Player = fn(BoardConfig, &[(BoardConfig, Fleet)], &mut ChaCha8Rng) -> Fleet;

const UNIFORM: Player = |board, _, rng| Fleet::random(board, rng);
const HIDDEN: Player = |board, _, rng| Placing::Hidden.draw(board, rng);
const PEOPLE: Player = |board, _, rng| Placing::People.draw(board, rng);
const RIM: Player = |board, _, rng| on_rim(board, rng);
const REUSED: Player =
    |board, past, rng| past.last().map_or_else(|| Fleet::random(board, rng), |last| last.1.clone());
const APART: Player = |board, _, rng| spaced(board, Cell::touches, rng);
const CORNERS_ONLY: Player = |board, _, rng| {
    spaced(board, |a, b| a.touches(b) && (a.row() == b.row() || a.column() == b.column()), rng)
};
const LEAVES_RIM: Player =
    |board, past, rng| if past.len() < 5 { on_rim(board, rng) } else { Fleet::random(board, rng) };

fn main() {
    let arguments = Arguments::parse();
    let wants = |part| arguments.parts.is_empty() || arguments.parts.contains(&part);
    if wants(Part::Hiding) {
        arguments.hiding();
    }
    if wants(Part::Learning) {
        arguments.learning();
    }
    if wants(Part::Timing) {
        arguments.timing();
    }
}

impl Arguments {
    /// A generator for each of `multiple` times the usual number of games.
    fn games(&self, multiple: u32) -> impl Iterator<Item = ChaCha8Rng> {
        let first = u64::from(self.seed) << 32;
        (0..self.games * multiple)
            .map(move |game| ChaCha8Rng::seed_from_u64(first + u64::from(game)))
    }

    fn hiding(&self) {
        println!("Shots against uniform fleets, against hidden ones, and the difference");
        let rows = [(Level::Hard, 10, 0, 30), (Level::Hard, 8, 0, 30), (Level::Expert, 10, 20, 3)];
        for (level, size, seen, multiple) in rows {
            let board = board(Rules::Classic, size);
            let [uniform, hidden] = [UNIFORM, HIDDEN].map(|player| {
                let game = |mut rng| {
                    let (past, fleet) = history(board, player, seen, &mut rng);
                    let mut chooser = ShotChooser::new(level, &mut rng);
                    chooser.learn(board, &past);
                    shots(&chooser, board, &fleet, rng)
                };
                self.games(multiple).map(game).collect::<Vec<f64>>()
            });
            let (name, games) = (level.name(), uniform.len());
            let more = mean(hidden.iter().zip(&uniform).map(|(hidden, uniform)| hidden - uniform));
            let (uniform, hidden) = (mean(uniform), mean(hidden));
            println!("  {name:6} {size:2}, {seen:2} seen {games:6} games {uniform}{hidden}{more}");
        }
    }

    fn learning(&self) {
        println!("After five fleets on 10×10: shots with learning, and shots saved by it");
        let board = board(Rules::Classic, 10);
        let rows = [
            ("all on the rim", RIM, 1),
            ("one fleet reused", REUSED, 1),
            ("never touching", APART, 6),
            ("corners may touch", CORNERS_ONLY, 2),
            ("rim, then uniform", LEAVES_RIM, 2),
            ("as people do", PEOPLE, 20),
            ("uniform", UNIFORM, 20),
        ];
        for (name, player, multiple) in rows {
            let (mut learned, mut saved, mut trusted) = (Vec::new(), Vec::new(), 0);
            for mut rng in self.games(multiple) {
                let (past, fleet) = history(board, player, 5, &mut rng);
                let plain = ShotChooser::new(Level::Expert, &mut rng);
                let mut learner = plain.clone();
                trusted += u32::from(learner.learn(board, &past));
                let with = shots(&learner, board, &fleet, ChaCha8Rng::from_rng(&mut rng));
                learned.push(with);
                saved.push(shots(&plain, board, &fleet, rng) - with);
            }
            let (games, learned, saved) = (saved.len(), mean(learned), mean(saved));
            println!("  {name:18}{games:6} games {trusted:5} trusted {learned}{saved}");
        }
    }

    fn timing(&self) {
        println!("Mean and worst CPU ms to learn 20 fleets, hide, aim by a habit, and advise");
        let crowded = Ruleset::from(Rules::Classic).with_fleet(&[5, 4, 4, 3, 3, 3, 2, 2, 2, 2]);
        let crowded = crowded.and_then(|rules| BoardConfig::new(rules.with_touching(false), 10));
        for (name, board) in [
            ("classic", board(Rules::Classic, 10)),
            ("classic", board(Rules::Classic, 16)),
            ("salvo", board(Rules::Salvo, 16)),
            ("russian", board(Rules::Russian, 10)),
            ("russian", board(Rules::Russian, 16)),
            ("crowded", crowded.expect("the fleet fits")),
        ] {
            let mut times: [Vec<f64>; 4] = Default::default();
            for mut rng in self.games(1).take(2) {
                let (past, _) = history(board, REUSED, 20, &mut rng);
                let (mut chooser, mut grid) =
                    (ShotChooser::new(Level::Expert, &mut rng), ShotGrid::new(board));
                timed(&mut times[0], || chooser.learn(board, &past));
                // A fleet that breaks the habit is the slower case, because more draws fail.
                let fleet = timed(&mut times[1], || HIDDEN(board, &past, &mut rng));
                while !grid.afloat().is_empty() {
                    let volley = grid.volley(&ShotGrid::new(board));
                    let cells = timed(&mut times[2], || chooser.aim(&grid, volley, &mut rng));
                    timed(&mut times[3], || advise(&grid, volley, Expectation::UNIFORM));
                    fire(&mut grid, &fleet, cells);
                }
            }
            let columns = times.map(|times| {
                let mean = times.iter().sum::<f64>() / times.len() as f64;
                format!("{mean:10.2}{:7.2}", times.into_iter().fold(0.0, f64::max))
            });
            println!("  {name:8}{:3}{}", board.size(), columns.concat());
        }
    }
}

fn board(rules: Rules, size: u8) -> BoardConfig {
    BoardConfig::new(rules, size).expect("the size suits the rules")
}

/// A player's first `seen` fleets, and the next.
fn history(
    board: BoardConfig,
    player: Player,
    seen: usize,
    rng: &mut ChaCha8Rng,
) -> (Vec<(BoardConfig, Fleet)>, Fleet) {
    let mut past = Vec::new();
    for _ in 0..seen {
        past.push((board, player(board, &past, rng)));
    }
    let next = player(board, &past, rng);
    (past, next)
}

/// Uniform among the fleets with every cell on the rim.
fn on_rim(board: BoardConfig, rng: &mut ChaCha8Rng) -> Fleet {
    let is_rim =
        |cell: Cell| [0, board.size() - 1].iter().any(|&n| cell.row() == n || cell.column() == n);
    let placements: Vec<Vec<Ship>> = (board.ruleset().fleet().iter())
        .map(|&class| board.berths(class).filter(|ship| ship.cells().all(is_rim)).collect())
        .collect();
    loop {
        let ships: Vec<Ship> = placements.iter().filter_map(|b| b.choose(rng).copied()).collect();
        if let Ok(fleet) = Fleet::whole(board, &ships) {
            return fleet;
        }
    }
}

/// Uniform among the fleets in which no two ships have cells that are `near`.
fn spaced(board: BoardConfig, near: fn(Cell, Cell) -> bool, rng: &mut ChaCha8Rng) -> Fleet {
    let meet = |a: Ship, b: Ship| a != b && a.cells().any(|a| b.cells().any(|b| near(a, b)));
    loop {
        let fleet = Fleet::random(board, rng);
        if !fleet.ships().iter().any(|&a| fleet.ships().iter().any(|&b| meet(a, b))) {
            return fleet;
        }
    }
}

fn fire(grid: &mut ShotGrid, fleet: &Fleet, cells: Vec<Cell>) {
    for at in cells {
        grid.record(Shot { at, answer: fleet.answer(at, grid) });
    }
}

fn shots(chooser: &ShotChooser, board: BoardConfig, fleet: &Fleet, mut rng: ChaCha8Rng) -> f64 {
    let mut grid = ShotGrid::new(board);
    while !grid.afloat().is_empty() {
        let cells = chooser.aim(&grid, 1, &mut rng);
        fire(&mut grid, fleet, cells);
    }
    grid.shots().len() as f64
}

/// The mean and its standard error.
fn mean(values: impl IntoIterator<Item = f64>) -> String {
    let values: Vec<f64> = values.into_iter().collect();
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("{mean:9.3} ± {:.3}", (variance / count).sqrt())
}

fn timed<T>(milliseconds: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let (result, time) = clock::timed(work);
    milliseconds.push(time.as_secs_f64() * 1e3);
    result
}
