//! The protocol as another implementation would meet it.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

mod decoding;
mod golden;
mod handshake;
mod reference;

use proptest::test_runner::{Config, RngSeed};

/// Hex, with spaces anywhere and `'text'` for UTF-8.
fn bytes(written: &str) -> Vec<u8> {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => hex::decode(part.replace(' ', "")).unwrap(),
        _ => part.as_bytes().to_vec(),
    };
    written.split('\'').enumerate().flat_map(part).collect()
}

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
