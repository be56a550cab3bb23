//! How the Josephus functions grow from a million items to ten million.

use std::hint::black_box;
use std::time::Instant;

use wardroom_games::josephus::counting::{josephus_permutation, survivor};

const SIZES: [usize; 2] = [1_000_000, 10_000_000];
const SKIP: usize = 2;

fn best_seconds(run: impl Fn()) -> f64 {
    let time = |_| {
        let started = Instant::now();
        run();
        started.elapsed().as_secs_f64()
    };
    (0..5).map(time).fold(f64::INFINITY, f64::min)
}

fn report(name: &str, bound: &str, work: fn(f64) -> f64, run: fn(&[u8])) {
    let [small, large] = SIZES.map(|size| {
        let items = vec![0; size];
        best_seconds(|| run(black_box(&items)))
    });
    let allowed = work(SIZES[1] as f64) / work(SIZES[0] as f64);
    println!(
        "{name:<21}{:>8.1} ms{:>9.1} ms   {:.1}× ({bound} would be {allowed:.1}×)",
        small * 1e3,
        large * 1e3,
        large / small
    );
}

fn main() {
    println!("{:<21}{:>11}{:>12}", "items", SIZES[0], SIZES[1]);
    report(
        "survivor",
        "linear",
        |n| n,
        |items| {
            black_box(survivor(items, 0, black_box(SKIP)));
        },
    );
    report(
        "josephus_permutation",
        "n log n",
        |n| n * n.ln(),
        |items| {
            black_box(josephus_permutation(items, 0, black_box(SKIP)));
        },
    );
}
