//! Whether ten times the stored matches slows anything down.

use std::sync::Arc;
use std::time::Instant;

use serde_json::{Value, json};
use tempfile::TempDir;
use wardroom_protocol::Request;

use crate::drive::Tables;
use crate::player::{MOVES_IN_A_MATCH, Match, Player, leave_a_table};
use crate::process::{Process, new_home};
use crate::{Result, rounded, swiss};

const PLAYED: usize = 100;
const OPEN_TABLES: usize = 50;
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
            Request::Top { game: "battleships".into(), of_bots: false },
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

/// A home with open tables, in which a tournament and a few whole matches were really played, then
/// copied up to `stored` matches. The standings grow in proportion, and so does each of the first
/// players' history.
async fn filled(stored: usize) -> Result<Arc<TempDir>> {
    let home = new_home()?;
    let server = Process::server(Arc::clone(&home))?;
    swiss::play(&mut swiss::enter(server.port, "a", 4).await?).await?;
    let tables =
        Tables::seat(PLAYED, |number| Match::open(server.port, number.to_string())).await?;
    tables.play(&server, PLAYED * MOVES_IN_A_MATCH as usize, None).await?;
    for number in 0..OPEN_TABLES {
        leave_a_table(server.port, format!("t{number}")).await?;
    }
    drop(server);

    let db = rusqlite::Connection::open(home.path().join("server.db"))?;
    let played: u32 = db.query_row("SELECT count(*) FROM results", [], |row| row.get(0))?;
    let copies = stored / played as usize - 1;
    // Each copy's numbers are a thousand higher, which clears all that was really played.
    let renamed = "id = id + shift, name = name || '.' || shift, folded = folded || '.' || shift,
         skeleton = skeleton || '.' || shift, folded_skeleton = folded_skeleton || '.' || shift";
    db.execute_batch("BEGIN")?;
    for (table, copies, changes) in [
        ("matches", copies, "id = id + shift, tournament = tournament + shift"),
        ("results", copies, "match = match + shift"),
        ("appearances", copies, "match = match + shift"),
        ("tournaments", copies, "id = id + shift, ended_at = ended_at - 30 * 86400"),
        ("entrants", copies, "tournament = tournament + shift"),
        ("ties", copies, "tournament = tournament + shift"),
        ("players", copies / 10, renamed),
        ("standings", copies / 10, "player = player + shift"),
    ] {
        db.execute_batch(&format!(
            "CREATE TEMP TABLE copy AS
                 WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < {copies})
                 SELECT {table}.*, 1000 * n AS shift FROM c, {table};
             UPDATE copy SET {changes};
             ALTER TABLE copy DROP COLUMN shift;
             INSERT INTO {table} SELECT * FROM copy;
             DROP TABLE copy;"
        ))?;
    }
    db.execute_batch("COMMIT")?;
    Ok(home)
}
