//! Tunes the expert's score by natural policy gradient, and rewrites its `weights.rs`:
//! `cargo bench --bench tune -- --write`.
//!
//! Each round plays games with slightly random shots, and regresses the misses that followed a
//! shot on how its features differed from the average choice. Those coefficients are what each
//! feature costs, and the weights step against them. Two groups of control variates, the outlook
//! before the shot and the luck after it, remove most of the noise.

mod practice;
mod regression;

use std::array::from_fn;
use std::fmt::Write;
use std::ops::Range;
use std::{env, fs, io, thread};

use wardroom_games::battleships::computer::exact::tuning::{FEATURES, PHASES, Weights};
use wardroom_games::battleships::{BoardConfig, Rules};

use practice::{LUCK, OUTLOOK};

const ROUNDS: u64 = 15;
const GAMES_PER_ROUND: u64 = 12_000;
/// Fixed, so that the sums come out the same on any number of cores.
const BATCHES: u64 = 4;
/// Played in turn.
const SIZES: [u8; 3] = [10, 10, 8];
const STEP: f64 = 14.0;
const RIDGE: f64 = 5e-5;
const WEIGHTS_FILE: &str = "src/battleships/computer/exact/weights.rs";

/// A first guess: the odds, with the shortest ship counted extra, and the destroyer's cover.
const START: [[f32; 8]; PHASES.len()] = [
    [20.0, 45.0, 8.0, 0.0, 0.0, 5.0, 0.5, 0.0],
    [22.0, 35.0, 5.0, 0.0, 0.0, 0.0, 4.0, 0.0],
    [45.0, 35.0, 10.0, 10.0, 0.0, 1.5, 0.0, 0.0],
    [45.0, 30.0, 5.0, 10.0, 0.0, 0.0, 1.5, 0.0],
];

/// The features, the luck, the outlook, and the misses to come.
const COLUMNS: usize = FEATURES.len() + LUCK + OUTLOOK + 1;
type Regression = regression::Regression<COLUMNS>;

/// The regression sums and totals from a batch of games.
struct TrainingData {
    by_phase: [Regression; PHASES.len()],
    shots: f64,
    luck: [f64; LUCK],
}

impl TrainingData {
    fn of(weights: &Weights, seeds: Range<u64>) -> Self {
        let mut data =
            Self { by_phase: from_fn(|_| Regression::new()), shots: 0.0, luck: [0.0; LUCK] };
        for seed in seeds {
            let size = SIZES[seed as usize % SIZES.len()];
            let board = BoardConfig::new(Rules::Classic, size).expect("the sizes suit the fleet");
            let turns = practice::play(board, weights, seed).expect("the true fleet always fits");
            let (mut misses, mut luck) = (0.0, [0.0; LUCK]);
            for turn in turns.iter().rev() {
                misses += f32::from(turn.missed);
                luck = from_fn(|index| luck[index] + turn.luck[index]);
                if let Some(deviation) = &turn.deviation {
                    let row = [&deviation[..], &luck, &turn.outlook, &[misses]].concat();
                    data.by_phase[turn.phase].add(&from_fn(|column| row[column].into()));
                }
            }
            data.shots += turns.len() as f64;
            data.luck = from_fn(|index| data.luck[index] + f64::from(luck[index]));
        }
        data
    }

    fn merge(mut self, other: Self) -> Self {
        self.by_phase.iter_mut().zip(&other.by_phase).for_each(|(own, other)| own.merge(other));
        self.shots += other.shots;
        self.luck = from_fn(|index| self.luck[index] + other.luck[index]);
        self
    }
}

fn play_round(weights: &Weights, round: u64) -> TrainingData {
    let games = GAMES_PER_ROUND / BATCHES;
    thread::scope(|scope| {
        let batches: Vec<_> = (round * BATCHES..(round + 1) * BATCHES)
            .map(|batch| {
                scope.spawn(move || TrainingData::of(weights, batch * games..(batch + 1) * games))
            })
            .collect();
        let data = batches.into_iter().map(|batch| batch.join().expect("a batch panicked"));
        data.reduce(TrainingData::merge).expect("there is a batch")
    })
}

fn source(weights: &Weights) -> String {
    let mut text = "//! Written by `cargo bench --bench tune -- --write`.\n\n\
        use super::score::Weights;\n\n#[rustfmt::skip]\npub const WEIGHTS: Weights = [\n"
        .to_owned();
    for (phase, weights) in PHASES.iter().zip(weights) {
        let _ = writeln!(text, "    // When {phase}.\n    [");
        for (feature, weight) in FEATURES.iter().zip(weights) {
            let _ = writeln!(text, "        {weight:6.1}, // {feature}");
        }
        text += "    ],\n";
    }
    text + "];\n"
}

fn main() -> io::Result<()> {
    // A plain `cargo bench` should neither take minutes here nor change the source.
    if !env::args().any(|argument| argument == "--write") {
        println!("To tune the expert and rewrite {WEIGHTS_FILE}, add `-- --write`.");
        return Ok(());
    }
    let mut weights: Weights = START.map(|start| from_fn(|n| start.get(n).copied().unwrap_or(0.0)));
    for round in 0..ROUNDS {
        let data = play_round(&weights, round);
        let costs = data.by_phase.each_ref().map(|regression| regression.solve(RIDGE));
        for (weights, costs) in weights.iter_mut().zip(&costs) {
            weights
                .iter_mut()
                .zip(costs)
                .for_each(|(weight, cost)| *weight -= (STEP * cost) as f32);
        }
        let luck: f64 = data.luck.iter().zip(&costs[0][FEATURES.len()..]).map(|(a, b)| a * b).sum();
        let shots = (data.shots - luck) / GAMES_PER_ROUND as f64;
        println!("round {:2} of {ROUNDS}: {shots:.3} shots, luck aside", round + 1);
        fs::write(WEIGHTS_FILE, source(&weights))?;
    }
    Ok(())
}
