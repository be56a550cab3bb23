//! Plays the computer's levels against the same fleets: `cargo bench --bench arena`.

#[path = "../common/clock.rs"]
mod clock;
mod duel;
mod plot;
mod results;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, iter, thread};

use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Parser, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde_json::json;
use wardroom_games::battleships::computer::{Expectation, Placing, ShotChooser};
use wardroom_games::battleships::{BoardConfig, Rules, Ruleset, Shot, ShotGrid};
use wardroom_protocol::{Level, Refusal};

use results::Results;

/// Plays the computer's levels against the same fleets, on all cores.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench arena --")]
struct Arguments {
    /// A level to play; may be repeated [default: all]
    #[arg(long, value_parser = one_of(Level::ALL, Level::name))]
    level: Vec<Level>,
    /// Cells along one side of the board
    #[arg(long, default_value_t = 10)]
    size: u8,
    /// The rules; a salvo always has a shot for every ship
    #[arg(long, default_value = "classic", value_parser = one_of(Rules::ALL, Rules::name))]
    rules: Rules,
    /// Another fleet, as lengths: 5,3,2
    #[arg(long, value_delimiter = ',')]
    fleet: Option<Vec<u8>>,
    /// Whether ships may touch [default: as the rules say]
    #[arg(long, value_parser = BoolishValueParser::new())]
    touch: Option<bool>,
    /// Whether a hit earns another shot [default: as the rules say]
    #[arg(long, value_parser = BoolishValueParser::new())]
    again: Option<bool>,
    /// Play whole matches of the expert against hard, and give the expert's share
    #[arg(long, conflicts_with_all = ["level", "placed", "expect", "json", "svg"])]
    duel: bool,
    /// How the fleets are placed
    #[arg(long, default_value = "uniform", value_parser = one_of(PLACINGS, name_of))]
    placed: Placing,
    /// What the expert is told of that [default: nothing]
    #[arg(long, value_parser = one_of(PLACINGS, name_of))]
    expect: Option<Placing>,
    /// Games for each level [default: about a minute's worth]
    #[arg(long, value_parser = value_parser!(u64).range(2..))]
    games: Option<u64>,
    /// Picks the fleets
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print JSON, with histograms
    #[arg(long)]
    json: bool,
    /// Draw the distributions; a relative path starts from games/
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

/// What every game of a run has in common.
#[derive(Clone, Copy)]
struct Setting {
    board: BoardConfig,
    placing: Placing,
    expectation: Expectation,
}

const PLACINGS: &[Placing] = &[Placing::Uniform, Placing::People, Placing::Hidden];

fn name_of(placing: Placing) -> &'static str {
    match placing {
        Placing::Uniform => "uniform",
        Placing::People => "people",
        Placing::Hidden => "hidden",
    }
}

fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |given| {
        all.iter().copied().find(|&value| name(value) == given).ok_or("unknown name")
    })
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let board = BoardConfig::new(ruleset(arguments)?, arguments.size)?;
    let expectation = arguments.expect.map_or(Expectation::STRANGER, Expectation::only);
    let setting = Setting { board, placing: arguments.placed, expectation };
    let (rules, size, seed) = (board.rules().name(), board.size(), arguments.seed);
    let games = arguments.games.unwrap_or_else(|| default_games(board));
    if arguments.duel {
        let duels = in_parallel("duel", games, |game| duel::play(board, game, rng_for(seed, game)));
        println!("{rules}, {size}×{size}, {games} matches, seed {seed}\n{}", duel::summary(&duels));
        return Ok(());
    }
    let levels = if arguments.level.is_empty() { Level::ALL } else { &arguments.level };
    let all: Vec<Results> =
        levels.iter().map(|&level| play_all(level, setting, seed, games)).collect();
    let placed = name_of(arguments.placed);
    let title = format!("{rules}, {size}×{size}, {games} {placed} fleets, seed {seed}");
    if arguments.json {
        let levels: Vec<_> = all.iter().map(Results::json).collect();
        let report =
            json!({ "rules": rules, "size": size, "games": games, "seed": seed, "levels": levels });
        println!("{report}");
    } else {
        print!("{title}\n{}", results::table(&all, board.ruleset().is_salvo()));
    }
    if let Some(path) = &arguments.svg {
        fs::write(path, plot::svg(&title, &all))
            .map_err(|error| format!("could not write {}: {error}", path.display()))?;
    }
    Ok(())
}

fn ruleset(arguments: &Arguments) -> Result<Ruleset, Refusal> {
    let preset = Ruleset::from(arguments.rules);
    let ruleset = arguments.fleet.as_ref().map_or(Ok(preset), |fleet| preset.with_fleet(fleet))?;
    ruleset
        .with_touching(arguments.touch.unwrap_or(preset.ships_may_touch()))
        .with_shooting_again(arguments.again.unwrap_or(preset.hit_shoots_again()))
}

/// The expert takes most of the time, and far more where it has to sample.
fn default_games(board: BoardConfig) -> u64 {
    match (board.rules(), board.size()) {
        (Rules::Classic, ..=10) => 4_000,
        (_, size) => 20_000 / u64::from(size).pow(2),
    }
}

fn play_all(level: Level, setting: Setting, seed: u64, games: u64) -> Results {
    let played = in_parallel(level.name(), games, |game| play(level, setting, rng_for(seed, game)));
    played.into_iter().fold(Results::new(level), Results::merge)
}

/// Plays each numbered game, on all cores.
fn in_parallel<T: Send>(name: &'static str, games: u64, play: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let style = ProgressStyle::with_template("{prefix:6} {wide_bar} {pos}/{len}, {eta} left");
    let progress =
        ProgressBar::new(games).with_style(style.expect("the template is valid")).with_prefix(name);
    let next = AtomicU64::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&game| game < games);
    let work = || iter::from_fn(take).inspect(|_| progress.inc(1)).map(&play).collect::<Vec<T>>();
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let played = thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a game panicked")).collect()
    });
    progress.finish_and_clear();
    played
}

/// A generator for each game, so that its fleet depends on neither the level nor the thread.
fn rng_for(seed: u64, game: u64) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..16].copy_from_slice(&game.to_le_bytes());
    ChaCha8Rng::from_seed(key)
}

fn play(level: Level, setting: Setting, mut rng: ChaCha8Rng) -> Results {
    let mut results = Results::new(level);
    let Setting { board, placing, expectation } = setting;
    let fleet = placing.draw(board, &mut rng);
    let chooser = ShotChooser::new(level, &mut rng).expecting(expectation);
    let (mut grid, unharmed) = (ShotGrid::new(board), ShotGrid::new(board));
    while !grid.afloat().is_empty() {
        let shots = grid.volley(&unharmed);
        let (cells, time) = clock::timed(|| chooser.aim(&grid, shots, &mut rng));
        results.add_move(time);
        grid.check_volley(&cells, shots).expect("the computer's shots are legal");
        for at in cells {
            // The rest of a winning salvo is not counted.
            if !grid.afloat().is_empty() {
                grid.record(Shot { at, answer: fleet.answer(at, &grid) });
            }
        }
    }
    results.add_game(grid.shots().len());
    results
}
