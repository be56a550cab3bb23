//! Whether ten times the stored matches slows anything down.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use wardroom_protocol::{Request, TableRef};

use crate::drive::Tables;
use crate::player::{MOVES_IN_A_MATCH, Match, Player, leave_a_table, open_table};
use crate::process::{Process, new_home};
use crate::{Result, rounded, swiss};

const PLAYED: usize = 100;
const OPEN_TABLES: usize = 50;
const STORED: [usize; 2] = [10_000, 100_000];
const SLOW: [usize; 2] = [1000, 10_000];
const RENAMED: &str =
    "id = id + shift, name = name || '.' || shift, folded = folded || '.' || shift,
    skeleton = skeleton || '.' || shift, folded_skeleton = folded_skeleton || '.' || shift";
const ROUNDS: usize = 41;
/// Of each kind. Together they must stay within a device's rate.
const REQUESTS_A_ROUND: u32 = 25;

pub async fn run() -> Result<Value> {
    let lists = [
        ("list", Request::List { page: 1 }),
        ("history", Request::History { page: 1, of: None }),
        ("top", Request::Top { game: "battleships".into(), of_bots: false, page: 1 }),
    ];
    let finished = [filled(STORED[0]).await?, filled(STORED[1]).await?];
    let (few, many) = tokio::try_join!(with_slow_matches(SLOW[0]), with_slow_matches(SLOW[1]))?;
    Ok(json!({
        "finished": compare(STORED, &finished, &lists).await?,
        "slow": compare(SLOW, &[few, many], &[]).await?,
    }))
}

/// Times start-up, a login and each request in both homes, which hold `sizes` matches.
async fn compare(
    sizes: [usize; 2],
    homes: &[Arc<TempDir>; 2],
    requests: &[(&str, Request)],
) -> Result<Value> {
    let mut samples = BTreeMap::<&str, [Vec<f64>; 2]>::new();
    // In turns, so that whatever else the machine is doing weighs on both alike.
    for (round, (size, home)) in homes.iter().enumerate().cycle().take(2 * ROUNDS).enumerate() {
        let mut note = |name, time: Duration| {
            samples.entry(name).or_default()[size].push(time.as_secs_f64() * 1e6)
        };
        let started = Instant::now();
        let server = Process::server(Arc::clone(home))?;
        note("start_up", started.elapsed());
        // A login wakes that player's matches, so each round takes one who has been away.
        let name = format!("a{}", if requests.is_empty() { round / 2 } else { 0 });
        let started = Instant::now();
        let mut player = Player::log_in(server.port, name).await?;
        note("login", started.elapsed());
        for (name, request) in requests {
            let started = Instant::now();
            for _ in 0..REQUESTS_A_ROUND {
                player.ask(request.clone()).await?;
            }
            note(name, started.elapsed() / REQUESTS_A_ROUND);
        }
    }
    let medians = |samples: [Vec<f64>; 2]| {
        let [few, many] = samples.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        });
        json!({
            format!("us_with_{}", sizes[0]): few.round(),
            format!("us_with_{}", sizes[1]): many.round(),
            "ratio": rounded(many / few),
        })
    };
    Ok(samples.into_iter().map(|(name, samples)| (name, medians(samples))).collect())
}

/// A home in which some slow matches were really begun and left, then copied up to `waiting`.
async fn with_slow_matches(waiting: usize) -> Result<Arc<TempDir>> {
    let home = new_home()?;
    let server = Process::server(Arc::clone(&home))?;
    for number in 0..PLAYED {
        let mut host = Player::log_in(server.port, format!("a{number}")).await?;
        host.ask(open_table(&["clock=1209600"])).await?;
        let table =
            Request::Join(TableRef { host: Some(format!("a{number}")), ..TableRef::default() });
        Player::log_in(server.port, format!("b{number}")).await?.ask(table).await?;
    }
    let db = rusqlite::Connection::open(home.path().join("server.db"))?;
    while db
        .query_row("SELECT count(left_at) < ? FROM running", [PLAYED as u32], |row| row.get(0))?
    {
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    drop(server);
    let copies = waiting / PLAYED - 1;
    copy_rows(
        &db,
        &[
            ("matches", copies, "id = id + shift, first = first + shift, second = second + shift"),
            ("running", copies, "match = match + shift"),
            ("shelved_seats", copies, "match = match + shift, player = player + shift"),
            ("players", copies, RENAMED),
        ],
    )?;
    Ok(home)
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
    copy_rows(
        &db,
        &[
            ("matches", copies, "id = id + shift, tournament = tournament + shift"),
            ("results", copies, "match = match + shift"),
            ("appearances", copies, "match = match + shift"),
            ("tournaments", copies, "id = id + shift, ended_at = ended_at - 30 * 86400"),
            ("entrants", copies, "tournament = tournament + shift"),
            ("ties", copies, "tournament = tournament + shift"),
            ("players", copies / 10, RENAMED),
            ("standings", copies / 10, "player = player + shift"),
        ],
    )?;
    Ok(home)
}

/// Each copy's `shift` is a thousand higher, which clears all that was really played.
fn copy_rows(db: &rusqlite::Connection, tables: &[(&str, usize, &str)]) -> Result<()> {
    db.execute_batch("BEGIN")?;
    for (table, copies, changes) in tables {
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
    Ok(db.execute_batch("COMMIT")?)
}
