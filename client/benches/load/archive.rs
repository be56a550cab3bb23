//! Whether ten times the stored matches slows anything down.

use std::sync::Arc;
use std::time::Instant;

use serde_json::{Value, json};
use tempfile::TempDir;
use wardroom_protocol::Request;

use crate::drive::Tables;
use crate::player::{MOVES_IN_A_MATCH, Match, Player};
use crate::process::{Process, new_home};
use crate::{Result, rounded};

const PLAYED: usize = 100;
const STORED: [usize; 2] = [10_000, 100_000];
const ROUNDS: usize = 41;
const REQUESTS_A_ROUND: u32 = 50;

pub async fn run() -> Result<Value> {
    let homes = [filled(STORED[0]).await?, filled(STORED[1]).await?];
    let names = ["start_up", "list", "history", "top"];
    let mut samples: [[Vec<f64>; 2]; 4] = Default::default();
    // In turns, so that whatever else the machine is doing weighs on both alike.
    for (size, home) in homes.iter().enumerate().cycle().take(2 * ROUNDS) {
        let started = Instant::now();
        let server = Process::server(Arc::clone(home))?;
        samples[0][size].push(started.elapsed().as_secs_f64() * 1e6);
        let mut player = Player::log_in(server.port, "a0".into()).await?;
        let requests = [
            Request::List { page: 1 },
            Request::History { page: 1 },
            Request::Top { game: "battleships".into() },
        ];
        for (request, samples) in requests.iter().zip(&mut samples[1..]) {
            let started = Instant::now();
            for _ in 0..REQUESTS_A_ROUND {
                player.ask(request.clone()).await?;
            }
            samples[size].push((started.elapsed() / REQUESTS_A_ROUND).as_secs_f64() * 1e6);
        }
    }
    let compare = |samples: [Vec<f64>; 2]| {
        let [few, many] = samples.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        });
        json!({
            "us_with_10000": few.round(),
            "us_with_100000": many.round(),
            "ratio": rounded(many / few),
        })
    };
    Ok(names.into_iter().zip(samples.map(compare)).collect())
}

/// A home in which a few whole matches were really played, then copied up to `stored`.
/// The standings grow in proportion, and so does each of the first players' history.
async fn filled(stored: usize) -> Result<Arc<TempDir>> {
    let home = new_home()?;
    let server = Process::server(Arc::clone(&home))?;
    let tables =
        Tables::seat(PLAYED, |number| Match::open(server.port, number.to_string())).await?;
    tables.play(&server, PLAYED * MOVES_IN_A_MATCH as usize, None).await?;
    drop(server);
    let (copies, people) = (stored / PLAYED - 1, 2 * PLAYED);
    rusqlite::Connection::open(home.path().join("server.db"))?.execute_batch(&format!(
        "BEGIN;
         CREATE TEMP TABLE copies AS
             WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < {copies}) SELECT n FROM c;
         INSERT INTO matches SELECT id + n * {PLAYED}, game, options, first, second, first_score,
             second_score, salt, deal, started_at FROM copies, matches;
         INSERT INTO results SELECT match + n * {PLAYED}, winner, reason, ended_at, moves FROM copies, results;
         INSERT INTO appearances SELECT player, match + n * {PLAYED} FROM copies, appearances;
         INSERT INTO players SELECT id + n * {people}, name || '.' || n, folded || '.' || n, key, guest, shelved
             FROM copies, players WHERE n % 10 = 0;
         INSERT INTO standings SELECT game, player + n * {people}, wins, losses, draws, rating, deviation,
             volatility FROM copies, standings WHERE n % 10 = 0;
         COMMIT;"
    ))?;
    Ok(home)
}
