//! Tables, challenges and matches, played through drops, resends, delays, crashes, bans and
//! renames. Each run follows from one seed.
//!
//! `WARDROOM_SEEDS=0..10000` runs more seeds, and `WARDROOM_SEEDS=7..8` replays one.

mod bot;
mod checks;
mod fortnight;
mod operator;
mod room;
mod run;
mod tournament;

use std::any::Any;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use run::Run;
use wardroom_console::Login;
use wardroom_protocol::text::Name;

use super::world::{World, remote};

const USUAL_SEEDS: u64 = 50;
const CHAOS_STEPS: usize = 1900;
/// What the seeds must reach between them, or the checks on it would prove nothing.
const COVERED: [&str; 9] = [
    "steps",
    "tables kept",
    "aborts",
    "challenges accepted",
    "devices linked",
    "endings missed",
    "sealed volleys",
    "bans upheld",
    "returns under a new name",
];

// Who takes part in `run`, by their numbers in the world.
/// Each person's first name, and the other that the operator may give them.
const ALIASES: [[&str; 2]; 3] = [["Ann", "Annie"], ["Bob", "Robert"], ["Cy", "Cyril"]];
/// Ann's second device, which has a key of its own and gets her name by `link`.
const PHONE: usize = 3;
/// Gives one order at a time, and never plays.
const OPERATOR: usize = 4;
/// The devices of each person.
const PEOPLE: [&[usize]; 3] = [&[0, PHONE], &[1], &[2]];

/// How often each thing was checked.
type Counts = BTreeMap<&'static str, usize>;

/// A world with these people in it, each at a terminal or a phone as the seed has it.
fn gather(seed: u64, names: &[&str]) -> (World, ChaCha8Rng) {
    let (mut world, mut rng) = (World::new(seed), ChaCha8Rng::seed_from_u64(seed));
    for (key, name) in (1..).zip(names) {
        if rng.random() {
            world.arrive_as(remote(key), name, |it| it.has_dialogs = false);
        } else {
            world.phone(key, Login::Name(Name::new(name).unwrap()));
        }
    }
    (world, rng)
}

/// The error is what the check that failed panicked with.
fn simulate(seed: u64, tells_before_saving: bool) -> std::thread::Result<Counts> {
    let mut run = Run::new(seed, tells_before_saving);
    let run_and_check = AssertUnwindSafe(move || {
        (0..CHAOS_STEPS).for_each(|_| run.chaos());
        run.finish()
    });
    catch_unwind(run_and_check)
}

#[test]
fn nothing_heard_is_lost_repeated_or_leaked_and_every_match_ends() {
    check_seeds(&COVERED, |seed| simulate(seed, false).ok());
}

#[test]
fn every_tournament_ends_with_no_result_changed_and_its_points_adding_up() {
    let covered = [
        "ties",
        "forfeits",
        "draws",
        "withdrawn",
        "wins",
        "arenas",
        "pauses",
        "cut short",
        "removed",
    ];
    check_seeds(&covered, |seed| catch_unwind(|| tournament::run(seed)).ok());
}

#[test]
fn nobody_loses_to_a_failed_network_or_a_server_that_goes_back() {
    let covered =
        ["outages", "restores", "copies put back", "undone", "fair losses on time", "played out"];
    check_seeds(&covered, |seed| catch_unwind(|| room::run(seed)).ok());
}

#[test]
fn several_slow_matches_each_last_through_crashes_and_days() {
    let covered = [
        "crashes",
        "returns",
        "played out",
        "lost on time",
        "three at once",
        "letters",
        "forgotten",
        "curtains lifted",
    ];
    check_seeds(&covered, |seed| catch_unwind(|| fortnight::run(seed)).ok());
}

fn check_seeds(covered: &[&str], simulate: impl Fn(u64) -> Option<Counts>) {
    let seeds = std::env::var("WARDROOM_SEEDS").unwrap_or(format!("0..{USUAL_SEEDS}"));
    let (first, end) = seeds.split_once("..").unwrap();
    let seeds = first.parse::<u64>().unwrap()..end.parse().unwrap();
    let (mut totals, mut failed) = (Counts::new(), Vec::new());
    for seed in seeds.clone() {
        match simulate(seed) {
            Some(counts) => {
                counts
                    .into_iter()
                    .for_each(|(what, count)| *totals.entry(what).or_default() += count);
            }
            None => {
                eprintln!("seed {seed} failed");
                failed.push(seed);
            }
        }
    }
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    println!("Checked over seeds {seeds:?}: {totals:?}");
    if seeds.end - seeds.start >= USUAL_SEEDS {
        for what in covered {
            assert!(totals.get(what).is_some_and(|&count| count > 0), "no {what}");
        }
    }
}

#[test]
fn the_simulation_catches_telling_before_saving() {
    let is_about_a_lost_step = |panic: Box<dyn Any + Send>| {
        panic.downcast_ref::<String>().is_some_and(|text| {
            text.contains(checks::STEP_LOST) || text.contains(checks::STEP_CHANGED)
        })
    };
    let mut failures = (0..10 * USUAL_SEEDS).filter_map(|seed| simulate(seed, true).err());
    assert!(failures.any(is_about_a_lost_step));
}
